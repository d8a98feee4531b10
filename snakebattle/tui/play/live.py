"""A game in real time: when each tick falls, and who may hold it up."""

import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import Enum, auto
from time import perf_counter

from snakebattle.bots.interface import Decision
from snakebattle.core.geometry import Direction
from snakebattle.core.state import Crash, Meal, NewRound
from snakebattle.games.game import Game
from snakebattle.games.setup import Setup
from snakebattle.players.keyboard import KeyboardPlayer
from snakebattle.storage.recorder import Recorder
from snakebattle.storage.replay import Replay
from snakebattle.storage.replay_folder import next_automatic
from snakebattle.storage.replay_format import Seat
from snakebattle.storage.settings import MOST_SPEED
from snakebattle.tui.painting.motion import Motion

REWIND_TICKS = 5000
WRECK_SECONDS = 1.0
# A key starts a round only after this much quiet, unless the crash is long past.
QUIET_SECONDS = 0.3
MASHING_SECONDS = 2.5
_GET_SET_SECONDS = 0.5
_VICTORY_SECONDS = 1.6
# Bots alone, at this pace or more, make up for time that drawing took. A person never gets an early tick.
_CATCH_UP_PACE, _CATCH_UP_SECONDS = 20, 0.2
_POLL_SECONDS = 0.008
_MOST_STEPS = 10
_SPEED_UP_A_CELL = 0.03


class Phase(Enum):
    WAITING = auto()
    RUNNING = auto()
    WRECK = auto()
    OVER = auto()


class LiveGame:
    """Turns the game loop by the clock, records it, and calls back whenever there is news to draw."""

    def __init__(
        self,
        setup: Setup,
        seats: Sequence[Seat],
        speed: int,
        speed_up: bool,
        on_news: Callable[[], object],
        recorded: bool = True,
    ) -> None:
        self._game = Game(setup, on_screen=True)
        self.keyboards = {
            seat: player
            for seat, player in enumerate(self._game.players)
            if isinstance(player, KeyboardPlayer)
        }
        self.state = self._game.state
        """The position on screen."""
        self.motion: Motion | None = None
        """How the picture comes to that position. A pause shows it exactly."""
        self.round_began = self.state.tick
        self.decisions: list[Decision | None] = [None] * len(seats)
        self.replay = Replay(self.state, seats, window=REWIND_TICKS)
        self.recorder = Recorder(next_automatic() if recorded else None, self.state, seats)
        self.phase = Phase.WAITING if self.keyboards else Phase.RUNNING
        self.paused = False
        self.speed = speed
        self.slowest_speed = MOST_SPEED
        self._speed_up = speed_up and bool(self.keyboards)
        self._on_news = on_news
        self._wake = asyncio.Event()
        self._steps = 0
        self._last_tick = perf_counter()
        self._asked = self._crashed = float("-inf")
        self._steered: dict[int, float] = {}
        self.ready: set[int] = set()
        """The people who have steered since this round was laid out."""
        self.tally: Counter[tuple[type, int]] = Counter()
        """How many events of each kind each seat has had."""
        self._ask()

    @property
    def pace(self) -> int:
        """Ticks a second: the speed, and up to as much again as the snakes grow."""
        if not self._speed_up:
            return self.speed
        grown = max(len(snake.body) for snake in self.state.snakes) - len(self.state.starts[0].body)
        return min(MOST_SPEED, round(self.speed * min(2, 1 + _SPEED_UP_A_CELL * grown)))

    @property
    def is_at_stake(self) -> bool:
        """Whether leaving now would cost a person a game."""
        return bool(self.keyboards) and self.phase != Phase.OVER and self.state.tick > self.replay.first.tick

    @property
    def is_behind(self) -> bool:
        """Whether the next tick is nearly due already, so that drawing this one would hold it up."""
        running = self.phase == Phase.RUNNING and not self.paused
        return running and perf_counter() - self._last_tick > 0.75 / self.pace

    def set_speed(self, speed: int) -> None:
        self.speed = speed
        self._wake.set()

    def pause(self, paused: bool = True) -> None:
        if paused != self.paused:
            self.paused, self._steps, self.motion = paused, 0, None
            # After a pause a person gets a whole tick to take in the board.
            self._last_tick = perf_counter()
            self._wake.set()

    def step(self) -> None:
        """Pause, or if paused play one tick."""
        if self.phase == Phase.WAITING:
            self.phase, self.paused = Phase.RUNNING, True
        if self.paused:
            self._steps = min(self._steps + 1, _MOST_STEPS)
            self._wake.set()
        self.pause()

    def steer(self, second_keys: bool, direction: Direction) -> None:
        """One person may use either set of keys, and two have one each. A round waits for both."""
        if not self.keyboards:
            return
        seat = list(self.keyboards)[-1 if second_keys else 0]
        now, previous = perf_counter(), self._steered.get(seat, float("-inf"))
        self._steered[seat] = now
        if self.phase == Phase.WAITING:
            if now - previous < QUIET_SECONDS and now - self._crashed < MASHING_SECONDS:
                return
            self.keyboards[seat].forget()
            self.ready.add(seat)
        if self.phase in (Phase.WAITING, Phase.RUNNING):
            self.keyboards[seat].steer(direction)
        living = {seat for seat in self.keyboards if self.state.snakes[seat].alive}
        if self.phase == Phase.WAITING and self.ready >= living:
            self.phase, self.paused = Phase.RUNNING, False
            # Whoever was ready first needs a moment to see that it has begun.
            self._last_tick = now + _GET_SET_SECONDS if len(living) > 1 else self._last_tick
            self._wake.set()

    async def run(self) -> None:
        self._last_tick = perf_counter()
        while True:
            await self._next_tick()
            self.slowest_speed = min(self.slowest_speed, 1 if self.paused else self.speed)
            turn = self._game.advance(wait=not self.keyboards)
            self.replay.append(turn.state, turn.events, self.recorder.record(turn))
            self.tally.update(
                (type(event), event.player) for event in turn.events if isinstance(event, Meal | Crash)
            )
            self.motion = None if self.paused else Motion(perf_counter(), 1 / self.pace, self.state)
            self.state, self.decisions = turn.state, [None] * len(self.decisions)
            if turn.state.outcome:
                cheers = not self.keyboards or turn.state.outcome.winner in self.keyboards
                self.phase, self.motion = Phase.OVER, Motion(perf_counter(), _VICTORY_SECONDS, cheers=cheers)
                self.close()
                return
            if turn.events and isinstance(ending := turn.events[-1], NewRound):
                await self._show_wreck(ending)
            self._ask()
            self._on_news()

    def close(self) -> None:
        self._game.close()
        self.recorder.close()

    def _ask(self) -> None:
        self._asked = perf_counter()
        self._game.ask(1 / self.pace if self.keyboards else None)
        self.decisions = self._game.intentions()

    async def _show_wreck(self, ending: NewRound) -> None:
        self.state, self.phase = ending.wreck, Phase.WRECK
        self._crashed = perf_counter()
        self.motion = None if self.paused else Motion(self._crashed, WRECK_SECONDS)
        self._on_news()
        until = self._crashed + (WRECK_SECONDS if self.keyboards else min(WRECK_SECONDS, 8 / self.speed))
        while not self._steps and (self.paused or perf_counter() < until):
            await self._sleep(None if self.paused else until - perf_counter())
        self._steps = max(0, self._steps - 1)
        self.state, self.motion, self._last_tick = self._game.state, None, perf_counter()
        self.round_began, self.ready = self.state.tick, set()
        self.phase = Phase.WAITING if self.keyboards else Phase.RUNNING

    async def _next_tick(self) -> None:
        """Return when the tick falls. With a person playing it waits for no bot, and otherwise for all."""
        await asyncio.sleep(0)
        while True:
            thinking = self._hear_bots()
            now, interval = perf_counter(), 1 / self.pace
            due = self._last_tick + interval
            held = self.phase == Phase.WAITING or (self.paused and not self._steps)
            waits = thinking and (not self.keyboards or (self.paused and now < self._asked + interval))
            if not held and not waits and (self._steps or now >= due):
                self._steps = max(0, self._steps - 1)
                catches_up = not self.keyboards and self.pace >= _CATCH_UP_PACE
                slack = _CATCH_UP_SECONDS if catches_up else interval / 4
                self._last_tick = due if 0 <= now - due < slack else now
                return
            timeout = None if held else due - now
            if thinking:
                # A frame may be waiting for a bot's first answer, so the first looks come quickly.
                poll = min(_POLL_SECONDS, (now - self._asked) / 4)
                timeout = min(poll, timeout) if timeout and timeout > 0 else poll
            await self._sleep(timeout)

    def _hear_bots(self) -> bool:
        thinking = self._game.thinking()
        decisions = self._game.intentions()
        if any(new is not old for new, old in zip(decisions, self.decisions, strict=True)):
            self.decisions = decisions
            self._on_news()
        return thinking

    async def _sleep(self, seconds: float | None) -> None:
        self._wake.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._wake.wait()
