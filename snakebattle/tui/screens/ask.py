"""Dialogs that ask for a line of text."""

import os
from contextlib import suppress
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Input

from snakebattle.bots.catalogue import BUILT_IN
from snakebattle.core.text import plain
from snakebattle.players.roster import is_url
from snakebattle.system.shell import split
from snakebattle.tui.screens.dialogs import Dialog


class OneLine(Input):
    BINDINGS = [Binding("enter", "submit", "done")]


class Ask(Dialog[str]):
    """Gives a line of text."""

    def __init__(self, title: str, text: str, value: str = "", longest: int = 1000) -> None:
        super().__init__(title, text)
        # A paste can hold characters that a terminal would obey.
        self._line = OneLine(plain(value, longest), max_length=longest, restrict=r"[^\x00-\x1f\x7f-\x9f]*")

    def compose_body(self) -> ComposeResult:
        yield from super().compose_body()
        yield self._line

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(self.understood(event.value.strip()))

    def understood(self, typed: str) -> str:
        return typed


class AskForBot(Ask):
    def __init__(self) -> None:
        text = "A .py file, a .c file or a Battlesnake URL.\nFor a starter, run: snakebattle bots new my.py"
        super().__init__("Your own bot", text)

    def understood(self, typed: str) -> str:
        # A terminal quotes a file that is dropped on it.
        with suppress(ValueError):
            [typed] = split(typed)
        if not typed or is_url(typed) or typed in BUILT_IN:
            return typed
        return str(Path(os.path.expanduser(typed)).absolute())  # noqa: PTH111 (never raises)
