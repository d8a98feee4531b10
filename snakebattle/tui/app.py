"""The application: its screens by name, and the way from one to another.

A screen's module is imported when it is first opened, which keeps the first frame quick.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from textual.app import SuspendNotSupported
from textual.binding import Binding
from textual.screen import Screen

from snakebattle.bots.catalogue import BUILT_IN
from snakebattle.core.errors import SnakeBattleError
from snakebattle.games.options import GameOptions
from snakebattle.players.roster import HUMAN
from snakebattle.system.signals import CAN_SUSPEND, on_stop_signals, suspend_job
from snakebattle.tui.current_settings import CurrentSettings
from snakebattle.tui.messages import EditMap, OpenReplay, StartGame, StartHosting, StartLearning
from snakebattle.tui.screens.base import BaseScreen
from snakebattle.tui.screens.dialogs import show_error
from snakebattle.tui.shell import AppShell


def _lazy_screen(name: str) -> Callable[..., Screen[Any]]:
    """Return a function that makes the screen "module:Class", and imports its module only then."""
    return lambda *arguments: resolve_name(f"snakebattle.tui.screens.{name}")(*arguments)


class SnakeBattleApp(AppShell, inherit_bindings=False):
    """The whole terminal interface. Screens open one another through the handlers here."""

    TITLE = "snakebattle"
    CSS_PATH = sorted(Path(str(files("snakebattle.styles"))).glob("*.tcss"))
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    SCREENS = {
        "menu": _lazy_screen("menu:MenuScreen"),
        "campaign": _lazy_screen("campaign:CampaignScreen"),
        "help": _lazy_screen("help:HelpScreen"),
        "own_bot": _lazy_screen("ask:AskForBot"),
        "records": _lazy_screen("records:RecordsScreen"),
        "replays": _lazy_screen("replays:ReplaysScreen"),
        "settings": _lazy_screen("settings:SettingsScreen"),
    }
    BINDINGS = [
        Binding("ctrl+c", "quit", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
        Binding("ctrl+q", "quit"),
    ]

    def __init__(
        self, first: Callable[[], Screen[Any]] | None, settings: CurrentSettings, options: GameOptions
    ) -> None:
        """`first` makes the screen to open on. With None, the app opens on the menu."""
        super().__init__(settings, options)
        self._first = first
        self._undo_signals: Callable[[], None] = lambda: None

    def on_mount(self) -> None:
        """Arrange a clean exit on a stop signal, apply the user's keys, and open the first screen."""
        if not self.is_headless:
            # Left to their defaults, these would end the process with the terminal still raw.
            soon = asyncio.get_running_loop().call_soon_threadsafe
            self._undo_signals = on_stop_signals(lambda number: soon(self.exit, None, 128 + number))
        self.use_keymap(self.settings.keymap)
        self.push_screen(self._first() if self._first else "menu")

    def on_unmount(self) -> None:
        """Put back the signal handlers that were there before."""
        self._undo_signals()

    def get_screen(self, screen: Any, screen_class: Any = None) -> Any:
        """Return a fresh screen for a name. Textual would keep one, with old settings and records.

        A screen that is passed in is returned as it is.
        """
        return self.SCREENS[screen]() if isinstance(screen, str) else screen

    def on_start_game(self, message: StartGame) -> None:
        """Open the game. A user's own bot is first checked in a thread, and its error shown instead."""

        def open_screen(_: None) -> None:
            game = _lazy_screen("game:GameScreen")
            self._open(message.origin, lambda: game(setup, message.speed, message.letters), message.replace)

        setup = message.setup
        # Compiling a file or greeting a URL takes a while.
        if any(entrant != HUMAN and entrant not in BUILT_IN for entrant in setup.entrants):
            self.run_in_thread(self, setup.check, open_screen, show_error)
        else:
            open_screen(None)

    def on_start_learning(self, message: StartLearning) -> None:
        """Check the players in a thread, and then open the learning screen or show the error."""

        def open_screen(_: None) -> None:
            self._open(message.origin, lambda: _lazy_screen("learn:LearnScreen")(message.setup))

        self.run_in_thread(self, message.setup.check, open_screen, show_error)

    def on_start_hosting(self, message: StartHosting) -> None:
        """Check the players in a thread, and then open the host's lobby or show the error."""

        def open_screen(_: None) -> None:
            self._open(message.origin, lambda: _lazy_screen("hosting:HostLobbyScreen")(message.setup))

        self.run_in_thread(self, message.setup.check, open_screen, show_error)

    def on_open_replay(self, message: OpenReplay) -> None:
        """Open the viewer above a game that waits, or else in place of the screen that asked."""
        self._open(
            message.origin,
            lambda: _lazy_screen("viewer:ViewerScreen")(message.replay, message.path, message.live),
            replace=not message.live,
        )

    def on_edit_map(self, message: EditMap) -> None:
        self._open(message.origin, lambda: _lazy_screen("editor:EditorScreen")(message.document))

    def _open(self, origin: Screen[Any], make: Callable[[], Screen[Any]], replace: bool = False) -> None:
        """Open the screen that `make` returns, unless the user has left `origin` since asking for it.

        With `replace` it takes the place of `origin`. A SnakeBattleError is shown in a dialog.
        """
        if origin is self.screen:
            try:
                if replace:
                    self.switch_screen(make())
                else:
                    self.push_screen(make())
            except SnakeBattleError as error:
                show_error(error)

    async def action_back(self) -> None:
        """Go back to the previous screen, or to the menu if there is none."""
        if len(self.screen_stack) > 2:
            self.pop_screen()
        else:
            self.switch_screen("menu")

    def action_suspend_process(self) -> None:
        """Suspend the whole shell job. Textual would stop only this process, and leave a wrapper waiting."""
        if CAN_SUSPEND:
            with suppress(SuspendNotSupported), self.suspend():
                suspend_job()

    async def action_quit(self) -> None:
        """Quit, unless an open screen has unsaved work and asks about it first."""
        if all(screen.may_quit() for screen in self.screen_stack if isinstance(screen, BaseScreen)):
            self.exit()
