"""What any screen may ask of the app. It knows no screen, so that every screen can import it."""

import asyncio
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.dom import DOMNode
from textual.filter import ANSIToTruecolor, LineFilter

from snakebattle.core.errors import DiskError, SnakeBattleError
from snakebattle.core.text import plain
from snakebattle.games.options import GameOptions
from snakebattle.storage.keymap import Keymap
from snakebattle.storage.settings import save_settings
from snakebattle.tui.current_settings import CurrentSettings
from snakebattle.tui.frames import PacedApp
from snakebattle.tui.keys import in_us_layout, key_label, plain_key, textual_keymap, textual_name
from snakebattle.tui.painting.ascii_filter import AsciiFilter
from snakebattle.tui.painting.palette import PALETTES, ColourDepth, palette_for
from snakebattle.tui.painting.tiles import Appearance
from snakebattle.tui.terminal import GARBLED

Result = TypeVar("Result")

_DEPTHS: dict[str | None, ColourDepth] = {"truecolor": ColourDepth.TRUE, "256": ColourDepth.INDEXED}


class AppShell(PacedApp):
    """The base class of the app, which holds the settings, the appearance and the keys."""

    def __init__(self, settings: CurrentSettings, options: GameOptions) -> None:
        # By no-color.org an empty value leaves colour on, but Textual would turn it off.
        if os.environ.get("NO_COLOR") == "":
            del os.environ["NO_COLOR"]
        super().__init__()
        self.settings = settings
        self.options = options
        self.fatal_error: SnakeBattleError | None = None
        """Why the app closed itself, if it did. The command line prints it once the terminal is restored."""
        self._ascii_filters = [AsciiFilter()] if settings.ascii else []
        self._warned_of: set[str] = set()
        self._depth = (
            ColourDepth.NONE if self.no_color else _DEPTHS.get(self.console.color_system, ColourDepth.BASIC)
        )
        for name in PALETTES:
            self.register_theme(palette_for(name, self._depth).theme(name))
        # Set quietly, or Textual would parse the styles twice before the first frame.
        self.set_reactive(App.theme, "mono" if self.no_color else settings.theme)
        self.stylesheet.set_variables(self.get_css_variables())

    @property
    def appearance(self) -> Appearance:
        """The colours and characters to draw with, for this theme and this terminal."""
        return Appearance(palette_for(self.theme, self._depth), letters=self.settings.ascii)

    @property
    def is_animated(self) -> bool:
        """Whether the settings and the terminal allow motion."""
        return self.settings.motion and self.animation_level != "none"

    def use_theme(self, name: str) -> None:
        """Make this the theme in force, without saving it. With NO_COLOR set, the screen stays as it is."""
        self.settings.theme = name
        if not self.no_color:
            self.theme = name

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Return Textual's filters without the one for ANSI colours, and with ours for `--ascii`."""
        # The themes name no ANSI colour, so translating those would only slow each frame down.
        usual = [each for each in super().get_line_filters() if not isinstance(each, ANSIToTruecolor)]
        return [*usual, *self._ascii_filters]

    def use_keymap(self, keymap: Keymap) -> None:
        """Make these the keys in force on every screen, without saving them."""
        self.settings.keymap = keymap
        self.set_keymap(textual_keymap(keymap))

    def get_key_display(self, binding: Binding) -> str:
        """Return the binding's key as the footer spells it."""
        return binding.key_display or key_label(binding.key)

    async def on_event(self, event: events.Event) -> None:
        """Give each key one name before any binding sees it, unless it is being typed as text.

        A key that the user has not bound takes its name in the US layout. A garbled key is dropped.
        """
        if isinstance(event, events.Key) and not event.is_forwarded:
            if event.character == GARBLED:
                return
            if self._is_typing():
                event.key = event.key if event.is_printable else in_us_layout(event.key)
            else:
                key = plain_key(event)
                event.key = textual_name(key if key in self.settings.keymap.actions else in_us_layout(key))
        await super().on_event(event)

    def _is_typing(self) -> bool:
        """Return whether the focused widget takes letters as text, as an input box does."""
        return bool(self.focused and self.focused.check_consume_key("a", "a"))

    def run_in_thread(
        self,
        caller: DOMNode,
        job: Callable[[], Result],
        on_result: Callable[[Result], object],
        on_error: Callable[[SnakeBattleError], object] | None = None,
    ) -> None:
        """Run a slow job in a thread, and then call `on_result` with what it returns.

        The callbacks wait in the caller's queue of messages, so they are dropped if the caller has closed.
        Without `on_error`, a SnakeBattleError is shown as a warning on whatever screen is open by then.
        """

        async def run_and_call_back() -> None:
            try:
                caller.call_later(on_result, await asyncio.to_thread(job))
            except SnakeBattleError as error:
                if on_error:
                    caller.call_later(on_error, error)
                else:
                    self.warn_once(error)

        self.run_worker(run_and_call_back())

    def exit_with_error(self, error: SnakeBattleError) -> None:
        """Close the app, because its first screen cannot go on."""
        self.fatal_error = error
        self.exit()

    def warn_once(self, error: SnakeBattleError) -> None:
        """Show a warning, unless it has been shown before. All errors of the disk count as one."""
        kind = "disk" if isinstance(error, DiskError) else str(error)
        if kind not in self._warned_of:
            self._warned_of.add(kind)
            self.notify(plain(str(error), 400), severity="warning", timeout=8, markup=False)

    def save_settings(self, changes: Mapping[str, Any]) -> None:
        """Write these changes to the settings file, and warn if that fails."""
        try:
            save_settings(changes)
        except SnakeBattleError as error:
            self.warn_once(error)
