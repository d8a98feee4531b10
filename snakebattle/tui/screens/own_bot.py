"""Asking for a bot of the user's own."""

import os
import shlex
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from textual.app import App

from snakebattle.bots.catalogue import BUILT_IN
from snakebattle.players.roster import is_url
from snakebattle.tui.screens.dialogs import Ask

_QUESTION = "A .py file, a .c file or a Battlesnake URL. `snakebattle bots new my.py` writes a starter."


def ask_for_own_bot(app: App[Any], use: Callable[[str], None]) -> None:
    app.push_screen(Ask("Your own bot", _QUESTION), lambda typed: use(_bot(typed)) if typed else None)


def _bot(typed: str) -> str:
    # A terminal quotes a file that is dropped on it.
    with suppress(ValueError):
        [typed] = shlex.split(typed)
    if is_url(typed) or typed in BUILT_IN:
        return typed
    return str(Path(os.path.expanduser(typed)).absolute())  # noqa: PTH111 (never raises)
