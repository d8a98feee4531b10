"""The game's end of a bot's process."""

import atexit
import os
import re
import select
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from itertools import count
from pathlib import Path

import msgspec

from snakebattle.players.wire import Job, Kind, Report, Trouble, encode_line

_LONGEST_REPORT = 2**20
_LONGEST_STACK = 2**14
_REPORTS = msgspec.json.Decoder(Report)
_GONE = Report(trouble=Trouble.OTHER, detail="lost its process", dying=True)
_GARBLED = Report(trouble=Trouble.OTHER, detail="wrote over its link to the game", dying=True)


class _KeeperLink:
    """This process's keeper, which is started when the first bot needs it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: tuple[subprocess.Popen[bytes], socket.socket] | None = None

    def start(self, job: Job, channel: socket.socket) -> None:
        with self._lock:
            if self._running is None or self._running[0].poll() is not None:
                self._running = self._launch()
            # If the keeper has just died, the channel closes, and that is reported as a fault.
            with suppress(OSError):
                socket.send_fds(self._running[1], [encode_line(job)], [channel.fileno()])

    def end(self, number: int) -> None:
        with self._lock, suppress(OSError):
            if self._running:
                self._running[1].sendall(encode_line(Job(number)))

    def hang_up(self) -> None:
        if self._running:
            (process, control), self._running = self._running, None
            control.close()
            with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
                process.wait(2)

    def disown(self) -> None:
        """In a fork: the parent's keeper is not ours, and must not be kept alive by us."""
        self._lock = threading.Lock()
        if self._running:
            (process, control), self._running = self._running, None
            control.close()
            process.poll()

    @staticmethod
    def _launch() -> tuple[subprocess.Popen[bytes], socket.socket]:
        ours, theirs = socket.socketpair()
        with theirs:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "snakebattle.players.keeper"],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                # The same order in every set, so that games repeat; and one core for each bot.
                env={"OMP_NUM_THREADS": "1", **os.environ, "PYTHONHASHSEED": "0"},
                start_new_session=True,
            )
        return process, ours


_keeper = _KeeperLink()
_numbers = count(1)
atexit.register(_keeper.hang_up)
os.register_at_fork(after_in_child=_keeper.disown)


class Child:
    def __init__(self, kind: Kind, source: str, seed: str, niceness: int) -> None:
        self._number = next(_numbers)
        self._source = Path(source)
        self._unsent = self._unread = self._stack = b""
        self._socket, theirs = socket.socketpair()
        with theirs:
            job = Job(self._number, kind, os.fsencode(source), seed, niceness, bytes(Path.cwd()))
            _keeper.start(job, theirs)
        self._socket.setblocking(False)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2**20)
        self._poll = select.poll()
        self._poll.register(self._socket, select.POLLIN)

    def send(self, content: bytes) -> None:
        self._unsent += content
        try:
            self._unsent = self._unsent[self._socket.send(self._unsent) :]
        except BlockingIOError:
            pass
        except OSError:
            self._unsent = b""

    def receive(self, wait: float = 0.0) -> list[Report]:
        """The reports that have come, or come first within `wait` seconds. A `dying` one is the last."""
        if self._unsent:
            self.send(b"")
            wait = min(wait, 0.001)
        reports: list[Report] = []
        if not self._poll.poll(1000 * max(wait, 0)):
            return reports
        try:
            content = self._socket.recv(_LONGEST_REPORT // 8)
        except OSError:
            content = b""
        if not content:
            return [_GONE]
        *lines, self._unread = (self._unread + content).split(b"\n")
        try:
            for line in lines:
                if line.startswith(b"{"):
                    reports.append(_REPORTS.decode(line))
                    self._stack = self._stack if reports[-1].dying else b""
                else:
                    self._stack = (self._stack + line)[:_LONGEST_STACK]
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            reports.append(_GARBLED)
        return [_GARBLED] if len(self._unread) > _LONGEST_REPORT else reports

    def last_place(self) -> str:
        """Where a Python file was, if its interpreter crashed or hung and could only dump its stack."""
        folder = str(self._source.parent).encode("ascii", "backslashreplace")
        found = re.search(rb'File "%b/([^/"]+)", line (\d+)' % re.escape(folder), self._stack)
        return (b"%b line %b" % found.groups()).decode("unicode_escape", "replace") if found else ""

    def close(self) -> None:
        self._socket.close()
        _keeper.end(self._number)
