"""The overlays that colour the floor: distance to the food, and territory."""

from collections.abc import Mapping
from functools import lru_cache

from snakebattle.core.board import Board
from snakebattle.core.geometry import Cell, manhattan
from snakebattle.core.state import State
from snakebattle.tui.painting.palette import ColourDepth, Palette, blend
from snakebattle.tui.painting.tiles import Appearance, Label, Tile, TileKind

SHADES = 14
"""The distance overlay has this many steps of brightness."""
HATCHES = "/\\:+"
"""These mark each seat's territory where colour cannot show it."""
TERRITORY_DOT = "•"
"""This marks territory in 256 colours, whose darkest hues are too strong to fill the floor with."""
_DARK_GREYS, _LIGHT_GREYS = range(0x58, 0x1B, -10), range(0xB2, 0xFF, 10)


@lru_cache(maxsize=2)
def distances(board: Board, food: tuple[Cell, ...], round_walls: bool) -> dict[Cell, int]:
    """Return each floor cell's steps to the nearest food: round the walls, or through them as in the lab."""
    if not round_walls and len(food) == 1:
        return {cell: manhattan(cell, food[0]) for cell in board.floor}
    measured = board if round_walls else Board(board.width, board.height)
    return {cell: steps for cell, steps in measured.distances(food).items() if cell in board.floor}


@lru_cache(maxsize=1)
def territory(state: State) -> dict[Cell, int]:
    """Return the seat that can reach each cell first. Ties are left out."""
    living = [seat for seat, snake in enumerate(state.snakes) if snake.alive]
    owners = state.board.territory([state.snakes[seat].head for seat in living], state.occupied())
    return {cell: living[index] for cell, index in owners.items()}


@lru_cache(maxsize=2)
def distance_floor(
    board: Board, food: tuple[Cell, ...], round_walls: bool, appearance: Appearance
) -> dict[Cell, Tile]:
    """Return the tiles of the distance overlay alone, which stay the same until the food moves."""
    return overlay_floor(distances(board, food, round_walls), {}, appearance)


def overlay_floor(
    steps: Mapping[Cell, int], owners: Mapping[Cell, int], appearance: Appearance
) -> dict[Cell, Tile]:
    """Return floor tiles whose hue says whose a cell is, and whose brightness says how near the food is.

    An overlay that is off has an empty mapping.
    """
    most_steps = max(steps.values(), default=0)
    return {
        cell: _floor_tile(steps.get(cell), most_steps, owners.get(cell), bool(owners), appearance)
        for cell in steps.keys() | owners.keys()
    }


@lru_cache(maxsize=4096)
def _floor_tile(
    steps: int | None, most_steps: int, owner: int | None, shows_territory: bool, appearance: Appearance
) -> Tile:
    """Return a floor tile, shaded by its steps to the food and marked for the seat that gets there first."""
    palette = appearance.palette
    shade = None if steps is None else steps * SHADES // (most_steps + 1)
    background = floor_shade(shade, owner, shows_territory, palette)
    mark = "" if owner is None else _territory_mark(owner, appearance)
    text = _floor_text(steps, most_steps, mark, appearance.cell_size)
    if owner is not None and mark:
        foreground = palette.snakes[owner]
        if steps is None and mark != TERRITORY_DOT:
            foreground = palette.fade(foreground, 0.35)
    else:
        foreground = blend(background, palette.text, 0.3 if palette.depth == ColourDepth.TRUE else 0.5)
    return Tile(TileKind.FLOOR, background, background, label=Label(text, foreground) if text else None)


def _territory_mark(owner: int, appearance: Appearance) -> str:
    """Return the character that marks this seat's territory, or "" where the floor's colour is enough."""
    if appearance.needs_symbols or appearance.palette.patterned:
        return HATCHES[owner]
    return TERRITORY_DOT if appearance.palette.depth == ColourDepth.INDEXED else ""


def _floor_text(steps: int | None, most_steps: int, mark: str, cell_size: int) -> str:
    """Return what is written on a cell: its steps to the food, the mark of its territory, or nothing.

    Only every second or fourth distance is written where numbers would crowd each other or the marks.
    """
    if steps is None:
        return mark
    # Neighbours' distances differ by one, so writing only the even ones keeps the numbers apart.
    if mark:
        every = 4
    elif cell_size <= 1 + len(str(most_steps)):
        every = 2
    else:
        every = 1
    if steps and steps % every == 0 and (len(str(steps)) <= cell_size or cell_size == 1):
        return str(steps)
    return mark if steps % 4 == 2 else ""


def floor_shade(shade: int | None, owner: int | None, shows_territory: bool, palette: Palette) -> str:
    """Return the floor's colour. `shade` counts outwards from the food, and is None without that overlay.

    `owner` is the seat whose territory tints it, which it does only in true colour.
    """
    if not palette.has_shades:
        return palette.floor
    if palette.depth == ColourDepth.INDEXED:
        if shade is None:
            return palette.floor
        greys = _DARK_GREYS if palette.dark else _LIGHT_GREYS
        return "#" + f"{greys[shade * len(greys) // SHADES]:02x}" * 3
    if shade is None:
        return palette.floor if owner is None else blend(palette.floor, palette.snakes[owner], 0.2)
    nearness = (1 - shade / SHADES) ** 1.7
    if not shows_territory:
        return blend(palette.floor, palette.glow, 0.45 * nearness)
    if owner is None:
        return blend(palette.floor, palette.muted, 0.3 * nearness)
    hue = palette.muted if palette.patterned else palette.snakes[owner]
    return blend(palette.floor, hue, 0.3 * nearness + 0.1)
