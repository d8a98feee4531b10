"""The bot itself, which searches one tick deeper at a time until its budget is spent."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf, sqrt
from random import Random
from time import perf_counter

from snakebattle.bots.hunter.distant_food import DistantFood
from snakebattle.bots.hunter.duel import MAX_DEPTH, Duel
from snakebattle.bots.hunter.endings import WIN_THRESHOLD
from snakebattle.bots.hunter.evaluation import Evaluator
from snakebattle.bots.hunter.habit import HabitWatcher
from snakebattle.bots.hunter.last_chance import escape_chances, is_lost, needless_crash_risks
from snakebattle.bots.hunter.next_food import NextFoodForecast
from snakebattle.bots.hunter.result import ScoredMove, SearchResult
from snakebattle.bots.hunter.search import OutOfBudgetError, Search
from snakebattle.bots.hunter.weights import Weights, weights_for
from snakebattle.bots.interface import Decision, View
from snakebattle.core.geometry import Direction

DEFAULT_NODES = 300
# Once these shares of the budget are spent, another depth would seldom be finished, so none is begun.
_LATE_SHARE_OF_NODES = 0.25
_LATE_SHARE_OF_TIME = 0.7
_MAX_RISK = 8.0
_RISK_PER_POINT_AT_STAKE = 1.5
"""A bystander takes the cell about half of the time, and a point moves the evaluation by about 3."""


class Hunter:
    """Plays one snake for one game.

    It thinks for the view's `seconds` or, where there are none, for `nodes` positions, so that a seed
    repeats the game. It never looks more than `depth` ticks ahead. `random` breaks ties between moves.
    """

    def __init__(
        self,
        random: Random,
        weights: Weights | None = None,
        nodes: int = DEFAULT_NODES,
        depth: int = MAX_DEPTH,
    ) -> None:
        self._random = random
        self._weights = weights
        self._max_nodes = nodes
        self._max_depth = depth
        self._watcher = HabitWatcher()
        # These two are kept from move to move, until the food changes.
        self._distant_food: DistantFood | None = None
        self._forecast: NextFoodForecast | None = None

    def where_go_next(self, view: View) -> Decision:
        """Return the decision of the deepest search that the budget allows."""
        *_, deepest = self.search(view)
        return deepest.decision()

    def deepen(self, view: View) -> Iterator[Decision]:
        """Yield a decision after each depth, so that a caller who cannot wait has a move to use."""
        for result in self.search(view):
            yield result.decision()

    def new_search(self, view: View) -> Search:
        """Return a search of this position that has not begun."""
        duel = Duel(view)
        if duel.rules.gold_chance and len(view.state.snakes) == 2:
            self._watcher.watch(duel)
        weights = self._weights or weights_for(duel.rules, len(view.rivals), self._watcher.is_predictable)
        evaluator = Evaluator(duel, weights, self._update_distant_food(duel), self._update_forecast(duel))
        return Search(duel, evaluator)

    def search(self, view: View) -> Iterator[SearchResult]:
        """Yield the result of each finished depth, until the budget is spent.

        There is always at least one. It stops early at a win, or if only one move is open. If the best line
        is lost, further results count the hope that the rival goes wrong.
        """
        began = perf_counter()
        search = self.new_search(view)
        duel, evaluator = search.duel, search.evaluator
        moves = search.first_moves()
        if not moves:
            yield SearchResult(evaluator, view.me.heading, {}, depth=0, nodes=0)
            return
        order = self._random.sample(list(moves), len(moves))
        max_nodes = self._max_nodes * duel.share_of_nodes
        while search.depth < self._max_depth:
            try:
                scored = _search_one_tick_deeper(search, moves, order)
            except OutOfBudgetError:
                return
            yield SearchResult(evaluator, order[0], scored, search.depth, search.nodes)
            best = scored[order[0]]
            if len(order) == 1 or best.score > WIN_THRESHOLD:
                return
            # The limits are set only now, so that the first depth is always finished.
            if view.seconds is None:
                search.max_nodes = max_nodes
                is_late = search.nodes > _LATE_SHARE_OF_NODES * max_nodes
            else:
                search.deadline = began + view.seconds
                is_late = perf_counter() - began > _LATE_SHARE_OF_TIME * view.seconds
            if is_lost(duel, best.end):
                search.max_nodes += search.nodes + DEFAULT_NODES
                with suppress(OutOfBudgetError):
                    yield from self._search_for_escape(search, {each: moves[each] for each in order})
                return
            if is_late or not search.reached_depth_limit:
                return

    def _search_for_escape(self, search: Search, moves: dict[Direction, int]) -> Iterator[SearchResult]:
        """Yield results that add to each lost line the hope of a mistake within one tick, then two, ..."""
        duel = search.duel
        lines = {direction: search.score_move(move, -inf) for direction, move in moves.items()}
        crash_risks = needless_crash_risks(search, [end for _, end in lines.values()])
        for ticks, depth in enumerate(range(search.depth, self._max_depth + 1), start=1):
            search.depth = depth
            search.reached_depth_limit = False
            chances = escape_chances(search, duel.start, ticks)
            scored = {}
            for direction, (value, end) in lines.items():
                move = moves[direction]
                risk = _bystander_risk(duel, move) + crash_risks.get(move, 0.0)
                # The square root lets a slim chance outweigh a few more ticks of life.
                hope = abs(value) * sqrt(chances[move]) if is_lost(duel, end) else 0.0
                scored[direction] = ScoredMove(value + hope - risk, end, risk, is_bound=False, hope=hope)
            best = max(scored, key=lambda direction: scored[direction].score)
            yield SearchResult(search.evaluator, best, scored, search.depth, search.nodes)
            if not search.reached_depth_limit and all(end.ply <= ticks for _, end in lines.values()):
                return

    def _update_distant_food(self, duel: Duel) -> DistantFood | None:
        """Explore further from the food that I am heading for, and return the distances so far.

        Return None unless the board is large and has ordinary food.
        """
        if not duel.is_large or not duel.ordinary_food:
            return None
        view = duel.view
        food = [cell for cell in view.food if cell != view.state.gold]
        if not self._distant_food or self._distant_food.cell not in food:
            nearest = min(food, key=lambda cell: duel.grid.manhattan_distance(view.head, cell))
            self._distant_food = DistantFood(view.board, nearest)
        self._distant_food.explore_further()
        return self._distant_food

    def _update_forecast(self, duel: Duel) -> NextFoodForecast | None:
        """Return the forecast for the next food, which is kept until the food changes.

        Return None on a large board, with no rival, or unless eating the only food is what brings the next.
        """
        eating_brings_next = duel.ordinary_food.bit_count() == 1 and not duel.rules.extra_food_chance
        if duel.is_large or not duel.rival or not eating_brings_next:
            return None
        if not self._forecast or self._forecast.food != duel.ordinary_food:
            self._forecast = NextFoodForecast(duel.grid, duel.ordinary_food, duel.new_food_range)
        return self._forecast


def _search_one_tick_deeper(
    search: Search, moves: dict[Direction, int], order: list[Direction]
) -> dict[Direction, ScoredMove]:
    """Raise the search's depth by one, and return each move's score.

    The best moves to the front of `order`.
    """
    search.depth += 1
    search.reached_depth_limit = False
    best = -inf
    scored = {}
    for direction in tuple(order):
        risk = _bystander_risk(search.duel, moves[direction])
        value, end = search.score_move(moves[direction], alpha=best + risk)
        is_better = value > best + risk
        # Only a rival's replies are ever skipped, so every score of a snake alone is exact.
        is_bound = not is_better and search.duel.rival is not None
        scored[direction] = ScoredMove(value - risk, end, risk, is_bound)
        if is_better:
            best = value - risk
            order.remove(direction)
            order.insert(0, direction)
    return scored


def _bystander_risk(duel: Duel, move: int) -> float:
    """Return the cost of a first move that a bystander at least as long could meet head-on, or else 0."""
    view = duel.view
    for seat in duel.bystanders.walks:
        snake = view.state.snakes[seat]
        if len(snake.body) >= len(view.me.body) and duel.grid.cell(move) in view.board.around(snake.head):
            if not duel.rules.rounds:
                return _MAX_RISK
            at_stake = -duel.stakes.in_points(0, duel.rules.crash_bonus, me_alive=False, rival_alive=True)
            return min(_MAX_RISK, _RISK_PER_POINT_AT_STAKE * at_stake)
    return 0.0
