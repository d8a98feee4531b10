"""The game's handle on a bot's process, and the idle processes that wait for another game."""

import atexit
import os
import socket
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

import msgspec

from snakebattle.core.errors import BotError
from snakebattle.players.player import FaultKind
from snakebattle.players.process.protocol import (
    CLOCK_TIME_VARIABLE,
    MEMORY_LIMIT,
    FaultReport,
    Report,
    decode_report,
)
from snakebattle.system import scratch
from snakebattle.system.processes import COUNT_INTERVAL_SECONDS, Process, after_fork

_MAX_REPORT_BYTES = 2**20
_STDERR_BYTES_KEPT = 2**15
# Each core may have a worker with idle processes of its own, which take about 15 MB each.
_MAX_IDLE = max(4, 64 // (os.cpu_count() or 1))


class BotProcess:
    """A child process that hosts a bot, and the socket over which the game talks to it."""

    def __init__(
        self, command: Sequence[str], working_folder: Path | None = None, *, is_limited: bool = False
    ) -> None:
        """Start the command in `working_folder`, or else in ours. Raise BotError if it cannot be started.

        It has the limits of `scratch` if that folder lies in a scratch folder, or if `is_limited`.
        """
        is_limited = is_limited or scratch.is_in_scratch_folder(working_folder)
        self.clock_time_factor = scratch.CLOCK_TIME_FACTOR if is_limited else 1
        """The bot may take this many times its limit by the clock, as long as its CPU time is within it."""
        self.command = tuple(command)
        self.niceness = 0
        self._unsent = b""
        self._unread = b""
        self._stderr: IO[bytes] | None = None
        with suppress(OSError):  # Without this file, a crash is only reported without its line.
            self._stderr = tempfile.TemporaryFile()  # noqa: SIM115 (`close_files` closes it)
        environment = {
            "PYTHONHASHSEED": "0",  # Sets keep the same order, so that games repeat.
            "OMP_NUM_THREADS": os.environ.get("OMP_NUM_THREADS", "1"),  # Each bot keeps to one core.
            CLOCK_TIME_VARIABLE: str(self.clock_time_factor),
        }
        try:
            self._socket, childs_socket = socket.socketpair()
            with childs_socket:
                for end in (self._socket, childs_socket):
                    with suppress(OSError):  # Only on Windows are these TCP sockets.
                        end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._process = Process(
                    command,
                    MEMORY_LIMIT,
                    channel=childs_socket,
                    stderr=self._stderr,
                    working_folder=working_folder,
                    environment=environment,
                    is_limited=is_limited,
                )
        except OSError as error:
            raise BotError(f"Cannot start a process for a bot: {error.strerror}.") from None
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2**20)

    def lower_priority(self, niceness: int) -> None:
        """Make the process at least this much nicer than the game. That cannot be undone."""
        if niceness > self.niceness:
            self._process.lower_priority(niceness)
            self.niceness = niceness

    def is_running(self) -> bool:
        return self._process.poll() is None

    def send(self, content: bytes) -> None:
        """Send without blocking. What the socket cannot take now goes with a later `send` or `receive`."""
        self._unsent += content
        try:
            self._socket.settimeout(0)
            sent = self._socket.send(self._unsent)
            self._unsent = self._unsent[sent:]
        except BlockingIOError:
            pass
        except OSError:  # The process has died, and `receive` will report that.
            self._unsent = b""

    def receive(self, wait: float = 0.0) -> list[Report]:
        """Return the reports that have arrived, waiting up to `wait` seconds for the first.

        If the process has died, or has sent something that is no report, the result is one fatal fault. A
        process that has died, or has started too many others, is killed with all of those.
        """
        if self._process.is_limited:
            wait = min(wait, COUNT_INTERVAL_SECONDS)
            self._process.kill_if_too_many()
            if self._process.started_too_many:
                detail = f"ran more than {scratch.MAX_PROCESSES} processes at once"
                return [FaultReport(FaultKind.OTHER, detail, fatal=True)]
        if self._unsent:
            self.send(b"")
            wait = min(wait, 0.001)
        try:
            self._socket.settimeout(max(wait, 0))
            content = self._socket.recv(_MAX_REPORT_BYTES // 8)
        except (BlockingIOError, TimeoutError):
            return []
        except OSError:
            content = b""
        if not content:
            self._process.kill()
            crash_name = self._process.wait_for_crash_name()
            return [FaultReport(FaultKind.CRASH if crash_name else FaultKind.EXIT, crash_name, fatal=True)]
        *lines, self._unread = (self._unread + content).split(b"\n")
        if len(self._unread) <= _MAX_REPORT_BYTES:
            with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
                return [decode_report(line) for line in lines]
        return [FaultReport(FaultKind.OTHER, "wrote over its link to the game", fatal=True)]

    def stderr_tail(self) -> bytes:
        """Return the end of what the process has written to its standard error."""
        if not self._stderr:
            return b""
        size = self._stderr.seek(0, os.SEEK_END)
        self._stderr.seek(max(0, size - _STDERR_BYTES_KEPT))
        return self._stderr.read()

    def close(self) -> None:
        """Kill the process and all that it has started."""
        self._process.kill()
        self.close_files()

    def close_files(self) -> None:
        """Close our socket and our copy of its standard error, without killing the process."""
        self._socket.close()
        if self._stderr:
            self._stderr.close()


class _IdleProcesses:
    """Processes that have finished a game, and can play another with the same bot.

    They are kept because Python takes about as long to start as a game takes to play.
    """

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._processes: list[BotProcess] = []
        after_fork(self._reset_after_fork)
        atexit.register(self.close_all)

    def take_or_start(self, command: Sequence[str], niceness: int, *, is_limited: bool = False) -> BotProcess:
        """Return a process that runs this command at this niceness: an idle one, or else a new one."""
        process = self._take(tuple(command), niceness) or BotProcess(command, is_limited=is_limited)
        process.lower_priority(niceness)
        return process

    def add(self, process: BotProcess) -> None:
        """Keep the process for another game. If there are then too many, the oldest is closed."""
        with self._lock:
            self._processes.append(process)
            if len(self._processes) > _MAX_IDLE:
                self._processes.pop(0).close()

    def close_all(self) -> None:
        with self._lock:
            while self._processes:
                self._processes.pop().close()

    def _take(self, command: tuple[str, ...], niceness: int) -> BotProcess | None:
        """Remove and return a living process that runs this command and is no nicer than this, if any."""
        with self._lock:
            for process in self._processes:
                if process.command == command and process.niceness <= niceness and process.is_running():
                    self._processes.remove(process)
                    return process
        return None

    def _reset_after_fork(self) -> None:
        """Forget the processes, which still belong to the parent."""
        for process in self._processes:
            process.close_files()
        self._lock = threading.RLock()
        self._processes = []


idle_processes = _IdleProcesses()
