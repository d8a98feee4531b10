"""A game in real time: when each tick falls, and who may hold it up.

With a person playing, a tick never comes early and never waits for a bot. Among bots alone, it waits for all.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from math import inf
from time import perf_counter

from snakebattle.bots.interface import Decision
from snakebattle.core.geometry import Direction
from snakebattle.core.state import NewRound, State
from snakebattle.games.game import Game, PlayedTick
from snakebattle.games.setup import Setup
from snakebattle.players.player import Player

MAX_SPEED = 60
WRECK_SECONDS = 1.0
"""How long the wreck, which is the position in which crashes ended a round, stays in view."""
_WRECK_TICKS = 8
"""Among bots alone, a wreck stays in view for no longer than this many ticks would take."""
_NEARLY_DUE_SHARE = 0.75
"""The next tick is nearly due once this share of the time between two ticks has passed."""
# Keys that are mashed after a crash must not start the next round. So a key starts it only after this much
# quiet, unless the crash is long past.
QUIET_SECONDS = 0.3
MASHING_SECONDS = 2.5
_GET_SET_SECONDS = 0.5
# Bots alone, at this pace or more, make up for as much as this time that drawing took.
_CATCH_UP_PACE, _CATCH_UP_SECONDS = 20, 0.2
_POLL_SECONDS = 0.008
_MAX_QUEUED_STEPS = 10
_SPEED_UP_PER_CELL = 0.03


class Phase(Enum):
    """The stage that a game in real time has reached."""

    WAITING = auto()
    """A round is laid out, and starts when every person has steered."""
    RUNNING = auto()
    WRECK = auto()
    """A crash has ended the round, and stays in view for a moment."""
    OVER = auto()


class RealTimeGame:
    """Plays a game by the clock. Await `run`, and call the other methods while it runs."""

    def __init__(self, setup: Setup, speed: int, speed_up: bool, on_change: Callable[[], object]) -> None:
        """`on_change` is called whenever there is a new position or a bot has a new intention."""
        self._game = Game(setup, on_screen=True)
        self.people = {seat: player for seat, player in enumerate(self._game.players) if player.is_person}
        self.state = self._game.state
        """The position to show. During a wreck it is the end of the old round."""
        self.previous_state: State | None = None
        """The position that the latest tick came from, unless a pause or a new round has come since."""
        self.changed_at: float | None = None
        """When `state` came about, by `perf_counter`, or None if it should be shown at rest."""
        self.round_began = self.state.tick
        """The tick at which this round was laid out."""
        self.decisions: list[Decision | None] = [None] * len(setup.entrants)
        """What each bot means to do from `state`, as far as it has got."""
        self.phase = Phase.WAITING if self.people else Phase.RUNNING
        self.paused = False
        self.speed = speed
        """The ticks a second that were asked for. `pace` adds any speeding up."""
        self.slowest_speed = MAX_SPEED
        """The lowest speed at which a tick was played. A single step counts as 1."""
        self.ready: set[int] = set()
        """The seats of the people who have steered since this round was laid out."""
        self.is_skipping = False
        """Whether the bots are playing out the round as fast as they can, because no person is left in it."""
        self._speed_up = speed_up and bool(self.people)
        self._on_change = on_change
        self._wake = asyncio.Event()
        self._queued_steps = 0
        self._last_tick_at = perf_counter()
        self._asked_at = self._crashed_at = -inf
        self._steered_at: dict[int, float] = {}
        self._ask()

    @property
    def pace(self) -> int:
        """The ticks a second now: the speed, and up to as much again if the game speeds up as snakes grow."""
        if not self._speed_up:
            return self.speed
        grown = max(len(snake.body) for snake in self.state.snakes) - len(self.state.starts[0].body)
        return min(MAX_SPEED, round(self.speed * min(2, 1 + _SPEED_UP_PER_CELL * grown)))

    @property
    def is_behind(self) -> bool:
        """Whether the next tick is nearly due already, so that drawing this one would hold it up.

        That is always so while skipping, and never unless the game is running.
        """
        running = self.phase == Phase.RUNNING and not self.paused
        is_nearly_due = perf_counter() - self._last_tick_at > _NEARLY_DUE_SHARE / self.pace
        return running and (self.is_skipping or is_nearly_due)

    @property
    def can_skip(self) -> bool:
        """Whether every person has crashed, and waits while the bots play the round out."""
        anyone_plays = any(self.state.snakes[seat].alive for seat in self.people)
        return self.phase == Phase.RUNNING and bool(self.people) and not anyone_plays

    def skip_to_round_end(self) -> None:
        """Play the rest of the round without waiting for the clock, if `can_skip` allows it."""
        if self.can_skip:
            self.pause(False)
            self.is_skipping = True
            self._wake.set()

    def set_speed(self, speed: int) -> None:
        """Play this many ticks a second from now on."""
        self.speed = speed
        self._wake.set()

    def pause(self, paused: bool = True) -> None:
        """Pause or resume. After a pause, a person gets a whole tick to take in the board.

        A change also ends any skipping, and drops the queued steps.
        """
        if paused != self.paused:
            self.paused, self._queued_steps, self.is_skipping = paused, 0, False
            self.previous_state = self.changed_at = None
            self._last_tick_at = perf_counter()
            self._wake.set()

    def step(self) -> None:
        """Pause a running game. If it is paused or has not begun, have it play one tick and stay paused."""
        if self.phase == Phase.WAITING:
            self.phase, self.paused = Phase.RUNNING, True
        if self.paused:
            self._queued_steps = min(self._queued_steps + 1, _MAX_QUEUED_STEPS)
            self._wake.set()
        self.pause()

    def steer(self, seat: int, direction: Direction) -> None:
        """Queue this person's change of direction. A round starts once all living people have steered.

        It is ignored during a wreck. Keys that are still being mashed just after a crash do not start the
        next round.
        """
        now, previous = perf_counter(), self._steered_at.get(seat, -inf)
        self._steered_at[seat] = now
        if self.phase == Phase.RUNNING:
            self.people[seat].steer(direction)
        is_mashing = now - previous < QUIET_SECONDS and now - self._crashed_at < MASHING_SECONDS
        if self.phase != Phase.WAITING or is_mashing:
            return
        self.people[seat].forget_turns()
        self.people[seat].steer(direction)
        self.ready.add(seat)
        self._start_if_all_are_ready()

    def replace_player(self, seat: int, player: Player) -> None:
        """Give a seat to another player, such as a bot in place of a person who has gone."""
        self._game.replace_player(seat, player)
        self.people = {seat: player for seat, player in enumerate(self._game.players) if player.is_person}
        if self.phase == Phase.WAITING:
            self.ready.discard(seat)
            self._start_if_all_are_ready()

    def _start_if_all_are_ready(self) -> None:
        """Start the round, and end any pause, if every living person has steered."""
        living = {each for each in self.people if self.state.snakes[each].alive}
        if self.ready >= living:
            self.phase, self.paused = Phase.RUNNING, False
            if len(living) > 1:  # whoever was ready first needs a moment to see that it has begun
                self._last_tick_at = perf_counter() + _GET_SET_SECONDS
            self._wake.set()

    async def run(self) -> None:
        """Play until the game is over, and then close it."""
        self._last_tick_at = perf_counter()
        while True:
            await self._wait_for_tick()
            self.slowest_speed = min(self.slowest_speed, 1 if self.paused else self.speed)
            played = self._game.advance(wait=self._waits_for_bots)
            self.record(played)
            await self.before_showing(played)
            self.previous_state, self.state = self.state, played.state
            self.changed_at = None if self.paused else perf_counter()
            self.decisions = [None] * len(self.decisions)
            if self.ends_with(played):
                self.phase, self.changed_at, self.is_skipping = Phase.OVER, perf_counter(), False
                self.close()
                return
            if played.events and isinstance(played.events[-1], NewRound):
                await self._show_wreck(played.events[-1].wreck)
            self._ask()
            self._on_change()

    def record(self, played: PlayedTick) -> None:
        """Do nothing. A subclass overrides this to keep each tick, before the tick is shown."""

    def ends_with(self, played: PlayedTick) -> bool:
        """Return whether this tick is the last. A subclass may end the game before the rules do."""
        return played.state.outcome is not None

    async def before_showing(self, played: PlayedTick) -> None:
        """Do nothing. A subclass overrides this to hold the game, and show something before this tick."""

    def close(self) -> None:
        """End the bots' processes."""
        self._game.close()

    @property
    def _waits_for_bots(self) -> bool:
        """Whether a tick waits for every bot's answer, as it does in a game of bots or while skipping."""
        return not self.people or self.is_skipping

    def _ask(self) -> None:
        """Ask the players for their next moves, and update `decisions` with any that are known at once."""
        self._asked_at = perf_counter()
        self._game.ask(None if self._waits_for_bots else 1 / self.pace)
        self.decisions = self._game.intentions()

    async def _show_wreck(self, wreck: State) -> None:
        """Hold the end of a round in view, and then lay out the next one."""
        self.state, self.phase, self.is_skipping = wreck, Phase.WRECK, False
        self._crashed_at = perf_counter()
        self._on_change()
        seconds = WRECK_SECONDS if self.people else min(WRECK_SECONDS, _WRECK_TICKS / self.speed)
        until = self._crashed_at + seconds
        while not self._queued_steps and (self.paused or perf_counter() < until):
            await self._sleep(None if self.paused else until - perf_counter())
        self._queued_steps = max(0, self._queued_steps - 1)
        self.state, self.previous_state, self.changed_at = self._game.state, None, None
        self._last_tick_at = perf_counter()
        self.round_began, self.ready = self.state.tick, set()
        self.phase = Phase.WAITING if self.people else Phase.RUNNING

    async def _wait_for_tick(self) -> None:
        """Return when the next tick falls. Meanwhile, take in what the bots have thought."""
        await asyncio.sleep(0)
        while True:
            bots_are_thinking = self._poll_bots()
            now, interval = perf_counter(), 1 / self.pace
            due = now if self.is_skipping else self._last_tick_at + interval
            is_held = self.phase == Phase.WAITING or (self.paused and not self._queued_steps)
            # A person's single step gives the bots the time that a tick would, and no more.
            may_wait_for_bots = self._waits_for_bots or (self.paused and now < self._asked_at + interval)
            is_due = self._queued_steps > 0 or now >= due
            if is_due and not is_held and not (bots_are_thinking and may_wait_for_bots):
                self._queued_steps = max(0, self._queued_steps - 1)
                catches_up = not self.people and self.pace >= _CATCH_UP_PACE
                slack = _CATCH_UP_SECONDS if catches_up else interval / 4
                self._last_tick_at = due if 0 <= now - due < slack else now
                return
            timeout = None if is_held else due - now
            if bots_are_thinking:
                # A frame may be waiting for a bot's first answer, so the first looks come quickly.
                poll = min(_POLL_SECONDS, (now - self._asked_at) / 4)
                timeout = min(poll, timeout) if timeout and timeout > 0 else poll
            await self._sleep(timeout)

    def _poll_bots(self) -> bool:
        """Update `decisions`, calling `on_change` if they differ, and return whether a bot still thinks."""
        thinking = self._game.poll_thinking()
        decisions = self._game.intentions()
        if any(new is not old for new, old in zip(decisions, self.decisions, strict=True)):
            self.decisions = decisions
            self._on_change()
        return thinking

    async def _sleep(self, seconds: float | None) -> None:
        """Sleep until a key or a change of speed wakes the clock, or for this long at most."""
        self._wake.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._wake.wait()
