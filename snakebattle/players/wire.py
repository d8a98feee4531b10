"""What passes between the game and a bot's process."""

import pickle
import socket
from collections.abc import Iterator
from enum import StrEnum

import msgspec

from snakebattle.bots.interface import View
from snakebattle.core.geometry import Cell, Direction
from snakebattle.core.state import Snake, State

LOAD_SECONDS = 10.0
MOST_MEMORY = 2**30
PRINTED_KEPT = 2000
"""Characters of a move's output that reach the log."""
PRINTED_FLOOD = 100_000
"""Characters of output in one move that make it a fault."""


class Kind(StrEnum):
    BUILT_IN = "built-in"
    PYTHON = "python"
    PROGRAM = "program"


class Job(msgspec.Struct):
    """An order to the keeper: start this bot, or, with no kind, end the one with this number."""

    number: int
    kind: Kind | None = None
    source: bytes = b""
    """A built-in name or a path, as the file system spells it."""
    seed: str = ""
    niceness: int = 0
    directory: bytes = b"."


class Trouble(StrEnum):
    """The faults that a process names, and the game puts into words."""

    LATE = "late"
    FLOOD = "flood"
    INPUT = "input"
    EXIT = "exit"
    SIGNAL = "signal"
    NONSENSE = "nonsense"
    OTHER = "other"


class Report(msgspec.Struct, omit_defaults=True):
    """A line of JSON from a bot's process. It is never a pickle, since a broken bot may have written it."""

    ask: int = 0
    """The number of the question that it answers. 0 is the report on loading."""
    final: bool = True
    move: Direction | None = None
    scores: dict[Direction, int | float] | None = None
    path: tuple[Cell, ...] = ()
    reason: str = ""
    higher_is_better: bool = False
    rival_path: tuple[Cell, ...] = ()
    seconds: float = 0.0
    printed: str = ""
    trouble: Trouble | None = None
    detail: str = ""
    place: str = ""
    """The file and line of the trouble."""
    trace: tuple[int, ...] = ()
    """A compiled bot's return addresses, which lead to the place."""
    dying: bool = False
    map_size: tuple[int, int] = (0, 0)
    """The columns and rows of a compiled bot's array."""


def encode_line(message: Job | Report) -> bytes:
    return msgspec.json.encode(message) + b"\n"


class Question(msgspec.Struct, array_like=True):
    """A view, on its way to a bot in Python."""

    number: int
    time: float
    """For a file, the seconds until its deadline. For a built-in bot, the moment of asking."""
    seat: int
    seconds: float | None
    setting: bytes
    """The pickled board, rules and starts, unless they are the same as last time."""
    snakes: tuple[Snake, ...]
    food: tuple[Cell, ...]
    food_since: tuple[int, ...]
    tick: int
    round: int
    last_meal: int
    hazards: tuple[Cell, ...]


class QuestionWriter:
    def __init__(self) -> None:
        self._setting: object = None

    def write(self, number: int, time: float, view: View) -> bytes:
        state = view.state
        setting = state.board, state.rules, state.starts
        news, self._setting = b"" if setting == self._setting else pickle.dumps(setting), setting
        question = Question(
            number, time, view.seat, view.seconds, news, state.snakes, state.food, state.food_since,
            state.tick, state.round, state.last_meal, state.hazards,
        )  # fmt: skip
        content = msgspec.msgpack.encode(question)
        return len(content).to_bytes(4) + content


def read_questions(channel: socket.socket) -> Iterator[tuple[int, float, View]]:
    """Each question's number, time and view, until the game hangs up. Overtaken ones are skipped."""
    unread = b""
    while content := channel.recv(2**16):
        unread += content
        asked = None
        while len(unread) >= (end := 4 + int.from_bytes(unread[:4])):
            asked, unread = _QUESTIONS.decode(unread[4:end]), unread[end:]
            if asked.setting:
                board, rules, starts = pickle.loads(asked.setting)
        if asked:
            state = State(
                board, rules, asked.snakes, asked.food, asked.food_since, starts,
                0, asked.tick, asked.round, asked.last_meal, asked.hazards,
            )  # fmt: skip
            yield asked.number, asked.time, View(state, asked.seat, asked.seconds)


_QUESTIONS = msgspec.msgpack.Decoder(Question)
