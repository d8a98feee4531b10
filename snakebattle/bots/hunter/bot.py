"""Iterative deepening within a budget, and the Decision that shows it."""

from collections import deque
from collections.abc import Iterator
from math import inf
from random import Random
from time import perf_counter

from snakebattle.bots.hunter.compass import Compass
from snakebattle.bots.hunter.duel import Duel
from snakebattle.bots.hunter.judge import LARGE, WIN, Judge
from snakebattle.bots.hunter.search import Line, Search, Spent
from snakebattle.bots.hunter.weights import Weights, weights_for
from snakebattle.bots.interface import Decision, View
from snakebattle.core.geometry import DIRECTIONS, Direction

NODES = 220
_DEEPEST = 40


class Hunter:
    def __init__(self, random: Random, weights: Weights | None = None, nodes: int = NODES) -> None:
        self._random, self._weights, self._nodes = random, weights, nodes
        self._compass: Compass | None = None

    def where_go_next(self, view: View) -> Decision:
        return deque(self.deepen(view), maxlen=1)[0]

    def deepen(self, view: View) -> Iterator[Decision]:
        """A better-founded decision after each depth, until the time or the nodes run out."""
        began = perf_counter()
        duel = Duel(view)
        judge = Judge(duel, self._weights or weights_for(duel.rules), self._compass_for(duel))
        search = Search(duel, judge)
        moves = _first_moves(duel)
        if not moves:
            yield Decision(view.me.heading, dict.fromkeys(DIRECTIONS, -WIN), (), "trapped", True)
            return
        order = self._random.sample(list(moves), len(moves))
        risks = {direction: _bystander_risk(duel, moves[direction]) for direction in order}
        scores = dict.fromkeys(DIRECTIONS, -WIN)
        for depth in range(1, _DEEPEST + 1):
            best, line, spent = -inf, None, False
            search.cut_short = False
            try:
                for direction in tuple(order):
                    value, rest = search.score(moves[direction], depth, best + risks[direction])
                    scores[direction] = value = value - risks[direction]
                    if value > best:
                        best, line = value, rest
                        order.remove(direction)
                        order.insert(0, direction)
            except Spent:
                spent = True
            if line:
                yield _decision(duel, order[0], scores, line, f"depth {depth}, {search.nodes} nodes")
            if spent or not search.cut_short or len(order) == 1:
                return
            if view.seconds is None:
                search.most_nodes = self._nodes * LARGE / max(LARGE, view.board.width * view.board.height)
            else:
                search.deadline = began + view.seconds

    def _compass_for(self, duel: Duel) -> Compass | None:
        view = duel.view
        if view.board.width * view.board.height <= LARGE:
            return None
        if not self._compass or self._compass.goal not in view.food:
            goal = min(view.food, key=lambda cell: duel.gap(view.head, cell), default=view.head)
            self._compass = Compass(view.board, goal)
        self._compass.survey()
        return self._compass


def _first_moves(duel: Duel) -> dict[Direction, int]:
    passable = duel.free | duel.me[1][0] | (duel.rival[1][0] if duel.opponent else 0)
    view = duel.view
    return {
        direction: move
        for move in duel.exits(duel.me, passable)
        if (direction := view.board.direction(view.head, duel.grid.cell(move)))
    }


def _bystander_risk(duel: Duel, move: int) -> float:
    length = len(duel.view.me.body)
    heads = sum(duel.grid.bit(snake.head) for snake in duel.bystanders if len(snake.body) >= length)
    return 4.0 if duel.grid.spread(heads) & move else 0.0


def _decision(duel: Duel, move: Direction, scores: dict[Direction, float], line: Line, why: str) -> Decision:
    path, rival_path = [], []
    while line:
        mine, its, line = line
        path.append(duel.grid.cell(mine))
        if its:
            rival_path.append(duel.grid.cell(its))
    shown = {direction: round(score, 1) for direction, score in scores.items()}
    return Decision(move, shown, path, why, True, rival_path)
