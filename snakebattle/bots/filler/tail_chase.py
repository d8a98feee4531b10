"""How filler plays alone where there are no streets: it never loses the way to its own tail."""

from collections.abc import Sequence
from random import Random
from time import perf_counter

from snakebattle.bots.interface import Decision, View
from snakebattle.bots.paths import MIN_CELLS_SEARCHED, FoodDistances, PathFinder, search_deadline
from snakebattle.bots.where_go_next import BLOCKED
from snakebattle.core.food import reachable_floor
from snakebattle.core.geometry import DIRECTIONS, Cell, Direction

_FOLLOWING_TAIL = 1000
_CUT_OFF_FROM_TAIL = 3000


class TailChaser:
    """Goes for the food only if its tail is in reach afterwards, and otherwise follows its tail."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._distances = FoodDistances()
        self._path: Sequence[Cell] = ()
        self._expected: tuple[tuple[Cell, ...], ...] = ()
        """The body and the food for which the rest of the path holds."""

    def where_go_next(self, view: View) -> Decision | None:
        """Return a step to the food or the long way to the tail, or None if every move loses the tail."""
        deadline, finder = search_deadline(view), PathFinder(view, self._distances)
        moves = [move for move in self._random.sample(DIRECTIONS, 4) if finder.can_survive(view.beside(move))]
        scores = {move: _FOLLOWING_TAIL if move in moves else BLOCKED for move in DIRECTIONS}
        path = self._path if (view.me.body, view.food) == self._expected else ()
        path = path or _safe_path(view, finder, moves, deadline)
        for move in moves:
            if path and view.beside(move) == path[0]:
                self._path, self._expected = path[1:], ((path[0], *view.me.body[:-1]), view.food)
                scores[move] = min(len(path), 999)
                return Decision(move, scores, path, f"food in {len(path)}, tail in reach")
        for move in moves:
            steps = _steps_to_tail(view, [view.beside(move)], deadline)
            scores[move] = _CUT_OFF_FROM_TAIL if steps is None else _FOLLOWING_TAIL + max(0, 999 - steps)
        if min(scores.values()) >= _CUT_OFF_FROM_TAIL:
            return None
        move = min(moves, key=lambda move: scores[move])
        return Decision(move, scores, [view.beside(move)], "following my tail")


def _safe_path(view: View, finder: PathFinder, moves: list[Direction], deadline: float) -> Sequence[Cell]:
    """Return the shortest of these moves' paths to the food after which the tail is in reach, or ()."""
    found = [finder.path_to_food(view.beside(move)) for move in moves]
    for path in sorted((path.cells for path in found if path), key=len):
        if _steps_to_tail(view, path, deadline) is not None:
            return path
    return ()


def _steps_to_tail(view: View, path: Sequence[Cell], deadline: float) -> int | None:
    """Return the steps from the head to the tail after this path, or None if the tail is cut off.

    The way uses free cells alone, so that no meal on it can close it. If time runs out in a large area, the
    tail is taken to be in reach.
    """
    board = view.board
    length = len(view.me.body)
    if path[-1] in view.food:
        length += 1
    body = (*reversed(path), *view.me.body)[:length]
    if len(body) == len(reachable_floor(view.state)):
        return 0
    steps = dict.fromkeys(body[:-1], 0)
    queue = [body[0]]
    for cell in queue:
        if cell == body[-1] or (len(queue) > MIN_CELLS_SEARCHED and perf_counter() > deadline):
            return steps.get(cell, 0)
        for near in board.around(cell):
            if near in board.floor and near not in steps:
                steps[near] = steps[cell] + 1
                queue.append(near)
    return None
