"""A deadline for the main thread. Another thread watches the clock, because Windows has no timer signal."""

import faulthandler
import math
import os
import signal
import sys
import threading
from collections.abc import Callable
from time import perf_counter, process_time

from snakebattle.players.process.protocol import CLOCK_TIME_VARIABLE
from snakebattle.system.signals import interrupt_main_thread

REPEAT_SECONDS = 0.05
_STUCK_SECONDS = 0.1
_CLOCK_TIME_FACTOR = int(os.environ.get(CLOCK_TIME_VARIABLE, "1"))


class Stopwatch:
    """Measures the time that counts against a bot's limit, as `CLOCK_TIME_VARIABLE` describes it."""

    def __init__(self) -> None:
        self._clock_at_start = perf_counter()
        self._cpu_at_start = process_time() if _CLOCK_TIME_FACTOR > 1 else 0

    def seconds(self) -> float:
        """Return the time counted since this stopwatch was made."""
        by_the_clock = perf_counter() - self._clock_at_start
        if _CLOCK_TIME_FACTOR == 1:
            return by_the_clock
        # Several threads, or the coarse steps of Windows' count, can make the CPU time the longer one.
        cpu = min(process_time() - self._cpu_at_start, by_the_clock)
        return max(cpu, by_the_clock / _CLOCK_TIME_FACTOR)


class Alarm:
    """Calls `on_deadline` in the main thread at the deadline, and then repeatedly until it is cleared.

    While compiled code hangs, no Python can run and the call cannot be made. The stack is then written to
    the file descriptor `stack_dump_fd`, so that the game can still tell which line was running.
    """

    def __init__(self, on_deadline: Callable[[], None], stack_dump_fd: int) -> None:
        self._on_deadline = on_deadline
        self._stack_dump_fd = stack_dump_fd
        self._deadline = math.inf
        self._watcher_wakes_at = math.inf
        self._deadline_moved_up = threading.Event()
        # This is how long an endless loop in the main thread can keep the watcher waiting.
        sys.setswitchinterval(0.001)
        signal.signal(signal.SIGINT, self._on_signal)
        threading.Thread(target=self._watch_clock, daemon=True).start()

    def set(self, seconds: float) -> None:
        """Put the deadline this many seconds from now."""
        self._deadline = perf_counter() + seconds
        # The watcher usually sleeps until an earlier deadline, and waking it would cost more than a move.
        if self._deadline < self._watcher_wakes_at:
            self._dump_stack_if_stuck(seconds)
            self._deadline_moved_up.set()

    def clear(self) -> None:
        """Remove the deadline."""
        self._deadline = math.inf

    def _dump_stack_if_stuck(self, seconds: float) -> None:
        """Have the stack written soon after `seconds`, unless the watcher gets to run before then."""
        faulthandler.dump_traceback_later(seconds + _STUCK_SECONDS, file=self._stack_dump_fd)

    def _on_signal(self, *_: object) -> None:
        """If the deadline has passed, set it again a moment ahead, and call `on_deadline`."""
        if perf_counter() >= self._deadline:
            self.set(REPEAT_SECONDS)
            self._on_deadline()

    def _watch_clock(self) -> None:
        """Sleep until each deadline, and then interrupt the main thread. This is the watcher thread."""
        while True:
            self._watcher_wakes_at = math.inf
            self._deadline_moved_up.clear()
            seconds_left = self._deadline - perf_counter()
            if seconds_left <= 0:
                interrupt_main_thread()
                seconds_left = REPEAT_SECONDS
            if seconds_left == math.inf:
                faulthandler.cancel_dump_traceback_later()
                self._deadline_moved_up.wait()
            else:
                self._watcher_wakes_at = perf_counter() + seconds_left
                self._dump_stack_if_stuck(seconds_left)
                self._deadline_moved_up.wait(seconds_left)
