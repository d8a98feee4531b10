"""Chooses the one piece of advice that would have gained a player the most points."""

from collections.abc import Mapping
from enum import Enum

from snakebattle.core.state import Cause, Crash
from snakebattle.review.escapes import find_escape
from snakebattle.review.recorded_game import RecordedGame
from snakebattle.review.traps import TRAP_TICKS, find_trap

_MIN_POINTS = 1
"""A weakness that cost fewer points than this is not worth a tip."""


class Weakness(Enum):
    """A way of losing points. The value is its tip, in which `{times}` is how often it happened."""

    BLUNDER = "Crashed {times} with a way out. Watch the cell ahead, and turn in time."
    HEAD_ON = "Crashed head-on {times}. Keep away from a rival's head unless longer."
    TRAPPED = "Shut in by a rival {times}. Keep a second way out when one is near."
    DEAD_END = "Ran out of room {times}. Before entering a gap, find the way out."
    STARVED = "Ran out of health. Go for food, and leave hazards, while there is time."
    MISSED_GOLD = "Missed the gold {times} when nearest. It is worth leaving food for."
    SLOW_START = "Lost a race at its start {times}. Look for each new food at once."
    MISSED_FOOD = "Missed food {times} when nearest. Make every step one towards it."
    DETOUR = "Took a long way to food {times}. Make every step one towards it."
    FAR_FROM_FOOD = "Food fell nearer to rivals. When a race is lost, wait in the middle for the next."


def weakness_behind(game: RecordedGame, crash: Crash) -> Weakness:
    """Return what kind of crash this was."""
    if crash.cause in (Cause.STARVED, Cause.HAZARD):
        return Weakness.STARVED
    states = game.states_before_crash(crash.tick, TRAP_TICKS)
    if find_trap(states, crash):
        return Weakness.TRAPPED
    if crash.cause == Cause.HEAD_ON:
        return Weakness.HEAD_ON
    return Weakness.BLUNDER if find_escape(states[-2], crash.player).is_found else Weakness.DEAD_END


def choose_tip(losses: Mapping[Weakness, list[float]], is_alone: bool) -> str:
    """Return the tip for the costliest weakness. `losses` has the points that each cost, every time."""
    worst = max(losses, key=lambda weakness: sum(losses[weakness]), default=None)
    if worst is None or sum(losses[worst]) < _MIN_POINTS:
        if is_alone:
            return "No crash or detour cost a whole point."
        return "To gain more, look for chances to shut a rival in."
    count = len(losses[worst])
    return worst.value.format(times={1: "once", 2: "twice"}.get(count, f"{count} times"))
