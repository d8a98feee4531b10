"""A deadline for the main thread. It is kept by another thread, since Windows has no timer signal."""

import faulthandler
import math
import signal
import sys
import threading
from collections.abc import Callable
from time import perf_counter

from snakebattle.system.signals import interrupt_main_thread

REPEAT_SECONDS = 0.05
_STUCK_SECONDS = 0.1


class Alarm:
    """Calls `ring` in the main thread at the deadline, and then again and again until it is cleared.

    Compiled code that hangs lets no Python run. Then the stack is written to the descriptor `dumps`.
    """

    def __init__(self, ring: Callable[[], None], dumps: int) -> None:
        self._ring, self._dumps = ring, dumps
        self._due = self._asleep_until = math.inf
        self._moved = threading.Event()
        # How long an endless loop can keep the other thread waiting.
        sys.setswitchinterval(0.001)
        signal.signal(signal.SIGINT, self._on_signal)
        threading.Thread(target=self._watch, daemon=True).start()

    def set(self, seconds: float) -> None:
        self._due = perf_counter() + seconds
        # Mostly the thread is asleep until an earlier deadline, and waking it would cost more than a move.
        if self._due < self._asleep_until:
            self._dump_if_stuck(seconds)
            self._moved.set()

    def clear(self) -> None:
        self._due = math.inf

    def _dump_if_stuck(self, seconds: float) -> None:
        faulthandler.dump_traceback_later(seconds + _STUCK_SECONDS, file=self._dumps)

    def _on_signal(self, *_: object) -> None:
        if perf_counter() >= self._due:
            self.set(REPEAT_SECONDS)
            self._ring()

    def _watch(self) -> None:
        while True:
            self._asleep_until = math.inf
            self._moved.clear()
            left = self._due - perf_counter()
            if left <= 0:
                interrupt_main_thread()
                left = REPEAT_SECONDS
            if left == math.inf:
                faulthandler.cancel_dump_traceback_later()
                self._moved.wait()
            else:
                self._asleep_until = perf_counter() + left
                self._dump_if_stuck(left)
                self._moved.wait(left)
