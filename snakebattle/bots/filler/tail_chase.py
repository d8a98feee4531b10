"""Playing alone where there are no streets: never lose the way to your own tail."""

from collections.abc import Sequence
from random import Random
from time import perf_counter

from snakebattle.bots.interface import Decision, View
from snakebattle.bots.paths import FEWEST_CELLS, FoodDistances, Scout, deadline
from snakebattle.bots.where_go_next import BLOCKED
from snakebattle.core.food import reachable_floor
from snakebattle.core.geometry import DIRECTIONS, Cell, Direction

_WAITING, _CUT_OFF = 1000, 3000


class TailChaser:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._distances = FoodDistances()
        self._path: Sequence[Cell] = ()
        self._expected: tuple[tuple[Cell, ...], ...] = ()
        """The body and the food for which the rest of the path holds."""

    def where_go_next(self, view: View) -> Decision | None:
        """To the food if the tail is in reach from there, or else the long way round to the tail."""
        until, scout = deadline(view), Scout(view, self._distances)
        moves = [move for move in self._random.sample(DIRECTIONS, 4) if scout.survives(view.beside(move))]
        scores = {move: _WAITING if move in moves else BLOCKED for move in DIRECTIONS}
        path = self._path if (view.me.body, view.food) == self._expected else ()
        path = path or _safe_path(view, scout, moves, until)
        for move in moves:
            if path and view.beside(move) == path[0]:
                self._path, self._expected = path[1:], ((path[0], *view.me.body[:-1]), view.food)
                scores[move] = min(len(path), 999)
                return Decision(move, scores, path, f"food in {len(path)}, tail in reach")
        for move in moves:
            steps = _steps_to_tail(view, [view.beside(move)], until)
            scores[move] = _CUT_OFF if steps is None else _WAITING + max(0, 999 - steps)
        if min(scores.values()) >= _CUT_OFF:
            return None
        move = min(moves, key=scores.__getitem__)
        return Decision(move, scores, [view.beside(move)], "following my tail")


def _safe_path(view: View, scout: Scout, moves: list[Direction], until: float) -> Sequence[Cell]:
    paths = (found[0] for move in moves if (found := scout.to_food(view.beside(move))))
    return next(
        (path for path in sorted(paths, key=len) if _steps_to_tail(view, path, until) is not None), ()
    )


def _steps_to_tail(view: View, path: Sequence[Cell], until: float) -> int | None:
    """After this path, by free cells alone, so that no meal on the way can close it."""
    board = view.board
    body = (*reversed(path), *view.me.body)[: len(view.me.body) + (path[-1] in view.food)]
    if len(body) == len(reachable_floor(view.state)):
        return 0
    steps = dict.fromkeys(body[:-1], 0)
    queue = [body[0]]
    for cell in queue:
        if cell == body[-1] or (len(queue) > FEWEST_CELLS and perf_counter() > until):
            return steps.get(cell, 0)
        for near in board.around(cell):
            if near in board.floor and near not in steps:
                steps[near] = steps[cell] + 1
                queue.append(near)
    return None
