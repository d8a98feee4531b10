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
    """Return a stand-in for the class "module:Class" that imports it when it is first called."""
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
        if not self.is_headless:
            # Left to their defaults, these would end the process with the terminal still raw.
            soon = asyncio.get_running_loop().call_soon_threadsafe
            self._undo_signals = on_stop_signals(lambda number: soon(self.exit, None, 128 + number))
        self.use_keymap(self.settings.keymap)
        self.push_screen(self._first() if self._first else "menu")

    def on_unmount(self) -> None:
        self._undo_signals()

    def get_screen(self, screen: Any, screen_class: Any = None) -> Any:
        """Return a fresh screen for a name. Textual would keep one, with old settings and records."""
        return self.SCREENS[screen]() if isinstance(screen, str) else screen

    def on_start_game(self, message: StartGame) -> None:
        def start(_: None) -> None:
            game = _lazy_screen("game:GameScreen")
            self._open(message.origin, lambda: game(setup, message.speed, message.letters), message.replace)

        setup = message.setup
        # Compiling a file or greeting a URL takes a while.
        if any(entrant != HUMAN and entrant not in BUILT_IN for entrant in setup.entrants):
            self.run_in_thread(self, setup.check, start, show_error)
        else:
            start(None)

    def on_start_learning(self, message: StartLearning) -> None:
        def start(_: None) -> None:
            self._open(message.origin, lambda: _lazy_screen("learn:LearnScreen")(message.setup))

        self.run_in_thread(self, message.setup.check, start, show_error)

    def on_start_hosting(self, message: StartHosting) -> None:
        def start(_: None) -> None:
            self._open(message.origin, lambda: _lazy_screen("hosting:HostLobbyScreen")(message.setup))

        self.run_in_thread(self, message.setup.check, start, show_error)

    def on_open_replay(self, message: OpenReplay) -> None:
        self._open(
            message.origin,
            lambda: _lazy_screen("viewer:ViewerScreen")(message.replay, message.path, message.live),
            replace=not message.live,
        )

    def on_edit_map(self, message: EditMap) -> None:
        self._open(message.origin, lambda: _lazy_screen("editor:EditorScreen")(message.document))

    def _open(self, origin: Screen[Any], make: Callable[[], Screen[Any]], replace: bool = False) -> None:
        """Open the screen that `make` returns, unless the user has left `origin` since asking for it."""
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
        """Textual's own action stops only this process, which leaves a wrapper script waiting for it."""
        if CAN_SUSPEND:
            with suppress(SuspendNotSupported), self.suspend():
                suspend_job()

    async def action_quit(self) -> None:
        if all(screen.may_quit() for screen in self.screen_stack if isinstance(screen, BaseScreen)):
            self.exit()
