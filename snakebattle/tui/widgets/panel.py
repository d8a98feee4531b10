"""A titled box of lines beside the board, and helpers that fit text into it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Self

from rich.cells import cell_len
from rich.segment import Segment
from textual import getters
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from snakebattle.tui.shell import AppShell

TextLine = Sequence[tuple[str, str]]
"""One row of a panel is made of pieces of text, each with a style such as `bold $primary`."""


class Panel(Widget):
    """A titled box of styled lines that is cheap to write on every tick.

    It repaints only the lines that changed, and never asks for a layout.
    """

    class Resized(Message):
        """Says that the panel's lines no longer fit, and should be written again."""

    app = getters.app(AppShell)
    _lines: Sequence[TextLine] = ()
    _title = ""
    _rendered: Sequence[Strip] = ()
    _rendered_size: Size | None = None
    """The size at which `_rendered` was made, or None if it is out of date."""

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def write(self, lines: Sequence[TextLine], title: str = "") -> None:
        """Replace the panel's lines and its title. What does not fit is cut off."""
        if title != self._title:
            self._title, self.border_title = title, Content(f" {title} ")
        old, self._lines = self._lines, lines
        for y in range(max(len(old), len(lines))):
            if old[y : y + 1] != lines[y : y + 1]:
                self.refresh(Region(0, y, self.size.width, 1))

    def refresh(self, *regions: Region, **options: bool) -> Self:
        """Forget the cached rendering, and then repaint as any widget does."""
        self._rendered_size = None
        return super().refresh(*regions, **options)

    def notify_style_update(self) -> None:
        """Forget the cached rendering, whose styles are out of date."""
        self._rendered_size = None
        super().notify_style_update()

    def render_lines(self, crop: Region) -> list[Strip]:
        """Return this part of the panel, from a cached rendering of the whole."""
        # Textual asks for the lines of every widget near a change, and works out its styles each time.
        if self._rendered_size != self.outer_size:
            self._rendered_size = self.outer_size
            self._rendered = super().render_lines(self.outer_size.region)
        return [strip.crop(crop.x, crop.right) for strip in self._rendered[crop.y : crop.bottom]]

    def render_line(self, y: int) -> Strip:
        """Return this line in its styles, cut or padded to the panel's width. Past the last, it is blank."""
        pieces = self._lines[y] if y < len(self._lines) else ()
        base = self.visual_style
        segments = [Segment(text, (base + Style.parse(style)).rich_style) for text, style in pieces]
        return Strip(segments).adjust_cell_length(self.size.width, base.rich_style)


def line_width(line: TextLine) -> int:
    """Return the columns that a line takes."""
    return sum(cell_len(text) for text, _ in line)


def first_that_fits(width: int, *wordings: TextLine) -> TextLine:
    """Return the first of these lines that is no wider than `width`, or else the last."""
    return next((line for line in wordings if line_width(line) <= width), wordings[-1])


def title_that_fits(width: int, *titles: str) -> str:
    """Return the first of these titles that the top border of a panel has room for, or else the last."""
    return next((title for title in titles if cell_len(f"─ {title} ─") <= width), titles[-1])


@lru_cache(maxsize=64)
def wrap_to_rows(text: str, width: int, rows: int, indent: int = 0) -> tuple[str, ...]:
    """Return exactly this many rows of text, ending in "…" if it is cut. The first is `indent` shorter."""
    width = max(width, indent + 2)
    # The indent is wrapped as a word of its own. Content, unlike textwrap, knows of wide characters.
    filler = "_" * (indent - 1) + " " if indent else ""
    lines = [line.plain.rstrip() for line in Content(filler + text).wrap(width)]
    if len(lines) > rows:
        lines[rows - 1] = Content(lines[rows - 1]).wrap(width - 1)[0].plain.rstrip() + "…"
    first, *rest = (lines + [""] * rows)[:rows]
    return first[indent:], *rest
