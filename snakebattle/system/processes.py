"""Child processes that have limits, and that end when this process does."""

import atexit
import os
import signal
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from snakebattle import system

if TYPE_CHECKING:
    from socket import socket


def after_fork(forget: Callable[[], None]) -> None:
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=forget)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def connect_to_parent() -> "socket":
    """In a `Process`, the socket that it was started with. Standard input is empty afterwards."""
    import socket

    if sys.platform == "win32":
        return socket.fromshare(sys.stdin.buffer.read())
    channel = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return channel


class Process:
    """A child that Ctrl+C does not reach. It and all that it starts end with us, even after kill -9."""

    def __init__(
        self,
        command: Sequence[str],
        memory: int,
        *,
        channel: "socket | None" = None,
        stderr: IO[bytes] | None = None,
        working_folder: Path | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        """It may use `memory` bytes, but for on macOS. It gets `channel` through its standard input."""
        import subprocess

        options: dict[str, Any] = {
            "cwd": working_folder,
            "stdout": subprocess.DEVNULL,
            "stderr": stderr or subprocess.DEVNULL,
        }
        environment = {**os.environ, **(environment or {})}
        if sys.platform == "win32":
            if command[0] == sys.executable:
                # As in multiprocessing: a venv's python.exe only starts the real one, which needs the socket.
                command = [sys._base_executable, *command[1:]]
                environment["__PYVENV_LAUNCHER__"] = sys.executable
            options |= {"stdin": subprocess.PIPE, "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
            self._child = subprocess.Popen(command, env=environment, **options)
            self._job = _job_around(self._child._handle, memory)
            with suppress(OSError), self._child.stdin as stdin:  # a child that has died is noticed later
                stdin.write(channel.share(self._child.pid) if channel else b"")
        else:
            limits = f'ulimit -c 0; ulimit -d {memory // 1024} 2>/dev/null; exec "$@"'
            options |= {"stdin": channel.fileno() if channel else subprocess.DEVNULL, "env": environment}
            self._child = subprocess.Popen(
                ["/bin/sh", "-c", limits, "sh", *command], start_new_session=True, **options
            )
            _guard.watch(self._child.pid, True)
        self.poll, self.wait = self._child.poll, self._child.wait
        self._ended = False

    def lower_priority(self, niceness: int) -> None:
        """Run only when this process has no use for the core."""
        if sys.platform == "win32":
            _kernel().SetPriorityClass(int(self._child._handle), 0x4000)  # below normal
        else:
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._child.pid, os.nice(0) + niceness)
                if sys.platform == "linux":
                    # Otherwise a question wakes the bot, and it takes the core from the screen that asked.
                    os.sched_setscheduler(self._child.pid, os.SCHED_BATCH, os.sched_param(0))

    def kill(self) -> None:
        """Kill it and all that it has started, without waiting."""
        if self._ended:
            return
        self._ended = True
        if sys.platform == "win32":
            self._child.kill()
            _kernel().CloseHandle(self._job)
        else:
            with suppress(OSError):
                os.killpg(self._child.pid, signal.SIGKILL)
            _guard.watch(self._child.pid, False)
        _killed.append(self)
        for process in list(_killed):
            if process.poll() is not None:
                with suppress(ValueError):  # another thread was first
                    _killed.remove(process)

    def crash(self) -> str:
        """Wait for its end. The name of the signal that caused it, or of the like on Windows, or else ""."""
        status = self.wait()
        if system.NAME == "windows":
            crashes = {
                0xC0000005: "SIGSEGV",
                0xC00000FD: "SIGSEGV",
                0xC0000094: "SIGFPE",
                0xC0000409: "SIGABRT",
            }
            return crashes.get(status, f"status {status:#x}" if status >= 0xC0000000 else "")
        return next((each.name for each in signal.Signals if each == -status), "")


_killed: list[Process] = []
"""Killed processes are collected later, since waiting for one could hold up the screen."""
after_fork(_killed.clear)


@atexit.register
def _wait_for_killed() -> None:
    with suppress(KeyboardInterrupt):
        for process in list(_killed):
            process.wait()


if sys.platform == "win32":

    def _kernel() -> Any:
        from ctypes import windll

        return windll.kernel32

    def _job_around(process: int, memory: int) -> int:
        """A Job Object. Windows ends its processes when its handle closes, as it does when we die."""
        import struct

        memory_limit, no_crash_dialog, kill_on_close = 0x100, 0x400, 0x2000
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, which is class 9, with only the flags and the memory set.
        flags = memory_limit | no_crash_dialog | kill_on_close
        limits = struct.pack("16xI2NIN2I0q48xN3N", flags, *[0] * 6, memory, 0, 0, 0)
        job: int = _kernel().CreateJobObjectW(None, None)
        _kernel().SetInformationJobObject(job, 9, limits, len(limits))
        _kernel().AssignProcessToJobObject(job, int(process))
        return job

else:

    class _Guard:
        """A shell that is told our children's groups, and kills them when its input ends, as when we die."""

        _SCRIPT = 'while read -r line; do groups=$line; done; [ -z "$groups" ] || kill -s KILL -- $groups'

        def __init__(self) -> None:
            self._shell: Any = None
            self._forget()
            after_fork(self._forget)

        def _forget(self) -> None:
            if self._shell:
                self._shell.stdin.close()
                self._shell.poll()
            self._shell, self._lock, self._groups = None, threading.Lock(), set[int]()

        def watch(self, group: int, watched: bool) -> None:
            from subprocess import DEVNULL, PIPE, Popen

            with self._lock, suppress(OSError):
                (self._groups.add if watched else self._groups.discard)(group)
                if not self._shell or self._shell.poll() is not None:
                    self._shell = Popen(
                        ["/bin/sh", "-c", self._SCRIPT],
                        bufsize=0, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True,
                    )  # fmt: skip
                self._shell.stdin.write(b" ".join(b"-%d" % each for each in self._groups) + b"\n")

    _guard = _Guard()
