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
from snakebattle.players.faults import BrokenBotError, UnsupportedBotError, straight_on, too_slow
from snakebattle.players.player import FaultKind, Player, Reply
from snakebattle.players.process.bot_process import BotProcess, idle_processes
from snakebattle.players.process.protocol import (
    END_OF_GAME,
    LOAD_SECONDS,
    PRINTED_FLOOD,
    PRINTED_KEPT,
    Answer,
    FaultReport,
    Loaded,
    MessageEncoder,
)
from snakebattle.system.scratch import MAX_FILE_BYTES, is_in_scratch_folder

_HOST_COMMAND = (sys.executable, "-P", "-m", "snakebattle.players.process.host")
# A process watches its own deadline, so that it can say which line was running.
# If it is still silent this long after the deadline, the game kills it.
_GRACE_SECONDS = 0.25
_START_SECONDS = 10.0
_TIMEOUTS_BEFORE_SHORT_LIMIT = 3
_SHORT_LIMIT_SECONDS = 0.025
# A Python bot is told that this share of the tick is safe to use.
_SAFE_SHARE_OF_TICK = 0.8
_MAX_PRINTED_LINES = 30
_CRASH_DESCRIPTIONS = {
    "SIGSEGV": "a segmentation fault: a bad index or pointer, or endless recursion",
    "SIGBUS": "a bus error: a bad index or pointer",
    "SIGFPE": "a division by zero",
    "SIGABRT": "an abort: a failed assert, or damaged memory",
    "SIGXFSZ": f"a file that it had made larger than {MAX_FILE_BYTES // 2**20} MB",
}


class ProcessPlayer(Player):
    """Asks a bot's process for moves, and starts a new process if that one dies.

    The questions are numbered from 1, so that a late answer to an old one is never used.
    """

    def __init__(self, seed: str, niceness: int) -> None:
        self._seed = seed
        self._niceness = niceness
        self._question_number = 0
        self._time_limit = math.inf
        self._best_answer: Answer | None = None
        self._final_report: Answer | FaultReport | None = None
        """This is the bot's last word on the current question, once it has come."""
        self._load_fault: FaultReport | None = None
        """The bot could not be loaded because of this, and is not tried again."""
        self._printed = ""
        self._load_bot()

    def _load_bot(self) -> None:
        """Have a process load the bot, without waiting for it. A restart gets another seed."""
        seed = f"{self._seed}/{self._question_number}" if self._question_number else self._seed
        self._process: BotProcess | None = self._start_process(seed)
        self._loaded: Loaded | None = None
        self._reusable = True
        self._kill_at = perf_counter() + _START_SECONDS + LOAD_SECONDS * self._process.clock_time_factor
        """The process is killed if it has sent nothing by this moment."""

    @abstractmethod
    def _start_process(self, seed: str) -> BotProcess:
        """Return a process that has been told to load the bot with this seed."""

    @abstractmethod
    def _encode_question(self, view: View) -> bytes:
        """Return the message that asks the process the current question."""

    def _seconds_allowed(self, view: View) -> float:
        """Return the time limit for a move in this position, which by default is infinite."""
        return math.inf

    def _may_play_again(self) -> bool:
        """Say whether the process could be kept for another game, if this one ended now."""
        return False

    def _find_location(self, fault: FaultReport, process: BotProcess) -> str:
        """Return the file and line of a fault whose report gives none, or "" if they cannot be found."""
        return ""

    def ask(self, view: View) -> None:
        """Send the question. If the last process has died in a move, a new one is started first.

        A bot that could not be loaded is not tried again, and has that same fault in every move.
        """
        self._view: View = view
        self._best_answer = None
        self._final_report = self._load_fault
        if not self._process and not self._load_fault:
            self._load_bot()
        self._question_number += 1
        self._time_limit = self._seconds_allowed(view)
        if self._process:
            if self._loaded:
                self._kill_at = min(self._kill_at, self._overdue_at(self._process))
            self._process.send(self._encode_question(view))

    def poll_thinking(self) -> bool:
        """Read what has arrived, and return whether the bot still thinks or, before any question, loads."""
        if self._awaits_report():
            self._read_reports()
        return self._awaits_report()

    def intention(self) -> Decision | None:
        """Read what has arrived, and return the best answer so far to the current question, or None."""
        self.poll_thinking()
        return self._best_answer.decision if self._best_answer else None

    def close(self, last: View | None = None) -> None:
        """Keep the process for another game if it is fit for one, and otherwise kill it."""
        self.poll_thinking()
        if not self._process:
            return
        if self._loaded and self._reusable and self._may_play_again():
            self._process.send(END_OF_GAME)
            idle_processes.add(self._process)
        else:
            self._process.close()
        self._process = None

    def _overdue_at(self, process: BotProcess) -> float:
        """Return the `perf_counter` time by which the process must report on a move that it begins now."""
        return perf_counter() + self._time_limit * process.clock_time_factor + _GRACE_SECONDS

    def _awaits_report(self) -> bool:
        """Say whether the process still owes us its move or, before the first question, its `Loaded`."""
        if not self._process:
            return False
        if self._question_number == 0:
            return self._loaded is None
        return self._final_report is None

    def _collect_reports(self, wait: bool) -> None:
        """Read what has arrived. With `wait`, go on until the process owes us nothing."""
        if not wait:
            self.poll_thinking()
            return
        while self._awaits_report():
            self._read_reports(min(self._kill_at - perf_counter(), 1))

    def _read_reports(self, wait: float = 0) -> None:
        """Store the answers, faults and printed text that arrive within `wait` seconds.

        A process that is overdue and silent is killed, and gets a fault for being late.
        """
        process = self._process
        if not process:
            return
        # The clock is read before the reports are, so that a pause of the game is never taken for slowness.
        overdue = perf_counter() > self._kill_at
        reports = process.receive(wait)
        if overdue and not reports:
            seconds = self._time_limit if self._loaded else 0
            reports = [FaultReport(FaultKind.LATE, seconds=seconds, fatal=True)]
        for report in reports:
            self._printed += report.printed[: PRINTED_KEPT + 1 - len(self._printed)]
            if not report.reusable:
                self._reusable = False
            if isinstance(report, FaultReport):
                report.location = report.location or self._find_location(report, process)
                if report.fatal:
                    self._on_fatal_fault(report, process)
                    return
            if isinstance(report, Loaded):
                self._loaded = report
            elif not self._loaded:  # This report is left over from the process's last game.
                continue
            elif report.question == self._question_number:
                if isinstance(report, Answer):
                    self._best_answer = report
                if isinstance(report, FaultReport) or report.final:
                    self._final_report = report
            if self._awaits_report():
                self._kill_at = self._overdue_at(process)
            else:
                self._kill_at = math.inf

    def _on_fatal_fault(self, fault: FaultReport, process: BotProcess) -> None:
        """Close the process. The next question starts another, unless the bot could not even be loaded."""
        process.close()
        self._process = None
        self._final_report = self._final_report or fault
        if not self._loaded:
            self._load_fault = fault
        if 0 < fault.question < self._question_number:
            # It died of an earlier question, which has had its fault. A new process gets the current one.
            self.ask(self._view)

    def _describe_fault(self, fault: FaultReport) -> str:
        """Return the words for the log, such as "ended its own process, at my.py line 2"."""
        match fault.kind:
            case FaultKind.LATE if fault is self._load_fault:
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
                cause = f"crashed with {_CRASH_DESCRIPTIONS.get(fault.detail, fault.detail)}"
            case _:
                cause = fault.detail
        if fault.location:
            cause += f", at {fault.location}"
        return plain(cause, 300)


class SearchingPlayer(ProcessPlayer):
    """A built-in bot in a process of its own, whose best move so far can be had at any moment."""

    def __init__(self, name: str, seed: str, niceness: int) -> None:
        self._name = name
        self._encoder = MessageEncoder()
        super().__init__(seed, niceness)

    def answer(self, wait: bool = True) -> Reply:
        """Return the best move so far, with any fault. If there is none yet, the move is classic's."""
        self._collect_reports(wait)
        decision = self.intention()
        if not decision:
            decision = Classic().where_go_next(self._view)._replace(reason="no time to think: a greedy move")
        report = self._final_report or self._best_answer
        if isinstance(report, FaultReport):
            return Reply(decision, report.seconds, self._describe_fault(report), fault_kind=report.kind)
        return Reply(decision, report.seconds if report else 0)

    def _start_process(self, seed: str) -> BotProcess:
        process = idle_processes.take_or_start([*_HOST_COMMAND, "built-in", self._name], self._niceness)
        process.send(self._encoder.start_of_game(seed))
        return process

    def _encode_question(self, view: View) -> bytes:
        return self._encoder.question(self._question_number, perf_counter(), view)

    def _may_play_again(self) -> bool:
        return True


class FilePlayer(ProcessPlayer):
    """A bot in a user's file. Whatever goes wrong in it is a fault, and the snake then goes straight on."""

    is_users_bot = True

    def __init__(self, seed: str, timeout_ms: int, niceness: int, working_folder: Path) -> None:
        """Start to load the bot. The relative paths that it opens start from `working_folder`."""
        self._timeout = timeout_ms / 1000
        self._working_folder = working_folder.absolute()
        self._timeouts_in_a_row = 0
        super().__init__(seed, niceness)

    def check(self, name: str, board: Board | None) -> None:
        """Wait for the bot to load, and raise BrokenBotError if it fails. Only `CPlayer` checks the board."""
        self._collect_reports(wait=True)
        if self._load_fault:
            error_class = (
                UnsupportedBotError if self._load_fault.kind == FaultKind.NONSENSE else BrokenBotError
            )
            raise error_class(f"{name} cannot play: it {self._describe_fault(self._load_fault)}.")

    def answer(self, wait: bool = True) -> Reply:
        """Return the bot's move and what it printed, or go straight on with a fault if it has no move."""
        self._collect_reports(wait)
        report = self._final_report or FaultReport(FaultKind.LATE, seconds=self._time_limit)
        printed = self._take_printed() if self._printed else ""
        if isinstance(report, Answer):
            self._timeouts_in_a_row = 0
            return Reply(report.decision, report.seconds, "", printed)

        fault = self._describe_fault(report) if self._loaded or self._final_report else "was still loading"
        if report.kind == FaultKind.LATE:
            self._timeouts_in_a_row += 1
            if not self._view.seconds and self._time_limit < self._timeout:
                fault += f" (its deadline is short after {_TIMEOUTS_BEFORE_SHORT_LIMIT} timeouts in a row)"
        else:
            self._timeouts_in_a_row = 0
        return straight_on(self._view, report.kind, fault, report.seconds, printed)

    def _seconds_allowed(self, view: View) -> float:
        """Return nearly all of the tick if there is one, or else the timeout, cut after many timeouts."""
        if view.seconds:
            # This is a little short of the tick, so that the report of a timeout arrives in time.
            return view.seconds - min(0.005, view.seconds / 10)
        timeouts = self._timeouts_in_a_row
        # After 4, 8, 16… timeouts in a row the bot has its whole time once more, so that it can recover.
        if timeouts < _TIMEOUTS_BEFORE_SHORT_LIMIT or _is_power_of_two(timeouts):
            return self._timeout
        # Without a shorter limit, one endless loop would hold a tournament up for hours.
        return min(self._timeout, _SHORT_LIMIT_SECONDS)

    def _take_printed(self) -> str:
        """Return what the bot has printed since the last call, cut to size and made safe to show."""
        text = self._printed
        self._printed = ""
        lines = text[:PRINTED_KEPT].splitlines()
        shown = [plain(line) for line in lines[:_MAX_PRINTED_LINES]]
        if len(text) > PRINTED_KEPT or len(lines) > _MAX_PRINTED_LINES:
            shown.append("…")
        return "\n".join(line for line in shown if line)


def _is_power_of_two(number: int) -> bool:
    return math.log2(number).is_integer()


class PythonPlayer(FilePlayer):
    """A bot in a user's Python file."""

    def __init__(self, path: Path, seed: str, timeout_ms: int, niceness: int, working_folder: Path) -> None:
        self._path = path.absolute()
        self._encoder = MessageEncoder()
        super().__init__(seed, timeout_ms, niceness, working_folder)

    def _start_process(self, seed: str) -> BotProcess:
        # The host enters the folder itself, once Python has started and has read a relative PYTHONPATH.
        command = [*_HOST_COMMAND, "file", str(self._path), str(self._working_folder)]
        is_limited = is_in_scratch_folder(self._working_folder)
        process = idle_processes.take_or_start(command, self._niceness, is_limited=is_limited)
        process.send(self._encoder.start_of_game(seed))
        return process

    def _encode_question(self, view: View) -> bytes:
        if view.seconds:
            view = view._replace(seconds=view.seconds * _SAFE_SHARE_OF_TICK)
        return self._encoder.question(self._question_number, self._time_limit, view)

    def _may_play_again(self) -> bool:
        """Say whether the process is idle, which it must be to be kept for another game."""
        return not self._awaits_report()

    def _find_location(self, fault: FaultReport, process: BotProcess) -> str:
        """Return where a fatal fault happened, such as "my.py line 2", or "" if that is not known.

        It is read from the stack that Python dumps when it crashes, or hangs in compiled code.
        """
        if not fault.fatal:
            return ""
        last_dump = re.split(rb"(?m)^(?:Timeout|Fatal|Windows fatal) ", process.stderr_tail())[-1]
        # A dump is ASCII, in which any other character is an escape such as \xe9.
        folder = str(self._path).removesuffix(self._path.name).encode("ascii", "backslashreplace")
        file_name = rb'(?:[^/\\"]|\\[xuU][0-9a-f]{2})+'
        found = re.search(rb'File "%b(%b)", line (\d+)' % (re.escape(folder), file_name), last_dump)
        if not found:
            return ""
        return f"{found[1].decode('unicode_escape', 'replace')} line {int(found[2])}"
