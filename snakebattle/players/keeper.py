"""The process that starts and ends every bot's process.

It forks, so a game's bots start in milliseconds and with nothing left from the last game. It runs no
bot's code itself, so it is always free to notice that the game has gone, even by kill -9, and to end them.
"""

import gc
import os
import resource
import select
import signal
import socket
import sys
from contextlib import suppress
from random import Random
from typing import NoReturn

import msgspec

from snakebattle.bots.catalogue import make_bot
from snakebattle.players.hosts import host_built_in, host_python_file
from snakebattle.players.wire import MOST_MEMORY, Job, Kind, Report, Trouble, encode_line

_PROGRAM_CHANNEL = 3


class Keeper:
    def __init__(self, control: socket.socket) -> None:
        self._control = control
        self._children: dict[int, tuple[int, int]] = {}
        """By job number: the process and its channel to the game."""

    def run(self) -> None:
        deaths, bell = os.pipe()
        os.set_blocking(bell, False)
        signal.set_wakeup_fd(bell)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        unread = b""
        channels: list[int] = []
        try:
            while True:
                if deaths in select.select([self._control.fileno(), deaths], [], [])[0]:
                    os.read(deaths, 4096)
                    self._reap()
                    continue
                content, received, _, _ = socket.recv_fds(self._control, 65536, 64)
                if not content:
                    return
                channels += received
                *lines, unread = (unread + content).split(b"\n")
                for line in lines:
                    job = msgspec.json.decode(line, type=Job)
                    if job.kind:
                        self._start(job, channels.pop(0))
                    else:
                        self._end(job.number)
        finally:
            for number in list(self._children):
                self._end(number)
            with suppress(ChildProcessError):
                while True:
                    os.wait()

    def _start(self, job: Job, channel: int) -> None:
        if job.kind == Kind.BUILT_IN:
            # Imported here once, and not in each game's first move.
            make_bot(job.source.decode(), Random(0))
        gc.freeze()
        try:
            pid = os.fork()
        except OSError:
            os.close(channel)
            return
        if not pid:
            _become(job, channel)
        # Both sides make the group, since either may run first.
        with suppress(OSError):
            os.setpgid(pid, pid)
        self._children[job.number] = pid, channel

    def _end(self, number: int) -> None:
        """End the bot, and whatever it has started."""
        if number in self._children:
            pid, channel = self._children.pop(number)
            with suppress(OSError):
                os.killpg(pid, signal.SIGKILL)
            os.close(channel)

    def _reap(self) -> None:
        with suppress(ChildProcessError):
            while (death := os.waitpid(-1, os.WNOHANG))[0]:
                code = os.waitstatus_to_exitcode(death[1])
                trouble = Trouble.SIGNAL if code < 0 else Trouble.EXIT
                notice = b"\n" + encode_line(Report(trouble=trouble, detail=str(abs(code)), dying=True))
                for number, (pid, channel) in list(self._children.items()):
                    if pid == death[0]:
                        with suppress(OSError):
                            os.set_blocking(channel, False)
                            os.write(channel, notice)
                        self._end(number)


def _become(job: Job, channel: int) -> NoReturn:
    try:
        os.setpgid(0, 0)
        signal.set_wakeup_fd(-1)
        for number in (signal.SIGCHLD, signal.SIGTERM, signal.SIGPIPE):
            signal.signal(number, signal.SIG_DFL)
        channel = os.dup2(channel, _PROGRAM_CHANNEL)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.closerange(channel + 1, 1024)
        os.nice(job.niceness)
        if job.niceness and sys.platform == "linux":
            # Otherwise a question wakes the bot, and it takes the core from the screen that asked.
            with suppress(OSError):
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
        with suppress(OSError):
            os.chdir(job.directory)
        if job.kind == Kind.BUILT_IN:
            host_built_in(socket.socket(fileno=channel), job.source.decode(), job.seed)
        else:
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            # macOS refuses, and so does a system whose own limit is lower.
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
            if job.kind == Kind.PROGRAM:
                os.execv(job.source, [job.source, b"%d" % Random(job.seed).getrandbits(31)])
            host_python_file(socket.socket(fileno=channel), os.fsdecode(job.source), job.seed)
    finally:
        os._exit(1)


if __name__ == "__main__":
    Keeper(socket.socket(fileno=0)).run()
