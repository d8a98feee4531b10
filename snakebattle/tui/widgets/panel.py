"""A titled box of lines beside the board."""

from collections.abc import Sequence

from rich.segment import Segment
from textual import getters
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from snakebattle.tui.shell import AppShell

Line = Sequence[tuple[str, str]]
"""Pieces of text, each with a style such as `bold $primary`."""


class Panel(Widget):
    """Cheap to write on every tick: it repaints only the lines that changed, and never asks for a layout."""

    class Resized(Message):
        """Its lines no longer fit, and should be written again."""

    app = getters.app(AppShell)
    _lines: Sequence[Line] = ()
    _title = ""

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def write(self, lines: Sequence[Line], title: str = "") -> None:
        if title != self._title:
            self._title, self.border_title = title, Content(f" {title} ")
        old, self._lines = self._lines, lines
        for y in range(max(len(old), len(lines))):
            if old[y : y + 1] != lines[y : y + 1]:
                self.refresh(Region(0, y, self.size.width, 1))

    def render_line(self, y: int) -> Strip:
        pieces = self._lines[y] if y < len(self._lines) else ()
        segments = [
            Segment(text, (self.visual_style + Style.parse(style)).rich_style) for text, style in pieces
        ]
        return Strip(segments).adjust_cell_length(self.size.width, self.visual_style.rich_style)
