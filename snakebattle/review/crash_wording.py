"""Says what a move did that led to a crash. It blames a rival or a dead end only where that is proved."""

from collections.abc import Sequence
from typing import NamedTuple

from snakebattle.core.state import Cause, Crash, State
from snakebattle.core.text import counted
from snakebattle.review.escapes import SAFE_TICKS, find_dead_end
from snakebattle.review.moment import MomentKind
from snakebattle.review.traps import find_trap


class Harm(NamedTuple):
    """What a move did to its snake: the kind of moment, words for it, and any rival that they name."""

    kind: MomentKind
    words: str
    """These follow the move's name, as "hit a wall" follows "Left". They may have `{rival}` in them."""
    rival: int | None = None
    """The seat that `{rival}` stands for."""


def describe_harm(states: Sequence[State], index: int, crash: Crash) -> Harm:
    """Return what the move from `states[index]` did. `states` are consecutive, and end with the crash."""
    before, after = states[index], states[index + 1]
    ticks = crash.tick - after.tick
    if ticks == 0:
        return _describe_crashing_move(before, crash)
    later = f"{counted(ticks, 'tick')} later"
    if crash.cause == Cause.STARVED:
        return Harm(MomentKind.STARVED, f"led to starving {later}")
    if crash.cause == Cause.HAZARD:
        return Harm(MomentKind.STARVED, f"led to death in a hazard {later}")
    if cells := find_dead_end(before, after, crash.player, ticks + SAFE_TICKS):
        return Harm(MomentKind.DEAD_END, f"led into a dead end of {counted(len(cells), 'cell')}")
    if trap := find_trap(states, crash):
        return Harm(MomentKind.TRAPPED, "let {rival} close the only way out", trap.trapper)
    if crash.cause == Cause.HEAD_ON:
        return Harm(MomentKind.HEAD_ON, f"led, {later}, to a head-on with {{rival}}", crash.other)
    return Harm(MomentKind.CRASH, f"led to a crash {later}")


def _describe_crashing_move(before: State, crash: Crash) -> Harm:
    """Return the harm of a move that crashed in its own tick, such as "hit a wall"."""
    match crash.cause:
        case Cause.STARVED:
            return Harm(MomentKind.STARVED, "used the last of the health")
        case Cause.HAZARD:
            return Harm(MomentKind.STARVED, "ran out of health in a hazard")
        case Cause.WALL:
            return Harm(MomentKind.CRASH, "hit a wall")
        case Cause.SELF:
            return Harm(MomentKind.CRASH, "hit the snake's own body")
        case Cause.SNAKE:
            return Harm(MomentKind.CRASH, "ran into {rival}", crash.other)
    lengths = [len(snake.body) for snake in before.snakes]
    if crash.other is not None and lengths[crash.player] < lengths[crash.other]:
        return Harm(MomentKind.HEAD_ON, "lost a head-on to {rival}", crash.other)
    return Harm(MomentKind.HEAD_ON, "met {rival} head-on", crash.other)
