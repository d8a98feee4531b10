"""Lines of text that are cheap to update: only those that changed are repainted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget


def clickable(text: Text, target: object) -> Text:
    """A click on the text posts `Rows.Clicked` with the target, which must be plain data."""
    text.stylize(Style(meta={"target": target}))
    return text


def spread(left: Text, right: Text, width: int) -> Text:
    """Two texts at the two ends of a line. The left one gives way."""
    left = left.copy()
    left.truncate(max(0, width - right.cell_len - 1), overflow="ellipsis", pad=True)
    return Text.assemble(left, " ", right)


def centred(lines: Sequence[Text], width: int) -> list[Text]:
    return [Text.assemble(" " * ((width - line.cell_len) // 2), line) for line in lines]


class Rows(Widget):
    """Asks its source for lines, given its width and height, on `update` and on a resize."""

    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        target: object

    def __init__(self, source: Callable[[int, int], Sequence[Text]], id: str | None = None) -> None:
        super().__init__(id=id)
        self._source = source
        self._lines: Sequence[Text] = ()

    def update(self) -> None:
        width, height = self.size
        if not width:
            return
        old, self._lines = self._lines, self._source(width, height)
        for y, (before, after) in enumerate(zip_longest(old, self._lines)):
            if before is None or after is None or before != after or before.style != after.style:
                self.refresh(Region(0, y, width, 1))

    def on_resize(self) -> None:
        self.update()

    def on_click(self, event: events.Click) -> None:
        if "target" in event.style.meta:
            self.post_message(self.Clicked(event.style.meta["target"]))

    def render_line(self, y: int) -> Strip:
        line = Text.assemble(self._lines[y]) if y < len(self._lines) else Text()
        line.truncate(self.size.width, overflow="ellipsis", pad=True)
        return Strip(line.render(self.app.console)).apply_style(self.rich_style).simplify()
