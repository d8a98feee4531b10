"""Generating maps that are connected, free of dead ends, and the same from every start."""

from random import Random

from snakebattle.core.board import Board
from snakebattle.core.errors import MapError
from snakebattle.core.geometry import Cell, box
from snakebattle.mapping.styles import STYLES
from snakebattle.mapping.symmetry import Mirror

DEFAULT_SIZE = (26, 20)
"""This is the largest board that fits a terminal of 80x24 beside the panel."""
MIN_GENERATED_SIDE = 8

_MIN_WIDTH_FOR_FOUR_STARTS = 20
_MIN_ROOM_CELLS = 9
_START_LANE_LENGTH = 7


def generate(style: str | None = None, size: tuple[int, int] = DEFAULT_SIZE, seed: int = 0) -> Board:
    """Return the map that this seed gives. If no style is named, the seed picks one of `STYLES`.

    Raise MapError for an unknown style, or for a side below `MIN_GENERATED_SIDE`.
    """
    width, height = size
    style = style.lower() if style else Random(f"{seed}/style").choice(list(STYLES))
    if style not in STYLES:
        raise MapError(f"There is no style called {style!r}. Choose from {', '.join(STYLES)}.")
    if min(size) < MIN_GENERATED_SIDE:
        raise MapError(
            f"A generated map is at least {MIN_GENERATED_SIDE}x{MIN_GENERATED_SIDE}, not {width}x{height}."
        )

    def mirrored(cells: set[Cell]) -> set[Cell]:
        """Return the cells together with their mirror images in the other three quarters."""
        return Mirror.FOUR_WAYS.reflect_all(cells, width, height)

    def board_with(floor: set[Cell]) -> Board:
        """Return a board on which every cell but these is a wall."""
        return Board(width, height, frozenset(box(0, 0, width, height) - floor))

    quarter = STYLES[style](width, height, Random(f"{seed}/map"))
    sketch = _without_narrow_passages(mirrored(quarter))
    floor = {cell for room in board_with(sketch).regions() if len(room) >= _MIN_ROOM_CELLS for cell in room}
    # Each snake starts in a clear lane along the top or the bottom.
    floor |= mirrored(box(1, 1, min(_START_LANE_LENGTH, width - 2), 2))
    floor |= mirrored(_tunnels_between_rooms(board_with(floor)))
    first_start = (3, 1) if style == "maze" or height < 10 else (3, 2)
    starts = Mirror.FOUR_WAYS.reflect(first_start, width, height)
    start_count = 4 if width >= _MIN_WIDTH_FOR_FOUR_STARTS else 2
    return Board(
        width,
        height,
        board_with(floor).walls,
        starts=tuple(starts[:start_count]),
        name=f"{style.title()} {seed}",
    )


def _without_narrow_passages(floor: set[Cell]) -> set[Cell]:
    """Return the floor that lies in some 2x2 block. A snake can turn round in any of it."""
    return {cell for x, y in floor if (block := box(x, y, 2, 2)) <= floor for cell in block}


def _tunnels_between_rooms(board: Board) -> set[Cell]:
    """Return the cells to clear so that a short tunnel, two cells wide, joins each room to the largest."""
    largest, *sealed = board.regions()
    steps = Board(board.width, board.height).distances(largest) if sealed else {}
    dug: set[Cell] = set()
    for room in sealed:
        cell = min(sorted(room), key=lambda each: steps[each])
        while steps[cell]:
            cell = min(board.around(cell), key=lambda each: steps[each])
            dug |= box(min(cell[0], board.width - 3), min(cell[1], board.height - 3), 2, 2)
    return dug
