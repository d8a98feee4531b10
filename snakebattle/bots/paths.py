"""Searching a board on which tails move away: the paths that planner chooses among."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import islice
from math import inf
from time import perf_counter

from snakebattle.bots.interface import View
from snakebattle.core.board import Board
from snakebattle.core.geometry import Cell, manhattan
from snakebattle.core.text import counted

_MOST_CELLS = 2000
_SHARE_OF_TIME = 0.7
FEWEST_CELLS = 50
"""A search for a way out sees this many cells however late it is, or small traps would go unseen."""


def deadline(view: View) -> float:
    """When to stop searching, leaving time to answer."""
    return inf if view.seconds is None else perf_counter() + view.seconds * _SHARE_OF_TIME


def leaving_times(body: tuple[Cell, ...], delay: int = 0) -> dict[Cell, int]:
    """For each cell of a body, the first tick at which a head may enter it. The tail's is 1."""
    return {cell: tick for tick, cell in enumerate(reversed(body), 1 + delay)}


def going_for_gold(view: View, steps: int) -> str:
    """A reason, in the same words for every bot."""
    left = view.state.gold and view.time_left(view.state.gold)
    time = f", {counted(left, 'tick')} left" if left else ""
    return f"going for the gold: {counted(steps, 'step')}{time}"


def constrictor_room(view: View, cell: Cell, enough: int) -> int:
    """The size of the largest area that is still open after a step to this cell, if no tail ever moves.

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


class FoodDistances:
    """Steps to the nearest food round the walls: a breadth-first search that goes only as far as asked."""

    def __init__(self) -> None:
        self._food: tuple[Cell, ...] = ()

    def aim(self, board: Board, food: tuple[Cell, ...]) -> None:
        """What has been found is kept from tick to tick, until the food changes."""
        if food and (food != self._food or board is not self._board):
            self._board: Board = board
            self._food, self._steps, self._queue = food, dict.fromkeys(food, 0), deque(food)

    def at(self, cell: Cell, until: float) -> int:
        """The true distance or, if time runs out first, whereGoNext's guess."""
        steps, queue, floor = self._steps, self._queue, self._board.floor
        while cell not in steps and queue and perf_counter() < until:
            reached = queue.popleft()
            for near in self._board.around(reached):
                if near in floor and near not in steps:
                    steps[near] = steps[reached] + 1
                    queue.append(near)
        return steps[cell] if cell in steps else manhattan(cell, self._food[0])


class Scout:
    """Answers two questions about one position: how far is the food, and how much room is there?"""

    def __init__(self, view: View, distances: FoodDistances, food: tuple[Cell, ...] | None = None) -> None:
        """It seeks any food, or only the `food` given."""
        self._food = view.food if food is None else food
        self._view, self._distances, self._until = view, distances, deadline(view)
        distances.aim(view.board, self._food)
        self._hazards = Counter(view.state.hazards)
        self._rivals: dict[Cell, int] = {}
        for rival in view.rivals:
            may_eat = any(cell in view.food for cell in view.board.around(rival.head))
            self._rivals |= leaving_times(rival.body, int(may_eat and not view.state.rules.battlesnake))
        self._free_at = self._rivals | leaving_times(view.me.body)
        self._health = view.me.health if view.state.rules.health else inf

    def damage(self, cell: Cell) -> int:
        """The health that a hazard takes."""
        hurts = cell in self._hazards and cell not in self._view.food
        return self._hazards[cell] * self._view.state.rules.hazard_damage if hurts else 0

    def survives(self, cell: Cell) -> bool:
        """Whether stepping here next tick is safe from walls, bodies and hunger."""
        fed = cell in self._view.food or self._health > 1 + self.damage(cell)
        return fed and cell in self._view.board.floor and self._free_at.get(cell, 0) <= 1

    def distance(self, cell: Cell) -> float:
        """Steps to the food round the walls, with no snake in the way."""
        return self._estimate(cell) if self._food else inf

    def to_food(self, first: Cell) -> tuple[list[Cell], int] | None:
        """The cheapest path that starts here, and its cost. A very long one is given only in part."""
        food = self._food
        if not food:
            return None
        came_from: dict[Cell, Cell] = {}
        best, cost = first, self._estimate(first)
        search = self._explore(first, self._free_at, self._health, came_from, self._estimate)
        for seen, (cell, spent) in enumerate(search):
            if self._estimate(cell) <= self._estimate(best):
                best, cost = cell, spent + self._estimate(cell)
            if cell in food or seen >= _MOST_CELLS or perf_counter() > self._until:
                path = [best]
                while path[-1] != first:
                    path.append(came_from[path[-1]])
                return (path[::-1], cost) if cost <= self._health else None
        return None

    def room(self, path: list[Cell]) -> int:
        """The cells that I could still reach after this path, counted up to my length."""
        rules, body = self._view.state.rules, self._view.me.body
        length, health = len(body), self._health
        trail = (*reversed(path), *body)
        body = trail[:length]
        if path[-1] in self._view.food:
            body += (body[-1] if rules.battlesnake else trail[length],)
            health = rules.health or inf
        # The search counts the end of the path as tick 1.
        free_at = {cell: tick - len(path) + 1 for cell, tick in self._rivals.items()} | leaving_times(body, 1)
        cells = 0
        for _ in islice(self._explore(path[-1], free_at, health, {}, lambda _: 0), 1, length + 1):
            cells += 1
            if cells > FEWEST_CELLS and perf_counter() > self._until:
                return length
        return cells

    def _estimate(self, cell: Cell) -> int:
        return self._distances.at(cell, self._until)

    def _explore(
        self,
        first: Cell,
        free_at: dict[Cell, int],
        health: float,
        came_from: dict[Cell, Cell],
        estimate: Callable[[Cell], int],
    ) -> Iterator[tuple[Cell, int]]:
        """A*: each cell that can be reached and its cost, the most promising first."""
        board = self._view.board
        frontier = [(0, -1, self.damage(first), first, first)]
        while frontier:
            # Ticks count down, so that of two equal cells the one further along comes first.
            _, minus_tick, damage, cell, previous = heappop(frontier)
            if cell in came_from:
                continue
            came_from[cell] = previous
            yield cell, damage - minus_tick
            tick = 1 - minus_tick
            for near in board.around(cell):
                if near in board.floor and near not in came_from and free_at.get(near, 0) <= tick:
                    hurt = damage + self.damage(near)
                    if hurt == damage or hurt + tick < health:
                        heappush(frontier, (tick + hurt + estimate(near), -tick, hurt, near, cell))
