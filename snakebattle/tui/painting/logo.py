"""Draws the game's name, with the lab's warm-up exercise beneath it: a snake on a sine wave."""

from functools import lru_cache
from math import radians, sin

from rich.segment import Segment

from snakebattle.tui.painting.palette import ColourDepth, Palette, blend
from snakebattle.tui.painting.sprites import half_blocks
from snakebattle.tui.painting.tiles import Appearance, style

ROWS = 6
DEGREES_A_SEGMENT = 40
SEGMENTS = 16

_NAME_PIXELS = (
    ".####.#...#..###..#..##.#####...####...###..#####.#####.#.....#####",
    "#.....##..#.#...#.#.##..#.......#...#.#...#...#.....#...#.....#....",
    ".###..#.#.#.#####.###...####....####..#####...#.....#...#.....####.",
    "....#.#..##.#...#.#.##..#.......#...#.#...#...#.....#...#.....#....",
    "####..#...#.#...#.#..##.#####...####..#...#...#.....#...#####.#####",
)
_FIRST_WORD_WIDTH = 30
_AXIS, _AMPLITUDE = 8, 1.2


@lru_cache(maxsize=1)
def logo_rows(appearance: Appearance, width: int, frame: int) -> list[list[Segment]]:
    """Return the rows of this frame of the logo."""
    palette = appearance.palette
    if appearance.letters:
        return _lettered_rows(palette, width, frame)
    canvas = [[palette.background] * width for _ in range(2 * ROWS)]
    head = (frame + SEGMENTS) % (width // 2 + SEGMENTS + 2)
    # With few colours a fade would fall into stripes of several hues.
    tail_fade = 0.6 if palette.depth == ColourDepth.TRUE else 0
    for age in reversed(range(SEGMENTS)):
        segment = head - age
        colour = (
            blend(palette.food, palette.background, tail_fade * age / SEGMENTS) if age else palette.accent
        )
        for x in (2 * segment, 2 * segment + 1):
            angle = radians(DEGREES_A_SEGMENT * x / 2)
            top = round(_AXIS - _AMPLITUDE * sin(angle))
            thickness = 2 if age < SEGMENTS - 2 else 1
            for y in range(top, top + thickness):
                if 0 <= x < width:
                    eye = (x, y) == (2 * head, top)
                    canvas[y][x] = blend(colour, "#000000", 0.7) if eye else colour
    for (x, y), colour in _name_colours(palette, width).items():
        canvas[y][x] = colour
    return [half_blocks(canvas[y], canvas[y + 1]) for y in range(0, 2 * ROWS, 2)]


def _name_colours(palette: Palette, width: int) -> dict[tuple[int, int], str]:
    """Return the colour of each pixel of the name, centred in this width, or nothing if it does not fit."""
    left = (width - len(_NAME_PIXELS[0])) // 2
    fade = 0.07 if palette.depth == ColourDepth.TRUE else 0
    return {
        (left + x, 1 + y): blend(
            palette.snakes[1 if x > _FIRST_WORD_WIDTH else 0], palette.background, fade * y
        )
        for y, row in enumerate(_NAME_PIXELS)
        for x, pixel in enumerate(row)
        if pixel == "#" and left >= 0
    }


def _lettered_rows(palette: Palette, width: int, frame: int) -> list[list[Segment]]:
    """Return the logo in ASCII: a character for each pixel of the name, and the lab's snake beneath."""
    left = " " * ((width - len(_NAME_PIXELS[0])) // 2)
    first, second = (style(foreground, palette.background, True) for foreground in palette.snakes[:2])
    rows = [
        (left + row[:_FIRST_WORD_WIDTH], row[_FIRST_WORD_WIDTH:])
        for row in (row.replace(".", " ") for row in _NAME_PIXELS)
    ]
    snake = (" " * (frame % width) + "XXXXXH")[:width].ljust(width)
    words = [[Segment(one, first), Segment(two.ljust(width - len(one)), second)] for one, two in rows]
    return [*words, [Segment(snake, style(palette.accent, palette.background))]]
