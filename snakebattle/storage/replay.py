"""A game in memory that can be opened at any tick."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from operator import attrgetter

from msgspec import json

from snakebattle.bots.interface import Decision
from snakebattle.core.state import NewRound, State
from snakebattle.core.step import step
from snakebattle.games.game import GameEvent
from snakebattle.games.seats import Seat
from snakebattle.storage.replay_format import Tick

CHECKPOINT_EVERY = 100

decode_tick = json.Decoder(Tick).decode
_tick_of = attrgetter("tick")


class Replay:
    """Keeps each tick's line, and a whole position now and then to play forward from."""

    def __init__(self, opening: State, seats: Sequence[Seat], *, window: int | None = None) -> None:
        """With a `window`, only about that many of the latest ticks are kept."""
        self.seats = tuple(seats)
        self.first = self.last = opening
        self.events: list[GameEvent] = []
        self._window = window
        self._lines: list[bytes | None] = []
        self._checkpoints = {opening.tick: opening}

    def append(self, state: State, events: Sequence[GameEvent], line: bytes | None = None) -> None:
        """Add the next tick. With no line to play it from, the position itself is kept."""
        self.last = state
        self.events += events
        self._lines.append(line)
        if line is None or len(self._lines) % CHECKPOINT_EVERY == 0:
            self._checkpoints[state.tick] = state
        if self._window and len(self._lines) >= self._window + CHECKPOINT_EVERY:
            del self._checkpoints[self.first.tick]
            self.first = self._checkpoints[self.first.tick + CHECKPOINT_EVERY]
            del self._lines[:CHECKPOINT_EVERY]
            del self.events[: self.events_until(self.first.tick)]

    def states(self, start: int, stop: int) -> Iterator[State]:
        """The positions from tick `start` to tick `stop`, both included."""
        nearest = next(tick for tick in range(start, self.first.tick - 1, -1) if tick in self._checkpoints)
        for tick in range(nearest, stop + 1):
            if tick in self._checkpoints:
                state = self._checkpoints[tick]
            elif played := self._played_from(tick - 1):
                state, _ = step(state, played.moves, new_food=played.food, new_gold=played.gold)
            if tick >= start:
                yield state

    def state_at(self, tick: int) -> State:
        return next(self.states(tick, tick))

    def lead_up(self, tick: int, most: int) -> list[State]:
        """The positions before a crash, within its round, and then the crash itself."""
        *before, last = self.states(max(self.first.tick, tick - most), tick)
        last = self.wreck_at(tick) or last
        return [*(state for state in before if state.round == last.round), last]

    @property
    def has_decisions(self) -> bool:
        return None not in self._lines[:1]

    def decisions_at(self, state: State) -> list[Decision | None]:
        """What each seat went on to decide from this position."""
        if not (played := self._played_from(state.tick)):
            return [None] * len(self.seats)
        return [
            thought.decision(move, state.board, snake.head) if move else None
            for move, thought, snake in zip(played.moves, played.thoughts, state.snakes, strict=True)
        ]

    def events_until(self, tick: int) -> int:
        """How many of `events` had happened by this tick."""
        return bisect_right(self.events, tick, key=_tick_of)

    def events_at(self, tick: int) -> list[GameEvent]:
        return self.events[bisect_left(self.events, tick, key=_tick_of) : self.events_until(tick)]

    def wreck_at(self, tick: int) -> State | None:
        """The end of the round that this tick closed, if it closed one."""
        return next((event.wreck for event in self.events_at(tick) if isinstance(event, NewRound)), None)

    def _played_from(self, tick: int) -> Tick | None:
        index = tick - self.first.tick
        line = self._lines[index] if index < len(self._lines) else None
        return decode_tick(line) if line else None
