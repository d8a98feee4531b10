"""Colours that mean different things look different, also to a player with deuteranopia."""

from itertools import combinations, product
from math import atan2, cos, degrees, exp, hypot, radians, sin, sqrt

import pytest
from rich.color import Color, ColorSystem

from snakebattle.storage.settings import THEMES
from snakebattle.tui.painting.floor import floor_shade
from snakebattle.tui.painting.palette import ColourDepth, palette_for
from snakebattle.tui.painting.sprites import sprite
from snakebattle.tui.painting.tiles import LEFT, RIGHT, Appearance, Tile, TileKind

SYSTEMS = {ColourDepth.TRUE: ColorSystem.TRUECOLOR, ColourDepth.INDEXED: ColorSystem.EIGHT_BIT}
VISIONS = {
    "usual": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    # Machado, Oliveira and Fernandes (2009), at severity 1, for linear RGB.
    "deuteranopia": (
        (0.367322, 0.860646, -0.227968),
        (0.280085, 0.672501, 0.047413),
        (-0.011820, 0.042940, 0.968881),
    ),
}
RGB_TO_XYZ = (0.4124, 0.3576, 0.1805), (0.2126, 0.7152, 0.0722), (0.0193, 0.1192, 0.9505)


def times(matrix, vector):
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]


def seen(colour, depth, vision="usual"):
    """Return the CIELAB colour that a terminal of this depth shows to such an eye."""
    rgb = Color.parse(colour).downgrade(SYSTEMS[depth]).get_truecolor().normalized
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in rgb]
    xyz = times(RGB_TO_XYZ, [min(1, max(0, part)) for part in times(VISIONS[vision], linear)])
    shares = [part / sum(row) for part, row in zip(xyz, RGB_TO_XYZ, strict=True)]
    x, y, z = (share ** (1 / 3) if share > 0.008856 else 7.787 * share + 16 / 116 for share in shares)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def delta_e(one, other):
    """Return the CIEDE2000 difference between two CIELAB colours."""

    def vividness(chroma):
        return sqrt(chroma**7 / (chroma**7 + 25**7))

    stretch = 1.5 - vividness((hypot(*one[1:]) + hypot(*other[1:])) / 2) / 2
    (l1, c1, h1), (l2, c2, h2) = (
        (light, hypot(a * stretch, b), degrees(atan2(b, a * stretch))) for light, a, b in (one, other)
    )
    turn = (h2 - h1 + 180) % 360 - 180
    light, chroma, hue = (l1 + l2) / 2 - 50, (c1 + c2) / 2, (h1 + turn / 2) % 360
    waves = (-0.17, 1, -30), (0.24, 2, 0), (0.32, 3, 6), (-0.2, 4, -63)
    hue_weight = 1 + sum(size * cos(radians(rate * hue + shift)) for size, rate, shift in waves)
    d_light = (l2 - l1) / (1 + 0.015 * light**2 / sqrt(20 + light**2))
    d_chroma = (c2 - c1) / (1 + 0.045 * chroma)
    d_hue = 2 * sqrt(c1 * c2) * sin(radians(turn / 2)) / (1 + 0.015 * chroma * hue_weight)
    rotation = -2 * vividness(chroma) * sin(radians(60 * exp(-(((hue - 275) / 25) ** 2))))
    return sqrt(d_light**2 + d_chroma**2 + d_hue**2 + rotation * d_chroma * d_hue)


def test_the_difference_is_that_of_sharma_wu_and_dalals_first_pair():
    assert delta_e((50, 2.6772, -79.7751), (50, 0, -82.7485)) == pytest.approx(2.0425, abs=1e-4)


@pytest.mark.parametrize(("depth", "vision"), list(product(SYSTEMS, VISIONS)))
def test_the_default_themes_snakes_food_and_gold_are_far_apart(depth, vision):
    palette = palette_for(THEMES[0], depth)
    for pair in combinations((*palette.snakes, palette.food, palette.gold), 2):
        assert delta_e(*(seen(colour, depth, vision) for colour in pair)) >= 15, pair


@pytest.mark.parametrize(("theme", "depth"), list(product(THEMES, SYSTEMS)))
def test_a_path_shows_on_any_territory(theme, depth):
    palette = palette_for(theme, depth)
    for colour, owner in product(palette.snakes, range(4)):
        floor = floor_shade(None, owner, True, palette)
        line = sprite(Tile(TileKind.TRAIL, colour, floor, LEFT | RIGHT), Appearance(palette, 3))[1]
        assert min(delta_e(seen(pixel, depth), seen(floor, depth)) for pixel in line) >= 12, (colour, owner)
