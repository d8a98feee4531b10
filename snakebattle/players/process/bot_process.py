"""The game's link to a bot's process, and the processes that wait for another game."""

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
from snakebattle.players.process.protocol import MEMORY_LIMIT, FaultReport, Report, decode_report
from snakebattle.system.processes import Process, after_fork

_LONGEST_REPORT = 2**20
_LAST_WORDS_KEPT = 2**15
# Each core may have a worker with idle_processes of its own, at about 15 MB each.
_MOST_SPARES = max(4, 64 // (os.cpu_count() or 1))


class BotProcess:
    """Starts `command` with one end of a socket, and holds the other. Sending never blocks."""

    def __init__(self, command: Sequence[str], working_folder: Path | None) -> None:
        self.purpose = (*command, working_folder)
        self.niceness = 0
        self._unsent = self._unread = b""
        self._errors: IO[bytes] | None = None
        with suppress(OSError):  # it only gives a crash its line
            self._errors = tempfile.TemporaryFile()  # noqa: SIM115 (closed with the link)
        # The same order in every set, so that games repeat; and one core for each bot.
        environment = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": os.environ.get("OMP_NUM_THREADS", "1")}
        try:
            self._socket, theirs = socket.socketpair()
            with theirs:
                for end in (self._socket, theirs):
                    with suppress(OSError):  # only on Windows is this TCP
                        end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._process = Process(
                    command,
                    MEMORY_LIMIT,
                    channel=theirs,
                    stderr=self._errors,
                    working_folder=working_folder,
                    environment=environment,
                )
        except OSError as error:
            raise BotError(f"Cannot start a process for a bot: {error.strerror}.") from None
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2**20)

    def lower_priority(self, niceness: int) -> None:
        if niceness > self.niceness:
            self._process.lower_priority(niceness)
            self.niceness = niceness

    def is_running(self) -> bool:
        return self._process.poll() is None

    def send(self, content: bytes) -> None:
        self._unsent += content
        try:
            self._socket.settimeout(0)
            self._unsent = self._unsent[self._socket.send(self._unsent) :]
        except BlockingIOError:
            pass
        except OSError:
            self._unsent = b""

    def receive(self, wait: float = 0.0) -> list[Report]:
        """The reports that have come, or come first within `wait` seconds. A fatal one is the last."""
        if self._unsent:
            self.send(b"")
            wait = min(wait, 0.001)
        try:
            self._socket.settimeout(max(wait, 0))
            content = self._socket.recv(_LONGEST_REPORT // 8)
        except (BlockingIOError, TimeoutError):
            return []
        except OSError:
            content = b""
        if not content:
            self._process.kill()
            crash = self._process.crash()
            return [FaultReport(FaultKind.CRASH if crash else FaultKind.EXIT, crash, fatal=True)]
        *lines, self._unread = (self._unread + content).split(b"\n")
        with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            if len(self._unread) <= _LONGEST_REPORT:
                return [decode_report(line) for line in lines]
        return [FaultReport(FaultKind.OTHER, "wrote over its link to the game", fatal=True)]

    def last_words(self) -> bytes:
        """The end of what the process wrote to its standard error."""
        if not self._errors:
            return b""
        self._errors.seek(max(0, self._errors.seek(0, os.SEEK_END) - _LAST_WORDS_KEPT))
        return self._errors.read()

    def close(self) -> None:
        self._process.kill()
        self.disown()

    def disown(self) -> None:
        self._socket.close()
        if self._errors:
            self._errors.close()


class _Spares:
    """Python takes as long to start as a game to play, so a process may play again: for the same bot only."""

    def __init__(self) -> None:
        self._waiting: list[BotProcess] = []
        self._forget()
        after_fork(self._forget)
        atexit.register(self.close_all)

    def take(self, command: Sequence[str], working_folder: Path | None, niceness: int) -> BotProcess:
        """A spare process that runs this command, or else a new one."""
        purpose = (*command, working_folder)
        with self._lock:
            fit = (each for each in self._waiting if each.purpose == purpose and each.niceness <= niceness)
            if link := next((each for each in fit if each.is_running()), None):
                self._waiting.remove(link)
        link = link or BotProcess(command, working_folder)
        link.lower_priority(niceness)
        return link

    def keep(self, link: BotProcess) -> None:
        with self._lock:
            self._waiting.append(link)
            if len(self._waiting) > _MOST_SPARES:
                self._waiting.pop(0).close()

    def close_all(self) -> None:
        with self._lock:
            while self._waiting:
                self._waiting.pop().close()

    def _forget(self) -> None:
        """In a fork, the parent's processes are not ours."""
        for link in self._waiting:
            link.disown()
        self._lock = threading.RLock()
        self._waiting = []


idle_processes = _Spares()
