"""How a process on Linux or macOS is ended together with every program that it starts.

Each child leads a process group, which one signal kills. A program can leave its group, so on Linux each
child also gets a tag: a random number, stored as its limit on file locks. Linux does not enforce that limit,
but every descendant inherits it, even one that detaches, forks twice or clears its environment.
On macOS, a program that leaves the group is not found.
"""

import os
import resource
import signal
import sys
import threading
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen

assert sys.platform != "win32"

_RLIMIT_LOCKS = 10  # The `resource` module has no name for it.


def new_tag() -> int:
    """Return a tag that no other process has."""
    return 2**56 + int.from_bytes(os.urandom(7))


def tagging_command(tag: int | str) -> str:
    """Return a command with which a shell gives itself this tag, and so all that it runs afterwards."""
    if sys.platform != "linux":
        return "true"
    # The option is -w in dash, and -x in other shells.
    return f"{{ ulimit -S -x {tag} || ulimit -S -w {tag}; }} 2>/dev/null"


class ProcessTree:
    """A tagged child and its descendants. They are killed by `kill`, or else when this process dies."""

    def __init__(self, pid: int, tag: int) -> None:
        self.pid = pid
        self.tag = tag
        _watchdog.add(self)

    def count(self) -> int:
        """Return the number of processes in the tree. On macOS it is always 0."""
        return len(_pids_with_tag(self.tag))

    def kill(self) -> None:
        """Kill the child's process group, and every process that has its tag."""
        with suppress(OSError):
            os.killpg(self.pid, signal.SIGKILL)
        killed = {self.pid}
        # A descendant may start another while we look, so we look until there is no new one.
        while survivors := _pids_with_tag(self.tag) - killed:
            for pid in survivors:
                with suppress(OSError):
                    os.kill(pid, signal.SIGKILL)
            killed |= survivors
        _watchdog.remove(self)


def _pids_with_tag(tag: int) -> set[int]:
    """Return the ids of the processes that have this tag. Only Linux finds any."""
    pids = set()
    if sys.platform == "linux":
        with suppress(OSError):  # A chroot may have no /proc.
            for name in filter(str.isdigit, os.listdir("/proc")):  # noqa: PTH208 (paths take much longer)
                try:
                    soft_limit, _ = resource.prlimit(int(name), _RLIMIT_LOCKS)
                except OSError:  # It has ended, or is another user's.
                    continue
                if soft_limit == tag:
                    pids.add(int(name))
    return pids


# Each line of its input lists all the trees, as in "-GROUP -GROUP:TAG|TAG". It first drops any tag that it
# has inherited, because it must survive when this process is killed as a part of somebody else's tree.
_WATCHDOG_SCRIPT = f"""
{tagging_command("unlimited")}
groups= tags= killed=
while IFS=: read -r new_groups new_tags; do groups=$new_groups tags=$new_tags; done
[ -n "$groups" ] || exit
kill -s KILL -- $groups
while true; do
    found=$(grep -lE "^Max file locks +($tags) " /proc/[0-9]*/limits | cut -d/ -f3)
    [ "$found" != "$killed" ] || exit
    kill -s KILL $found
    killed=$found
done
"""


class _Watchdog:
    """A shell that kills our process trees when its input ends, as it does even if we die by `kill -9`."""

    def __init__(self) -> None:
        self._shell: Popen[bytes] | None = None
        self._trees: set[ProcessTree] = set()
        self._lock = threading.Lock()
        os.register_at_fork(after_in_child=self._reset_after_fork)

    def add(self, tree: ProcessTree) -> None:
        """Have this tree killed if our process dies."""
        with self._lock:
            self._trees.add(tree)
            self._send_trees()

    def remove(self, tree: ProcessTree) -> None:
        """Stop watching this tree, without killing it."""
        with self._lock:
            self._trees.discard(tree)
            self._send_trees()

    def _send_trees(self) -> None:
        """Tell the shell which trees there are now, and first start it if it is not running."""
        groups = " ".join(f"-{tree.pid}" for tree in self._trees)
        tags = "|".join(str(tree.tag) for tree in self._trees)
        with suppress(OSError):
            if not self._shell or self._shell.poll() is not None:
                self._shell = Popen(
                    ["/bin/sh", "-c", _WATCHDOG_SCRIPT],
                    bufsize=0,
                    stdin=PIPE,
                    stdout=DEVNULL,
                    stderr=DEVNULL,
                    start_new_session=True,
                )
            assert self._shell.stdin
            self._shell.stdin.write(f"{groups}:{tags}\n".encode())

    def _reset_after_fork(self) -> None:
        """Leave the shell to the parent. Our copy of its input would hide the parent's death from it."""
        if self._shell and self._shell.stdin:
            self._shell.stdin.close()
            self._shell.poll()  # This finds that it is not our child, so Popen does not warn that it runs.
        self._shell = None
        self._trees = set()
        self._lock = threading.Lock()


_watchdog = _Watchdog()
