"""Players whose bot runs in a process of its own."""

import math
import re
import sys
from abc import abstractmethod
from pathlib import Path
from time import perf_counter

from snakebattle.bots.interface import Decision, View
from snakebattle.bots.where_go_next import Classic
from snakebattle.core.board import Board
from snakebattle.core.text import plain
from snakebattle.players.player import FaultKind, Player, Reply
from snakebattle.players.process.bot_process import BotProcess, idle_processes
from snakebattle.players.process.protocol import (
    LOAD_SECONDS,
    PRINTED_FLOOD,
    PRINTED_KEPT,
    Answer,
    FaultReport,
    GameWriter,
    Loaded,
)
from snakebattle.players.verdicts import BrokenBotError, ShapeError, straight_on, too_slow

_HOST = (sys.executable, "-P", "-m", "snakebattle.players.process.host")
# A process keeps its own deadline, and so can say which line was running. This is for one that cannot.
_GRACE_SECONDS = 0.25
_START_SECONDS = 10.0
_LATE_IN_A_ROW = 3
_PROBATION_SECONDS = 0.025
_SHARE_TO_THINK = 0.8
_MOST_LINES = 30
_CRASHES = {
    "SIGSEGV": "a segmentation fault: a bad index or pointer, or endless recursion",
    "SIGBUS": "a bus error: a bad index or pointer",
    "SIGFPE": "a division by zero",
    "SIGABRT": "an abort: a failed assert, or damaged memory",
}


class ProcessPlayer(Player):
    """Numbers its questions, so that a late answer to an old one is never used, and restarts a dead bot."""

    def __init__(self, seed: str, niceness: int) -> None:
        self._seed, self._niceness = seed, niceness
        self._question_number = 0
        self._time_limit = math.inf
        self._best: Answer | None = None
        self._final_report: Answer | FaultReport | None = None
        self._broken: FaultReport | None = None
        """Why the bot could not be loaded. It is not tried again."""
        self._printed = ""
        self._start()

    def _start(self) -> None:
        self._link: BotProcess | None = self._start_process(
            f"{self._seed}/{self._question_number}" if self._question_number else self._seed
        )
        self._loaded: Loaded | None = None
        self._spent = False
        self._due = perf_counter() + _START_SECONDS + LOAD_SECONDS
        """When a silent process is given up."""

    @abstractmethod
    def _start_process(self, seed: str) -> BotProcess:
        """A process that has been told to load the bot."""

    @abstractmethod
    def _encode_question(self, view: View) -> bytes: ...

    def _seconds_allowed(self, view: View) -> float:
        return math.inf

    def _may_play_again(self) -> bool:
        return False

    def _find_location(self, fault: FaultReport, link: BotProcess) -> str:
        """The file and line of a fault whose report gives none."""
        return ""

    def ask(self, view: View) -> None:
        self._view: View = view
        self._best, self._final_report = None, self._broken
        if not self._link and not self._broken:
            self._start()
        self._question_number += 1
        self._time_limit = self._seconds_allowed(view)
        if self._link:
            if self._loaded:
                self._due = min(self._due, perf_counter() + self._time_limit + _GRACE_SECONDS)
            self._link.send(self._encode_question(view))

    def thinking(self) -> bool:
        """Before the first question, this says whether the bot is still loading."""
        if self._busy():
            self._take_in()
        return self._busy()

    def intention(self) -> Decision | None:
        self.thinking()
        return self._best.decision if self._best else None

    def close(self, last: View | None = None) -> None:
        self.thinking()
        if self._link and self._loaded and not self._spent and self._may_play_again():
            self._link.send(GameWriter.END)
            idle_processes.keep(self._link)
        elif self._link:
            self._link.close()
        self._link = None

    def _busy(self) -> bool:
        return self._link is not None and not (self._final_report if self._question_number else self._loaded)

    def _finish(self, wait: bool) -> None:
        while self._busy():
            self._take_in(min(self._due - perf_counter(), 1) if wait else 0)
            if not wait:
                return

    def _take_in(self, wait: float = 0) -> None:
        if not (link := self._link):
            return
        # Reports are read after the clock is, so that a pause is never taken for slowness.
        overdue = perf_counter() > self._due
        reports = link.receive(wait)
        if overdue and not reports:
            reports = [
                FaultReport(FaultKind.LATE, seconds=self._time_limit if self._loaded else 0, fatal=True)
            ]
        for report in reports:
            self._printed += report.printed[: PRINTED_KEPT + 1 - len(self._printed)]
            self._spent |= report.spent
            if isinstance(report, FaultReport):
                report.place = report.place or self._find_location(report, link)
                if report.fatal:
                    self._lose(link, report)
                    return
            if isinstance(report, Loaded):
                self._loaded = report
            elif not self._loaded:  # left from the process's last game
                continue
            elif report.question == self._question_number:
                self._best = report if isinstance(report, Answer) else self._best
                self._final_report = report if isinstance(report, FaultReport) or report.final else None
            self._due = perf_counter() + self._time_limit + _GRACE_SECONDS if self._busy() else math.inf

    def _lose(self, link: BotProcess, fault: FaultReport) -> None:
        link.close()
        self._link = None
        self._final_report = self._final_report or fault
        self._broken = None if self._loaded else fault
        if 0 < fault.question < self._question_number:  # it died of an earlier question
            self.ask(self._view)

    def _describe_fault(self, fault: FaultReport) -> str:
        match fault.kind:
            case FaultKind.LATE if fault is self._broken:
                cause = f"took more than {LOAD_SECONDS:.0f} s to load"
            case FaultKind.LATE:
                cause = too_slow(self._time_limit)
            case FaultKind.FLOOD:
                cause = f"printed more than {PRINTED_FLOOD:,} characters at once"
            case FaultKind.INPUT:
                cause = "tried to read the keyboard (standard input)"
            case FaultKind.EXIT:
                cause = "ended its own process"
            case FaultKind.CRASH:
                cause = f"crashed with {_CRASHES.get(fault.detail, fault.detail)}"
            case _:
                cause = fault.detail
        return plain(f"{cause}, at {fault.place}" if fault.place else cause, 300)


class SearchingPlayer(ProcessPlayer):
    """A built-in bot whose best move so far can be had at any moment."""

    def __init__(self, name: str, seed: str, niceness: int) -> None:
        self._name, self._orders = name, GameWriter()
        super().__init__(seed, niceness)

    def _start_process(self, seed: str) -> BotProcess:
        link = idle_processes.take([*_HOST, "built-in", self._name], None, self._niceness)
        link.send(self._orders.begin(seed))
        return link

    def _encode_question(self, view: View) -> bytes:
        return self._orders.ask(self._question_number, perf_counter(), view)

    def _may_play_again(self) -> bool:
        return True

    def answer(self, wait: bool = True) -> Reply:
        self._finish(wait)
        decision = self.intention()
        if not decision:
            decision = Classic().where_go_next(self._view)._replace(reason="no time to think: a greedy move")
        last = self._final_report or self._best
        if isinstance(last, FaultReport):
            return Reply(decision, last.seconds, self._describe_fault(last), fault_kind=last.kind)
        return Reply(decision, last.seconds if last else 0)


class FilePlayer(ProcessPlayer):
    """A user's file. Whatever goes wrong in it is a fault, and the snake goes straight on."""

    outside = True

    def __init__(self, seed: str, timeout_ms: int, niceness: int, working_folder: Path) -> None:
        self._timeout = timeout_ms / 1000
        self._working_folder = working_folder.absolute()
        self._late_in_a_row = 0
        super().__init__(seed, niceness)

    def check(self, name: str, board: Board | None) -> None:
        """Wait for the bot to load, and raise BrokenBotError if it cannot play on this board."""
        self._finish(wait=True)
        if self._broken:
            refusal = ShapeError if self._broken.kind == FaultKind.NONSENSE else BrokenBotError
            raise refusal(f"{name} cannot play: it {self._describe_fault(self._broken)}.")

    def _seconds_allowed(self, view: View) -> float:
        if view.seconds:
            # A little short of the tick, so that the report of a timeout, with its line, arrives in time.
            return view.seconds - min(0.005, view.seconds / 10)
        # Otherwise one endless loop would hold a tournament up for hours.
        # After 4, 8, 16… timeouts it has the whole deadline once more, and so can recover.
        late = self._late_in_a_row
        on_probation = late >= _LATE_IN_A_ROW and late.bit_count() > 1
        return min(self._timeout, _PROBATION_SECONDS) if on_probation else self._timeout

    def answer(self, wait: bool = True) -> Reply:
        self._finish(wait)
        report = self._final_report or FaultReport(FaultKind.LATE, seconds=self._time_limit)
        printed = self._take_printed() if self._printed else ""
        if isinstance(report, Answer):
            self._late_in_a_row = 0
            return Reply(report.decision, report.seconds, "", printed)
        self._late_in_a_row = self._late_in_a_row + 1 if report.kind == FaultKind.LATE else 0
        fault = self._describe_fault(report) if self._loaded or self._final_report else "was still loading"
        if self._late_in_a_row and not self._view.seconds and self._time_limit < self._timeout:
            fault += f" (its deadline is short after {_LATE_IN_A_ROW} timeouts in a row)"
        return straight_on(self._view, report.kind, fault, report.seconds, printed)

    def _take_printed(self) -> str:
        text, self._printed = self._printed, ""
        lines = text[:PRINTED_KEPT].splitlines()
        cut = ["…"] if len(text) > PRINTED_KEPT or len(lines) > _MOST_LINES else []
        return "\n".join([*filter(None, map(plain, lines[:_MOST_LINES])), *cut])


class PythonPlayer(FilePlayer):
    def __init__(self, path: Path, seed: str, timeout_ms: int, niceness: int, working_folder: Path) -> None:
        self._path, self._orders = path.absolute(), GameWriter()
        super().__init__(seed, timeout_ms, niceness, working_folder)

    def _start_process(self, seed: str) -> BotProcess:
        link = idle_processes.take([*_HOST, "file", str(self._path)], self._working_folder, self._niceness)
        link.send(self._orders.begin(seed))
        return link

    def _encode_question(self, view: View) -> bytes:
        if view.seconds:
            view = view._replace(seconds=view.seconds * _SHARE_TO_THINK)
        return self._orders.ask(self._question_number, self._time_limit, view)

    def _may_play_again(self) -> bool:
        return not self._busy()

    def _find_location(self, fault: FaultReport, link: BotProcess) -> str:
        """From the stack that the interpreter dumps when it crashes, or hangs in compiled code."""
        if not fault.fatal:
            return ""
        dump = re.split(rb"(?m)^(?:Timeout|Fatal|Windows fatal) ", link.last_words())[-1]
        folder = str(self._path.with_name("_")).encode("ascii", "backslashreplace")[:-1]
        found = re.search(
            rb'File "%b((?:[^/\\"]|\\[xuU][0-9a-f]{2})+)", line (\d+)' % re.escape(folder), dump
        )
        return (b"%b line %b" % found.groups()).decode("unicode_escape", "replace") if found else ""
