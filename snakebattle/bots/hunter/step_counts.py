"""Measures the race for each food in steps that a player can count: round walls, and after tails."""

from math import inf
from typing import NamedTuple

from snakebattle.bots.hunter.bitboard import split_cells
from snakebattle.bots.hunter.duel import Duel


class StepCounts(NamedTuple):
    """My steps and the nearest rival's to one food. They are infinite where there is no way to it."""

    my_steps: int
    steps_by_move: float
    """My steps if I begin with the move in question."""
    rival_steps: float
    """The steps of whichever rival is nearest to this food."""

    @property
    def is_direct(self) -> bool:
        """Whether the move begins a shortest path to the food."""
        return self.steps_by_move == self.my_steps

    @property
    def lead(self) -> float:
        """How many steps nearer I am than any rival. It is negative when I am behind."""
        return self.rival_steps - self.my_steps


def count_steps(duel: Duel, move: int, food: int) -> StepCounts | None:
    """Return the steps to whichever cell of `food` says most about this move.

    It prefers a race that I am not losing, then one that the move heads for, and then the shortest.
    It returns None if I can reach none of the food before it goes, or within a flood fill's range.
    """
    start, neighbours = duel.start, duel.grid.neighbours
    my_steps = _steps_to_each(duel, food, first_cells=neighbours(start.me.head))
    steps_by_move = _steps_to_each(duel, food, first_cells=move)
    rival_heads = start.rival.head | duel.bystanders.heads_at[0]
    rival_steps = _steps_to_each(duel, food, first_cells=neighbours(rival_heads))
    # A longer start can be the shorter way, by coming to a tail just after it has left.
    for key, steps in steps_by_move.items():
        my_steps[key] = min(steps, my_steps.get(key, steps))
    races = [
        StepCounts(steps, steps_by_move.get(key, inf), rival_steps.get(key, inf))
        for key, steps in my_steps.items()
    ]
    return max(races, key=lambda race: (race.lead >= 0, race.is_direct, -race.my_steps), default=None)


def _steps_to_each(duel: Duel, food: int, first_cells: int) -> dict[int, int]:
    """Return the steps to each food, by its bit length, for a snake that begins on one of `first_cells`."""
    start = duel.start
    unvisited = start.free
    frontier = first_cells
    steps_to: dict[int, int] = {}
    for step in range(1, duel.max_flood_steps + 1):
        unvisited |= duel.bystanders.freed_at[step]
        for trail in (start.me.trail, start.rival.trail):
            if step <= len(trail):
                unvisited |= trail[step - 1]
        frontier &= unvisited
        food &= duel.food_at_ply[step]
        if not (frontier and food):
            break
        for cell in split_cells(frontier & food):
            steps_to[cell.bit_length()] = step
            food ^= cell
        unvisited ^= frontier
        frontier = duel.grid.neighbours(frontier)
    return steps_to
