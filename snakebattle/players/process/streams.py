"""The standard input and output that a user's Python bot gets in place of the real ones."""

import io
from collections.abc import Callable
from typing import Any, NoReturn

from snakebattle.players.player import FaultKind
from snakebattle.players.process.protocol import PRINTED_FLOOD, PRINTED_KEPT

StopBot = Callable[[FaultKind], NoReturn]


class CapturedOutput(io.TextIOBase):
    """Keeps the start of what the bot prints, and stops a bot that prints far too much."""

    encoding = "utf-8"

    def __init__(self, stop_bot: StopBot) -> None:
        self._stop_bot = stop_bot
        self._kept = ""
        self._characters_printed = 0

    def write(self, text: str) -> int:
        """Keep as much of the text as the log shows. Past `PRINTED_FLOOD` characters, stop the bot."""
        # One character more than the log shows tells the game that the text was cut.
        room = PRINTED_KEPT + 1 - len(self._kept)
        self._kept += text[:room]
        self._characters_printed += len(text)
        if self._characters_printed > PRINTED_FLOOD:
            self._stop_bot(FaultKind.FLOOD)
        return len(text)

    def reconfigure(self, **_: object) -> None:
        """Do nothing. Scripts call this to choose an encoding, and here there is none to choose."""

    @property
    def buffer(self) -> "_CapturedBytes":
        return _CapturedBytes(self)

    def take(self) -> str:
        """Return and forget what was kept since the last call, as text that UTF-8 can encode."""
        kept = self._kept
        self._kept = ""
        self._characters_printed = 0
        return kept.encode(errors="replace").decode()


class _CapturedBytes(io.RawIOBase):
    """Passes what the bot writes to `sys.stdout.buffer` on to the captured text."""

    def __init__(self, output: CapturedOutput) -> None:
        self._output = output

    def writable(self) -> bool:
        return True

    def write(self, content: Any) -> int:
        self._output.write(bytes(content).decode(errors="replace"))
        return len(content)


class ForbiddenInput(io.RawIOBase):
    """Stops a bot that reads from it, since nobody will ever type there."""

    def __init__(self, stop_bot: StopBot) -> None:
        self._stop_bot = stop_bot

    def readable(self) -> bool:
        return True

    def readinto(self, _: object) -> NoReturn:
        self._stop_bot(FaultKind.INPUT)
