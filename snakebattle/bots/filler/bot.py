"""The filler bot, which keeps to one-way streets where it can, and says so where it cannot."""

from collections.abc import Iterator
from random import Random

from snakebattle.bots.filler.cycle import Cycle
from snakebattle.bots.filler.routes import RouteSearch, route_onto_streets
from snakebattle.bots.filler.streets import Streets, lay_streets
from snakebattle.bots.filler.tail_chase import TailChaser
from snakebattle.bots.interface import Decision, View
from snakebattle.bots.paths import search_deadline
from snakebattle.bots.planner import Planner
from snakebattle.bots.remarks import add_remark
from snakebattle.bots.where_go_next import BLOCKED
from snakebattle.core.geometry import DIRECTIONS, Cell

_OTHER_STREET = 1000
_OFF_THE_STREETS = 2000


class Filler:
    """The bot that fills the board when it plays alone.

    It plans once for each food, and walks that route while the game goes as it expects.
    """

    def __init__(self, random: Random) -> None:
        self._random = random
        self._planner = Planner(random)
        self._chaser = TailChaser(random)
        self._streets: Streets | None = None
        self._distances: list[int] = []
        self._route: list[int] = []
        self._has_moved = False
        self._is_joining_streets = False
        self._expected: tuple[tuple[Cell, ...], tuple[Cell, ...]] | None = None
        """The body and the food for which the route holds."""

    def where_go_next(self, view: View) -> Decision:
        """Return the next step of the route, which is planned again if the game has left it.

        With a rival or with health, the planner moves instead. With no streets to follow, it chases its tail
        or, failing that, asks the planner.
        """
        self._has_moved = True
        if len(view.state.snakes) > 1 or view.state.rules.health:
            return _without_guarantee(self._planner.where_go_next(view))
        if not self._is_on_route(view):
            self._plan_route(view)
        if self._streets and self._route:
            return self._follow_route(view, self._streets)
        return _without_guarantee(self._chaser.where_go_next(view) or self._planner.where_go_next(view))

    def deepen(self, view: View) -> Iterator[Decision]:
        """Yield the decision, after a quick one if planning is needed, since planning can outlast a tick."""
        streets = self._streets
        if not self._has_moved:
            # Laying the streets of the largest map takes several ticks.
            yield _without_guarantee(Planner(Random(0)).where_go_next(view._replace(seconds=0)))
        elif streets and not self._is_joining_streets and not self._is_on_route(view):
            trail = streets.to_numbers(view.me.body[::-1])
            if streets.cells_on_streets(trail) == len(trail):
                free_exits = [cell for cell in streets.exits[trail[-1]] if cell not in trail[1:]]
                self._route = free_exits[:1]
                yield self._follow_route(view, streets)._replace(reason="a safe street, while I plan")
        yield self.where_go_next(view)

    def _is_on_route(self, view: View) -> bool:
        """Return whether a route is left, and the body and the food are where it expects them."""
        return bool(self._route) and self._expected == (view.me.body, view.food)

    def _plan_route(self, view: View) -> None:
        """Choose the streets and a route: to the food or, if the body is off the streets, on to them.

        Both are left empty if the floor has no streets, or the body cannot get on to them.
        """
        deadline = search_deadline(view)
        self._streets, self._route = None, []
        starts = frozenset(start.head for start in view.state.starts)
        for clockwise in (True, False):
            streets = lay_streets(view.board, starts, clockwise)
            if not streets.covers_floor:
                break
            trail = streets.to_numbers(view.me.body[::-1])
            if streets.cells_on_streets(trail) == len(trail):
                self._streets, self._is_joining_streets = streets, False
                break
            if not self._route:
                self._route = route_onto_streets(streets, trail, streets.to_numbers(view.food)) or []
                if self._route:
                    self._streets, self._is_joining_streets = streets, True
        if self._streets:
            food = [cell for cell in streets.to_numbers(view.food) if streets.exits[cell]]
            self._distances = self._streets.distances_to(food)
            if not self._is_joining_streets:
                self._route = RouteSearch(streets, trail, self._distances, deadline).best_route(self._random)

    def _follow_route(self, view: View, streets: Streets) -> Decision:
        """Take the first step off the route, and return it as a decision with a score for each move."""
        route, body = self._route, view.me.body
        around = view.board.around(view.head)
        head, *beside = streets.to_numbers([view.head, *around])
        scores = {}
        for direction, cell, number in zip(DIRECTIONS, around, beside, strict=True):
            if cell not in view.board.floor or (cell != body[-1] and cell in body):
                scores[direction] = BLOCKED
            elif number == route[0]:
                move, scores[direction] = direction, min(len(route), 999)
            elif number in streets.exits[head]:
                scores[direction] = _OTHER_STREET + min(1 + self._distances[number], 999)
            else:
                scores[direction] = _OFF_THE_STREETS
        self._route = route[1:]
        self._expected = (view.beside(move), *body[:-1]), view.food
        if self._is_joining_streets:
            cells = [streets.to_cell(number) for number in route]
            return Decision(move, scores, cells, f"on to the one-way streets in {len(route)}")
        reason = f"food in {len(route)}; {streets.size - len(body)} left to fill"
        return Decision(move, scores, Cycle(streets.key, body, route), reason)


def _without_guarantee(decision: Decision) -> Decision:
    """Return the decision with a reason that warns that the board may not be filled."""
    return decision._replace(reason=add_remark(decision.reason, "no guarantee", remark_first=True))
