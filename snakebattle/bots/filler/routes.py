"""Chooses a route along the streets. Any is safe, so the aim is the fewest steps over the whole game.

A route is a list of cell numbers, from the cell after the head to the food. A pocket is a part of the free
floor that the body would cut off from the head, and food that fell there would be slow to reach.
"""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from random import Random
from time import perf_counter

from snakebattle.bots.filler.streets import NOWHERE, Streets

_MAX_TRIES = 24
_CELLS_TO_TRY = 40_000
"""A try costs about as much as the floor is large, so a large floor gets fewer."""
_MAX_POCKETS = 30
_SEALED_TICKS_PER_CELL = 1 / 7
"""A pocket may stay sealed if the tail opens it within this many ticks for each cell of floor."""


class RouteSearch:
    """Searches for a short route from one position to the food.

    The whole body must lie along the streets. Every route then keeps to them, enters no cell before the body
    has left it, and is no longer than a cycle through the floor, so the game cannot stall.
    """

    def __init__(self, streets: Streets, trail: list[int], distances: list[int], deadline: float) -> None:
        self._streets = streets
        self._trail = trail
        self._distances = distances
        self._deadline = deadline
        self._free_at = _ticks_until_free(streets, trail)

    def best_route(self, random: Random) -> list[int]:
        """Return the shortest route that it finds before the deadline. There is always one.

        It starts from the direct route, changes one turn at a time, and keeps the changes that shorten it.
        """
        best = self._complete_route([], max_steps=self._streets.size)
        if not best:
            best = self._cut_at_food(self._streets.cycle_from(self._trail))
        forks = self._untaken_exits(best, random)
        for _ in range(min(_MAX_TRIES, _CELLS_TO_TRY // self._streets.size)):
            is_shortest_possible = len(best) == self._distances[self._trail[-1]]
            if not forks or is_shortest_possible or perf_counter() > self._deadline:
                break
            index, other = forks.pop()
            shorter = self._complete_route([*best[:index], other], max_steps=len(best) - 1)
            if shorter:
                best, forks = shorter, self._untaken_exits(shorter, random)
        return best

    def _untaken_exits(self, route: list[int], random: Random) -> list[tuple[int, int]]:
        """Return each free exit that the route passes by, as (index in the route, cell), shuffled."""
        free_at, length = self._free_at.copy(), len(self._trail)
        forks = []
        for index, (cell, taken) in enumerate(zip([self._trail[-1], *route], route, strict=False)):
            for other in self._streets.exits[cell]:
                if other != taken and free_at[other] <= index + 1:
                    forks.append((index, other))
            free_at[taken] = index + 1 + length
        random.shuffle(forks)
        return forks

    def _complete_route(self, route: list[int], max_steps: int) -> list[int] | None:
        """Return this start of a route extended to the food, with a detour through each pocket it seals.

        Past the deadline, no more detours are added. Return None if there are too many pockets, if the route
        takes more than `max_steps`, or if a detour runs into the body.
        """
        trail = (self._trail + route)[len(route) :]
        if self._distances[trail[-1]]:
            route = route + (
                self._shortest_route(trail) or self._cut_at_food(self._streets.cycle_from(trail))
            )
        for _ in range(_MAX_POCKETS):
            if len(route) > max_steps:
                break
            detour = self._detour_through_pocket(route) if perf_counter() < self._deadline else None
            if not detour:
                return route
            index, cells = detour
            route = self._cut_at_food(route[:index] + cells + route[index:])
            if not self._is_clear(route):
                break
        return None

    def _shortest_route(self, trail: list[int]) -> list[int]:
        """Return the shortest route that A* finds to the food from this body, tail first, or [].

        The distances along empty streets never overestimate. Each cell is tried only at its earliest arrival,
        and only if the tail has left it by then.
        """
        free_at, exits, distances = (
            _ticks_until_free(self._streets, trail),
            self._streets.exits,
            self._distances,
        )
        head = trail[-1]
        came_from: dict[int, int] = {}
        # An entry is (estimated total steps, minus the tick of arrival, cell, previous cell).
        frontier = [(0, 0, head, head)]
        while frontier:
            _, minus_tick, cell, previous = heappop(frontier)
            if cell in came_from:
                continue
            came_from[cell] = previous
            if not distances[cell]:
                route = []
                while cell != head:
                    route.append(cell)
                    cell = came_from[cell]
                return route[::-1]
            tick = 1 - minus_tick
            for near in exits[cell]:
                if free_at[near] <= tick and near not in came_from:
                    heappush(frontier, (tick + distances[near], -tick, near, cell))
        return []

    def _detour_through_pocket(self, route: list[int]) -> tuple[int, list[int]] | None:
        """Return a detour through the first pocket that the route seals for long, or None.

        The detour is the index in the route at which to insert it, and its cells.
        """
        streets = self._streets
        # Only this much of the body, from the head, will stay long enough to seal anything.
        lasting_cells = len(self._trail) + 1 - int(streets.size * _SEALED_TICKS_PER_CELL)
        if lasting_cells <= 1:
            return None
        trail = (self._trail + route)[-lasting_cells:]
        exits, seen = streets.exits, _ticks_until_free(streets, trail)
        queue = [trail[-1]]
        for cell in queue:
            for near in exits[cell]:
                if not seen[near]:
                    seen[near] = 1
                    queue.append(near)
        route_from_head = [self._trail[-1], *route]
        for index in range(max(0, len(route_from_head) - lasting_cells), len(route)):
            partner = streets.partner[route_from_head[index]]
            if partner != NOWHERE and not seen[partner]:
                walls = {streets.partner[cell] for cell in trail}
                return index, list(streets.cycle_from(trail, partner, walls))
        return None

    def _is_clear(self, route: list[int]) -> bool:
        """Return whether the snake can walk the route without running into its own body."""
        free_at, length = self._free_at.copy(), len(self._trail)
        for tick, cell in enumerate(route, 1):
            if free_at[cell] > tick:
                return False
            free_at[cell] = tick + length
        return True

    def _cut_at_food(self, cells: Iterable[int]) -> list[int]:
        """Return these cells up to and including the first that holds food."""
        route = []
        for cell in cells:
            route.append(cell)
            if not self._distances[cell]:
                break
        return route


def route_onto_streets(streets: Streets, trail: list[int], food: Sequence[int]) -> list[int] | None:
    """Return the cells to walk to bring the whole body on to the streets, or None if none are found.

    They keep off the food, since new food could fall anywhere.
    """
    length = len(trail)
    needed = length - streets.cells_on_streets(trail)
    free_at = _ticks_until_free(streets, trail)
    for cell in food:
        free_at[cell] = 2 * length
    route: list[int] = []
    # Depth first. The route is shorter than the body, so it can visit no cell twice.
    stack = [(1, cell) for cell in streets.exits[trail[-1]]]
    tried: set[int] = set()
    while stack and len(route) < needed:
        tick, cell = stack.pop()
        if free_at[cell] <= tick and cell not in tried:
            tried.add(cell)
            route[tick - 1 :] = [cell]
            stack += [(tick + 1, near) for near in streets.exits[cell]]
    return route if len(route) == needed else None


def _ticks_until_free(streets: Streets, trail: Sequence[int]) -> list[int]:
    """Return the first tick at which the head may enter each cell, by the cell's number."""
    free_at = [0] * len(streets.next_on_ring)
    for tick, cell in enumerate(trail, 1):
        free_at[cell] = tick
    return free_at
