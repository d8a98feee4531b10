"""A game in memory that can be looked at from any tick."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from operator import attrgetter

from msgspec import json

from snakebattle.bots.interface import Decision
from snakebattle.core.state import NewRound, State
from snakebattle.core.step import step
from snakebattle.games.game import GameEvent
from snakebattle.games.seats import Seat
from snakebattle.storage.replay_format import StoredTick

TICKS_PER_CHECKPOINT = 100

decode_tick = json.Decoder(StoredTick).decode
_tick_of = attrgetter("tick")


class Replay:
    """Gives the position, the decisions and the events at any tick from `first.tick` to `last.tick`.

    To save memory it keeps each tick's line of the replay file, and a whole position only now and then.
    Any other position is played forward from the nearest of those checkpoints.
    """

    def __init__(self, opening: State, seats: Sequence[Seat], *, window: int | None = None) -> None:
        """Start with no ticks. With a `window`, only about that many of the latest ticks are kept."""
        self.seats = tuple(seats)
        self.first = self.last = opening
        self.events: list[GameEvent] = []
        self._window = window
        self._lines: list[bytes | None] = []
        self._checkpoints = {opening.tick: opening}

    def append(self, state: State, events: Sequence[GameEvent], line: bytes | None = None) -> None:
        """Add the next tick, and drop the oldest beyond any `window`. `line` is its line in the file."""
        self.last = state
        self.events += events
        self._lines.append(line)
        if line is None or len(self._lines) % TICKS_PER_CHECKPOINT == 0:
            self._checkpoints[state.tick] = state
        if self._window and len(self._lines) >= self._window + TICKS_PER_CHECKPOINT:
            del self._checkpoints[self.first.tick]
            self.first = self._checkpoints[self.first.tick + TICKS_PER_CHECKPOINT]
            del self._lines[:TICKS_PER_CHECKPOINT]
            del self.events[: self.count_events_until(self.first.tick)]

    def states(self, start: int, stop: int) -> Iterator[State]:
        """Yield the positions from tick `start` to tick `stop`, both included."""
        nearest = next(tick for tick in range(start, self.first.tick - 1, -1) if tick in self._checkpoints)
        for tick in range(nearest, stop + 1):
            if tick in self._checkpoints:
                state = self._checkpoints[tick]
            elif stored := self._stored_tick_after(tick - 1):
                state, _ = step(state, stored.moves, new_food=stored.food, new_gold=stored.gold)
            if tick >= start:
                yield state

    def state_at(self, tick: int) -> State:
        """Return the position at this tick. If a round ended in it, that is the start of the next round."""
        return next(self.states(tick, tick))

    def states_before_crash(self, tick: int, max_ticks: int) -> list[State]:
        """Return the positions that led to a crash at `tick`, within its round, ending with the crash.

        They go back at most `max_ticks` ticks.
        """
        *before, last = self.states(max(self.first.tick, tick - max_ticks), tick)
        last = self.wreck_at(tick) or last
        return [*(state for state in before if state.round == last.round), last]

    @property
    def has_decisions(self) -> bool:
        """Whether the players' decisions were recorded. A Battlesnake log has none."""
        return not self._lines or self._lines[0] is not None

    def decisions_at(self, state: State) -> list[Decision | None]:
        """Return what each seat went on to decide from this position, or None where that is not known."""
        if not (stored := self._stored_tick_after(state.tick)):
            return [None] * len(self.seats)
        return stored.decisions(state)

    def lines_between(self, after: int, until: int) -> list[bytes]:
        """Return the replay file's lines for the ticks that follow tick `after`, up to tick `until`."""
        return [line for line in self._lines[after - self.first.tick : until - self.first.tick] if line]

    def count_events_until(self, tick: int) -> int:
        """Return how many of `events` had happened by the end of this tick."""
        return bisect_right(self.events, tick, key=_tick_of)

    def events_at(self, tick: int) -> list[GameEvent]:
        """Return what happened in this tick."""
        return self.events[bisect_left(self.events, tick, key=_tick_of) : self.count_events_until(tick)]

    def wreck_at(self, tick: int) -> State | None:
        """Return the last position of the round that ended in this tick, or None if none did."""
        return next((event.wreck for event in self.events_at(tick) if isinstance(event, NewRound)), None)

    def _stored_tick_after(self, tick: int) -> StoredTick | None:
        """Return the stored tick that follows this one, or None if there is none."""
        index = tick - self.first.tick
        line = self._lines[index] if index < len(self._lines) else None
        return decode_tick(line) if line else None
