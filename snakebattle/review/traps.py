"""Decides whether a crash was a trap: whether a rival's move closed the snake's last way out."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from snakebattle.bots.paths import ticks_until_free
from snakebattle.core.geometry import DIRECTIONS, Cell
from snakebattle.core.state import Cause, Crash, Snake, State
from snakebattle.core.step import grow_constrictor, move_snake

TRAP_TICKS = 16
"""A trap is looked for in this many ticks before a crash."""
_MAX_SEARCH_STEPS = 1500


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


class _Escape(NamedTuple):
    """What a search for a way out found."""

    is_found: bool
    is_certain: bool
    """Whether the search finished. If it did not, nothing is known."""
    cells: frozenset[Cell]
    """The cells that it tried."""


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
        if escape.is_found or not escape.is_certain:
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
    moves = _safe_moves(state, state.snakes[crash.player], 1, _rival_cells(state, crash.player))
    return [snake.head for snake in moves] == [crash.cell]


def _search_for_escape(state: State, crash: Crash, left_open: Cell | None = None) -> _Escape:
    """Search for moves that outlive the crash by the snake's length, if the rivals enter no new cell."""
    victim = state.snakes[crash.player]
    free_at = _rival_cells(state, crash.player)
    if left_open:
        del free_at[left_open]
    ticks_to_last = crash.tick - state.tick + len(victim.body)
    tried: set[Cell] = set()
    stack = [(0, victim)]
    for _ in range(_MAX_SEARCH_STEPS):
        if not stack:
            return _Escape(is_found=False, is_certain=True, cells=frozenset(tried - state.occupied()))
        ticks, snake = stack.pop()
        if ticks >= ticks_to_last:
            return _Escape(is_found=True, is_certain=True, cells=frozenset())
        tried.add(snake.head)
        stack += [(ticks + 1, moved) for moved in _safe_moves(state, snake, ticks + 1, free_at)]
    return _Escape(is_found=False, is_certain=False, cells=frozenset())


def _rival_cells(state: State, seat: int) -> dict[Cell, float]:
    """Return, for each cell under a rival, the ticks until it is free."""
    free_at: dict[Cell, float] = {}
    for other, rival in enumerate(state.snakes):
        if other != seat and rival.alive:
            free_at |= (
                dict.fromkeys(rival.body, inf) if state.rules.constrictor else ticks_until_free(rival.body)
            )
    return free_at


def _safe_moves(state: State, snake: Snake, ticks: int, free_at: Mapping[Cell, float]) -> list[Snake]:
    """Return the snake after each move that hits nothing, `ticks` ticks after this position."""
    moves = []
    for direction in DIRECTIONS:
        moved = move_snake(state, snake, direction)
        is_free = moved.head in state.board.floor and free_at.get(moved.head, 0) <= ticks
        if is_free and moved.body.count(moved.head) == 1:
            moves.append(grow_constrictor(state, moved) if state.rules.constrictor else moved)
    return moves
