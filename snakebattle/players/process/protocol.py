"""The messages between the game and a bot's process.

To a host in Python, the game sends a seed, then questions, and then the end of the game, all as MessagePack.
Every host, the one in C too, sends back reports, each of which is one line of JSON.
"""

import pickle
import selectors
import socket
from collections.abc import Iterator
from operator import attrgetter, itemgetter
from types import GenericAlias
from typing import Any, NamedTuple

import msgspec

from snakebattle.bots.interface import Decision, View
from snakebattle.core.state import State
from snakebattle.players.player import FaultKind

LOAD_SECONDS = 10.0
"""A bot's file may take this long to load."""
CLOCK_TIME_VARIABLE = "SNAKEBATTLE_CLOCK_TIME_FACTOR"
"""A host's environment has a factor under this name. Above 1, it counts a bot's CPU time, or the time by the
clock divided by the factor if that is more."""
MEMORY_LIMIT = 2**30
"""A bot's process may use this many bytes."""
PRINTED_KEPT = 2000
"""The log gets this many characters of what a bot prints in one move."""
PRINTED_FLOOD = 100_000
"""It is a fault to print more characters than this in one move."""


class _Report(msgspec.Struct, omit_defaults=True, kw_only=True):
    """The fields that every report from a bot's process to the game has."""

    printed: str = ""
    """This is what the bot has printed since the last report."""
    reusable: bool = True
    """This is False once the bot has changed its process in a way that another game could notice."""
    overrun: tuple[str, int, int] | None = None
    """A compiled bot went outside an array in this file, at this line, with this index."""


class Loaded(_Report, tag="loaded"):
    """The bot is ready for its first question."""

    map_size: tuple[int, int] = (0, 0)
    """A compiled bot's map array has this many columns and rows."""


class Answer(_Report, tag="answer"):
    """The bot has chosen a move for the question with this number."""

    question: int
    decision: Decision
    seconds: float = 0.0
    final: bool = True
    """This is False while a search may still find a better move."""


class FaultReport(_Report, tag="fault"):
    """The bot could not be loaded, or gave no usable move."""

    kind: FaultKind
    detail: str = ""
    location: str = ""
    """The fault happened here, as in "my.py line 3"."""
    trace: tuple[int, ...] = ()
    """A compiled bot gives these return addresses, from which the game finds the location."""
    question: int = 0
    """The question's number is 0 while the bot loads, and where it is not known."""
    seconds: float = 0.0
    fatal: bool = False
    """After a fatal fault, the process can answer no more questions."""


Report = Loaded | Answer | FaultReport
"""Reports are JSON and never pickles, because a broken bot may have written them."""

decode_report = msgspec.json.Decoder(Report).decode


class Question(NamedTuple):
    """The game asks for a move in this position."""

    number: int
    time: float
    """A user's file gets its time limit in seconds. A built-in bot gets the `perf_counter` of the asking."""
    view: View


# The stable fields of a State are sent, as a pickle, only when they change. The others go with each question.
_STABLE_FIELDS = ("board", "rules", "starts", "seed")
_CHANGING_FIELDS = tuple(name for name in State._fields if name not in _STABLE_FIELDS)
_get_stable = attrgetter(*_STABLE_FIELDS)
_get_changing = attrgetter(*_CHANGING_FIELDS)
_SENT_ORDER = _STABLE_FIELDS + _CHANGING_FIELDS
_put_in_state_order = itemgetter(*[_SENT_ORDER.index(name) for name in State._fields])

_ChangingValues: Any = GenericAlias(tuple, tuple(State.__annotations__[name] for name in _CHANGING_FIELDS))
_QuestionMessage: Any = GenericAlias(tuple, (int, float, int, float | None, bytes, _ChangingValues))
_decode_message = msgspec.msgpack.Decoder(str | _QuestionMessage | None).decode
_LENGTH_BYTES = 4


def _encode_message(message: object) -> bytes:
    """Return the message as MessagePack, with its length in front."""
    content = msgspec.msgpack.encode(message)
    return len(content).to_bytes(_LENGTH_BYTES) + content


END_OF_GAME = _encode_message(None)


class MessageEncoder:
    """Encodes what the game sends to a host in Python. The host must get every message, in order."""

    def __init__(self) -> None:
        self._stable_sent: object = None

    def start_of_game(self, seed: str) -> bytes:
        """Return the message that makes the host load its bot."""
        self._stable_sent = None
        return _encode_message(seed)

    def question(self, number: int, time: float, view: View) -> bytes:
        """Return the message that the host will read as this `Question`."""
        stable = _get_stable(view.state)
        pickled = b"" if stable == self._stable_sent else pickle.dumps(stable)
        self._stable_sent = stable
        return _encode_message((number, time, view.seat, view.seconds, pickled, _get_changing(view.state)))


class GameConnection:
    """A host's connection to the game. Reading from it raises EOFError once the game has closed its end."""

    def __init__(self, channel: socket.socket) -> None:
        self._channel = channel
        self._unread = b""
        self._selector = selectors.DefaultSelector()
        self._selector.register(channel, selectors.EVENT_READ)

    def wait_for_seed(self) -> str:
        """Wait for a game to begin, and return the bot's seed for it."""
        return str(self._receive())

    def questions(self) -> Iterator[Question]:
        """Yield the questions until the game ends. One is skipped if a later message has already come."""
        while message := self._receive():
            number, time, seat, seconds, pickled, changing = message
            if pickled:
                stable = pickle.loads(pickled)
            if not self._unread:
                state = State._make(_put_in_state_order(stable + changing))
                yield Question(number, time, View(state, seat, seconds))

    def has_message(self) -> bool:
        """Say, without waiting, whether the game has sent something new."""
        return bool(self._selector.select(0))

    def send(self, report: Report) -> None:
        """Send the report to the game. After a fatal fault this never returns."""
        self._channel.sendall(msgspec.json.encode(report) + b"\n")
        if isinstance(report, FaultReport) and report.fatal:
            # We wait for the game to kill us. If this process ended itself, Windows might drop the report.
            while True:
                self._receive()

    def _receive(self) -> Any:
        """Wait for the next whole message, and return it decoded."""
        while True:
            end = _LENGTH_BYTES + int.from_bytes(self._unread[:_LENGTH_BYTES])
            if len(self._unread) >= end:
                break
            received = self._channel.recv(2**16)
            if not received:
                raise EOFError
            self._unread += received
        content = self._unread[_LENGTH_BYTES:end]
        self._unread = self._unread[end:]
        return _decode_message(content)
