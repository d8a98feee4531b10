"""A snake is sealed in when it must run out of cells before any tail opens a way out."""

from dataclasses import replace

from snakebattle.bots.hunter.duel import Duel
from snakebattle.bots.hunter.position import BitSnake, Position


def crash_if_sealed_in(duel: Duel, position: Position) -> Position | None:
    """Return this position with my crash in it if I am sealed in, and otherwise None.

    It is also None if the time runs out first, or the rival is sealed in and crashes no later than I do.
    """
    my_ticks = ticks_until_crash(duel, position, position.me)
    if my_ticks is None:
        return None
    if duel.last_ply and position.ply + my_ticks > duel.last_ply:
        return None
    rival_ticks = ticks_until_crash(duel, position, position.rival)
    if rival_ticks is not None and rival_ticks <= my_ticks:
        return None
    return replace(position, ply=position.ply + my_ticks, me_alive=False)


def ticks_until_crash(duel: Duel, position: Position, snake: BitSnake) -> int | None:
    """Return the most ticks until this snake crashes, if it uses every cell. None means it may get out."""
    neighbours = duel.grid.neighbours
    # The bystanders may go anywhere, so none of their cells is counted on to stay shut.
    free = position.free | duel.bystanders.cells
    trails = position.me.trail, position.rival.trail
    reached = snake.head
    for tick in range(1, min(len(snake.trail) - 1, duel.max_flood_steps) + 1):
        for trail in trails:
            if tick <= len(trail):
                free |= trail[tick - 1]
        # To live through this tick it needs one cell for each tick so far, besides its head's.
        if reached.bit_count() <= tick:
            reached |= neighbours(reached) & free
            if reached.bit_count() <= tick:
                return tick
    return None
