"""Who has joined a host, and which seat each of them has. A room lasts for any number of games."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from itertools import count

from snakebattle.core.text import plain
from snakebattle.games.clock import RealTimeGame
from snakebattle.games.narration import rules_summary
from snakebattle.games.seats import UNNAMED_PERSON, Seat
from snakebattle.games.setup import Setup
from snakebattle.modes.practice import Practice
from snakebattle.network.member import Member, send_to_all
from snakebattle.network.protocol import (
    MAX_GUESTS,
    MAX_NAME_LENGTH,
    GuestMessage,
    Hello,
    Lobby,
    LobbySeat,
    Occupant,
    QueuedTurns,
    Ready,
    Refusal,
    Rename,
    Stopped,
    Turn,
)
from snakebattle.network.shared_game import STAND_IN, SharedGame
from snakebattle.players.roster import HUMAN
from snakebattle.storage.replay import Replay

HOST_SEAT = 0
# A local game's seed has six digits, so a guest could find it by trying each against the first few foods.
_SEED_BITS = 48


class Room:
    """Seats the guests, passes their messages on to the game, and tells everyone what changes."""

    def __init__(self, plan: Setup, host_name: str, seed: int | None = None) -> None:
        """Each "human" in `plan` is a seat for a person, and the first of them is the host's.

        With no `seed`, each game gets a secret one.
        """
        self.members: list[Member] = []
        self.game: SharedGame | None = None
        """The latest game, until the host goes back to the lobby."""
        self.on_change: Callable[[], object] = lambda: None
        """This is called whenever `lobby` may have changed."""
        self._plan, self._seed = plan, seed
        self._host_name = _chosen_name(host_name) or "Host"
        self._guest_seats = range(HOST_SEAT + 1, plan.entrants.count(HUMAN))
        self._seated: dict[int, Member] = {}

    def admit(self, member: Member, hello: Hello) -> Refusal | None:
        """Let a guest in and send them the lobby and any game in progress, or return why not.

        A guest watches if they want no seat, or if the plan has none for guests.
        """
        if len(self.members) >= MAX_GUESTS:
            return Refusal.TOO_MANY_GUESTS
        name = member.joined_as = _chosen_name(hello.name)
        member.name = name or self._unused_name()
        if hello.wants_seat and self._guest_seats and not self._give_seat(member):
            return Refusal.NO_SEAT
        self.members.append(member)
        self._announce()
        if game := self._running_game:
            game.send_game_so_far(member)
        return None

    def remove(self, member: Member) -> None:
        """Take out a member whose connection has ended. In a game, a bot plays their seat for them."""
        self.members.remove(member)
        self._seated = {seat: each for seat, each in self._seated.items() if each is not member}
        if self.game:
            self.game.stand_in_for(member)
        self._announce()

    def receive(self, member: Member, message: GuestMessage) -> None:
        """Steer a member's snake, mark them ready or rename them, if the state of the game allows it."""
        match message:
            case Turn(direction) if self.game:
                self.game.steer(member, direction)
            case Turn():
                member.send(QueuedTurns([]))
            case Ready() if member in self._seated.values() and not (member.is_ready or self._running_game):
                member.is_ready = True
                self._announce()
            case Rename(name) if _chosen_name(name) and not self._running_game:
                member.name = _chosen_name(name)
                self._announce()

    def lobby(self, member: Member | None = None) -> Lobby:
        """Return the lobby as this member sees it, or as the host does."""
        seats = [self._lobby_seat(seat) for seat in range(len(self._plan.entrants))]
        watchers = [each.name for each in self.members if each not in self._seated.values()]
        own_seat = next((seat for seat, each in self._seated.items() if each is member), None)
        map_name = self._plan.board.name.removesuffix(f" {self._seed}")
        return Lobby(map_name, rules_summary(self._plan.rules), seats, watchers, own_seat)

    def next_game(self) -> tuple[Setup, list[Seat]]:
        """Return a game for those who are here now, and who sits where. It sets no record.

        A bot plays each empty seat.
        """
        entrants = tuple(
            STAND_IN if seat in self._guest_seats and seat not in self._seated else entrant
            for seat, entrant in enumerate(self._plan.entrants)
        )
        seed = secrets.randbits(_SEED_BITS) if self._seed is None else self._seed
        seats = [Seat.of(self._lobby_seat(seat).name, entrant) for seat, entrant in enumerate(entrants)]
        return replace(self._plan, entrants=entrants, seed=seed, mode=Practice()), seats

    def share(self, game: RealTimeGame, replay: Replay) -> SharedGame:
        """Start sending the members this game, which must have just been made from `next_game`."""
        if self.game:
            self.game.stop_sending()
        self.game = SharedGame(game, replay, self.members, self._seated)
        for member in self.members:
            member.is_ready = False
            self.game.send_game_so_far(member)
        self._announce()
        return self.game

    def stop_sharing(self, game: SharedGame) -> None:
        """Forget a game that the host has left, and tell the members if it was not over.

        Nothing happens if the next game has already taken its place.
        """
        if game is self.game:
            if not game.is_over:
                send_to_all(self.members, Stopped())
            self.game = None

    @property
    def _running_game(self) -> SharedGame | None:
        """The game that is being played, or None if there is none or it is over."""
        return self.game if self.game and not self.game.is_over else None

    def _give_seat(self, member: Member) -> bool:
        """Give the member the seat that they dropped out of, or else a free one. Say if there was one.

        A returning member is known by name alone, so any guest with no name counts as one who had none.
        """
        game = self._running_game
        playing = game.guests if game else {}
        for seat, earlier in playing.items():
            if seat not in self._seated and member.joined_as in (earlier.joined_as, earlier.name):
                self._seated[seat] = playing[seat] = member
                member.name = earlier.name
                return True
        for seat in self._guest_seats:
            if seat not in self._seated and seat not in playing:
                self._seated[seat] = member
                return True
        return False

    def _unused_name(self) -> str:
        """Return the first name such as "Guest 1" that no member or player has."""
        playing = self.game.guests.values() if self.game else ()
        taken = {member.name for member in (*self.members, *playing)}
        return next(name for number in count(1) if (name := f"Guest {number}") not in taken)

    def _lobby_seat(self, seat: int) -> LobbySeat:
        """Return who has this seat. An empty one bears the name of the bot that would play it."""
        if member := self._seated.get(seat):
            return LobbySeat(member.name, Occupant.READY_GUEST if member.is_ready else Occupant.GUEST)
        if seat in self._guest_seats:
            return LobbySeat(STAND_IN, Occupant.NOBODY)
        if self._plan.entrants[seat] == HUMAN:
            return LobbySeat(self._host_name, Occupant.HOST)
        return LobbySeat(self._plan.names[seat], Occupant.BOT)

    def _announce(self) -> None:
        """Send each member the lobby, and call `on_change` of the room and of its game."""
        for member in self.members:
            member.send(self.lobby(member))
        self.on_change()
        if self.game:
            self.game.on_change()


def _chosen_name(name: str) -> str:
    """Return a name that is safe to show, or "" if none was chosen. "You" would be untrue for the others."""
    name = plain(name, MAX_NAME_LENGTH)
    return "" if name.lower() == UNNAMED_PERSON.lower() else name
