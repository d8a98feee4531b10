"""The host's game in progress, as its guests take part in it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from random import Random

from msgspec import Raw

from snakebattle.bots.catalogue import make_bot
from snakebattle.bots.interface import Decision
from snakebattle.core.geometry import Direction
from snakebattle.games.clock import Phase, RealTimeGame
from snakebattle.network.member import Member, send_to_all
from snakebattle.network.protocol import Clock, Intention, QueuedTurns, Start, Update
from snakebattle.players.keyboard import KeyboardPlayer
from snakebattle.players.player import InlinePlayer
from snakebattle.storage.replay import Replay
from snakebattle.storage.replay_format import Header, StoredThought

STAND_IN = "greedy"
"""The bot that plays a seat whose guest has dropped out, or never came."""
_TICKS_PER_MESSAGE = 50


class SharedGame:
    """Sends a running game to the members, and steers the snakes of those who play in it."""

    def __init__(
        self, game: RealTimeGame, replay: Replay, members: Collection[Member], guests: Mapping[int, Member]
    ) -> None:
        """`members` is the room's own collection, which changes. `guests` are those who play, by seat."""
        self.guests = dict(guests)
        self.absent: set[int] = set()
        """The seats that the stand-in is playing."""
        self.on_change: Callable[[], object] = lambda: None
        """This is called whenever a guest may have changed what the host sees, as by starting a round."""
        self._game, self._replay, self._members = game, replay, members
        self._sent_tick = replay.last.tick
        self._sent_clock = self._clock()
        self._sent_decisions: dict[int, Decision] = {}

    @property
    def is_over(self) -> bool:
        """Whether the game has been played to its end."""
        return self._game.phase == Phase.OVER

    def seat_of(self, member: Member) -> int | None:
        """Return the seat that this member plays in this game, or None if they watch it."""
        return next((seat for seat, guest in self.guests.items() if guest is member), None)

    def send_game_so_far(self, member: Member) -> None:
        """Send one member the opening, and then all that the others have been sent since."""
        first = self._replay.first
        # A generated map is named after its seed.
        board = replace(first.board, name=first.board.name.removesuffix(f" {first.seed}"))
        header = Header.of(first._replace(seed=0, board=board), self._replay.seats)
        member.send(Start(header, self.seat_of(member), self._sent_clock))
        ticks = self._ticks(first.tick, self._sent_tick)
        for start in range(0, len(ticks), _TICKS_PER_MESSAGE):
            member.send(Update(ticks[start : start + _TICKS_PER_MESSAGE]))
        member.send(Update(intentions=self._intentions(self._sent_decisions)))

    def send_changes(self) -> None:
        """Send every member what has changed since the last call, if anything has."""
        last, update = self._replay.last, Update()
        if last.tick > self._sent_tick:
            update.ticks = self._ticks(self._sent_tick, last.tick)
            update.seed = last.seed if last.outcome else None
            self._sent_tick, self._sent_decisions = last.tick, {}
        if (clock := self._clock()) != self._sent_clock:
            update.clock = self._sent_clock = clock
            self.on_change()
        decisions = self._decisions_to_send()
        update.intentions = self._intentions(decisions)
        self._sent_decisions |= decisions
        if update != Update():
            send_to_all(self._members, update)

    def stop_sending(self) -> None:
        """Send no more changes, which the members would take for those of the next game."""
        self._members = ()

    def steer(self, member: Member, direction: Direction) -> None:
        """Queue a member's change of direction, and send them their queue.

        A guest who has come back takes their snake over from the stand-in by steering.
        """
        seat, queued = self.seat_of(member), []
        if seat is not None and not self.is_over:
            if seat in self.absent:
                self.absent.remove(seat)
                self._game.replace_player(seat, KeyboardPlayer())
            self._game.steer(seat, direction)
            queued = list(self._game.people[seat].queued_turns)
        self.send_changes()
        member.send(QueuedTurns(queued))

    def stand_in_for(self, member: Member) -> None:
        """Let a bot play the seat of a member who has dropped out, if they had one."""
        seat = self.seat_of(member)
        if seat is not None and not self.is_over:
            self.absent.add(seat)
            self._game.replace_player(seat, InlinePlayer(make_bot(STAND_IN, Random())))
            self.send_changes()

    def _clock(self) -> Clock:
        """Return the present state of the game's clock, as the guests are sent it."""
        game = self._game
        return Clock(game.phase, game.paused, game.pace, frozenset(game.ready), frozenset(self.absent))

    def _ticks(self, after: int, until: int) -> list[Raw]:
        """Return the replay's lines for the ticks that follow tick `after`, up to tick `until`."""
        return [Raw(line.rstrip()) for line in self._replay.lines_between(after, until)]

    def _decisions_to_send(self) -> dict[int, Decision]:
        """Return, by seat, the bots' decisions that are news to the members.

        A bot that searches refines its answer many times a tick. To spare the network, a refinement that
        keeps the move is sent only while the board stands still.
        """
        game = self._game
        stands_still = game.paused or game.phase == Phase.WAITING
        news = {}
        for seat, decision in enumerate(game.decisions):
            sent = self._sent_decisions.get(seat)
            if decision and decision is not sent and (not sent or stands_still or decision.move != sent.move):
                news[seat] = decision
        return news

    def _intentions(self, decisions: Mapping[int, Decision]) -> dict[int, Intention]:
        """Return these decisions, by seat, in the form in which they are sent."""
        state = self._replay.last
        return {
            seat: Intention(decision.move, StoredThought.of(decision, state.board, state.snakes[seat].head))
            for seat, decision in decisions.items()
        }
