"""Draws tiles as pixel art, for cells of one pixel or of three and more."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist, hypot

from rich.segment import Segment

from snakebattle.tui.painting.palette import ColourDepth, Palette, blend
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
"""A place in a cell, in pixels from its centre."""

_LEAF = "#5fbf55"
_WHITE, _BLACK = "#ffffff", "#000000"
_SMALLEST_CELL_WITH_EYES = 5


def half_blocks(upper: Sequence[str], lower: Sequence[str]) -> list[Segment]:
    """Return one row of characters that shows these two rows of colours."""
    return [
        Segment(" ", style(None, top)) if top == bottom else Segment("▀", style(top, bottom))
        for top, bottom in zip(upper, lower, strict=True)
    ]


def shadow(colour: str) -> str:
    """Return the colour, darkened by a third."""
    return blend(colour, _BLACK, 0.33)


def head_colour(body_colour: str, palette: Palette, share: float = 0.3) -> str:
    """Return a shade of the body's colour that stands out further from the floor, by this share."""
    if not palette.has_shades:
        return body_colour
    return blend(body_colour, _WHITE if palette.dark else _BLACK, share)


@lru_cache(maxsize=4096)
def sprite(tile: Tile, appearance: Appearance) -> list[list[str]]:
    """Return the colour of each of the tile's pixels, row by row."""
    size = appearance.cell_size
    if tile.label and tile.label.background and (size > 1 or tile.kind == TileKind.FLOOR):
        return [[tile.label.background] * size] * size
    if tile.kind == TileKind.FRAME:
        return _frame_sprite(tile, size)
    if size == 1:
        return [[head_colour(tile.foreground, appearance.palette) if tile.head else tile.colour]]
    places = [index - (size - 1) / 2 for index in range(size)]
    return [[_pixel_colour(tile, appearance, x, y) or tile.background for x in places] for y in places]


def _frame_sprite(tile: Tile, size: int) -> list[list[str]]:
    """Return a line one pixel thick, on the side of the cell that faces the floor."""
    if tile.links & (LEFT | RIGHT):
        inner = {UP: [0], DOWN: [size - 1]}.get(tile.links & (UP | DOWN), range(size))
        return [[tile.foreground if y in inner else tile.background] for y in range(size)]
    rows = [[tile.foreground] * size] + [[tile.background] * size] * (size - 1)
    return rows if tile.links == UP else rows[::-1]


def _pixel_colour(tile: Tile, appearance: Appearance, x: float, y: float) -> str | None:
    """Return the colour at this point of the tile, or None where its background shows."""
    palette, colour = appearance.palette, tile.foreground
    edge = (appearance.cell_size - 1) / 2
    match tile.kind:
        case TileKind.WALL:
            if y == edge and not tile.links & DOWN and palette.has_shades:
                return shadow(colour)
            if y == -edge and not tile.links & UP and edge > 1:
                return blend(colour, _WHITE, 0.1)
            return colour
        case TileKind.HAZARD:
            return colour if (x + y + 2 * edge) % 2 else None
        case TileKind.FOOD | TileKind.GOLD:
            return _food_pixel(tile, palette, (x, y), edge)
        case TileKind.CRASH:
            return colour if abs(abs(x) - abs(y)) < 1 else None
        case TileKind.SPARK:
            return colour if -1 < x <= 0 and -1 < y <= 0 else None
        case TileKind.TRAIL:
            # In a cell of an even size, a line of one pixel lies half a pixel off centre.
            return _trail_pixel(tile, appearance, (x + edge % 1, y + edge % 1))
        case TileKind.SNAKE:
            return _snake_pixel(tile, appearance, (x, y))
    return None


def _food_pixel(tile: Tile, palette: Palette, point: Point, edge: float) -> str | None:
    """Return a food's colour here, or None off it. It is a disc of radius `edge`, with a leaf and a glint."""
    x, y = point
    if hypot(x, y) > edge + 0.4:
        is_small = edge == 1
        return blend(tile.foreground, tile.background, 0.35) if is_small and palette.has_shades else None
    if y == -edge and 0 <= x < 1 and tile.kind == TileKind.FOOD and not palette.patterned:
        return _LEAF
    glint = 2 - edge if edge > 2 else 1 - edge
    if edge > 1 and x == y == glint:
        return blend(tile.foreground, _WHITE, 0.55)
    return tile.foreground


def _trail_pixel(tile: Tile, appearance: Appearance, point: Point) -> str | None:
    """Return a trail's colour here, or None off it. It is a dot in each cell, joined by a fainter line."""
    palette = appearance.palette
    if not palette.has_shades:
        return palette.fade(tile.foreground, 0.5) if point == (0, 0) else None
    if _distance_from_spine(point, [(0, 0), *_link_ends(tile.links, appearance.cell_size)]) >= 0.5:
        return None
    # It fades into the cell's own floor, so it shows on any territory, and is not taken for the snake.
    return blend(tile.foreground, tile.background, 0.15 if point == (0, 0) else 0.55)


def _head_pixel(tile: Tile, appearance: Appearance, point: Point) -> str | None:
    """Return a head's colour here, or None beyond its square.

    A head is solid, lighter than the body, and tapers to its nose. A large one has eyes that look ahead.
    """
    if not tile.head:
        return None
    palette, size = appearance.palette, appearance.cell_size
    (centre_x, centre_y), (dx, dy) = _end_point(tile.head), STEPS[tile.facing]
    x, y, edge = point[0] - centre_x, point[1] - centre_y, (size - 1) / 2
    ahead, aside = x * dx + y * dy, abs(x * dy + y * dx)
    if max(abs(ahead), aside) > edge:
        return None
    from_nose, from_side = edge - ahead, edge - aside
    taper = 1 if size < 6 else 2
    if from_nose + from_side < taper:
        return tile.background
    if size < _SMALLEST_CELL_WITH_EYES:
        return head_colour(tile.foreground, palette, 0.6 if palette.dark else 0.4)
    if ahead == -edge and aside == edge:  # the corners beside the neck are rounded
        return None
    eye_size, from_eye_front = 2 if size >= 8 else 1, from_nose - taper
    if 1 <= from_side <= eye_size and 0 <= from_eye_front < 2 * eye_size:
        return _BLACK if from_eye_front < eye_size else _WHITE
    return head_colour(tile.foreground, palette, 0.15)


def _snake_pixel(tile: Tile, appearance: Appearance, point: Point) -> str | None:
    """Return a snake's colour here, or None off it. Where a head is too small for eyes, the tail fades."""
    if colour := _head_pixel(tile, appearance, point):
        return colour
    colour, size = _body_pixel(tile, appearance, point), appearance.cell_size
    # With few colours a fade would fall into stripes of several hues.
    fades = size < _SMALLEST_CELL_WITH_EYES and appearance.palette.depth == ColourDepth.TRUE
    if colour and tile.tail and fades:
        nearness_to_tip = max(0, 1 - dist(point, _end_point(tile.tail)) / size)
        return blend(colour, tile.background, 0.5 * nearness_to_tip)
    return colour


def _body_pixel(tile: Tile, appearance: Appearance, point: Point) -> str | None:
    """Return a body's colour here, or None off it. It is bright along its spine, and darker at the sides."""
    palette, size = appearance.palette, appearance.cell_size
    radius = size / 2 - (0.8 if size > 5 else 0.2)
    if tile.tail:
        radius *= min(1, 0.7 + 0.6 * dist(point, _end_point(tile.tail)) / size)
    from_spine = _distance_from_spine(point, _spine(tile, size))
    # Without shades, or among patterns, a solid bulge would pass for a head.
    if tile.has_bulge and palette.has_shades and not palette.patterned and hypot(*point) <= size / 2 - 0.2:
        return tile.foreground
    if from_spine > radius:
        return None
    is_dark = from_spine > max(0.75, radius - 1)
    if palette.patterned:
        if tile.seat == 1:  # dark along the spine
            is_dark = not is_dark
        elif tile.seat == 2 and is_dark:  # thin
            return None
        elif tile.seat == 3:  # beaded
            is_dark = hypot(*point) >= size / 2 - 0.6
    if is_dark:
        if palette.has_shades and not palette.patterned:
            return shadow(tile.foreground)
        return palette.fade(tile.foreground, 0.7)
    mark_radius = 1.75 if size > 6 else 0.75
    return tile.mark_colour if tile.mark_colour and hypot(*point) < mark_radius else tile.foreground


def _spine(tile: Tile, size: int) -> list[Point]:
    """Return the point at which the snake's spine bends in this cell, and then the points that it runs to."""
    spine = [(0.0, 0.0), *_link_ends(tile.links, size)]
    for end in (tile.head, tile.tail):
        if not end or not end.side:  # at rest an end lies at the centre, where the spine begins anyway
            continue
        if tile.links == end.side:  # the snake reaches into this cell, but not to its centre
            spine = [_end_point(end), spine[1]]
        else:
            next_centre = _end_point(end._replace(offset=size))
            spine = [_end_point(end) if point == next_centre else point for point in spine]
    return spine


def _end_point(end: SnakeEnd) -> Point:
    """Return the place of a head's or a tail's centre, in pixels from the centre of the cell."""
    dx, dy = STEPS.get(end.side, (0, 0))
    return dx * end.offset, dy * end.offset


def _link_ends(links: int, size: int) -> list[Point]:
    """Return the centres of the neighbouring cells on these sides."""
    return [_end_point(SnakeEnd(side, size)) for side in STEPS if links & side]


def _distance_from_spine(point: Point, spine: Sequence[Point]) -> float:
    """Return the distance to the nearest line from `spine[0]` to another point. Each is level or upright."""
    (x, y), (x0, y0) = point, spine[0]
    ends = spine[1:] or spine
    return min(hypot(x - _clamp(x, x0, x1), y - _clamp(y, y0, y1)) for x1, y1 in ends)


def _clamp(value: float, one_end: float, other_end: float) -> float:
    """Return the value, moved to lie between the two ends, which may come in either order."""
    return max(min(one_end, other_end), min(value, max(one_end, other_end)))
