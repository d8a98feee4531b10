"""Inside a bot's process: answering the game's questions with a user's Python file."""

import faulthandler
import gc
import io
import os
import random
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import perf_counter
from types import FrameType, ModuleType
from typing import Any, NoReturn

from snakebattle.bots.interface import View
from snakebattle.core.text import plain
from snakebattle.players.answers import NonsenseError, checked_decision
from snakebattle.players.player import FaultKind
from snakebattle.players.process.alarm import REPEAT_SECONDS, Alarm
from snakebattle.players.process.protocol import (
    LOAD_SECONDS,
    MEMORY_LIMIT,
    PRINTED_FLOOD,
    PRINTED_KEPT,
    Answer,
    FaultReport,
    GameLine,
    Loaded,
    Report,
)

# Not the file's own name, which might be that of a module in use, such as random.
_MODULE = "snakebattle_bot"
_OUR_MODULES = {*sys.stdlib_module_names, "snakebattle", _MODULE}
# The audit events of starting a process, and of other changes that outlast a game.
_LASTING_EVENTS = (
    *("subprocess.", "os.fork", "os.system", "os.spawn", "os.posix_spawn", "os.startfile"),
    *("_winapi.CreateProcess", "ctypes.", "os.chdir", "os.putenv", "sys.settrace", "sys.setprofile"),
)


class _Stop(BaseException):
    """Unwinds the bot's code. It is no Exception, so that the bot's own handlers let it through."""


class _Output(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, stop: Callable[[FaultKind], NoReturn]) -> None:
        self._stop = stop
        self._kept, self._size = "", 0

    def write(self, text: str) -> int:
        self._kept += text[: PRINTED_KEPT + 1 - len(self._kept)]
        self._size += len(text)
        if self._size > PRINTED_FLOOD:
            self._stop(FaultKind.FLOOD)
        return len(text)

    def reconfigure(self, **_: object) -> None:
        """Scripts call this to choose an encoding, and there is none to choose."""

    @property
    def buffer(self) -> "_Bytes":
        return _Bytes(self)

    def take(self) -> str:
        kept, self._kept, self._size = self._kept, "", 0
        return kept.encode(errors="replace").decode()


class _Bytes(io.RawIOBase):
    def __init__(self, output: _Output) -> None:
        self._output = output

    def writable(self) -> bool:
        return True

    def write(self, content: Any) -> int:
        self._output.write(bytes(content).decode(errors="replace"))
        return len(content)


class _NoInput(io.RawIOBase):
    def __init__(self, stop: Callable[[FaultKind], NoReturn]) -> None:
        self._stop = stop

    def readable(self) -> bool:
        return True

    def readinto(self, _: object) -> NoReturn:
        self._stop(FaultKind.INPUT)


class _Marks:
    """Notices what a bot does to its process that loading the file again would not undo."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._found = False
        self._modules, self._threads = set(sys.modules), threading.active_count()
        sys.addaudithook(self._on_event)

    def _on_event(self, event: str, _: object) -> None:
        if event.startswith(_LASTING_EVENTS):
            self._found = True

    def found(self) -> bool:
        if not self._found and len(sys.modules) != len(self._modules):
            self._found = any(map(self._is_foreign, sys.modules.keys() - self._modules))
            self._modules = set(sys.modules)
        return self._found or threading.active_count() > self._threads

    def _is_foreign(self, name: str) -> bool:
        """A neighbour or a library may have globals of its own, or be edited before the next game."""
        package = name.partition(".")[0]
        file = Path(getattr(sys.modules[name], "__file__", None) or "")
        beside = file in (self._folder / f"{package}.py", self._folder / package / "__init__.py")
        return name != _MODULE and (beside or package not in _OUR_MODULES or package == "multiprocessing")


class PythonHost:
    def __init__(self, game: GameLine, path: Path) -> None:
        self._game, self._path = game, path
        self._number = 0
        self._running = False
        self._stopped: FaultReport | None = None
        self._where_go_next: Any = None
        # Standard error is kept for the stack, which is dumped even when no Python can run.
        dumps = os.dup(2)
        os.dup2(1, 2)
        faulthandler.enable(dumps, all_threads=False)
        self._alarm = Alarm(self._on_alarm, dumps)
        self._marks = _Marks(path.parent)

    def run(self) -> None:
        search_path, recursion_limit = sys.path, sys.getrecursionlimit()
        gc.freeze()
        while True:
            random.seed(self._game.next_seed())
            sys.argv, sys.dont_write_bytecode = [str(self._path)], True
            sys.path = [str(self._path.parent), *search_path]
            sys.setrecursionlimit(recursion_limit)
            sys.stdout = sys.stderr = self._output = _Output(self._stop)
            sys.stdin = io.TextIOWrapper(io.BufferedReader(_NoInput(self._stop)))
            self._play()
            self._where_go_next = None
            sys.modules.pop(_MODULE, None)
            gc.collect()

    def _play(self) -> None:
        self._number = 0
        self._report(self._guarded(self._load, LOAD_SECONDS))
        for number, seconds, view in self._game.questions():
            self._number = number
            self._report(self._guarded(partial(self._decide, view), seconds))

    def _load(self) -> Loaded:
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        module.__file__ = str(self._path)
        exec(compile(self._path.read_bytes(), self._path, "exec"), vars(module))
        self._where_go_next = getattr(module, "where_go_next", None)
        if not callable(self._where_go_next):
            raise NonsenseError("has no function where_go_next(view) at its top level")
        return Loaded()

    def _decide(self, view: View) -> Answer:
        return Answer(self._number, checked_decision(self._where_go_next(view), view.board))

    def _guarded(self, work: Callable[[], Report], seconds: float) -> Report:
        self._began, self._stopped = perf_counter(), None
        try:
            try:
                self._running = True
                self._alarm.set(seconds)
                report = work()
            finally:
                self._running = False
                self._alarm.clear()
        except BaseException as error:
            report = self._blame(error)
        if isinstance(report, Answer) and perf_counter() - self._began > seconds:
            report = FaultReport(FaultKind.LATE)  # the alarm itself was late
        return self._stopped or report

    def _report(self, report: Report) -> None:
        # A bot that was stopped may have been halfway through a library's work.
        report.printed, report.spent = self._output.take(), bool(self._stopped) or self._marks.found()
        if not isinstance(report, Loaded):
            report.question, report.seconds = self._number, perf_counter() - self._began
        if isinstance(report, FaultReport) and not self._number:
            report.fatal = True
        self._game.report(report)

    def _on_alarm(self) -> None:
        if not self._running:
            return
        if self._stopped:
            # The bot has caught the first stop, and gone on.
            self._running, self._stopped.fatal = False, True
            self._alarm.clear()
            self._report(self._stopped)
        self._stop(FaultKind.LATE)

    def _stop(self, kind: FaultKind) -> NoReturn:
        if not self._stopped:
            self._stopped = FaultReport(
                kind, place=self._find_location(traceback.walk_stack(sys._getframe()))
            )
            if self._running:
                self._alarm.set(REPEAT_SECONDS)
        raise _Stop

    def _blame(self, error: BaseException) -> FaultReport:
        kind = FaultKind.OTHER
        place = self._find_location(reversed(list(traceback.walk_tb(error.__traceback__))))
        match error:
            case NonsenseError():
                kind, detail = FaultKind.NONSENSE, str(error)
                if code := getattr(self._where_go_next, "__code__", None):
                    place = f"{Path(code.co_filename).name} line {code.co_firstlineno}"
            case SyntaxError(filename=str(file), lineno=int(line)) if line:
                detail, place = f"has a syntax error: {error.msg}", f"{Path(file).name} line {line}"
            case MemoryError():
                detail = f"used more than {MEMORY_LIMIT // 2**20} MB of memory"
            case SystemExit():
                kind, detail = FaultKind.EXIT, ""
            case _:
                detail = raised(error)
        return FaultReport(kind, plain(detail), plain(place))

    def _find_location(self, inner_first: Iterator[tuple[FrameType, int]]) -> str:
        """The innermost line in the bot's file, or in a file beside it."""
        for frame, line in inner_first:
            file = Path(frame.f_code.co_filename)
            if file.parent == self._path.parent:
                # The jump that closes a loop may have no line of its own.
                lines = (
                    each for start, _, each in frame.f_code.co_lines() if each and start <= frame.f_lasti
                )
                return plain(f"{file.name} line {line or [frame.f_code.co_firstlineno, *lines][-1]}")
        return ""


def raised(error: BaseException) -> str:
    return plain(f"raised {type(error).__name__}: {error}".removesuffix(": "))
