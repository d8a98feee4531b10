"""Cells as pixel art, for terminals with room."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist, hypot

from rich.segment import Segment

from snakebattle.tui.painting.palette import Palette, blend
from snakebattle.tui.painting.tiles import (
    DOWN,
    LEFT,
    RIGHT,
    STEPS,
    UP,
    Appearance,
    SnakeEnd,
    Tile,
    TileKind,
    style,
)

Point = tuple[float, float]
"""In pixels from the cell's centre."""

_LEAF = "#5fbf55"


def half_blocks(upper: Sequence[str], lower: Sequence[str]) -> list[Segment]:
    """Two rows of colours as one row of characters."""
    return [
        Segment(" ", style(None, top)) if top == bottom else Segment("▀", style(top, bottom))
        for top, bottom in zip(upper, lower, strict=True)
    ]


def shadow(colour: str) -> str:
    return blend(colour, "#000000", 0.33)


def head_colour(foreground: str, palette: Palette) -> str:
    return (
        blend(foreground, "#ffffff" if palette.dark else "#000000", 0.3) if palette.has_shades else foreground
    )


@lru_cache(maxsize=4096)
def sprite(tile: Tile, appearance: Appearance) -> list[list[str]]:
    """Rows of colours."""
    size = appearance.cell_size
    if tile.label and tile.label.background and (size > 1 or tile.kind == TileKind.FLOOR):
        return [[tile.label.background] * size] * size
    if tile.kind == TileKind.FRAME:
        return _frame(tile, size)
    if size == 1:
        return [[head_colour(tile.foreground, appearance.palette) if tile.head else tile.colour]]
    places = [at - (size - 1) / 2 for at in range(size)]
    return [[_pixel(tile, appearance, x, y) or tile.background for x in places] for y in places]


def _frame(tile: Tile, size: int) -> list[list[str]]:
    if tile.links & (LEFT | RIGHT):
        inner = {UP: [0], DOWN: [size - 1]}.get(tile.links & (UP | DOWN), range(size))
        return [[tile.foreground if y in inner else tile.background] for y in range(size)]
    rows = [[tile.foreground] * size] + [[tile.background] * size] * (size - 1)
    return rows if tile.links == UP else rows[::-1]


def _pixel(tile: Tile, appearance: Appearance, x: float, y: float) -> str | None:
    palette, foreground, edge = appearance.palette, tile.foreground, (appearance.cell_size - 1) / 2
    match tile.kind:
        case TileKind.WALL:
            if y == edge and not tile.links & DOWN and palette.has_shades:
                return shadow(foreground)
            return (
                blend(foreground, "#ffffff", 0.1)
                if y == -edge and not tile.links & UP and edge > 1
                else foreground
            )
        case TileKind.HAZARD:
            return foreground if (x + y + 2 * edge) % 2 else None
        case TileKind.FOOD | TileKind.GOLD:
            if hypot(x, y) > edge + 0.4:
                return blend(foreground, tile.background, 0.35) if edge == 1 and palette.has_shades else None
            if y == -edge and 0 <= x < 1 and tile.kind == TileKind.FOOD and not palette.patterned:
                return _LEAF
            return (
                blend(foreground, "#ffffff", 0.55)
                if edge > 1 and x == y == 1 - edge + (edge > 2)
                else foreground
            )
        case TileKind.CRASH:
            return foreground if abs(abs(x) - abs(y)) < 1 else None
        case TileKind.SPARK:
            return foreground if -1 < x <= 0 and -1 < y <= 0 else None
        case TileKind.TRAIL:
            # On an even grid a line of one pixel lies half a pixel off centre.
            point = x + edge % 1, y + edge % 1
            on_line = _from_spine(point, [(0, 0), *_ends(tile.links, appearance.cell_size)]) < 0.5
            return (
                foreground
                if point == (0, 0)
                else palette.fade(foreground, 0.5)
                if on_line and palette.has_shades
                else None
            )
        case TileKind.SNAKE:
            return _snake_pixel(tile, appearance, (x, y))
    return None


def _snake_pixel(tile: Tile, appearance: Appearance, point: Point) -> str | None:
    """A snake is all that lies near its spine: bright along it, and darker on the flanks."""
    palette, size = appearance.palette, appearance.cell_size
    if tile.head and (face := _face(tile, appearance, point)):
        return face
    spine = [(0.0, 0.0), *_ends(tile.links, size)]
    # A tip with no side rests at the centre, where the spine begins anyway.
    moving_tips = [tip for tip in (tile.head, tile.tail) if tip and tip.side]
    for tip in moving_tips:
        if tile.links == tip.side:  # the snake reaches into this cell, but not to its centre
            spine = [_place(tip), spine[1]]
        else:
            spine = [_place(tip) if end == _place(tip._replace(offset=size)) else end for end in spine]
    girth = size / 2 - 0.2 - (size > 5) * 0.6
    if tile.tail:
        girth *= min(1, 0.7 + 0.6 * dist(point, _place(tile.tail)) / size)
    away = _from_spine(point, spine)
    if away > girth:
        return None
    on_flank = away > max(0.75, girth - 1)
    pattern = tile.seat if palette.patterned else 0
    if pattern == 1:
        on_flank = not on_flank
    elif pattern == 2 and on_flank:
        return None
    elif pattern == 3:
        on_flank = hypot(*point) >= size / 2 - 0.6
    if on_flank:
        return (
            shadow(tile.foreground)
            if palette.has_shades and not palette.patterned
            else palette.fade(tile.foreground, 0.7)
        )
    return tile.mark_colour if tile.mark_colour and hypot(*point) < 0.75 + (size > 6) else tile.foreground


def _face(tile: Tile, appearance: Appearance, point: Point) -> str | None:
    """A blunt head, with two eyes that look the way it goes."""
    assert tile.head
    (x, y), (dx, dy), edge = _place(tile.head), STEPS[tile.facing], (appearance.cell_size - 1) / 2
    x, y = point[0] - x, point[1] - y
    ahead, aside = x * dx + y * dy, abs(x * dy + y * dx)
    if max(abs(ahead), aside) > edge or (edge >= 2 and abs(ahead) == aside == edge):
        return None
    light, dark = ("#ffffff", "#000000") if appearance.palette.dark or edge >= 2 else ("#000000", "#ffffff")
    if edge >= 2:
        eye = 1 + (edge > 3)
        if 0 <= edge - 1 - aside < eye and 0 <= edge - 1 - ahead < 2 * eye:
            return dark if edge - 1 - ahead < eye else light
    # A small head has no room for pupils. Its eyes are at its sides, and its open mouth shows the way.
    elif aside == edge and ahead == edge - 1:
        return light
    elif ahead == edge and aside < 1:
        return blend(tile.foreground, "#000000", 0.6) if appearance.palette.has_shades else tile.background
    return (
        blend(tile.foreground, "#000000", 0.25)
        if appearance.palette.patterned and appearance.palette.has_shades
        else tile.foreground
    )


def _place(tip: SnakeEnd) -> Point:
    dx, dy = STEPS.get(tip.side, (0, 0))
    return dx * tip.offset, dy * tip.offset


def _ends(links: int, size: int) -> list[Point]:
    return [_place(SnakeEnd(side, size)) for side in STEPS if links & side]


def _from_spine(point: Point, spine: Sequence[Point]) -> float:
    """The spine is straight lines from its first point to each of the others."""
    (x, y), (x0, y0) = point, spine[0]
    return min(hypot(x - sorted((x0, x, x1))[1], y - sorted((y0, y, y1))[1]) for x1, y1 in spine[1:] or spine)
