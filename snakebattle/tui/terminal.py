"""Patches to Textual's terminal driver, which would crash or hang where the game should not."""

import codecs
import os
import sys
from collections.abc import Callable
from functools import partial
from math import inf
from time import monotonic
from typing import Any, TextIO

from textual.driver import Driver
from textual.events import CursorPosition
from textual.message import Message
from textual.messages import ExitApp

from snakebattle.tui.terminal_lag import QUESTION, TerminalLag

GARBLED = "\N{REPLACEMENT CHARACTER}"
"""What arrives for a byte that is not UTF-8."""


class _GuardedOutput:
    """The terminal's output, which tells `lag` when it is writing, and calls `on_closed` where that fails.

    An exception would end Textual's writer thread, and the app would wait for that thread for ever.
    """

    def __init__(self, file: TextIO, lag: TerminalLag, on_closed: Callable[[], object]) -> None:
        self._lag, self._on_closed = lag, on_closed
        self.fileno = file.fileno
        self.write, self.flush = (
            partial(self._run_guarded, file.write),
            partial(self._run_guarded, file.flush),
        )

    def _run_guarded(self, action: Callable[..., object], *arguments: str) -> None:
        """Run a write or a flush, while `lag` knows when it began. An OSError calls `on_closed` instead."""
        self._lag.write_began = monotonic()
        try:
            action(*arguments)
        except OSError:
            self._on_closed()
        self._lag.write_began = inf


def patched_driver(driver: type[Driver], lag: TerminalLag) -> type[Driver]:
    """Return a subclass of the driver that keeps `lag` up to date.

    It also survives a closed terminal, and bytes that are not UTF-8.
    """
    # Its decoder is strict, and is made where no subclass can reach it (Textualize/textual#6456).
    module: Any = sys.modules[driver.__module__]
    module.getincrementaldecoder = lambda name: partial(codecs.getincrementaldecoder(name), "replace")

    class PatchedDriver(driver):  # type: ignore[valid-type,misc]
        """Follows each frame with a question to the terminal, and gives the answers to `lag`."""

        _file: Any
        _reads_input = False
        _frame_characters = 0

        def start_application_mode(self) -> None:
            """Guard the output, take over the terminal, and ask it the first question."""
            if not isinstance(self._file, _GuardedOutput):
                self._file = _GuardedOutput(self._file, lag, lambda: self._app.post_message(ExitApp()))
            super().start_application_mode()
            self._reads_input = True
            self._ask_terminal()

        def write(self, data: str) -> None:
            """Send the data, and count it towards the size of this frame."""
            self._frame_characters += len(data)
            super().write(data)

        def flush(self) -> None:
            """End a frame, with a question if the terminal is one that answers."""
            if lag.has_answered and self._reads_input:
                self._ask_terminal()
            self._frame_characters = 0
            super().flush()

        def _ask_terminal(self) -> None:
            """Ask the terminal where its cursor is, and tell `lag` the size of the frame before that."""
            lag.note_question(self._frame_characters)
            self.write(QUESTION)

        def process_message(self, message: Message) -> None:
            """Give the terminal's answers to `lag`, and every other message to the app."""
            if isinstance(message, CursorPosition):
                lag.note_answer()
            else:
                super().process_message(message)

        def disable_input(self) -> None:
            """Wait for the answers that are still on their way, and then stop reading input."""
            # A terminal that has been closed is no longer a terminal, and will not answer.
            if self._reads_input and os.isatty(self._file.fileno()):
                lag.wait_for_answers()
            self._reads_input = False
            super().disable_input()

    return PatchedDriver
