"""Finds paths on a board where tails move away as the head advances."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import islice
from math import inf
from time import perf_counter
from typing import NamedTuple

from snakebattle.bots.interface import View
from snakebattle.core.board import Board
from snakebattle.core.geometry import Cell, manhattan
from snakebattle.core.text import counted

_MAX_CELLS_SEARCHED = 2000
_SHARE_OF_TIME = 0.7
MIN_CELLS_SEARCHED = 50
"""A search for a way out sees this many cells however late it is, or small traps would go unseen."""


class FoodPath(NamedTuple):
    """A path to the food, or only the start of one if the search was cut short."""

    cells: list[Cell]
    cost: int
    """The steps of the whole way to the food, plus the health that hazards take on it."""


def search_deadline(view: View) -> float:
    """Return the `perf_counter` time at which a search must stop, so that it can still answer in time.

    It is infinite for a view with no time limit.
    """
    return inf if view.seconds is None else perf_counter() + view.seconds * _SHARE_OF_TIME


def ticks_until_free(body: tuple[Cell, ...], delay: int = 0) -> dict[Cell, int]:
    """Return the first tick at which a head may enter each cell of a body. The tail's is 1 + `delay`."""
    return {cell: tick for tick, cell in enumerate(reversed(body), 1 + delay)}


def going_for_gold(view: View, steps: int) -> str:
    """Return the reason that every bot gives when it heads for golden food this many steps away."""
    reason = f"going for the gold: {counted(steps, 'step')}"
    ticks_left = view.time_left(view.state.gold) if view.state.gold else None
    if ticks_left:
        reason += f", {counted(ticks_left, 'tick')} left"
    return reason


def largest_open_area(view: View, cell: Cell, enough: int) -> int:
    """Return the size of the largest area that is open after a step to this cell, if no tail ever moves.

    The count stops at `enough`.
    """
    board = view.board
    # A tail that stays is listed twice, so leaving out the last segment frees only a tail that moves.
    seen = {cell}.union(*(snake.body[:-1] for snake in (view.me, *view.rivals)))
    largest = 0
    for entrance in board.around(cell):
        if entrance in seen or entrance not in board.floor:
            continue
        seen.add(entrance)
        area = [entrance]
        for reached in area:
            if len(area) >= enough:
                return enough
            for near in board.around(reached):
                if near in board.floor and near not in seen:
                    seen.add(near)
                    area.append(near)
        largest = max(largest, len(area))
    return largest


def a_star(
    board: Board,
    first: Cell,
    free_at: dict[Cell, int],
    came_from: dict[Cell, Cell],
    estimate: Callable[[Cell], int],
    damage_at: Callable[[Cell], int] = lambda _: 0,
    health: float = inf,
) -> Iterator[tuple[Cell, int]]:
    """Yield each cell that can be reached from `first`, with its cost, the most promising first.

    `first` is entered at tick 1. A cell is yielded once, and by then `path_to` can find the way to it in
    `came_from`. No path enters a cell before its tick in `free_at`, or a hazard that would use up `health`. A
    snake cannot wait, and each cell is tried only at its cheapest arrival, so a way that opens only after
    a detour may be missed.
    """
    # An entry is (estimated total cost, minus the tick of arrival, damage so far, cell, previous cell).
    frontier = [(0, -1, damage_at(first), first, first)]
    while frontier:
        # The tick is negated, so that of two equal cells the one further along comes first.
        _, minus_tick, damage, cell, previous = heappop(frontier)
        if cell in came_from:
            continue
        came_from[cell] = previous
        yield cell, damage - minus_tick
        tick = 1 - minus_tick
        for near in board.around(cell):
            if near in board.floor and near not in came_from and free_at.get(near, 0) <= tick:
                new_damage = damage + damage_at(near)
                if new_damage == damage or new_damage + tick < health:
                    heappush(frontier, (tick + new_damage + estimate(near), -tick, new_damage, near, cell))


def path_to(cell: Cell, came_from: dict[Cell, Cell]) -> list[Cell]:
    """Return the path by which `a_star` came to this cell, from its first cell to this one."""
    path = [cell]
    while came_from[path[-1]] != path[-1]:
        path.append(came_from[path[-1]])
    return path[::-1]


class FoodDistances:
    """The steps from any cell to the nearest food, round the walls and ignoring snakes.

    This is a breadth-first search from the food that pauses as soon as it can answer. Every distance that it
    has stored is exact, and its queue holds the cells from which it will go on.
    """

    def __init__(self) -> None:
        self._food: tuple[Cell, ...] = ()

    def set_food(self, board: Board, food: tuple[Cell, ...]) -> None:
        """Measure to this food from now on. With the same food or none, the search so far is kept."""
        if food and (food != self._food or board is not self._board):
            self._board: Board = board
            self._food = food
            self._steps = dict.fromkeys(food, 0)
            self._queue = deque(food)

    def steps_from(self, cell: Cell, deadline: float) -> int:
        """Return the steps to the food, or the Manhattan distance if none is found before the deadline."""
        steps, queue, floor = self._steps, self._queue, self._board.floor
        while cell not in steps and queue and perf_counter() < deadline:
            reached = queue.popleft()
            for near in self._board.around(reached):
                if near in floor and near not in steps:
                    steps[near] = steps[reached] + 1
                    queue.append(near)
        return steps[cell] if cell in steps else manhattan(cell, self._food[0])


class PathFinder:
    """Finds paths to the food from one position, and counts the cells that are in reach after a path.

    A body's cell counts as free from the tick at which its tail will have left it. The cells that rivals will
    move into are not known, so the caller must look out for head-on crashes.
    """

    def __init__(self, view: View, distances: FoodDistances, food: tuple[Cell, ...] | None = None) -> None:
        """The paths lead to the `food` given, or by default to any food on the board."""
        self._food = view.food if food is None else food
        self._view = view
        self._distances = distances
        self._deadline = search_deadline(view)
        distances.set_food(view.board, self._food)
        self._hazards = Counter(view.state.hazards)
        self._rivals_free_at: dict[Cell, int] = {}
        for rival in view.rivals:
            may_eat = any(cell in view.food for cell in view.board.around(rival.head))
            # A meal holds the tail still for a tick. Under Battlesnake's rules that comes a tick later.
            delay = 1 if may_eat and not view.state.rules.battlesnake else 0
            self._rivals_free_at |= ticks_until_free(rival.body, delay)
        self._free_at = self._rivals_free_at | ticks_until_free(view.me.body)
        self._health = view.me.health if view.state.rules.health else inf

    def hazard_damage(self, cell: Cell) -> int:
        """Return the health that hazards take on this cell, which is 0 if it holds food."""
        hurts = cell in self._hazards and cell not in self._view.food
        return self._hazards[cell] * self._view.state.rules.hazard_damage if hurts else 0

    def can_enter(self, cell: Cell) -> bool:
        """Return whether the cell will be clear of walls and bodies next tick."""
        return cell in self._view.board.floor and self._free_at.get(cell, 0) <= 1

    def can_survive(self, cell: Cell) -> bool:
        """Return whether stepping here next tick is safe from walls, bodies and hunger."""
        has_health = cell in self._view.food or self._health > 1 + self.hazard_damage(cell)
        return has_health and self.can_enter(cell)

    def steps_to_food(self, cell: Cell) -> float:
        """Return the steps to the food round the walls, ignoring snakes, or infinity if there is no food.

        If time runs out or walls shut the food off, it is the Manhattan distance.
        """
        return self._estimate(cell) if self._food else inf

    def path_to_food(self, first: Cell) -> FoodPath | None:
        """Return the cheapest path to the food that begins with this cell, or None if it finds none.

        A path that costs more health than the snake has is no path. If the search runs out of time or cells,
        the path ends at the cell that came nearest to the food.
        """
        food = self._food
        if not food:
            return None
        came_from: dict[Cell, Cell] = {}
        best, cost = first, self._estimate(first)
        search = a_star(
            self._view.board,
            first,
            self._free_at,
            came_from,
            self._estimate,
            self.hazard_damage,
            self._health,
        )
        for seen, (cell, spent) in enumerate(search):
            if self._estimate(cell) <= self._estimate(best):
                best, cost = cell, spent + self._estimate(cell)
            if cell in food or seen >= _MAX_CELLS_SEARCHED or perf_counter() > self._deadline:
                return FoodPath(path_to(best, came_from), cost) if cost <= self._health else None
        return None

    def reachable_after(self, path: list[Cell]) -> int:
        """Return how many cells the snake could reach after walking this path, counted up to its length.

        A result below its length means a dead end. If time runs out, a large area is taken to be enough.
        """
        rules, body = self._view.state.rules, self._view.me.body
        length, health = len(body), self._health
        trail = (*reversed(path), *body)
        body = trail[:length]
        if path[-1] in self._view.food:
            new_tail = body[-1] if rules.battlesnake else trail[length]
            body += (new_tail,)
            health = rules.health or inf
        # The search counts the end of the path as tick 1.
        free_at = {cell: tick - len(path) + 1 for cell, tick in self._rivals_free_at.items()}
        free_at |= ticks_until_free(body, delay=1)
        cells = 0
        search = a_star(
            self._view.board,
            path[-1],
            free_at,
            came_from={},
            estimate=lambda _: 0,
            damage_at=self.hazard_damage,
            health=health,
        )
        next(search)  # the head's own cell does not count
        for _ in islice(search, length):
            cells += 1
            if cells > MIN_CELLS_SEARCHED and perf_counter() > self._deadline:
                return length
        return cells

    def _estimate(self, cell: Cell) -> int:
        """Return the steps from this cell to the food, ignoring snakes. There must be food."""
        return self._distances.steps_from(cell, self._deadline)
