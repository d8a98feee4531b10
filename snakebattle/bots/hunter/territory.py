"""A snake's territory is the cells that it can reach before its rivals do."""

from dataclasses import dataclass

from snakebattle.bots.hunter.duel import Duel
from snakebattle.bots.hunter.position import Position


@dataclass(slots=True)
class Territories:
    """The cells that each snake reaches first, and its steps to food. The rival's include the bystanders'."""

    my_cells: int
    rival_cells: int
    my_food_steps: int
    """The steps to the nearest food in my territory, or 0 if there is none in it."""
    rival_food_steps: int


def find_territories(duel: Duel, position: Position, min_steps: int, food: int = 0) -> Territories:
    """Flood fill from all heads at once while the tails move off, and return who reaches what first.

    The fill goes on past `min_steps` only until a snake has found food, and each has as many cells as it is
    long. It looks for ordinary food unless `food` gives other cells. The longer snake gets the cells that
    both reach in the same step, as it would win a head-on there. Equals both get them. No fill goes further
    than `duel.max_flood_steps`.
    """
    neighbours, food_at_ply = duel.grid.neighbours, duel.food_at_ply
    me, rival, free, ply = position.me, position.rival, position.free, position.ply
    food = position.food & (food or duel.ordinary_food)
    rival_heads, rival_trail = rival.head, rival.trail if rival.head else ()
    is_crowded, freed_by_bystanders = duel.is_crowded, duel.bystanders.freed_at
    if is_crowded and rival.head:
        rival_heads |= duel.bystanders.heads_at[ply]

    # The longer snake is "first", because it takes its cells first in each step.
    rival_is_first = len(me.trail) < len(rival_trail)
    if rival_is_first:
        first_frontier, first_trail = rival_heads, rival_trail
        second_frontier, second_trail = me.head, me.trail
    else:
        first_frontier, first_trail = me.head, me.trail
        second_frontier, second_trail = rival_heads, rival_trail
    first_length, second_length = len(first_trail), len(second_trail)
    same_length = first_length == second_length
    first_cells = second_cells = first_food_steps = second_food_steps = 0

    for step in range(duel.max_flood_steps):
        if step < first_length:
            free |= first_trail[step]
            if step < second_length:
                free |= second_trail[step]
        if is_crowded:
            free |= freed_by_bystanders[ply + step + 1]
        first_frontier = neighbours(first_frontier) & free
        if same_length:
            second_frontier = neighbours(second_frontier) & free
            free ^= first_frontier | second_frontier
        else:
            free ^= first_frontier
            second_frontier = neighbours(second_frontier) & free
            free ^= second_frontier
        if not (first_frontier or second_frontier):
            break
        first_cells |= first_frontier
        second_cells |= second_frontier
        if food:
            food &= food_at_ply[ply + step + 1]
            if not first_food_steps and first_frontier & food:
                first_food_steps = step + 1
            if not second_food_steps and second_frontier & food:
                second_food_steps = step + 1
        if step >= min_steps and (first_food_steps or second_food_steps or not food):
            first_needs_more = first_frontier and first_cells.bit_count() < first_length
            second_needs_more = second_frontier and second_cells.bit_count() < second_length
            if not (first_needs_more or second_needs_more):
                break

    if rival_is_first:
        return Territories(second_cells, first_cells, second_food_steps, first_food_steps)
    return Territories(first_cells, second_cells, first_food_steps, second_food_steps)
