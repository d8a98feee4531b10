"""Measures the race for the food: how many steps each snake needs to get there."""

from functools import partial
from typing import NamedTuple

from snakebattle.bots.paths import a_star, path_to, ticks_until_free
from snakebattle.core.geometry import Cell
from snakebattle.core.state import State


class Race(NamedTuple):
    """One food, and how far the snakes are from it."""

    food: Cell
    steps: dict[int, int]
    """The steps that each seat needs, nearest first. A snake with no route in time is left out."""


def race_for_food(state: State) -> Race | None:
    """Return the race for gold that a snake can reach in time, or else for the food nearest to any head.

    There is none where there is no food, or where food gives nothing.
    """
    heads = [snake.head for snake in state.snakes if snake.alive]
    if state.rules.constrictor or not heads:
        return None
    if state.gold and (for_gold := race_to(state, state.gold)).steps:
        return for_gold

    def distance_to_a_head(cell: Cell) -> int:
        return min(state.board.open_distance(head, cell) for head in heads)

    food = min(
        (cell for cell in state.food if cell != state.gold), key=distance_to_a_head, default=state.gold
    )
    return race_to(state, food) if food else None


def race_to(state: State, food: Cell) -> Race:
    """Return the race for the food on this cell.

    A snake is left out if it has no route, or would come after the food has gone.
    """
    time_left = state.time_left(food)
    entries = []
    for seat, snake in enumerate(state.snakes):
        steps = steps_to(state, seat, food) if snake.alive else None
        if steps is not None and (time_left is None or steps <= time_left):
            entries.append((steps, seat))
    return Race(food, {seat: steps for steps, seat in sorted(entries)})


def steps_to(state: State, seat: int, goal: Cell) -> int | None:
    """Return the length of this snake's `route_to` a cell, or None if it has no route."""
    route = route_to(state, seat, goal)
    return None if route is None else len(route)


def route_to(state: State, seat: int, goal: Cell) -> list[Cell] | None:
    """Return the cells that this snake enters on its shortest route to a cell, or None if it has none.

    The route goes round walls and bodies, and may cross a cell that a tail will have left by then. The other
    snakes' next moves are ignored, and a way that opens only after a detour may be missed.
    """
    free_at: dict[Cell, int] = {}
    for snake in state.snakes:
        if snake.alive:
            # The search counts the head's own cell as tick 1.
            free_at |= ticks_until_free(snake.body, delay=1)
    came_from: dict[Cell, Cell] = {}
    estimate = partial(state.board.open_distance, goal)
    for cell, _ in a_star(state.board, state.snakes[seat].head, free_at, came_from, estimate):
        if cell == goal:
            return path_to(goal, came_from)[1:]
    return None
