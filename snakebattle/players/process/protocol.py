"""What passes between the game and a bot's process: MessagePack one way, and lines of JSON back."""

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
MEMORY_LIMIT = 2**30
PRINTED_KEPT = 2000
"""Characters of a move's output that reach the log."""
PRINTED_FLOOD = 100_000
"""Characters of output in one move that make it a fault."""


class _Report(msgspec.Struct, tag=str.lower, omit_defaults=True, kw_only=True):
    printed: str = ""
    spent: bool = False
    """The bot has left a mark on its process, which must not play another game."""


class Loaded(_Report):
    map_size: tuple[int, int] = (0, 0)
    """The columns and rows of a compiled bot's array."""


class Answer(_Report):
    question: int
    decision: Decision
    seconds: float = 0.0
    final: bool = True


class FaultReport(_Report, tag="fault"):
    kind: FaultKind
    detail: str = ""
    place: str = ""
    """The file and line."""
    trace: tuple[int, ...] = ()
    """A compiled bot's return addresses, which lead to the place."""
    question: int = 0
    """0 while loading, or where it is not known."""
    seconds: float = 0.0
    fatal: bool = False
    """The process can do no more."""


Report = Loaded | Answer | FaultReport
"""Never a pickle, since a broken bot may have written it."""

decode_report = msgspec.json.Decoder(Report).decode


class Question(NamedTuple):
    number: int
    time: float
    """For a file, the seconds that it has. For a built-in bot, the moment of asking."""
    view: View


# What seldom changes is pickled when it does. Every other field of State goes with each question.
_SETTING = ("board", "rules", "starts", "seed")
_MOVING = tuple(name for name in State._fields if name not in _SETTING)
_setting_of, _moving_of = attrgetter(*_SETTING), attrgetter(*_MOVING)
_in_order = itemgetter(*map((_SETTING + _MOVING).index, State._fields))
_Moving: Any = GenericAlias(tuple, tuple(State.__annotations__[name] for name in _MOVING))
_Asking: Any = GenericAlias(tuple, (int, float, int, float | None, bytes, _Moving))
_decode_order = msgspec.msgpack.Decoder(str | _Asking | None).decode


def _framed(order: object) -> bytes:
    content = msgspec.msgpack.encode(order)
    return len(content).to_bytes(4) + content


class GameWriter:
    """One game's orders to a host in Python: its seed, its questions, and its end."""

    END = _framed(None)

    def begin(self, seed: str) -> bytes:
        self._setting: object = None
        return _framed(seed)

    def ask(self, number: int, time: float, view: View) -> bytes:
        sent, self._setting = self._setting, _setting_of(view.state)
        news = b"" if self._setting == sent else pickle.dumps(self._setting)
        return _framed((number, time, view.seat, view.seconds, news, _moving_of(view.state)))


class GameLine:
    """A host's line to the game. Reading raises EOFError once the game has hung up."""

    def __init__(self, channel: socket.socket) -> None:
        self._channel = channel
        self._unread = b""
        self._selector = selectors.DefaultSelector()
        self._selector.register(channel, selectors.EVENT_READ)

    def next_seed(self) -> str:
        """Wait for a game to begin."""
        return str(self._next())

    def questions(self) -> Iterator[Question]:
        """Until the game ends. Those that have been overtaken are skipped."""
        while order := self._next():
            number, time, seat, seconds, news, moving = order
            if news:
                setting = pickle.loads(news)
            if not self._unread:
                yield Question(number, time, View(State._make(_in_order(setting + moving)), seat, seconds))

    def has_news(self) -> bool:
        return bool(self._selector.select(0))

    def report(self, report: Report) -> None:
        self._channel.sendall(msgspec.json.encode(report) + b"\n")
        # The game ends this process. If it ended itself, Windows might drop the report.
        while isinstance(report, FaultReport) and report.fatal:
            self._next()

    def _next(self) -> Any:
        while len(self._unread) < (end := 4 + int.from_bytes(self._unread[:4])):
            if not (content := self._channel.recv(2**16)):
                raise EOFError
            self._unread += content
        content, self._unread = self._unread[4:end], self._unread[end:]
        return _decode_order(content)
