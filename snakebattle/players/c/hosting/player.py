"""A student's C file as a player."""

import struct
from functools import lru_cache, partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from snakebattle.bots.interface import Decision, View
from snakebattle.core.board import Board
from snakebattle.core.geometry import Cell, manhattan
from snakebattle.core.text import plain
from snakebattle.players.answers import not_a_move
from snakebattle.players.c.hosting.line_numbers import find_line
from snakebattle.players.c.hosting.problems import CompileProblem
from snakebattle.players.c.hosting.wrapper import STUDENT_FILE
from snakebattle.players.c.reading.conventions import Convention
from snakebattle.players.c.reading.inputs import Role
from snakebattle.players.c.reading.shapes import LAB_LETTERS, Shape
from snakebattle.players.faults import BoardTooLargeError, UnsupportedBotError
from snakebattle.players.player import FaultKind, Reply
from snakebattle.players.process.bot_process import BotProcess
from snakebattle.players.process.player import FilePlayer
from snakebattle.players.process.protocol import FaultReport
from snakebattle.players.trials import LAB_SIDE

_QUESTION = struct.Struct("21i")
_WALL, _FOOD, _BODY, _HEAD, _FLOOR = LAB_LETTERS.encode()


class Build(NamedTuple):
    """A compiled file, and the way in which its function is called."""

    program: str
    shape: Shape
    convention: Convention = Convention()
    is_confirmed: bool = True
    """The function plays sensibly under this convention, which shows that it is the right one."""
    supplied: tuple[str, ...] = ()
    """The game added these globals and other files."""
    needs_cpp: bool = False
    """The file is named as C, and compiled only as C++."""
    problem_elsewhere: CompileProblem | None = None
    """The function was compiled alone, because the rest of the file has this problem."""


class CPlayer(FilePlayer):
    """Asks a compiled student's function for moves, through the host in `host.c`."""

    def __init__(
        self, file_name: str, build: Build, seed: str, timeout_ms: int, niceness: int, working_folder: Path
    ) -> None:
        """Start the program. Without a `file_name`, faults get no line, which takes time to find."""
        self.build = build
        self._file_name = file_name
        self._own_letters = bytes.maketrans(LAB_LETTERS.encode(), build.convention.letters.encode())
        self._wants_body = bool(build.shape.inputs(Role.BODY))
        super().__init__(seed, timeout_ms, niceness, working_folder)

    def check(self, name: str, board: Board | None) -> None:
        """Raise BotError if the program does not load, or its map array cannot hold this board."""
        super().check(name, board)
        if not board or not self._loaded:
            return
        columns, rows = self._loaded.map_size
        margin, width, height, _ = _empty_map(board)
        if width <= columns and height <= rows:
            return
        needed = f"{width}x{height} with a wall around it" if margin else f"{width}x{height}"
        reason = f"This board does not fit {name}: its map holds {columns}x{rows} cells, and needs {needed}."
        if min(columns, rows) < LAB_SIDE:
            raise UnsupportedBotError(reason, f"Declare the array as [{height}][{width}].")
        raise BoardTooLargeError(f"{reason} Use --map lab (12x12), or declare it as [{height}][{width}].")

    def answer(self, wait: bool = True) -> Reply:
        """Return the reply. It is no fault to exit or to return no move when no cell is free."""
        reply, view = super().answer(wait), self._view
        gives_up = reply.fault_kind in (FaultKind.NONSENSE, FaultKind.EXIT)
        if gives_up and not any(map(view.is_free, view.board.around(view.head))):
            decision = Decision(view.me.heading, reason="trapped: gives up")
            return Reply(decision, reply.seconds, printed=reply.printed)
        return reply

    def returned_number(self) -> int | None:
        """Return what the function last returned, if that was no move."""
        last = self._final_report
        return int(last.detail) if isinstance(last, FaultReport) and last.kind == FaultKind.NONSENSE else None

    def overrun(self) -> str:
        """Say where the last move used an index outside an array, as in "index 2, at my.c line 9", or ""."""
        if not self._final_report or not self._final_report.overrun:
            return ""
        file, line, index = self._final_report.overrun
        name = self._file_name if file.endswith(STUDENT_FILE) else plain(Path(file).name)
        return f"index {index}, at {name} line {line}"

    def _start_process(self, seed: str) -> BotProcess:
        process = BotProcess([self.build.program, str(Random(seed).getrandbits(31))], self._working_folder)
        process.lower_priority(self._niceness)
        return process

    def _encode_question(self, view: View) -> bytes:
        """Return `question` as host.c declares it, followed by the map and the body."""
        margin, width, height, _ = _empty_map(view.board)
        convention, me = self.build.convention, view.me
        head = _coordinates(me.head, margin, convention.row_first)
        nearest_food = min(view.food, key=partial(manhattan, me.head), default=me.head)
        food = _coordinates(nearest_food, margin, convention.x_is_row(Role.FOOD))
        pairs = (*head[::-1], *food[::-1]) if convention.pair_reversed else (*head, *food)
        heading = me.heading.upper() if self.build.shape.spells_moves_in_capitals else me.heading
        given = (*head, *food, *pairs, len(me.body), ord(heading), convention.fills_assigned)

        body: list[int] = []
        if self._wants_body:
            for cell in me.body:
                body += _coordinates(cell, margin, convention.row_first)
        microseconds = max(1, round(1e6 * self._time_limit))
        header = (self._question_number, microseconds, width, height, convention.head_first, len(body) // 2)
        question = _QUESTION.pack(*header, *(convention.numbers or (0, 0, 0, 0)), *given)
        return question + draw_map(view).translate(self._own_letters) + struct.pack(f"{len(body)}i", *body)

    def _find_location(self, fault: FaultReport, process: BotProcess) -> str:
        """Return the student's file and line from the fault's addresses, as in "my.c line 9", or ""."""
        line = find_line(Path(self.build.program), fault.trace) if fault.trace and self._file_name else None
        return f"{self._file_name} line {line}" if line else ""

    def _describe_fault(self, fault: FaultReport) -> str:
        """Return the words for the log. An answer that is no move is shown as a character if it is one."""
        if fault.kind == FaultKind.NONSENSE:
            code = int(fault.detail)
            fault = replace(fault, detail=not_a_move(chr(code) if 32 <= code < 127 else code))
        return super()._describe_fault(fault)

    def _take_printed(self) -> str:
        """Return and forget what the bot has printed, with its bytes read as UTF-8."""
        # The host sends each byte as a character.
        self._printed = self._printed.encode("latin-1", errors="replace").decode(errors="replace")
        return super()._take_printed()


def _coordinates(cell: Cell, margin: int, row_first: bool) -> Cell:
    """Return the cell's place in the map, in the order in which the function takes it."""
    x, y = cell[0] + margin, cell[1] + margin
    return (y, x) if row_first else (x, y)


def draw_map(view: View) -> bytearray:
    """Return the lab's matrix, row after row. A rival is all X, since many students avoid only X and *."""
    margin, width, _, empty = _empty_map(view.board)
    cells, corner = bytearray(empty), margin * (width + 1)
    for places, letter in ((view.food, _FOOD), (view.state.occupied(), _BODY), ([view.head], _HEAD)):
        for x, y in places:
            cells[corner + y * width + x] = letter
    return cells


class _EmptyMap(NamedTuple):
    """The map that a C function is given, before snakes and food are added: a byte a cell, row by row."""

    margin: int
    """This is 1 if a wall was added all round the board, and otherwise 0."""
    width: int
    height: int
    cells: bytes


@lru_cache(maxsize=8)
def _empty_map(board: Board) -> _EmptyMap:
    """Return the board's walls and floor. An open edge gets a wall, since no student checks an index."""
    margin = 0 if board.is_walled_in else 1
    width, height = board.width + 2 * margin, board.height + 2 * margin
    cells = bytearray([_WALL]) * (width * height)
    for x, y in board.floor:
        cells[(y + margin) * width + x + margin] = _FLOOR
    return _EmptyMap(margin, width, height, bytes(cells))
