"""What every full screen shares: the app's type, and a footer that never runs off its line."""

from textual import getters, on
from textual.binding import ActiveBinding, Binding
from textual.events import Resize, ScreenResume
from textual.screen import Screen

from snakebattle.tui.shell import AppShell

_ALWAYS_SHOWN_HINTS = 2
# The footer's order, after any keys that cannot be changed.
_FOOTER_ORDER = (
    "pause", "step_back", "step", "previous_crash", "next_crash", "mistake", "advice", "replay", "take_over",
    "scores", "distance", "path", "territory", "inspect",
    "faster", "slower", "save", "restart", "menu", "help", "quit", "plain_quit",
)  # fmt: skip


class BaseScreen(Screen[None], inherit_bindings=False):
    """The base class of every screen that is not a dialog."""

    app = getters.app(AppShell)

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """The keys that the footer shows, in order, by key.

        Where they do not all fit, they are dropped from the right, but the last two hints always stay.
        """
        hints: dict[str, dict[str, ActiveBinding]] = {}
        for active in sorted(super().active_bindings.values(), key=_footer_position):
            if self.shows_hint(binding := active.binding):
                words = (binding.group or binding).description
                hints.setdefault(words, {}).setdefault(binding.action, active)

        def width(words: str) -> int:
            """Return the columns that the hint with these words takes, with its keys and its gap."""
            keys = [self.app.get_key_display(active.binding) for active in hints[words].values()]
            return len(" ".join([*keys, words])) + 2

        while len(hints) > _ALWAYS_SHOWN_HINTS and sum(map(width, hints)) > self.app.size.width:
            del hints[list(hints)[-1 - _ALWAYS_SHOWN_HINTS]]
        return {active.binding.key: active for hint in hints.values() for active in hint.values()}

    def shows_hint(self, binding: Binding) -> bool:
        """Return whether the footer names this key, if it has room."""
        return binding.show

    @on(ScreenResume)
    def _keep_fresh_styles(self, event: ScreenResume) -> None:
        """Skip styling a screen that has only just been styled."""
        event.refresh_styles &= bool(self.stack_updates)

    @on(Resize)
    @on(ScreenResume)
    def _refresh_hints(self) -> None:
        self.refresh_bindings()

    def may_quit(self) -> bool:
        """Return whether the app may quit. A screen with unsaved work returns False, and asks the user."""
        return True


def _footer_position(active: ActiveBinding) -> int:
    """Return the binding's place in the footer's order, or -1, the front, if it has none."""
    return _FOOTER_ORDER.index(active.binding.id) if active.binding.id in _FOOTER_ORDER else -1
