"""Golden food is a race of its own, beside the one for the ordinary food."""

from dataclasses import replace

from snakebattle.bots.hunter.bitboard import split_cells
from snakebattle.bots.hunter.duel import Duel
from snakebattle.bots.hunter.position import NO_RIVAL, BitSnake, Position
from snakebattle.bots.hunter.territory import find_territories


def gold_plies(duel: Duel, position: Position) -> tuple[int, int]:
    """Return the ply at which I get the gold, and the ply at which the rival does. 0 means never.

    A snake gets it if it has eaten it in this line, or can reach it in time and no later than the other.
    """
    if not position.food & duel.gold:
        return position.me.gold_ply, position.rival.gold_ply
    race = find_territories(duel, position, min_steps=0, food=duel.gold)
    my_ply = position.ply + race.my_food_steps if race.my_food_steps else 0
    rival_ply = position.ply + race.rival_food_steps if race.rival_food_steps else 0
    return my_ply, rival_ply


def earliest_gold_ply(duel: Duel, snake: BitSnake) -> int:
    """Return the first ply at which this snake could eat the gold if nobody raced it, or 0 for never."""
    ply, _ = gold_plies(duel, replace(duel.start, me=snake, rival=NO_RIVAL))
    return ply


def path_to_gold(duel: Duel, position: Position) -> list[int]:
    """Return the cells of my shortest path from this position to the gold, or none if it is gone by then.

    There are also none if the gold is more than `max_flood_steps` away.
    """
    if not position.food & duel.gold:
        return []
    neighbours, free = duel.grid.neighbours, position.free
    frontiers = [position.me.head]
    while not frontiers[-1] & duel.gold:
        step = len(frontiers) - 1
        if step == duel.max_flood_steps:
            return []
        if not duel.gold & duel.food_at_ply[position.ply + step + 1]:
            return []
        for trail in (position.me.trail, position.rival.trail):
            if step < len(trail):
                free |= trail[step]
        frontiers.append(neighbours(frontiers[-1]) & free)
        free ^= frontiers[-1]
    backwards = [duel.gold]
    for frontier in reversed(frontiers[1:-1]):
        backwards.append(split_cells(neighbours(backwards[-1]) & frontier)[0])
    return backwards[::-1]
