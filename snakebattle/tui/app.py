"""The application: themes, signals, and the way from one screen to another."""

import asyncio
import signal
from collections.abc import Callable, Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any, ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.screen import Screen

from snakebattle.bots.catalogue import BUILT_IN
from snakebattle.core.errors import DiskError, SnakeBattleError
from snakebattle.core.text import plain
from snakebattle.games.setup import Choices, Setup
from snakebattle.players.roster import HUMAN
from snakebattle.storage.settings import load_settings, save_settings
from snakebattle.tui.painting.ascii_filter import AsciiFilter
from snakebattle.tui.painting.palette import PALETTES
from snakebattle.tui.painting.tiles import Look
from snakebattle.tui.preferences import Preferences
from snakebattle.tui.screens.page import Page

_STYLES = Path(str(files("snakebattle.styles")))


class SnakeBattleApp(App[None]):
    TITLE = "snakebattle"
    CSS_PATH = sorted(_STYLES.glob("*.tcss"))
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]

    def __init__(
        self,
        first_screen: Callable[[], Screen[Any]],
        preferences: Preferences | None = None,
        choices: Choices | None = None,
    ) -> None:
        super().__init__()
        self.preferences = preferences or Preferences.of(load_settings())
        self.choices = choices or Choices()
        self._first_screen = first_screen
        self._ascii_filters = [AsciiFilter()] if self.preferences.ascii else []
        self._told: set[str] = set()
        for name, palette in PALETTES.items():
            self.register_theme(palette.theme(name))
        # Set quietly, or Textual would parse the styles twice before the first frame.
        self.set_reactive(App.theme, "mono" if self.no_color else self.preferences.theme)
        self.stylesheet.set_variables(self.get_css_variables())

    @property
    def look(self) -> Look:
        return Look(PALETTES[self.theme], letters=self.preferences.ascii)

    def use_theme(self, name: str) -> None:
        self.preferences.theme = name
        if not self.no_color:
            self.theme = name

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ascii_filters]

    def on_mount(self) -> None:
        if not self.is_headless:
            # Left to their defaults, these would end the process with the terminal still raw.
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, self.exit, None, 128 + number)
        self.push_screen(self._first_screen())

    def start_game(
        self, setup: Setup, *, replace: bool = False, speed: int | None = None, letters: bool = False
    ) -> None:
        """Open a game above this screen, or in its place. If it cannot start, a dialog says why."""
        from snakebattle.tui.screens.game import GameScreen

        origin = self.screen

        def show() -> None:
            screen = GameScreen(setup, speed=speed, letters=letters)
            if replace:
                self.switch_screen(screen)
            else:
                self.push_screen(screen)

        async def check_and_show() -> None:
            try:
                await asyncio.to_thread(setup.check)
            except SnakeBattleError as error:
                self.explain(error)
            else:
                if self.screen is origin:
                    show()

        # Compiling a file or greeting a URL takes a while. All else starts before the next key is read.
        if any(entrant != HUMAN and entrant not in BUILT_IN for entrant in setup.entrants):
            self.run_worker(check_and_show(), group="start", exclusive=True)
            return
        try:
            setup.check()
        except SnakeBattleError as error:
            self.explain(error)
        else:
            show()

    async def action_quit(self) -> None:
        self.quit()

    def quit(self) -> None:
        if all(screen.may_quit() for screen in self.screen_stack if isinstance(screen, Page)):
            self.exit()

    def leave(self) -> None:
        """Back to the screen beneath, or to the menu."""
        if len(self.screen_stack) > 2:
            self.pop_screen()
            return
        from snakebattle.tui.screens.menu import MenuScreen

        self.switch_screen(MenuScreen())

    def explain(self, error: SnakeBattleError) -> None:
        from snakebattle.tui.screens.dialogs import Notice

        self.push_screen(Notice("That did not work", str(error)))

    def tell_once(self, trouble: SnakeBattleError) -> None:
        """Mention trouble that stops nothing. A bad disk fails in many ways, and gets one notice."""
        kind = "disk" if isinstance(trouble, DiskError) else str(trouble)
        if kind not in self._told:
            self._told.add(kind)
            self.notify(plain(str(trouble), 400), severity="warning", timeout=8, markup=False)

    def remember(self, changes: Mapping[str, Any]) -> None:
        try:
            save_settings(changes)
        except SnakeBattleError as trouble:
            self.tell_once(trouble)
