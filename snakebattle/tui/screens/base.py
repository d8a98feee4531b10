"""What every full screen shares: the app's type, and a footer that never runs off its line."""

from textual import getters, on
from textual.binding import ActiveBinding
from textual.events import Resize, ScreenResume
from textual.screen import Screen

from snakebattle.tui.shell import AppShell

_LAST_HINTS = 2
# The footer's order, after any keys that cannot be changed.
_ORDER = (
    *("pause", "step_back", "step", "previous_crash", "next_crash", "mistake", "take_over"),
    *("scores", "distance", "path", "territory", "inspect"),
    *("replay", "faster", "slower", "save", "restart", "menu", "help", "quit", "plain_quit"),
)


class BaseScreen(Screen[None], inherit_bindings=False):
    app = getters.app(AppShell)

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """Where the footer has no room for all, its last two hints stay and those before them go."""
        hints: dict[str, dict[str, ActiveBinding]] = {}
        for active in sorted(super().active_bindings.values(), key=_place):
            if (binding := active.binding).show:
                words = (binding.group or binding).description
                hints.setdefault(words, {}).setdefault(binding.action, active)

        def width(words: str) -> int:
            keys = [self.app.get_key_display(active.binding) for active in hints[words].values()]
            return len(" ".join([*keys, words])) + 2

        while len(hints) > _LAST_HINTS and sum(map(width, hints)) > self.app.size.width:
            del hints[list(hints)[-1 - _LAST_HINTS]]
        return {active.binding.key: active for hint in hints.values() for active in hint.values()}

    @on(ScreenResume)
    def _keep_fresh_styles(self, event: ScreenResume) -> None:
        """A screen that has only just been styled need not be styled again."""
        event.refresh_styles &= bool(self.stack_updates)

    @on(Resize)
    @on(ScreenResume)
    def _refresh_hints(self) -> None:
        self.refresh_bindings()

    def may_quit(self) -> bool:
        """A screen with unsaved work says no, and asks the user."""
        return True


def _place(active: ActiveBinding) -> int:
    return _ORDER.index(active.binding.id) if active.binding.id in _ORDER else -1
