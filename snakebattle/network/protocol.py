"""The messages between a host and its guests. Each is one JSON object, in one message of a WebSocket.

A guest opens `/CODE/guest` and sends `Hello`. The host answers `Refused`, or else `Lobby`, which it sends
again whenever it changes. Each game is one `Start`, followed by any number of `Update`.
"""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Raw, Struct

from snakebattle.core.board import MAX_SNAKES
from snakebattle.core.geometry import Direction
from snakebattle.games.clock import MAX_SPEED, Phase
from snakebattle.players.keyboard import MOST_QUEUED
from snakebattle.storage.replay_format import Header, StoredThought

VERSION = 1
"""It must rise with any change to the messages, to a replay's lines, or to how a tick is played."""

REFUSAL_HEADER = "Snakebattle-Refusal"
"""The HTTP header with the `Refusal` of a request that never became a WebSocket."""

MAX_NAME_LENGTH = 16
MAX_GUESTS = 40
MAX_GUEST_MESSAGE_BYTES = 1024
MAX_HOST_MESSAGE_BYTES = 2**22
HEARTBEAT_SECONDS = 3
"""After this much silence an end sends a ping, and hangs up if half as long again brings no answer."""

SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_SNAKES)]


class Message(Struct, tag=str.lower, omit_defaults=True):
    """The base of all messages. The key `type` holds the name of the class, in lower case."""


class AnyHello(Struct):
    """The one key that a guest's first message has in every version."""

    version: int


class Hello(Message):
    """A guest's first message."""

    version: int
    name: str
    """It is empty if the guest has not chosen one."""
    wants_seat: bool


class Rename(Message):
    """A guest chooses another name, between games."""

    name: str


class Ready(Message):
    """A guest is ready for the next game."""


class Turn(Message):
    """A guest has pressed a steering key. The host answers each with `QueuedTurns`."""

    direction: Direction


GuestMessage = Rename | Ready | Turn
"""All that a guest may send after `Hello`."""


class Refusal(StrEnum):
    """Why a guest is not let in."""

    WRONG_CODE = "wrong-code"
    TOO_MANY_TRIES = "too-many-tries"
    OTHER_VERSION = "other-version"
    NO_SEAT = "no-seat"
    TOO_MANY_GUESTS = "too-many-guests"


class Refused(Message):
    """The host's only message to a guest whom it does not let in. It is the same in every version."""

    reason: Refusal
    version: int


class Occupant(StrEnum):
    """Who has a seat in the lobby."""

    HOST = "host"
    GUEST = "guest"
    READY_GUEST = "ready-guest"
    BOT = "bot"
    NOBODY = "nobody"


class LobbySeat(Struct):
    """One seat of the next game. If nobody has it, `name` is the bot that would play it."""

    name: str
    occupant: Occupant


class Lobby(Message):
    """The next game, and who has joined."""

    map: str
    rules: str
    """A sentence or two that sum up the rules."""
    seats: Annotated[list[LobbySeat], Meta(max_length=MAX_SNAKES)]
    watchers: Annotated[list[str], Meta(max_length=MAX_GUESTS)]
    your_seat: SeatNumber | None

    def __post_init__(self) -> None:
        """Raise ValueError if `your_seat` is not one of the seats."""
        if self.your_seat not in (None, *range(len(self.seats))):
            raise ValueError("there is no such seat")


class Clock(Struct, frozen=True):
    """What the host's clock is doing. The fields are those of `RealTimeGame`."""

    phase: Phase
    paused: bool
    pace: Annotated[int, Meta(ge=1, le=MAX_SPEED)]
    ready: frozenset[SeatNumber]
    absent: frozenset[SeatNumber]
    """The seats of guests who dropped out, which a bot plays until they steer again."""


class Start(Message):
    """A game begins, or is already under way. The header's seed is 0, since the real one foretells food."""

    header: Header
    your_seat: SeatNumber | None
    clock: Clock


class Intention(Struct):
    """What a bot means to do from the latest position."""

    move: Direction
    thought: StoredThought


class Update(Message):
    """All that has changed in the game since the last message."""

    ticks: list[Raw] = []
    """The next lines of the replay."""
    clock: Clock | None = None
    intentions: dict[SeatNumber, Intention] = {}
    seed: int | None = None
    """The game's seed, which comes only with its last tick."""


class QueuedTurns(Message):
    """The turns that the guest's snake will make in the next ticks, now that one more `Turn` has arrived."""

    directions: Annotated[list[Direction], Meta(max_length=MOST_QUEUED)]


class Stopped(Message):
    """The host has given up the game before its end, and is back in the lobby."""


HostMessage = Refused | Lobby | Start | Update | QueuedTurns | Stopped
