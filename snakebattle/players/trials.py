"""Small positions that show whether a bot plays sensibly."""

from functools import cache
from typing import NamedTuple

from snakebattle.core.board import Board
from snakebattle.core.geometry import DIRECTIONS, Cell, Direction
from snakebattle.core.rules import default_rules
from snakebattle.core.state import Cause, Crash, Snake, State
from snakebattle.core.step import step

LAB_SIDE = 12
_FAR = LAB_SIDE - 1
_RIM = frozenset((x, y) for x in range(LAB_SIDE) for y in range(LAB_SIDE) if {x, y} & {0, _FAR})
LAB = Board(LAB_SIDE, LAB_SIDE, _RIM)


class _Drawing(NamedTuple):
    """A position with the food to the right. It is turned to face all four ways."""

    body: tuple[Cell, ...] = ((4, 3), (3, 3), (2, 3))
    walls: tuple[Cell, ...] = ()
    food: Cell = (8, 3)
    rival: tuple[Cell, ...] = ()


_DRAWINGS = {
    "open": _Drawing(),
    "food beside": _Drawing(food=(5, 3)),
    "body": _Drawing(((4, 3), (4, 4), (5, 4), (5, 3), (5, 2), (6, 2), (7, 2))),
    "wall": _Drawing(walls=((5, 3),)),
    "food behind": _Drawing(((4, 3), (5, 3), (6, 3))),
    "rim": _Drawing(((4, 1), (5, 1), (6, 1)), food=(8, 1)),
    "decoy": _Drawing(walls=((5, 3),)),
    "one way out": _Drawing(walls=((5, 3), (4, 2))),
    "corner": _Drawing(((10, 1), (9, 1), (8, 1))),
    "tail": _Drawing(((4, 3), (4, 4), (5, 4), (5, 3))),
    "rival": _Drawing(rival=((7, 5), (6, 5), (5, 5), (5, 4), (5, 3), (5, 2), (5, 1))),
    "trapped": _Drawing(walls=((5, 3), (4, 2), (4, 4))),
}


class Trial(NamedTuple):
    kind: str
    towards: Direction
    """The way to the food."""
    state: State

    def crash(self, move: Direction) -> Cause | None:
        """What the move runs into, if it could have been avoided."""
        _, events = step(self.state, [move, None][: len(self.state.snakes)])
        causes = (event.cause for event in events if isinstance(event, Crash) and event.player == 0)
        return None if self.kind == "trapped" else next(causes, None)


@cache
def trials() -> tuple[Trial, ...]:
    return tuple(_trial(kind, towards) for kind in _DRAWINGS for towards in DIRECTIONS)


def _trial(kind: str, towards: Direction) -> Trial:
    def turned(cell: Cell) -> Cell:
        x, y = cell
        return {"d": (x, y), "s": (_FAR - y, x), "a": (_FAR - x, _FAR - y), "w": (y, _FAR - x)}[towards]

    drawing = _DRAWINGS[kind]
    # A decoy is in the way only for a bot that reads map[x][y].
    walls = {turned(cell)[:: -1 if kind == "decoy" else 1] for cell in drawing.walls}
    board = Board(LAB_SIDE, LAB_SIDE, _RIM | {(x, y) for x, y in walls})
    bodies = [tuple(map(turned, body)) for body in (drawing.body, drawing.rival) if body]
    snakes = tuple(Snake(body, board.direction(body[1], body[0]) or towards) for body in bodies)
    state = State(board, default_rules(len(snakes)), snakes, (turned(drawing.food),), (0,), snakes)
    return Trial(kind, towards, state)
