"""What passes between the game and a bot's process."""

import pickle
import socket
from enum import StrEnum
from typing import Any

import msgspec

from snakebattle.core.geometry import Cell, Direction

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


def encode_question(question: object) -> bytes:
    content = pickle.dumps(question, pickle.HIGHEST_PROTOCOL)
    return len(content).to_bytes(4) + content


def read_question(channel: socket.socket) -> Any:
    """The next question, or None once the game has hung up."""
    size = int.from_bytes(channel.recv(4, socket.MSG_WAITALL))
    return pickle.loads(channel.recv(size, socket.MSG_WAITALL)) if size else None
