"""Iterative deepening within a budget, and the Decision that shows it."""

from collections import deque
from collections.abc import Iterator
from math import inf
from random import Random
from time import perf_counter

from snakebattle.bots.hunter.compass import Compass
from snakebattle.bots.hunter.duel import DEEPEST, LARGE, Duel
from snakebattle.bots.hunter.endings import WIN
from snakebattle.bots.hunter.judge import Judge
from snakebattle.bots.hunter.outlook import Outlook
from snakebattle.bots.hunter.search import Line, Search, SpentError
from snakebattle.bots.hunter.weights import Weights, weights_for
from snakebattle.bots.interface import Decision, View
from snakebattle.core.geometry import DIRECTIONS, Direction

NODES = 300
_WORTH_STARTING = 0.25
"""Past this share of the nodes, another depth would seldom be finished."""
_WORTH_STARTING_TIMED = 0.7
_DECIDED = WIN / 2
_BYSTANDER_RISK = 4.0


class Hunter:
    def __init__(self, random: Random, weights: Weights | None = None, nodes: int = NODES) -> None:
        self._random, self._weights, self._nodes = random, weights, nodes
        self._compass: Compass | None = None
        self._outlook: Outlook | None = None

    def where_go_next(self, view: View) -> Decision:
        return deque(self.deepen(view), maxlen=1)[0]

    def deepen(self, view: View) -> Iterator[Decision]:
        """A better-founded decision after each depth, until the time or the nodes run out."""
        began = perf_counter()
        duel = Duel(view)
        weights = self._weights or weights_for(duel.rules)
        search = Search(duel, Judge(duel, weights, self._compass_for(duel), self._outlook_for(duel)))
        moves = {
            direction: move
            for move in search.first_moves()
            if (direction := view.board.direction(view.head, duel.grid.cell(move)))
        }
        scores = dict.fromkeys(DIRECTIONS, -WIN)
        if not moves:
            yield Decision(view.me.heading, scores, (), "trapped: every way is blocked", True)
            return
        order = self._random.sample(list(moves), len(moves))
        nodes = self._nodes * min(1, LARGE / (view.board.width * view.board.height))
        while search.depth < DEEPEST:
            try:
                line = _one_deeper(search, moves, order, scores)
            except SpentError:
                return
            yield _decision(search, order[0], scores, line)
            if len(order) == 1 or not search.open_ended or scores[order[0]] > _DECIDED:
                return
            # The limits come only now, so that the first depth is always finished.
            if view.seconds is None:
                search.most_nodes = nodes
                if search.nodes > _WORTH_STARTING * nodes:
                    return
            else:
                search.deadline = began + view.seconds
                if perf_counter() - began > _WORTH_STARTING_TIMED * view.seconds:
                    return

    def _compass_for(self, duel: Duel) -> Compass | None:
        view = duel.view
        if not duel.large or not view.food:
            return None
        if not self._compass or self._compass.goal not in view.food:
            self._compass = Compass(
                view.board, min(view.food, key=lambda cell: duel.grid.gap(view.head, cell))
            )
        self._compass.survey()
        return self._compass

    def _outlook_for(self, duel: Duel) -> Outlook | None:
        """There is one only where eating the single food is what brings the next."""
        if duel.large or not duel.opponent or duel.rules.extra_food_chance or len(duel.view.food) != 1:
            return None
        if not self._outlook or self._outlook.food != duel.food:
            self._outlook = Outlook(duel.grid, duel.food, duel.food_range)
        return self._outlook


def _one_deeper(
    search: Search, moves: dict[Direction, int], order: list[Direction], scores: dict[Direction, float]
) -> Line:
    """Score the moves a tick deeper, bring the best to the front of `order`, and return its line."""
    search.depth += 1
    search.open_ended = False
    best, best_line = -inf, None
    for direction in tuple(order):
        risk = _bystander_risk(search.duel, moves[direction])
        value, line = search.score(moves[direction], best + risk)
        scores[direction] = value - risk
        if value > best + risk:
            best, best_line = value - risk, line
            order.remove(direction)
            order.insert(0, direction)
    return best_line


def _bystander_risk(duel: Duel, move: int) -> float:
    """The cost of risking a head-on with a snake that the search holds still."""
    length = len(duel.view.me.body)
    heads = sum(duel.grid.bit(snake.head) for snake in duel.bystanders if len(snake.body) >= length)
    return _BYSTANDER_RISK if duel.grid.spread(heads) & move else 0.0


def _decision(search: Search, move: Direction, scores: dict[Direction, float], line: Line) -> Decision:
    cell = search.duel.grid.cell
    path, rival_path = [], []
    while line:
        mine, its, line = line
        path.append(cell(mine))
        if its:
            rival_path.append(cell(its))
    verdict = "winning: " if scores[move] > _DECIDED else "losing: " if scores[move] < -_DECIDED else ""
    reason = f"{verdict}depth {search.depth}, {search.nodes} nodes; others may be lower"
    shown = {
        each: round(score, 2) if abs(score) < 10 else round(max(score, -WIN))
        for each, score in scores.items()
    }
    return Decision(move, shown, path, reason, True, rival_path)
