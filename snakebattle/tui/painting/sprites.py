"""Cells as pixel art, for terminals with room. A pixel is one column by half a row."""

from collections.abc import Sequence
from itertools import product

from rich.segment import Segment

from snakebattle.tui.painting.palette import Palette, blend
from snakebattle.tui.painting.tiles import DOWN, LEFT, RIGHT, TEXTURES, UP, Kind, Tile, is_dim, shadow, style

Pixels = dict[tuple[int, int], str]

_LEAF = "#5fbf55"


def half_blocks(upper: Sequence[str], lower: Sequence[str]) -> list[Segment]:
    """Two rows of colours as one row of characters."""
    return [
        Segment(" ", style(None, top)) if top == bottom else Segment("▀", style(top, bottom))
        for top, bottom in zip(upper, lower, strict=True)
    ]


def sprite(tile: Tile, palette: Palette, scale: int) -> list[list[Segment]]:
    size = 2 * scale
    pixels = _pixels(tile, palette, size)
    grid = [[pixels.get((x, y), tile.paper) for x in range(size)] for y in range(size)]
    rows = [half_blocks(grid[y], grid[y + 1]) for y in range(0, size, 2)]
    if palette.patterned and tile.kind == Kind.BODY:
        skin, texture = (
            Segment(" ", style(None, tile.ink)),
            Segment(TEXTURES[tile.seat], style(tile.paper, tile.ink)),
        )
        rows = [[texture if segment == skin else segment for segment in row] for row in rows]
    return rows


def _pixels(tile: Tile, palette: Palette, size: int) -> Pixels:
    whole = list(product(range(size), range(size)))
    last = size - 1
    match tile.kind:
        case Kind.FLOOR:
            return dict.fromkeys(whole, tile.paper) | {(last, last): blend(tile.paper, palette.text, 0.04)}
        case Kind.WALL:
            edges = {(x, 0): blend(tile.ink, "#ffffff", 0.12) for x in range(size) if not tile.links & UP}
            edges |= {(x, last): shadow(tile.ink) for x in range(size) if not tile.links & DOWN}
            return dict.fromkeys(whole, tile.ink) | edges
        case Kind.HAZARD:
            return {(x, y): tile.ink for x, y in whole if (x + y) % 2}
        case Kind.FOOD:
            disc = {
                (x, y): tile.ink for x, y in whole if (2 * x - last) ** 2 + (2 * y - last) ** 2 < size * size
            }
            shine = (
                blend(tile.ink, "#ffffff", 0.6) if is_dim(tile.ink) else blend(tile.ink, palette.floor, 0.3)
            )
            leaf = tile.ink if palette.patterned else _LEAF
            return disc | {(size // 4, size // 3): shine, (size // 2, 0): leaf}
        case Kind.CRASH:
            return {(x, y): palette.background if x in (y, last - y) else tile.ink for x, y in whole}
        case Kind.TRAIL:
            return _tube(tile, size, range(last // 2, size // 2 + (size > 4)))
    core = range(int(size > 4), last)
    tube = _tube(tile, size, core)
    if tile.kind == Kind.HEAD:
        return tube | _face(tile, palette, core)
    spot = core[len(core) // 3 : len(core) - len(core) // 3]
    return (
        tube
        if palette.patterned
        else tube | dict.fromkeys(product(spot, spot), blend(tile.ink, palette.floor, 0.25))
    )


def _tube(tile: Tile, size: int, core: range) -> Pixels:
    """A square, stretched to each side on which it goes on."""
    across = range(0 if tile.links & LEFT else core.start, size if tile.links & RIGHT else core.stop)
    down = range(0 if tile.links & UP else core.start, size if tile.links & DOWN else core.stop)
    return dict.fromkeys((*product(across, core), *product(core, down)), tile.ink)


def _face(tile: Tile, palette: Palette, core: range) -> Pixels:
    """Two eyes that look the way it goes."""
    pupils, whites = (core[0], core[1]) if tile.facing in (LEFT, UP) else (core[-1], core[-2])
    white = "#ffffff" if palette.dark else blend(tile.ink, "#ffffff", 0.75)
    face = {}
    for side in (core[0], core[-1]):
        face[pupils, side] = blend(tile.ink, "#000000", 0.55)
        face[whites, side] = white
    return face if tile.facing in (LEFT, RIGHT) else {(y, x): colour for (x, y), colour in face.items()}
