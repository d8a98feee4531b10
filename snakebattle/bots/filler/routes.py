"""Choosing a route along the streets. Any is safe, so all that matters here is the steps in a whole game."""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from random import Random
from time import perf_counter

from snakebattle.bots.filler.streets import NOWHERE, Streets

_TRIES = 24
_CELLS_TO_TRY = 40_000
"""A try costs about as much as the floor is large, so a large floor gets fewer."""
_MOST_POCKETS = 30
_PATIENCE = 1 / 7
"""A pocket may stay sealed if the tail opens it within this many ticks for each cell of floor."""


class Router:
    """Routes from one position to the food. None is longer than a lap, so the game cannot stall."""

    def __init__(self, streets: Streets, trail: list[int], distances: list[int], until: float) -> None:
        self._streets, self._trail, self._distances, self._until = streets, trail, distances, until
        self._free_at = _free_times(streets, trail)

    def best(self, random: Random) -> list[int]:
        """Start from the direct route, change one turn at a time, and keep the changes that shorten it."""
        best = self._finish([], self._streets.size) or self._until_food(self._streets.lap(self._trail))
        forks = self._forks(best, random)
        for _ in range(min(_TRIES, _CELLS_TO_TRY // self._streets.size)):
            if not forks or len(best) == self._distances[self._trail[-1]] or perf_counter() > self._until:
                break
            index, other = forks.pop()
            if shorter := self._finish([*best[:index], other], len(best) - 1):
                best, forks = shorter, self._forks(shorter, random)
        return best

    def _forks(self, route: list[int], random: Random) -> list[tuple[int, int]]:
        """Each place where the route could take the other exit."""
        free_at, length = self._free_at.copy(), len(self._trail)
        forks = []
        for index, (cell, taken) in enumerate(zip([self._trail[-1], *route], route, strict=False)):
            for other in self._streets.exits[cell]:
                if other != taken and free_at[other] <= index + 1:
                    forks.append((index, other))
            free_at[taken] = index + 1 + length
        random.shuffle(forks)
        return forks

    def _finish(self, route: list[int], most: int) -> list[int] | None:
        """This beginning, taken to the food by way of every pocket that it would seal, in `most` steps."""
        trail = (self._trail + route)[len(route) :]
        if self._distances[trail[-1]]:
            route = route + (self._shortest(trail) or self._until_food(self._streets.lap(trail)))
        for _ in range(_MOST_POCKETS):
            if len(route) > most:
                break
            detour = self._pocket(route) if perf_counter() < self._until else None
            if not detour:
                return route
            index, cells = detour
            route = self._until_food(route[:index] + cells + route[index:])
            if not self._is_clear(route):
                break
        return None

    def _shortest(self, trail: list[int]) -> list[int]:
        """A*, on a board where the tail moves away."""
        free_at, exits, distances = _free_times(self._streets, trail), self._streets.exits, self._distances
        head = trail[-1]
        came_from: dict[int, int] = {}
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

    def _pocket(self, route: list[int]) -> tuple[int, list[int]] | None:
        """The first pocket that the route seals: where to turn into it, and the way through it."""
        streets = self._streets
        lasting = len(self._trail) + 1 - int(streets.size * _PATIENCE)
        if lasting <= 1:
            return None
        trail = (self._trail + route)[-lasting:]
        exits, seen = streets.exits, _free_times(streets, trail)
        queue = [trail[-1]]
        for cell in queue:
            for near in exits[cell]:
                if not seen[near]:
                    seen[near] = 1
                    queue.append(near)
        turns = [self._trail[-1], *route]
        for index in range(max(0, len(turns) - lasting), len(route)):
            mate = streets.mate[turns[index]]
            if mate != NOWHERE and not seen[mate]:
                walls = {streets.mate[cell] for cell in trail}
                return index, list(streets.lap(trail, mate, walls))
        return None

    def _is_clear(self, route: list[int]) -> bool:
        free_at, length = self._free_at.copy(), len(self._trail)
        for tick, cell in enumerate(route, 1):
            if free_at[cell] > tick:
                return False
            free_at[cell] = tick + length
        return True

    def _until_food(self, cells: Iterable[int]) -> list[int]:
        route = []
        for cell in cells:
            route.append(cell)
            if not self._distances[cell]:
                break
        return route


def merge(streets: Streets, trail: list[int], food: Sequence[int]) -> list[int] | None:
    """Steps that bring the whole body on to the streets, if a short search finds some.

    They keep off the food, since new food could fall anywhere.
    """
    length = len(trail)
    needed = length - streets.fitting(trail)
    free_at = _free_times(streets, trail)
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


def _free_times(streets: Streets, trail: Sequence[int]) -> list[int]:
    """For each cell, the first tick at which the head may enter it."""
    free_at = [0] * len(streets.onward)
    for tick, cell in enumerate(trail, 1):
        free_at[cell] = tick
    return free_at
