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
from snakebattle.system.command_line import split
from snakebattle.tui.screens.dialogs import Dialog


class AnswerInput(Input):
    """A line of text, whose Enter key the footer shows as "done"."""

    BINDINGS = [Binding("enter", "submit", "done")]


class Ask(Dialog[str]):
    """Asks for one line of text, and answers with it."""

    def __init__(self, title: str, text: str, value: str = "", max_length: int = 1000) -> None:
        super().__init__(title, text)
        # A paste can hold characters that a terminal would obey.
        self._input = AnswerInput(
            plain(value, max_length), max_length=max_length, restrict=r"[^\x00-\x1f\x7f-\x9f]*"
        )

    def compose_body(self) -> ComposeResult:
        yield from super().compose_body()
        yield self._input

    def on_input_submitted(self, event: Input.Submitted) -> None:
        """Close with what was typed, stripped and passed through `clean_answer`."""
        self.dismiss(self.clean_answer(event.value.strip()))

    def clean_answer(self, typed: str) -> str:
        """Return the answer for what was typed. Subclasses may tidy it."""
        return typed


class AskForBot(Ask):
    """Asks for a bot, and answers with a built-in name, a URL or an absolute path."""

    def __init__(self) -> None:
        text = (
            "Type the path of a .py or .c file, or a Battlesnake URL.\n"
            "To start a new bot, run: snakebattle bots new my.py"
        )
        super().__init__("Your own bot", text)

    def clean_answer(self, typed: str) -> str:
        """Take off any quotes, and make a path absolute. A built-in name, a URL and "" stay as they are."""
        # A terminal quotes a file that is dropped on it.
        with suppress(ValueError):
            [typed] = split(typed)
        if not typed or is_url(typed) or typed in BUILT_IN:
            return typed
        return str(Path(os.path.expanduser(typed)).absolute())  # noqa: PTH111 (never raises)
