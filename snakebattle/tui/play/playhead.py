"""A place in a replay. A tick that ends a round has two: the wreck, and then the fresh start."""

from snakebattle.core.state import Crash
from snakebattle.storage.replay import Replay
from snakebattle.tui.painting.picture import ShownPosition


class Playhead:
    def __init__(self, replay: Replay, tick: int, wreck: bool = True) -> None:
        self.replay = replay
        self.tick = tick = max(replay.first.tick, min(tick, replay.last.tick))
        ending = replay.wreck_at(tick)
        self.at_wreck = bool(wreck and ending)
        self._after_wreck = bool(ending and not wreck)
        self.at_end = tick == replay.last.tick and not self.at_wreck
        if wreck and ending:
            self.position = ShownPosition(ending, [None] * len(replay.seats))
        else:
            state = replay.state_at(tick)
            self.position = ShownPosition(state, replay.decisions_at(state))

    def at(self, tick: int, wreck: bool = True) -> "Playhead":
        return Playhead(self.replay, tick, wreck)

    def next(self) -> "Playhead":
        return self if self.at_end else self.at(self.tick + (not self.at_wreck), wreck=not self.at_wreck)

    def previous(self) -> "Playhead":
        return self.at(self.tick - (not self._after_wreck), wreck=self._after_wreck)

    def next_crash(self) -> "Playhead":
        later = (crash.tick for crash in self._crashes() if crash.tick > self.tick)
        return self.at(min(later, default=self.replay.last.tick))

    def previous_crash(self) -> "Playhead":
        earlier = (crash.tick for crash in self._crashes() if crash.tick < self.tick + self._after_wreck)
        return self.at(max(earlier, default=0))

    def crash_in_question(self) -> Crash | None:
        """At the end, the person's last crash, or else the loser's. Before it, the next to come."""

        def interest(crash: Crash) -> tuple[bool, bool]:
            outcome = self.replay.last.outcome
            return self.replay.seats[crash.player].is_person, not outcome or crash.player != outcome.winner

        coming = [crash for crash in self._crashes() if crash.tick >= self.tick + self._after_wreck]
        if coming and not self.at_end:
            return max((crash for crash in coming if crash.tick == coming[0].tick), key=interest)
        return max(reversed(self._crashes()), key=interest, default=None)

    def _crashes(self) -> list[Crash]:
        return [event for event in self.replay.events if isinstance(event, Crash)]
