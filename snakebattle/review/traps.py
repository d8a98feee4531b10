"""Decides whether a crash was a trap: whether a rival's move closed the snake's last way out."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from snakebattle.core.geometry import Cell
from snakebattle.core.state import Cause, Crash, State
from snakebattle.review.escapes import SAFE_TICKS, Escape, find_escape, open_moves, rivals_standing_still

TRAP_TICKS = 16
"""A trap is looked for in this many ticks before a crash."""


class Trap(NamedTuple):
    """A rival's move after which a snake was sure to crash."""

    victim: int
    trapper: int
    """The seat of the snake that closed the trap, and outlived the victim."""
    tick: int
    """The first tick at which the victim had no way out."""
    door: Cell
    """The cell that the trapper's head entered on that tick."""
    cells: frozenset[Cell]
    """The free cells that the victim could still reach then."""


def find_trap(states: Sequence[State], crash: Crash) -> Trap | None:
    """Return the trap that caused this crash, or None if there was none or it cannot be proved.

    `states` are consecutive, within one round, and end with the crash.
    A snake that walks into a dead end which is closed already has not been trapped by anybody.
    """
    if crash.cause not in (Cause.WALL, Cause.SELF, Cause.SNAKE, Cause.HEAD_ON) or len(states) < 2:
        return None
    survivors = [seat for seat, snake in enumerate(states[-1].snakes) if snake.alive]
    *before_crash, _ = states[-TRAP_TICKS - 1 :]
    if not survivors:
        return None
    if _is_forced_head_on(before_crash[-1], crash) and crash.other in survivors:
        return Trap(crash.player, crash.other, crash.tick, crash.cell, frozenset())
    for before, state in reversed(list(pairwise(before_crash))):
        escape = _search_for_escape(state, crash)
        if not escape.is_impossible:
            return None
        if not _search_for_escape(before, crash).is_found:
            continue
        for rival in survivors:
            door = state.snakes[rival].head
            if _search_for_escape(state, crash, left_open=door).is_found:
                return Trap(crash.player, rival, state.tick, door, escape.cells)
        return None
    return None


def _is_forced_head_on(state: State, crash: Crash) -> bool:
    """Return whether the snake lost a head-on in the only cell that it could move to."""
    if crash.cause != Cause.HEAD_ON:
        return False
    head = state.snakes[crash.player].head
    return [state.board.neighbour(head, move) for move in open_moves(state, crash.player)] == [crash.cell]


def _search_for_escape(state: State, crash: Crash, left_open: Cell | None = None) -> Escape:
    """Search for moves that outlive the crash, if the rivals enter no new cell."""
    rivals = rivals_standing_still(state, crash.player, left_open)
    return find_escape(state, crash.player, crash.tick - state.tick + SAFE_TICKS, rivals)
