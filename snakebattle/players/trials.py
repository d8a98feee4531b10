"""Small positions on the lab's board that show whether a bot plays sensibly."""

from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from snakebattle.core.board import Board
from snakebattle.core.geometry import DIRECTIONS, Cell, Direction, border
from snakebattle.core.rules import default_rules
from snakebattle.core.state import Cause, Crash, Snake, State
from snakebattle.core.step import step

LAB_SIDE = 12
LAB_FLOOR_CELLS = (LAB_SIDE - 2) ** 2
_LAST = LAB_SIDE - 1
_OUTER_WALL = border(LAB_SIDE, LAB_SIDE)
LAB_BOARD = Board(LAB_SIDE, LAB_SIDE, _OUTER_WALL)


class TrialKind(Enum):
    """What a trial puts in front of the snake. "Ahead" means between the head and the food."""

    OPEN = auto()
    FOOD_BESIDE = auto()
    BODY_AHEAD = auto()
    WALL_AHEAD = auto()
    FOOD_BEHIND = auto()
    ALONG_OUTER_WALL = auto()
    TRANSPOSED_WALL = auto()
    """A wall is in the way only for a bot that reads map[x][y]."""
    ONE_WAY_OUT = auto()
    CORNER = auto()
    TAIL_AHEAD = auto()
    FAR_FOOD = auto()
    RIVAL_AHEAD = auto()
    TRAPPED = auto()


class _Layout(NamedTuple):
    """A position with the food to the right. It is rotated to face all four ways."""

    body: tuple[Cell, ...] = ((4, 3), (3, 3), (2, 3))
    walls: tuple[Cell, ...] = ()
    food: Cell = (8, 3)
    rival: tuple[Cell, ...] = ()


_LAYOUTS = {
    TrialKind.OPEN: _Layout(),
    TrialKind.FOOD_BESIDE: _Layout(food=(5, 3)),
    TrialKind.BODY_AHEAD: _Layout(((4, 3), (4, 4), (5, 4), (5, 3), (5, 2), (6, 2), (7, 2))),
    TrialKind.FOOD_BEHIND: _Layout(((4, 3), (5, 3), (6, 3))),
    TrialKind.ALONG_OUTER_WALL: _Layout(((4, 1), (5, 1), (6, 1)), food=(8, 1)),
    TrialKind.CORNER: _Layout(((10, 1), (9, 1), (8, 1))),
    TrialKind.TAIL_AHEAD: _Layout(((4, 3), (4, 4), (5, 4), (5, 3))),
    TrialKind.FAR_FOOD: _Layout(((1, 1), (1, 2), (1, 3)), food=(10, 10)),
    TrialKind.WALL_AHEAD: _Layout(walls=((5, 3),)),
    TrialKind.TRANSPOSED_WALL: _Layout(walls=((5, 3),)),
    TrialKind.ONE_WAY_OUT: _Layout(walls=((5, 3), (4, 2))),
    TrialKind.RIVAL_AHEAD: _Layout(rival=((7, 5), (6, 5), (5, 5), (5, 4), (5, 3), (5, 2), (5, 1))),
    TrialKind.TRAPPED: _Layout(((4, 3), (3, 3), (3, 2), (4, 2), (5, 2), (5, 3), (5, 4), (4, 4), (3, 4))),
}


class Trial(NamedTuple):
    """One position, in which a bot is asked for one move."""

    kind: TrialKind
    towards_food: Direction
    state: State

    @property
    def has_free_way(self) -> bool:
        """Whether the food lies in a straight line ahead, with nothing between."""
        return self.kind in (TrialKind.OPEN, TrialKind.FOOD_BESIDE, TrialKind.TRANSPOSED_WALL)

    def avoidable_crash(self, move: Direction) -> Cause | None:
        """Return the cause of the crash that this move leads to, or None if it is safe or no move is."""
        if self.kind is TrialKind.TRAPPED:
            return None
        straight_on = [None for _ in self.state.snakes[1:]]
        _, events = step(self.state, [move, *straight_on])
        return next((each.cause for each in events if isinstance(each, Crash) and each.player == 0), None)


@cache
def all_trials() -> tuple[Trial, ...]:
    """Return each kind of trial with the food to the left, to the right, above and below, in that order."""
    return tuple(_make_trial(kind, way) for kind in _LAYOUTS for way in DIRECTIONS)


def _make_trial(kind: TrialKind, towards_food: Direction) -> Trial:
    """Return the trial of this kind, with its layout rotated so that right becomes `towards_food`."""

    def rotated(cell: Cell) -> Cell:
        x, y = cell
        rotations = {
            Direction.RIGHT: (x, y),
            Direction.DOWN: (_LAST - y, x),
            Direction.LEFT: (_LAST - x, _LAST - y),
            Direction.UP: (y, _LAST - x),
        }
        return rotations[towards_food]

    layout = _LAYOUTS[kind]
    walls = {rotated(cell) for cell in layout.walls}
    if kind is TrialKind.TRANSPOSED_WALL:
        walls = {(y, x) for x, y in walls}
    board = Board(LAB_SIDE, LAB_SIDE, _OUTER_WALL | walls)
    bodies = [tuple(map(rotated, body)) for body in (layout.body, layout.rival) if body]
    snakes = tuple(Snake(body, board.direction(body[1], body[0]) or towards_food) for body in bodies)
    state = State(board, default_rules(len(snakes)), snakes, (rotated(layout.food),), (0,), snakes)
    return Trial(kind, towards_food, state)
