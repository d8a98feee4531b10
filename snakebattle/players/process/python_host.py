"""The part of a bot's process that answers the game's questions with a user's Python file."""

import faulthandler
import gc
import io
import os
import sys
import traceback
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NoReturn

from snakebattle.bots.interface import View
from snakebattle.core.text import plain
from snakebattle.players.answers import NonsenseError, checked_decision
from snakebattle.players.player import FaultKind
from snakebattle.players.process.alarm import REPEAT_SECONDS, Alarm, Stopwatch
from snakebattle.players.process.protocol import (
    LOAD_SECONDS,
    MEMORY_LIMIT,
    Answer,
    FaultReport,
    GameConnection,
    Loaded,
    Report,
)
from snakebattle.players.process.seeding import Seeder
from snakebattle.players.process.side_effects import BOT_MODULE, SideEffectDetector
from snakebattle.players.process.streams import CapturedOutput, ForbiddenInput


class _BotStopped(BaseException):
    """Unwinds the bot's code. It is no Exception, so that the bot's own handlers let it through."""


class PythonHost:
    """Loads the file afresh for each game, calls its `where_go_next`, and reports each move or fault."""

    def __init__(self, game: GameConnection, path: Path, working_folder: Path) -> None:
        """Both paths must be absolute."""
        self._game = game
        self._path = path
        self._working_folder = working_folder
        self._where_go_next: Any = None
        self._question_number = 0
        """This is 0 while the file loads."""
        self._stopwatch = Stopwatch()
        self._time_limit = LOAD_SECONDS
        self._bot_is_running = False
        self._stopped_for: FaultReport | None = None
        """We have interrupted the current call of the bot because of this fault."""
        # The real standard error is kept for dumps of the stack, which work even when no Python can run.
        stack_dump_fd = os.dup(2)
        os.dup2(1, 2)
        faulthandler.enable(stack_dump_fd, all_threads=False)
        self._alarm = Alarm(self._on_deadline, stack_dump_fd)
        self._seeder = Seeder()
        self._side_effects = SideEffectDetector(path.parent)

    def run(self) -> NoReturn:
        """Play one game after another. Each finds the interpreter as the first one did."""
        search_path = sys.path
        recursion_limit = sys.getrecursionlimit()
        gc.freeze()  # The collection after each game then looks only at what the bot has made.
        while True:
            self._seeder.seed(self._game.wait_for_seed())
            sys.argv = [str(self._path)]
            sys.dont_write_bytecode = True
            sys.path = [str(self._path.parent), *search_path]
            sys.setrecursionlimit(recursion_limit)
            self._output = CapturedOutput(self._stop_bot)
            sys.stdout = sys.stderr = self._output
            sys.stdin = io.TextIOWrapper(io.BufferedReader(ForbiddenInput(self._stop_bot)))
            self._play_game()
            self._where_go_next = None
            sys.modules.pop(BOT_MODULE, None)
            gc.collect()
            # Windows cannot rename or delete a folder while an idle process is in it.
            os.chdir(self._working_folder.anchor)

    def _play_game(self) -> None:
        """Load the bot, and answer questions until the game ends."""
        self._question_number = 0
        self._send(self._call_bot(self._load, LOAD_SECONDS))
        for number, time_limit, view in self._game.questions():
            self._question_number = number
            self._send(self._call_bot(partial(self._decide, view), time_limit))

    def _load(self) -> Loaded:
        """Run the bot's file as a new module and keep its `where_go_next`, or raise NonsenseError."""
        os.chdir(self._working_folder)
        module = ModuleType(BOT_MODULE)
        module.__file__ = str(self._path)
        sys.modules[BOT_MODULE] = module
        exec(compile(self._path.read_bytes(), self._path, "exec"), vars(module))
        self._where_go_next = getattr(module, "where_go_next", None)
        if not callable(self._where_go_next):
            raise NonsenseError("has no function where_go_next(view) at its top level")
        return Loaded()

    def _decide(self, view: View) -> Answer:
        """Ask the bot for its move in this position."""
        return Answer(self._question_number, checked_decision(self._where_go_next(view), view.board))

    def _call_bot(self, call: Callable[[], Report], time_limit: float) -> Report:
        """Run the bot's code under a time limit. Return the call's report, or else the report of a fault."""
        self._stopwatch = Stopwatch()
        self._time_limit = time_limit
        self._stopped_for = None
        try:
            try:
                self._bot_is_running = True
                self._alarm.set(time_limit)
                report = call()
            finally:
                self._bot_is_running = False
                self._alarm.clear()
        except BaseException as error:
            report = self._fault_from(error)
        if isinstance(report, Answer) and self._stopwatch.seconds() > time_limit:
            report = FaultReport(FaultKind.LATE)  # The alarm itself was late.
        return self._stopped_for or report

    def _send(self, report: Report) -> None:
        """Add the printed text, the question's number and the time to a report, and send it.

        A fault while the file loads is made fatal, and after a fatal fault this never returns.
        """
        report.printed = self._output.take()
        # A bot that was stopped may have been halfway through a library's work.
        report.reusable = not self._stopped_for and not self._side_effects.found_any()
        if not isinstance(report, Loaded):
            report.question = self._question_number
            report.seconds = self._stopwatch.seconds()
        if isinstance(report, FaultReport) and self._question_number == 0:
            report.fatal = True  # A file that does not load cannot play.
        self._game.send(report)

    def _on_deadline(self) -> None:
        """Interrupt a bot that is out of time, or have the game kill it if that has been tried already."""
        if not self._bot_is_running:
            return
        if self._stopped_for:
            # The bot has caught the first interruption and gone on, so only killing it will stop it.
            self._bot_is_running = False
            self._stopped_for.fatal = True
            self._alarm.clear()
            self._send(self._stopped_for)
        seconds_left = self._time_limit - self._stopwatch.seconds()
        if seconds_left > 0:  # The alarm goes by the clock, and the bot has not had the CPU all that time.
            self._alarm.set(seconds_left)
        else:
            self._stop_bot(FaultKind.LATE)

    def _stop_bot(self, kind: FaultKind) -> NoReturn:
        """Interrupt the bot's code because of a fault. The first fault of a call is the one reported."""
        if not self._stopped_for:
            location = self._find_location(traceback.walk_stack(sys._getframe()))
            self._stopped_for = FaultReport(kind, location=location)
            if self._bot_is_running:
                self._alarm.set(REPEAT_SECONDS)
        raise _BotStopped

    def _fault_from(self, error: BaseException) -> FaultReport:
        """Return the report of an exception that came out of the bot's code."""
        kind = FaultKind.OTHER
        location = self._find_location(reversed(list(traceback.walk_tb(error.__traceback__))))
        match error:
            case NonsenseError():
                kind = FaultKind.NONSENSE
                detail = str(error)
                if code := getattr(self._where_go_next, "__code__", None):
                    location = f"{Path(code.co_filename).name} line {code.co_firstlineno}"
            case SyntaxError(filename=str(file), lineno=int(line)) if line:
                detail = f"has a syntax error: {error.msg}"
                location = f"{Path(file).name} line {line}"
            case MemoryError():
                detail = f"used more than {MEMORY_LIMIT // 2**20} MB of memory"
            case SystemExit():
                kind = FaultKind.EXIT
                detail = ""
            case _:
                detail = describe_exception(error)
        return FaultReport(kind, plain(detail), plain(location))

    def _find_location(self, innermost_first: Iterable[tuple[FrameType, int]]) -> str:
        """Return the innermost line in the bot's file or one beside it, as in "my.py line 2", or ""."""
        for frame, line in innermost_first:
            file = Path(frame.f_code.co_filename)
            if file.parent == self._path.parent:
                return plain(f"{file.name} line {line or _last_numbered_line(frame)}")
        return ""


def _last_numbered_line(frame: FrameType) -> int:
    """Return the last line before the frame's instruction. The jump that closes a loop has no line itself."""
    last_line = frame.f_code.co_firstlineno
    for start, _end, line in frame.f_code.co_lines():
        if line and start <= frame.f_lasti:
            last_line = line
    return last_line


def describe_exception(error: BaseException) -> str:
    """Return words such as "raised ValueError: oops", which are safe to show."""
    return plain(f"raised {type(error).__name__}: {error}".removesuffix(": "))
