"""The game's name at the top of the menu, with a snake crawling beneath it."""

from textual import getters
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from snakebattle.tui.painting.logo import logo_rows
from snakebattle.tui.shell import AppShell

_FRAME_SECONDS = 0.1


class Logo(Widget):
    """Draws the logo, and animates it while its screen is active and motion is allowed."""

    app = getters.app(AppShell)
    frame = reactive(0)

    def on_mount(self) -> None:
        self.set_interval(_FRAME_SECONDS, self.advance)

    def advance(self) -> None:
        """Go on to the next frame, if the screen is active and motion is allowed."""
        if self.screen.is_active and self.app.is_animated:
            self.frame += 1

    def render_line(self, y: int) -> Strip:
        return Strip(logo_rows(self.app.appearance, self.size.width, self.frame)[y]).simplify()
