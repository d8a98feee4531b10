"""Says what a review needs to know of a game."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from snakebattle.core.state import State
from snakebattle.games.game import GameEvent
from snakebattle.games.seats import Seat


class RecordedGame(Protocol):
    """A game whose positions can be read at any tick. A `storage.replay.Replay` is one."""

    seats: tuple[Seat, ...]
    first: State
    last: State
    events: list[GameEvent]

    @property
    def has_decisions(self) -> bool:
        """Whether the players' moves were recorded. A Battlesnake log has only positions."""

    def states(self, start: int, stop: int) -> Iterator[State]:
        """Yield the positions from tick `start` to tick `stop`, both included."""

    def state_at(self, tick: int) -> State:
        """Return the position at this tick. If a round ended in it, that is the start of the next round."""

    def states_before_crash(self, tick: int, max_ticks: int) -> Sequence[State]:
        """Return the positions that led to a crash at `tick`, within its round, ending with the crash."""

    def wreck_at(self, tick: int) -> State | None:
        """Return the last position of the round that ended in this tick, or None if none did."""
