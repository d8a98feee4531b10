"""Name tags, which say whose snake is whose as a round starts."""

from collections.abc import Mapping
from itertools import product

from snakebattle.core.geometry import DIRECTIONS, Cell, manhattan
from snakebattle.core.state import Snake, State
from snakebattle.tui.painting.scene import Scene
from snakebattle.tui.painting.tiles import Label

_LANE_CELLS = 5
_TAGGED_CELLS = 6
"""A tag goes beside one of a snake's first cells."""
_SIDES = (0, -1), (0, 1), (-1, 0), (1, 0)


def add_tags(scene: Scene, state: State, tags: Mapping[int, str]) -> None:
    """Write each seat's text beside its snake, behind the head, and clear of where any snake may go next.

    A tag that finds no such room is left out.
    """
    if not tags:
        return
    palette = scene.appearance.palette
    keep_clear = {cell for snake in state.snakes if snake.alive for cell in cells_ahead(state, snake)}
    for seat, text in tags.items():
        label = Label(f" {text} ", palette.background, palette.snakes[seat])
        body = state.snakes[seat].body
        avoid = keep_clear | _cells_nearer_a_rival(state, seat)
        for cell, side in product((*body[2:_TAGGED_CELLS], *body[:2]), _SIDES):
            if scene.place_caption(label, cell, side, avoid):
                break


def cells_ahead(state: State, snake: Snake) -> set[Cell]:
    """Return the cells within two moves of the head, and a straight lane in each direction that it can go."""
    board, cells = state.board, set[Cell]()
    for direction in DIRECTIONS:
        cell = board.neighbour(snake.head, direction)
        if cell not in board.floor or cell in snake.body[1:2]:
            continue
        cells.update(board.around(cell))
        for _ in range(_LANE_CELLS):
            if cell in board.floor:
                cells.add(cell)
                cell = board.neighbour(cell, direction)
    return cells


def _cells_nearer_a_rival(state: State, seat: int) -> set[Cell]:
    """Return the cells on which this seat's tag would seem to belong to another snake."""
    own = state.snakes[seat].body[:_TAGGED_CELLS]
    rivals = [snake for other, snake in enumerate(state.snakes) if other != seat and snake.alive]
    nearer = set()
    for x, y in (cell for rival in rivals for cell in rival.body[:_TAGGED_CELLS]):
        for cell in product(range(x - 2, x + 3), range(y - 2, y + 3)):
            if manhattan(cell, (x, y)) < min(manhattan(cell, each) for each in own):
                nearer.add(cell)
    return nearer
