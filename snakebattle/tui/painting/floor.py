"""The overlays that colour the floor: distance to the food, and territory."""

from collections.abc import Mapping
from functools import lru_cache

from snakebattle.core.board import Board
from snakebattle.core.geometry import Cell, manhattan
from snakebattle.core.state import State
from snakebattle.tui.painting.palette import ColourDepth, Palette, blend
from snakebattle.tui.painting.tiles import Appearance, Label, Tile, TileKind

SHADES = 14
HATCHES = "/\\:+"
"""Each seat's territory, where colour cannot show it."""
_GREYS = {True: range(0x58, 0x1B, -10), False: range(0xB2, 0xFF, 10)}


@lru_cache(maxsize=2)
def distances(board: Board, food: tuple[Cell, ...], walking: bool) -> dict[Cell, int]:
    """To the nearest food: by steps around the walls, or as whereGoNext measures."""
    if not walking and len(food) == 1:
        return {cell: manhattan(cell, food[0]) for cell in board.floor}
    reach = board if walking else Board(board.width, board.height)
    return {cell: far for cell, far in reach.distances(food).items() if cell in board.floor}


@lru_cache(maxsize=1)
def territory(state: State) -> dict[Cell, int]:
    """The seat that reaches each cell first."""
    living = [seat for seat, snake in enumerate(state.snakes) if snake.alive]
    owners = state.board.territory([state.snakes[seat].head for seat in living], state.occupied())
    return {cell: living[index] for cell, index in owners.items()}


@lru_cache(maxsize=2)
def distance_floor(
    board: Board, food: tuple[Cell, ...], walking: bool, appearance: Appearance
) -> dict[Cell, Tile]:
    """It lasts as long as the food does."""
    return overlay_floor(distances(board, food, walking), {}, appearance)


def overlay_floor(
    steps: Mapping[Cell, int], owners: Mapping[Cell, int], appearance: Appearance
) -> dict[Cell, Tile]:
    """Either may be empty. Together, the hue says whose a cell is and the brightness how near the food."""
    furthest = max(steps.values(), default=0) + 1
    return {
        cell: floor_tile(steps.get(cell), furthest, owners.get(cell), bool(owners), appearance)
        for cell in steps.keys() | owners.keys()
    }


@lru_cache(maxsize=4096)
def floor_tile(
    far: int | None, furthest: int, owner: int | None, contested: bool, appearance: Appearance
) -> Tile:
    palette = appearance.palette
    shade = None if far is None else far * SHADES // furthest
    background = floor_shade(shade, owner, contested, palette)
    hatch = HATCHES[owner] if owner is not None and (appearance.needs_symbols or palette.patterned) else ""
    # Neighbours' distances differ by one, so leaving out the odd ones keeps the rest apart.
    every = 4 if hatch else 2 if appearance.cell_size <= 1 + len(str(furthest - 1)) else 1
    text = hatch if far is None or far % 4 == 2 else ""
    if far and not far % every and (len(str(far)) <= appearance.cell_size or appearance.cell_size == 1):
        text = str(far)
    # The 256 colours have no shades of a hue to spare, so there the number's colour says whose cell it is.
    if owner is not None and (hatch or palette.depth == ColourDepth.INDEXED):
        foreground = (
            palette.fade(palette.snakes[owner], 0.35) if hatch and far is None else palette.snakes[owner]
        )
    else:
        foreground = blend(background, palette.text, 0.3 if palette.depth == ColourDepth.TRUE else 0.5)
    return Tile(TileKind.FLOOR, background, background, label=Label(text, foreground) if text else None)


def floor_shade(shade: int | None, owner: int | None, contested: bool, palette: Palette) -> str:
    """`shade` counts outwards from the food."""
    if not palette.has_shades:
        return palette.floor
    if palette.depth == ColourDepth.INDEXED:
        if shade is None:
            return palette.floor if owner is None else palette.indexed_lands[owner]
        greys = _GREYS[palette.dark]
        return "#" + f"{greys[shade * len(greys) // SHADES]:02x}" * 3
    if owner is None:
        hue = palette.muted if contested else palette.glow
    else:
        hue = palette.muted if palette.patterned and shade is not None else palette.snakes[owner]
    strength = 0.2 if shade is None else (1 - shade / SHADES) ** 1.7 * (0.3 if contested else 0.45)
    return blend(palette.floor, hue, strength + 0.1 * (owner is not None and shade is not None))
