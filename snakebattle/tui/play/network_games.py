"""A game over the network, as the host's screen and a guest's screen each see it."""

import asyncio
from collections import deque
from collections.abc import Callable, Collection, Sequence
from time import perf_counter

from snakebattle.bots.interface import View
from snakebattle.core.geometry import Direction
from snakebattle.games.clock import Phase
from snakebattle.games.game import PlayedTick
from snakebattle.games.seats import Seat
from snakebattle.games.setup import Setup
from snakebattle.modes.practice import FromPosition
from snakebattle.network.protocol import GuestMessage, QueuedTurns, Start, Turn, Update
from snakebattle.network.room import HOST_SEAT, Room
from snakebattle.players.roster import HUMAN
from snakebattle.storage.replay import decode_tick
from snakebattle.storage.replay_format import StoredTick
from snakebattle.storage.replay_reader import play_stored_tick
from snakebattle.tui.play.live import LiveGame


class NetworkGame(LiveGame):
    """A live game in which at most one of the people sits at this keyboard."""

    absent: Collection[int]
    """The seats of guests who dropped out, which a bot plays until they steer again."""
    interruption = ""
    """Why the game will never reach its end, or "" if it may."""


class HostedGame(NetworkGame):
    """The one real game, which the room's members are sent as it changes."""

    def __init__(
        self,
        room: Room,
        setup: Setup,
        seats: Sequence[Seat],
        speed: int,
        speed_up: bool,
        on_change: Callable[[], object],
    ) -> None:
        """`setup` and `seats` must be what `room.next_game` has just returned."""

        def send_and_draw() -> None:
            self.shared.send_changes()
            on_change()

        super().__init__(setup, seats, speed, speed_up, send_and_draw)
        self.own_seats = [HOST_SEAT] if self.people else []
        self.shared = room.share(self, self.replay)
        self.shared.on_change = on_change
        self.absent = self.shared.absent


def guest_setup(start: Start) -> Setup:
    """Return the game that the host has announced, or raise ValueError if it cannot be played.

    Every seat is given to a person, so that no bot is started on the host's word.
    """
    opening = start.header.state()
    if start.your_seat not in (None, *range(len(opening.snakes))):
        raise ValueError("there is no such seat")
    return Setup(opening.board, opening.rules, (HUMAN,) * len(opening.snakes), 0, mode=FromPosition(opening))


class GuestGame(NetworkGame):
    """A copy of the host's game. It has no clock of its own, and moves only when `receive` is called."""

    def __init__(
        self, start: Start, send: Callable[[GuestMessage], object], on_change: Callable[[], object]
    ) -> None:
        super().__init__(guest_setup(start), start.header.seats(), start.clock.pace, False, on_change)
        self.own_seats = [] if start.your_seat is None else [start.your_seat]
        self.people = {seat: self.people[seat] for seat in self.own_seats}
        self._send = send
        self._clock = start.clock
        self._queued_turns: list[Direction] = []
        self._turns_on_the_way: deque[Direction] = deque()
        self._is_over = asyncio.Event()
        self._follow_clock()

    @property
    def is_at_stake(self) -> bool:
        return super().is_at_stake and not self.interruption

    @property
    def is_behind(self) -> bool:
        return False

    @property
    def can_skip(self) -> bool:
        return False

    def pause(self, paused: bool = True) -> None:
        """Do nothing, because only the host pauses."""

    def steer(self, seat: int, direction: Direction) -> None:
        """Send a turn to the host, and show it at once without waiting for the answer."""
        if self.phase != Phase.OVER and not self.interruption:
            self._send(Turn(direction))
            self._turns_on_the_way.append(direction)
            self._predict_turns()

    async def run(self) -> None:
        """Return when the host's game is over."""
        await self._is_over.wait()

    def interrupt(self, reason: str) -> None:
        """Note that no more ticks will come. The replay keeps those that have."""
        if self.phase != Phase.OVER and not self.interruption:
            self.interruption, self.paused, self.changed_at = reason, True, None
            self.close()
            self._on_change()

    def receive(self, message: Update | QueuedTurns) -> None:
        """Take in the host's news, or raise ValueError for what a replay could not hold either."""
        if self.interruption or self.phase == Phase.OVER:
            return
        if isinstance(message, QueuedTurns):
            self._queued_turns = message.directions
            if self._turns_on_the_way:
                self._turns_on_the_way.popleft()
        else:
            self._update(message)
        self._predict_turns()
        self._on_change()

    def _update(self, update: Update) -> None:
        for line in update.ticks:
            self._play(decode_tick(line))
        self._clock = update.clock or self._clock
        self._follow_clock()
        last = self.replay.last
        for seat, intention in update.intentions.items():
            if seat >= len(last.snakes):
                raise ValueError("there is no such seat")
            self.decisions[seat] = intention.thought.decision(
                intention.move, last.board, last.snakes[seat].head
            )
        if last.outcome:
            self.recorder.close_with_seed(update.seed or 0)
            self._is_over.set()

    def _play(self, stored: StoredTick) -> None:
        before = self.replay.last
        after, events = play_stored_tick(before, stored)
        self.record(PlayedTick(stored.decisions(before), events, after))
        self.decisions = [None] * len(after.snakes)
        self.previous_state, self.changed_at = before, perf_counter()
        del self._queued_turns[:1]
        if after.round != before.round:
            self.round_began, self._queued_turns = after.tick, []

    def _follow_clock(self) -> None:
        """Set the phase and the position on screen as the host has them."""
        clock = self._clock
        last = self.replay.last
        self.paused, self.speed, self.ready = clock.paused, clock.pace, set(clock.ready)
        self.absent = clock.absent & set(range(len(last.snakes)))
        wreck = self.replay.wreck_at(last.tick)
        if last.outcome:
            self.state, self.phase = last, Phase.OVER
        elif wreck and clock.phase == Phase.WRECK:
            self.state, self.phase = wreck, Phase.WRECK
        else:
            self.state, self.phase = last, Phase.WAITING if clock.phase == Phase.WAITING else Phase.RUNNING
        is_new_round = bool(wreck) and self.phase != Phase.WRECK
        if not last.outcome and (self.paused or is_new_round):
            self.previous_state = self.changed_at = None

    def _predict_turns(self) -> None:
        """Queue on this keyboard's player the turns that the host will have once all have arrived."""
        turns = [*self._queued_turns, *self._turns_on_the_way]
        for seat, player in self.people.items():
            player.ask(View(self.state, seat))
            player.forget_turns()
            if self.phase == Phase.RUNNING:
                for direction in turns:
                    player.steer(direction)
            elif self.phase == Phase.WAITING and turns:
                player.steer(turns[-1])
