"""A student's C file as a player."""

import struct
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from snakebattle.bots.interface import Decision, View
from snakebattle.core.board import Board
from snakebattle.core.errors import BotError
from snakebattle.core.geometry import Cell, manhattan
from snakebattle.players.answers import not_a_move
from snakebattle.players.c.hosting.compiler import find_place
from snakebattle.players.c.reading.conventions import Reading
from snakebattle.players.c.reading.inputs import Role
from snakebattle.players.c.reading.shapes import LAB_LETTERS, Shape
from snakebattle.players.player import FaultKind, Reply
from snakebattle.players.process.bot_process import BotProcess
from snakebattle.players.process.player import FilePlayer
from snakebattle.players.process.protocol import FaultReport
from snakebattle.players.trials import LAB_SIDE
from snakebattle.players.verdicts import ShapeError

_QUESTION = struct.Struct("21i")
_WALL, _FOOD, _BODY, _HEAD, _ = _LAB_LETTERS = LAB_LETTERS.encode()


class Build(NamedTuple):
    """A compiled file, and how it is fed."""

    program: Path
    shape: Shape
    reading: Reading
    supplied: tuple[str, ...] = ()
    """The globals and the other files that it was given."""
    fits: bool = True
    """It plays sensibly under this reading."""


class CPlayer(FilePlayer):
    def __init__(
        self, name: str, build: Build, seed: str, timeout_ms: int, niceness: int, working_folder: Path
    ) -> None:
        """Without a `name`, faults get no line, which takes time to find."""
        self.build = build
        self._name, self._program = name, build.program
        self._letters = bytes.maketrans(_LAB_LETTERS, build.reading.letters.encode())
        self._wants_body = bool(build.shape.feeds(Role.BODY))
        super().__init__(seed, timeout_ms, niceness, working_folder)

    def _start_process(self, seed: str) -> BotProcess:
        process = BotProcess([str(self._program), str(Random(seed).getrandbits(31))], self._working_folder)
        process.lower_priority(self._niceness)
        return process

    def check(self, name: str, board: Board | None) -> None:
        super().check(name, board)
        if board and self._loaded:
            columns, rows = self._loaded.map_size
            rim, width, height, _ = _bare_map(board)
            if width > columns or height > rows:
                # An array too small for the lab itself is the student's mistake; any other is the board's.
                raise (ShapeError if max(width, height) <= LAB_SIDE else BotError)(
                    f"This board does not fit {name}: its map holds {columns}x{rows} cells, "
                    f"and the board needs {width}x{height}{' with a wall around it' if rim else ''}. "
                    f"Use --map lab (12x12), or declare the array as [{height}][{width}]."
                )

    def answer(self, wait: bool = True) -> Reply:
        reply, view = super().answer(wait), self._view
        gives_up = reply.fault_kind in (FaultKind.NONSENSE, FaultKind.EXIT)
        if gives_up and not any(map(view.is_free, view.board.around(view.head))):
            return Reply(
                Decision(view.me.heading, reason="trapped: gives up"), reply.seconds, "", reply.printed
            )
        return reply

    def number(self) -> int | None:
        """What the function last returned, if that was no move."""
        last = self._final_report
        return int(last.detail) if isinstance(last, FaultReport) and last.kind == FaultKind.NONSENSE else None

    def _encode_question(self, view: View) -> bytes:
        def placed(cell: Cell, role: Role = Role.BODY) -> Cell:
            x, y = cell[0] + rim, cell[1] + rim
            return (y, x) if reading.x_is_row(role) else (x, y)

        rim, width, height, _ = _bare_map(view.board)
        reading, me = self.build.reading, view.me
        head = placed(me.head)
        food = placed(min(view.food, key=lambda cell: manhattan(cell, me.head), default=me.head), Role.FOOD)
        body = [each for cell in me.body for each in placed(cell)] if self._wants_body else []
        order = -1 if reading.pair_reversed else 1
        heading = ord(me.heading.upper() if self.build.shape.capitals else me.heading)
        microseconds = max(1, round(1e6 * self._time_limit))
        # As in host.c. The last row is what the wrapper is given.
        numbers = _QUESTION.pack(
            *(self._question_number, microseconds, width, height, reading.head_first, len(body) // 2),
            *(reading.numbers or (0, 0, 0, 0)),
            *(*head, *food, *head[::order], *food[::order], len(me.body), heading, reading.fills_assigned),
        )
        return numbers + draw_map(view).translate(self._letters) + struct.pack(f"{len(body)}i", *body)

    def _find_location(self, fault: FaultReport, process: BotProcess) -> str:
        return find_place(self._program, fault.trace, self._name) if fault.trace and self._name else ""

    def _describe_fault(self, fault: FaultReport) -> str:
        if fault.kind == FaultKind.NONSENSE:
            code = int(fault.detail)
            fault = replace(fault, detail=not_a_move(chr(code) if 32 <= code < 127 else code))
        return super()._describe_fault(fault)

    def _take_printed(self) -> str:
        # The host sends each byte as a character.
        self._printed = self._printed.encode("latin-1", errors="replace").decode(errors="replace")
        return super()._take_printed()


def draw_map(view: View) -> bytearray:
    """The lab's matrix, row after row. Rivals are all X, heads too, since many labs avoid only X and *."""
    rim, width, _, bare = _bare_map(view.board)
    cells, corner = bytearray(bare), rim * (width + 1)
    for marks, mark in ((view.food, _FOOD), (view.state.occupied(), _BODY), ([view.head], _HEAD)):
        for x, y in marks:
            cells[corner + y * width + x] = mark
    return cells


@lru_cache(maxsize=8)
def _bare_map(board: Board) -> tuple[int, int, int, bytes]:
    """The rim, width, height and cells. An open edge gets a rim of wall, since no lab checks its indices."""
    rim = 0 if board.is_walled_in else 1
    width, height = board.width + 2 * rim, board.height + 2 * rim
    cells = bytearray([_WALL]) * (width * height)
    for x, y in board.floor:
        cells[(y + rim) * width + x + rim] = ord(" ")
    return rim, width, height, bytes(cells)
