"""The menu's moving title."""

from textual.strip import Strip
from textual.widget import Widget

from snakebattle.tui.painting.logo import title_rows
from snakebattle.tui.painting.palette import Palette

FRAME_SECONDS = 0.1


class Title(Widget):
    ALLOW_SELECT = False

    def __init__(self, palette: Palette) -> None:
        super().__init__()
        self.palette = palette
        self._frame = 0
        self._strips: list[Strip] = []

    def advance(self) -> None:
        self._frame += 1
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        self._strips = [
            Strip(row).simplify() for row in title_rows(self.palette, self.size.width, self._frame)
        ]
        self.refresh()

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width, self.rich_style)
