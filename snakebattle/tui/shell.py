"""What any screen may ask of the app. It knows no screen, so that every screen can import it."""

import asyncio
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.dom import DOMNode
from textual.driver import Driver
from textual.filter import ANSIToTruecolor, LineFilter

from snakebattle.core.errors import DiskError, SnakeBattleError
from snakebattle.core.text import plain
from snakebattle.games.options import GameOptions
from snakebattle.storage.keymap import Keymap
from snakebattle.storage.settings import save_settings
from snakebattle.tui.keys import key_label, latin, plain_key, textual_keymap, textual_name
from snakebattle.tui.painting.ascii_filter import AsciiFilter
from snakebattle.tui.painting.palette import PALETTES, Depth, palette_for
from snakebattle.tui.painting.tiles import Look
from snakebattle.tui.preferences import Preferences
from snakebattle.tui.terminal import GARBLED, forgiving

Result = TypeVar("Result")

_DEPTHS: dict[str | None, Depth] = {"truecolor": Depth.TRUE, "256": Depth.INDEXED}


class Shell(App[None]):
    def __init__(self, preferences: Preferences, options: GameOptions) -> None:
        if os.environ.get("NO_COLOR") == "":  # which, by no-color.org, leaves colour on
            del os.environ["NO_COLOR"]
        super().__init__()
        self.preferences = preferences
        self.options = options
        self._ascii_filters = [AsciiFilter()] if preferences.ascii else []
        self._told: set[str] = set()
        self._depth = Depth.NONE if self.no_color else _DEPTHS.get(self.console.color_system, Depth.BASIC)
        for name in PALETTES:
            self.register_theme(palette_for(name, self._depth).theme(name))
        # Set quietly, or Textual would parse the styles twice before the first frame.
        self.set_reactive(App.theme, "mono" if self.no_color else preferences.theme)
        self.stylesheet.set_variables(self.get_css_variables())

    @property
    def look(self) -> Look:
        return Look(palette_for(self.theme, self._depth), letters=self.preferences.ascii)

    @property
    def moves(self) -> bool:
        """Whether anything is animated."""
        return self.preferences.motion and self.animation_level != "none"

    def use_theme(self, name: str) -> None:
        self.preferences.theme = name
        if not self.no_color:
            self.theme = name

    def get_driver_class(self) -> type[Driver]:
        return forgiving(super().get_driver_class())

    def get_line_filters(self) -> Sequence[LineFilter]:
        # The themes name no ANSI colour, so translating those would only slow each frame down.
        usual = [each for each in super().get_line_filters() if not isinstance(each, ANSIToTruecolor)]
        return [*usual, *self._ascii_filters]

    def use_keymap(self, keymap: Keymap) -> None:
        self.preferences.keymap = keymap
        self.set_keymap(textual_keymap(keymap))

    def get_key_display(self, binding: Binding) -> str:
        return binding.key_display or key_label(binding.key)

    async def on_event(self, event: events.Event) -> None:
        """Each key gets one name before any binding sees it, unless it is being typed as text."""
        if isinstance(event, events.Key) and not event.is_forwarded:
            if event.character == GARBLED:
                return
            if self._is_typing():
                event.key = event.key if event.is_printable else latin(event.key)
            else:
                key = plain_key(event)
                event.key = textual_name(key if key in self.preferences.keymap.actions else latin(key))
        await super().on_event(event)

    def _is_typing(self) -> bool:
        return bool(self.focused and self.focused.check_consume_key("a", "a"))

    def meanwhile(
        self,
        asker: DOMNode,
        job: Callable[[], Result],
        then: Callable[[Result], object],
        otherwise: Callable[[SnakeBattleError], object] | None = None,
    ) -> None:
        """Do a slow job off the screen's thread.

        Its result joins the asker's messages, and so is dropped if the asker has gone. Trouble goes to
        `otherwise` in the same way, or else is mentioned whatever is on screen by then.
        """

        async def work() -> None:
            try:
                asker.call_later(then, await asyncio.to_thread(job))
            except SnakeBattleError as trouble:
                if otherwise:
                    asker.call_later(otherwise, trouble)
                else:
                    self.tell_once(trouble)

        self.run_worker(work())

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
