"""Child processes that have limits, and that end when this process does.

Every bot's process imports this module as it starts, so what only a parent needs is imported later.
"""

import atexit
import math
import os
import signal
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import IO, TYPE_CHECKING, Any

from snakebattle.system import scratch

if TYPE_CHECKING:
    from socket import socket

# These exit statuses are Windows' counterparts of the signals.
_WINDOWS_CRASHES = {
    0xC0000005: "SIGSEGV",  # an access violation
    0xC00000FD: "SIGSEGV",  # a stack overflow
    0xC0000094: "SIGFPE",
    0xC0000409: "SIGABRT",
}
_FIRST_WINDOWS_ERROR = 0xC0000000
COUNT_INTERVAL_SECONDS = 0.05
"""A child in a scratch folder has its processes counted this often."""


def after_fork(callback: Callable[[], None]) -> None:
    """Call `callback` in each copy of this process that a fork makes. Windows never forks."""
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=callback)


def cores() -> int:
    """Return the number of cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def connect_to_parent() -> "socket":
    """In a child, return the socket that `Process` was given as `channel`. Standard input is then empty."""
    import socket

    if sys.platform == "win32":
        return socket.fromshare(sys.stdin.buffer.read())
    channel = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return channel


class Process:
    """A child that Ctrl+C does not reach. It and all that it starts end with us, even after `kill -9`.

    The one exception is on macOS, where a program that leaves the child's process group lives on.
    """

    def __init__(
        self,
        command: Sequence[str],
        memory_limit: int,
        *,
        channel: "socket | None" = None,
        stderr: IO[bytes] | None = None,
        working_folder: Path | None = None,
        environment: Mapping[str, str] | None = None,
        is_limited: bool = False,
    ) -> None:
        """Start the command, or raise OSError. Its standard output is thrown away.

        `memory_limit` is in bytes, and macOS does not enforce it. The child gets `channel` by calling
        `connect_to_parent`. The variables in `environment` are added to ours. It has the limits of `scratch`
        if its working folder lies in a scratch folder, or if `is_limited`.

        Inside a `shared_scratch_folder` block, its TMPDIR, TMP and TEMP are that folder.
        """
        from subprocess import DEVNULL, PIPE, Popen

        self.is_limited = is_limited or scratch.is_in_scratch_folder(working_folder)
        self.started_too_many = False
        """This is True once it has been killed for having more than `scratch.MAX_PROCESSES`."""
        self._next_count_at = monotonic() + COUNT_INTERVAL_SECONDS
        self._was_killed = False
        variables = {**os.environ, **(environment or {})}
        if temporary_folder := scratch.shared_folder():
            variables |= dict.fromkeys(("TMPDIR", "TMP", "TEMP"), temporary_folder)
        options: dict[str, Any] = {"cwd": working_folder, "stdout": DEVNULL, "stderr": stderr or DEVNULL}
        if sys.platform == "win32":
            from subprocess import CREATE_NEW_PROCESS_GROUP

            from snakebattle.system.windows_jobs import Job

            if command[0] == sys.executable:
                # A venv's python.exe only starts the real one, and it is the real one that needs the socket.
                command = [sys._base_executable, *command[1:]]
                variables["__PYVENV_LAUNCHER__"] = sys.executable
            self._child = Popen(
                command, env=variables, stdin=PIPE, creationflags=CREATE_NEW_PROCESS_GROUP, **options
            )
            self._tree = Job(
                int(self._child._handle), memory_limit, scratch.MAX_PROCESSES if self.is_limited else None
            )
            with suppress(OSError), self._child.stdin as stdin:  # A child that has died is noticed later.
                stdin.write(channel.share(self._child.pid) if channel else b"")
        else:
            from snakebattle.system.process_trees import ProcessTree, new_tag, tagging_command

            tag = new_tag()
            script = [
                "ulimit -c 0",  # A crash leaves no core file.
                f"ulimit -d {memory_limit // 1024} 2>/dev/null",
                tagging_command(tag),
            ]
            if self.is_limited:
                script.append(f"ulimit -f {scratch.MAX_FILE_BYTES // 512} 2>/dev/null")
            script.append('exec "$@"')
            self._child = Popen(
                ["/bin/sh", "-c", "; ".join(script), "sh", *command],
                env=variables,
                stdin=channel.fileno() if channel else DEVNULL,
                start_new_session=True,
                **options,
            )
            self._tree = ProcessTree(self._child.pid, tag)

    def poll(self) -> int | None:
        """Return the exit status, or None while the process runs."""
        return self._child.poll()

    def wait(self, timeout: float | None = None) -> int:
        """Wait for the exit status. Raise `subprocess.TimeoutExpired` after `timeout` seconds.

        Meanwhile, a limited process is killed if it starts too many others.
        """
        from subprocess import TimeoutExpired

        deadline = math.inf if timeout is None else monotonic() + timeout
        while self.is_limited and monotonic() + COUNT_INTERVAL_SECONDS < deadline:
            try:
                return self._child.wait(COUNT_INTERVAL_SECONDS)
            except TimeoutExpired:
                self.kill_if_too_many()
        return self._child.wait(None if timeout is None else deadline - monotonic())

    def kill_if_too_many(self) -> None:
        """Kill a limited process if it has started too many others. Call this often while it runs.

        The system's own limit would not do: it counts all of a user's processes, and root is exempt from it.
        Windows needs no counting, because its job refuses to start one too many.
        """
        if sys.platform != "win32" and self.is_limited and monotonic() >= self._next_count_at:
            self._next_count_at = monotonic() + COUNT_INTERVAL_SECONDS
            if self._tree.count() > scratch.MAX_PROCESSES:
                self.started_too_many = True
                self.kill()

    def wait_for_crash_name(self) -> str:
        """Wait for the process to end. Return a name such as "SIGSEGV" if it crashed, and "" if it exited."""
        status = self.wait()
        if sys.platform == "win32":
            if status < _FIRST_WINDOWS_ERROR:
                return ""
            return _WINDOWS_CRASHES.get(status, f"status {status:#x}")
        try:
            return signal.Signals(-status).name
        except ValueError:
            return ""

    def lower_priority(self, niceness: int) -> None:
        """Make the process this much nicer than we are, so that we come first when both want a core."""
        if sys.platform == "win32":
            self._tree.lower_priority()
        else:
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._child.pid, os.nice(0) + niceness)
                if sys.platform == "linux":
                    # Otherwise a question wakes the bot, and it takes the core from the screen that asked.
                    os.sched_setscheduler(self._child.pid, os.SCHED_BATCH, os.sched_param(0))

    def kill(self) -> None:
        """Kill the process and all that it has started, without waiting. A second call does nothing."""
        if self._was_killed:
            return
        self._was_killed = True
        if sys.platform == "win32":
            self._child.kill()
        self._tree.kill()
        _dying.add(self)
        for process in _dying.copy():
            if process.poll() is not None:
                _dying.discard(process)


_dying: set[Process] = set()
"""These were killed, and their exit status is collected later, because waiting could hold up the screen."""
after_fork(_dying.clear)


@atexit.register
def _wait_for_dying_processes() -> None:
    with suppress(KeyboardInterrupt):
        for process in _dying.copy():
            process.wait()
