"""Filler's decisions: keep to the streets where there are any, and say so where there are none."""

from collections.abc import Iterator
from random import Random

from snakebattle.bots.filler.cycle import Cycle
from snakebattle.bots.filler.routes import Router, merge
from snakebattle.bots.filler.streets import Streets, lay_streets
from snakebattle.bots.filler.tail_chase import TailChaser
from snakebattle.bots.interface import Decision, View
from snakebattle.bots.paths import deadline
from snakebattle.bots.planner import Planner
from snakebattle.bots.where_go_next import BLOCKED
from snakebattle.core.geometry import DIRECTIONS, Cell

_OTHER_STREET, _WRONG_WAY = 1000, 2000


class Filler:
    """Plans once for each food, and walks that route while the game goes as it expects."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._planner = Planner(random)
        self._chaser = TailChaser(random)
        self._streets: Streets | None = None
        self._distances: list[int] = []
        self._route: list[int] = []
        self._begun = self._merging = False
        self._expected: tuple[tuple[Cell, ...], tuple[Cell, ...]] | None = None
        """The body and the food for which the route holds."""

    def where_go_next(self, view: View) -> Decision:
        self._begun = True
        if len(view.state.snakes) > 1 or view.state.rules.health:
            return _without_guarantee(self._planner.where_go_next(view))
        if not self._is_on_route(view):
            self._plan(view)
        if self._streets and self._route:
            return self._follow(view, self._streets)
        return _without_guarantee(self._chaser.where_go_next(view) or self._planner.where_go_next(view))

    def deepen(self, view: View) -> Iterator[Decision]:
        """A first answer comes at once, since any street is safe and planning can outlast a tick."""
        streets = self._streets
        if not self._begun:
            # Laying the streets of the largest map takes several ticks.
            yield _without_guarantee(Planner(Random(0)).where_go_next(view._replace(seconds=0)))
        elif streets and not self._merging and not self._is_on_route(view):
            trail = streets.numbers(view.me.body[::-1])
            if streets.fitting(trail) == len(trail):
                self._route = [next(cell for cell in streets.exits[trail[-1]] if cell not in trail[1:])]
                yield self._follow(view, streets)._replace(reason="a safe street, while I plan")
        yield self.where_go_next(view)

    def _is_on_route(self, view: View) -> bool:
        return bool(self._route) and self._expected == (view.me.body, view.food)

    def _plan(self, view: View) -> None:
        until = deadline(view)
        self._streets, self._route = None, []
        starts = frozenset(start.head for start in view.state.starts)
        for clockwise in (True, False):
            streets = lay_streets(view.board, starts, clockwise)
            if not streets.complete:
                break
            trail = streets.numbers(view.me.body[::-1])
            if streets.fitting(trail) == len(trail):
                self._streets, self._merging = streets, False
                break
            if not self._route and (route := merge(streets, trail, streets.numbers(view.food))):
                self._streets, self._merging, self._route = streets, True, route
        if self._streets:
            food = [cell for cell in streets.numbers(view.food) if streets.exits[cell]]
            self._distances = self._streets.distances(food)
            if not self._merging:
                self._route = Router(streets, trail, self._distances, until).best(self._random)

    def _follow(self, view: View, streets: Streets) -> Decision:
        route, body = self._route, view.me.body
        around = view.board.around(view.head)
        head, *beside = streets.numbers([view.head, *around])
        scores = {}
        for direction, cell, number in zip(DIRECTIONS, around, beside, strict=True):
            if cell not in view.board.floor or (cell != body[-1] and cell in body):
                scores[direction] = BLOCKED
            elif number == route[0]:
                move, scores[direction] = direction, min(len(route), 999)
            elif number in streets.exits[head]:
                scores[direction] = _OTHER_STREET + min(1 + self._distances[number], 999)
            else:
                scores[direction] = _WRONG_WAY
        self._route = route[1:]
        self._expected = (view.beside(move), *body[:-1]), view.food
        if self._merging:
            cells = [streets.cell(number) for number in route]
            return Decision(move, scores, cells, f"on to the one-way streets in {len(route)}")
        reason = f"food in {len(route)}; {streets.size - len(body)} left to fill"
        return Decision(move, scores, Cycle(streets.key, body, route), reason)


def _without_guarantee(decision: Decision) -> Decision:
    return decision._replace(reason=f"no guarantee; {decision.reason}")
