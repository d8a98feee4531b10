"""A guest's copy of the host's game, which hides the network's delay as far as it can."""

import asyncio
from collections import deque
from collections.abc import Callable
from time import perf_counter

from snakebattle.bots.interface import View
from snakebattle.core.geometry import Direction
from snakebattle.core.state import Crash, State
from snakebattle.core.step import step
from snakebattle.games.clock import Phase
from snakebattle.games.game import PlayedTick
from snakebattle.games.setup import Setup
from snakebattle.modes.practice import FromPosition
from snakebattle.network.protocol import GuestMessage, QueuedTurns, Start, Turn, Update
from snakebattle.players.roster import HUMAN
from snakebattle.storage.replay import decode_tick
from snakebattle.storage.replay_format import StoredTick
from snakebattle.storage.replay_reader import play_stored_tick
from snakebattle.tui.play.network_games import NetworkGame

# A rival's unexpected turn is drawn wrongly for this share of a tick, which a gliding snake hardly shows.
_MAX_SHARE_AHEAD = 0.25


def guest_setup(start: Start) -> Setup:
    """Return the game that the host has announced, or raise ValueError if it cannot be played.

    Every seat is given to a person, so that no bot is started on the host's word.
    """
    opening = start.header.state()
    if start.your_seat not in (None, *range(len(opening.snakes))):
        raise ValueError("there is no such seat")
    return Setup(opening.board, opening.rules, (HUMAN,) * len(opening.snakes), 0, mode=FromPosition(opening))


class SentTurns:
    """The turns that a guest has sent and that no tick has made yet."""

    def __init__(self) -> None:
        self.at_host: list[Direction] = []
        """Those that the host has queued."""
        self.round_trip = 0.0
        """The quickest that the host has answered a turn, in seconds, or 0 if it has answered none."""
        self._on_the_way: deque[tuple[Direction, float]] = deque()

    def all(self) -> list[Direction]:
        """Return them in order, whether or not they have reached the host."""
        return [*self.at_host, *(direction for direction, _ in self._on_the_way)]

    def note_sent(self, direction: Direction) -> None:
        """Add a turn to those on their way to the host, and start timing it."""
        self._on_the_way.append((direction, perf_counter()))

    def note_answer(self, answer: QueuedTurns) -> None:
        """Copy the host's queue, drop the oldest unanswered turn, and keep the quickest round trip yet."""
        self.at_host = answer.directions
        if self._on_the_way:
            _, sent_at = self._on_the_way.popleft()
            seconds = perf_counter() - sent_at
            self.round_trip = min(seconds, self.round_trip or seconds)


class GuestGame(NetworkGame):
    """Follows the messages that `receive` is given. Its replay holds only what the host has played.

    A tick reaches the guest after the host has played it, so a key pressed just before it shows would come
    too late. The screen therefore shows the tick that it expects, up to a round trip before the real one.
    """

    def __init__(
        self, start: Start, send: Callable[[GuestMessage], object], on_change: Callable[[], object]
    ) -> None:
        """Raise ValueError if the game that `start` describes cannot be played."""
        super().__init__(guest_setup(start), start.header.seats(), start.clock.pace, False, on_change)
        self.own_seats = [] if start.your_seat is None else [start.your_seat]
        self.people = {seat: self.people[seat] for seat in self.own_seats}
        self._send = send
        self._clock = start.clock
        self._turns = SentTurns()
        self._expected: State | None = None
        """The position on screen, while it is a tick ahead of the replay."""
        self._expectation_timer: asyncio.TimerHandle | None = None
        self._is_over = asyncio.Event()
        self._follow_clock()

    @property
    def is_at_stake(self) -> bool:
        """Whether leaving now would cost the guest a game, which it cannot once that is broken off."""
        return super().is_at_stake and not self.interruption

    @property
    def is_behind(self) -> bool:
        """Always False, because drawing here cannot hold up the host's clock."""
        return False

    @property
    def can_skip(self) -> bool:
        """Always False, because only the host skips ahead."""
        return False

    def pause(self, paused: bool = True) -> None:
        """Do nothing, because only the host pauses."""

    def steer(self, seat: int, direction: Direction) -> None:
        """Send a turn to the host, and show it at once without waiting for the answer.

        `seat` is ignored. Nothing is sent once the game is over or broken off.
        """
        if self.phase != Phase.OVER and not self.interruption:
            self._send(Turn(direction))
            self._turns.note_sent(direction)
            self._show_own_turns()

    async def run(self) -> None:
        """Return when the host's game is over."""
        await self._is_over.wait()

    def interrupt(self, reason: str) -> None:
        """Note that no more ticks will come. The replay keeps those that have.

        It does nothing to a game that is already over or broken off.
        """
        if self.phase != Phase.OVER and not self.interruption:
            self.interruption, self.paused = reason, True
            self.state, self.changed_at = self.replay.last, None
            self.close()
            self._on_change()

    def receive(self, message: Update | QueuedTurns) -> None:
        """Take in the host's news, or raise ValueError for what a replay could not hold either."""
        if self.interruption or self.phase == Phase.OVER:
            return
        if isinstance(message, QueuedTurns):
            self._turns.note_answer(message)
        else:
            self._update(message)
        self._show_own_turns()
        self._on_change()

    def _update(self, update: Update) -> None:
        """Play the update's ticks, take its clock and the bots' thinking, and end the game if it is over."""
        self._clock = update.clock or self._clock
        for line in update.ticks:
            self._play(decode_tick(line))
        self._follow_clock()
        last = self.replay.last
        for seat, intention in update.intentions.items():
            if seat >= len(last.snakes):
                raise ValueError("there is no such seat")
            if not self._expected:
                head = last.snakes[seat].head
                self.decisions[seat] = intention.thought.decision(intention.move, last.board, head)
        if last.outcome:
            self.recorder.close_with_seed(update.seed or 0)
            self._is_over.set()
        elif update.ticks:
            self._expect_next_tick()

    def _play(self, stored: StoredTick) -> None:
        """Play and record one of the host's ticks, which replaces any expected one and uses up a turn."""
        before = self.replay.last
        after, events = play_stored_tick(before, stored)
        self.record(PlayedTick(stored.decisions(before), events, after))
        is_gliding_already = self._expected and not after.outcome
        if not is_gliding_already:
            self.changed_at = perf_counter()
        self.previous_state, self._expected = before, None
        self.decisions = [None] * len(after.snakes)
        del self._turns.at_host[:1]
        if after.round != before.round:
            self.round_began, self._turns.at_host = after.tick, []

    def _follow_clock(self) -> None:
        """Set the phase and the position on screen as the host has them."""
        clock, last = self._clock, self.replay.last
        self.paused, self.speed, self.ready = clock.paused, clock.pace, set(clock.ready)
        self.absent = clock.absent & set(range(len(last.snakes)))
        if self.paused:
            self._expected = None
        wreck = self.replay.wreck_at(last.tick)
        if last.outcome:
            self.state, self.phase = last, Phase.OVER
        elif wreck and clock.phase == Phase.WRECK:
            self.state, self.phase = wreck, Phase.WRECK
        elif clock.phase == Phase.WAITING:
            self.state, self.phase = last, Phase.WAITING
        else:
            self.state, self.phase = self._expected or last, Phase.RUNNING
        is_new_round = wreck and self.state is last
        if not last.outcome and (self.paused or is_new_round):
            self.previous_state = self.changed_at = None

    def _show_own_turns(self) -> None:
        """Queue on this keyboard's player the turns that the host will have once all have arrived."""
        turns = self._turns.all()
        for seat, player in self.people.items():
            player.ask(View(self.state, seat))
            player.forget_turns()
            if self.phase == Phase.RUNNING:
                for direction in turns:
                    player.steer(direction)
            elif self.phase == Phase.WAITING and turns:
                player.steer(turns[-1])

    def _expect_next_tick(self) -> None:
        """Arrange to show the next tick shortly before it is due to arrive."""
        if self._expectation_timer:
            self._expectation_timer.cancel()
        interval = 1 / self.pace
        if ahead := min(self._turns.round_trip, _MAX_SHARE_AHEAD * interval):
            loop = asyncio.get_running_loop()
            self._expectation_timer = loop.call_later(interval - ahead, self._show_expected_tick)

    def _show_expected_tick(self) -> None:
        """Show the tick in which each snake moves as it means to, or else straight on.

        It shows nothing if that would bring a crash or a result, which are never guessed.
        """
        last = self.replay.last
        if self.phase != Phase.RUNNING or self.paused:
            return
        moves = [
            decision.move if decision else snake.heading
            for decision, snake in zip(self.decisions, last.snakes, strict=True)
        ]
        for seat, player in self.people.items():
            moves[seat] = player.next_turn or moves[seat]
        expected, events = step(last, moves, new_food=())
        if expected.outcome or any(isinstance(event, Crash) for event in events):
            return
        self.state = self._expected = expected
        self.previous_state, self.changed_at = last, perf_counter()
        self.decisions = [None] * len(moves)
        self._show_own_turns()
        self._on_change()
