"""Patches to Textual's terminal driver, which would crash or hang where the game should not."""

import codecs
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, TextIO

from textual.driver import Driver
from textual.messages import ExitApp

GARBLED = "\N{REPLACEMENT CHARACTER}"
"""What arrives for a byte that is not UTF-8."""


class _GuardedOutput:
    """The terminal's output, which calls `on_closed` where a write fails.

    An exception would end Textual's writer thread, and the app would wait for that thread for ever.
    """

    def __init__(self, file: TextIO, on_closed: Callable[[], object]) -> None:
        self._file, self._on_closed = file, on_closed
        self.fileno = file.fileno
        self.write, self.flush = partial(self._try, file.write), partial(self._try, file.flush)

    def _try(self, action: Callable[..., object], *arguments: str) -> None:
        try:
            action(*arguments)
        except OSError:
            self._on_closed()


def tolerant_driver(driver: type[Driver]) -> type[Driver]:
    """Return a subclass of the driver that survives a closed terminal and bytes that are not UTF-8."""
    # Its decoder is strict, and is made where no subclass can reach it (Textualize/textual#6456).
    module: Any = sys.modules[driver.__module__]
    module.getincrementaldecoder = lambda name: partial(codecs.getincrementaldecoder(name), "replace")

    class TolerantDriver(driver):  # type: ignore[valid-type,misc]
        _file: Any

        def start_application_mode(self) -> None:
            if not isinstance(self._file, _GuardedOutput):
                self._file = _GuardedOutput(self._file, lambda: self._app.post_message(ExitApp()))
            super().start_application_mode()

    return TolerantDriver
