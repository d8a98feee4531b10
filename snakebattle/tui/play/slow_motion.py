"""Plans the frames in which a trap is shown again in slow motion."""

from collections.abc import Sequence
from typing import NamedTuple

from snakebattle.core.state import Crash, State
from snakebattle.games.game import GameEvent
from snakebattle.review.traps import TRAP_TICKS, Trap, find_trap
from snakebattle.storage.replay import Replay
from snakebattle.tui.painting.picture import ShownPosition

TICKS_A_SECOND = 3
_TICKS_SHOWN = 8
_TICKS_BEFORE_CLOSING = 3
_CRASH_SECONDS = 0.7
_FIRST_FRAME_SECONDS = 0.9


class SlowFrame(NamedTuple):
    """One position of the slow motion, and how long it stays."""

    position: ShownPosition
    seconds: float
    glides_from: State | None = None


def slow_motion_frames(replay: Replay, events: Sequence[GameEvent]) -> list[SlowFrame]:
    """Return the crash and then the ticks that led to it, if these events of one tick include a trap."""
    for crash in events:
        if isinstance(crash, Crash):
            states = replay.states_before_crash(crash.tick, TRAP_TICKS)
            if trap := find_trap(states, crash):
                return _frames(replay, states, trap)
    return []


def _frames(replay: Replay, states: Sequence[State], trap: Trap) -> list[SlowFrame]:
    """Return a picture of the crash, which is the last of `states`, and then of the ticks that led to it."""
    *lead_up, crashed = states
    first_tick = min(crashed.tick - _TICKS_SHOWN, trap.tick - _TICKS_BEFORE_CLOSING)
    frames = [SlowFrame(ShownPosition(crashed, [None] * len(crashed.snakes)), _CRASH_SECONDS)]
    previous = None
    for state in lead_up:
        if state.tick >= first_tick:
            position = ShownPosition(state, replay.decisions_at(state), is_live=True, trap=trap)
            frames.append(
                SlowFrame(position, 1 / TICKS_A_SECOND if previous else _FIRST_FRAME_SECONDS, previous)
            )
            previous = state
    return frames
