"""Keeps the chances of winning that the screen shows, steady enough to be read."""

from math import inf
from time import perf_counter

from snakebattle.bots.hunter.chances import win_chances
from snakebattle.storage.replay import Replay
from snakebattle.tui.painting.picture import ShownPosition
from snakebattle.tui.play.thinking import is_round_over

_REFRESH_SECONDS = 0.5


class SteadyChances:
    """Gives exact chances for a position at rest. In play they follow each point, and else twice a second."""

    def __init__(self) -> None:
        self._chances: tuple[float, ...] | None = None
        self._standing: list[tuple[int, bool]] = []
        self._worked_out_at = -inf

    def of(self, position: ShownPosition, replay: Replay) -> tuple[float, ...] | None:
        """Return each seat's chance of winning, or None for a snake that is alone."""
        state, now = position.state, perf_counter()
        standing = [(snake.score, snake.alive) for snake in state.snakes]
        if position.is_live and standing == self._standing and now - self._worked_out_at < _REFRESH_SECONDS:
            return self._chances
        if is_round_over(state) and not state.outcome:
            state = replay.state_at(state.tick)  # which is the start of the next round
        self._chances, self._standing, self._worked_out_at = win_chances(state), standing, now
        return self._chances
