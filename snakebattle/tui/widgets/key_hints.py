"""The line of keys at the foot of a screen or a dialog."""

from typing import Any

from textual._styles_cache import StylesCache
from textual.screen import Screen
from textual.widgets import Footer


class KeyHints(Footer):
    """A footer that is rebuilt only when its keys change, because rebuilding takes a frame or two."""

    def __init__(self) -> None:
        super().__init__(compact=True)
        self._shown: object = None

    def bindings_changed(self, screen: Screen[Any]) -> None:
        """Rebuild the footer if the keys to show have changed, and its screen is active and has the focus."""
        shown = [each.binding for each in screen.active_bindings.values() if each.binding.show]
        # Behind a dialog the rebuilding would wait on that, and be lost if it closed first.
        if shown != self._shown and self.app.app_focus and screen.is_active:
            self._shown = shown
            super().bindings_changed(screen)

    async def recompose(self) -> None:
        """Rebuild the keys, and free the old ones, which Textual would keep."""
        await super().recompose()
        # Each old key still watches `compact`, and Textual lets go of it only when that changes.
        self.mutate_reactive(Footer.compact)
        # This cache holds on to the painted lines of the last thousand widgets.
        StylesCache.get_inner_outer.cache_clear()
