"""A place in a replay. A tick that ends a round has two: the wreck, and then the fresh start."""

from snakebattle.core.state import Crash
from snakebattle.storage.replay import Replay
from snakebattle.tui.painting.picture import ShownPosition


class Playhead:
    """One place in a replay, and its position. It never changes: each move returns a new playhead."""

    def __init__(self, replay: Replay, tick: int, wreck: bool = True) -> None:
        """Stand at this tick, or the nearest that there is. If it ends a round, `wreck` picks its place."""
        self.replay = replay
        self.tick = max(replay.first.tick, min(tick, replay.last.tick))
        end_of_round = replay.wreck_at(self.tick)
        self.at_wreck = end_of_round is not None and wreck
        self._is_after_wreck = end_of_round is not None and not wreck
        self.at_end = self.tick == replay.last.tick and not self.at_wreck
        if end_of_round and wreck:
            self.position = ShownPosition(end_of_round, [None] * len(replay.seats))
        else:
            state = replay.state_at(self.tick)
            self.position = ShownPosition(state, replay.decisions_at(state))

    def at(self, tick: int, wreck: bool = True) -> "Playhead":
        """Return the playhead at another tick of the same replay."""
        return Playhead(self.replay, tick, wreck)

    def next(self) -> "Playhead":
        """Return the following place, or this one at the end."""
        if self.at_wreck:
            return self.at(self.tick, wreck=False)
        return self if self.at_end else self.at(self.tick + 1)

    def previous(self) -> "Playhead":
        """Return the place before, or this one at the start."""
        return self.at(self.tick) if self._is_after_wreck else self.at(self.tick - 1, wreck=False)

    def next_crash(self) -> "Playhead":
        """Return the place of the next crash, or else the last tick."""
        later = (crash.tick for crash in self._crashes() if crash.tick > self.tick)
        return self.at(min(later, default=self.replay.last.tick))

    def previous_crash(self) -> "Playhead":
        """Return the place of the crash before, or else the start."""
        earlier = (crash.tick for crash in self._crashes() if self._is_past(crash))
        return self.at(max(earlier, default=0))

    def crash_in_question(self) -> Crash | None:
        """Return the crash that is on screen or comes next. If none does, it is the last of most interest.

        A person's crash is of more interest than a bot's, and a loser's than the winner's.
        """

        def interest(crash: Crash) -> tuple[bool, bool]:
            """Return a key that is highest for a person's crash, and then for a loser's."""
            outcome = self.replay.last.outcome
            return self.replay.seats[crash.player].is_person, not outcome or crash.player != outcome.winner

        coming = [crash for crash in self._crashes() if not self._is_past(crash)]
        if coming and not self.at_end:
            return max((crash for crash in coming if crash.tick == coming[0].tick), key=interest)
        return max(reversed(self._crashes()), key=interest, default=None)

    def _is_past(self, crash: Crash) -> bool:
        """Return whether the crash lies before this place. One that is on screen now does not."""
        return crash.tick < self.tick or (crash.tick == self.tick and self._is_after_wreck)

    def _crashes(self) -> list[Crash]:
        """Return every crash of the replay, oldest first."""
        return [event for event in self.replay.events if isinstance(event, Crash)]
