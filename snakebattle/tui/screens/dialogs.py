"""Small boxes above a screen. Each is dismissed with its answer, or with None by Esc."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widget import Widget

from snakebattle.core.text import plain
from snakebattle.tui.painting.tiles import style
from snakebattle.tui.screens.page import Page
from snakebattle.tui.widgets.form import window
from snakebattle.tui.widgets.hints import Hint
from snakebattle.tui.widgets.panels import wrapped
from snakebattle.tui.widgets.rows import Rows, clickable

Answer = TypeVar("Answer")

_INNER_WIDTH = 68
_CHROME_ROWS = 6


class Dialog(Page[Answer | None]):
    """Subclasses give `lines`, and may add widgets beneath them."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self._heading = title
        self._body = Rows(self.lines, "body")

    def lines(self, width: int, height: int) -> Sequence[Text]:
        raise NotImplementedError

    def extras(self) -> Iterator[Widget]:
        yield from ()

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = Text(plain(self._heading))
            yield self._body
            yield from self.extras()
            yield self.footer()

    def on_resize(self) -> None:
        room = max(1, self.size.height - _CHROME_ROWS)
        width = min(_INNER_WIDTH, self.size.width - 6)
        self._body.styles.height = min(room, len(self.lines(width, room)))
        self.redraw()

    def pressed(self, key: str) -> None:
        if key == "escape":
            self.dismiss(None)


class Reader(Dialog[None]):
    """Text to read, which scrolls if it is longer than the screen."""

    _top = 0
    _overflows = False

    def whole_text(self, width: int) -> Sequence[Text]:
        raise NotImplementedError

    def glossary(self, entries: dict[str, str], width: int, spaced: bool = True) -> list[Text]:
        margin = max(map(len, entries)) + 2
        lines = []
        for term, text in entries.items():
            for index, row in enumerate(wrapped(text, max(12, width - margin))):
                lines.append(
                    Text.assemble(
                        (f"{'' if index else term:{margin}}", style(self.palette.accent, bold=True)), row
                    )
                )
            lines += [Text()] * spaced
        return lines[:-1] if spaced else lines

    def lines(self, width: int, height: int) -> Sequence[Text]:
        text = self.whole_text(width)
        self._overflows = len(text) > height
        self._top = max(0, min(self._top, len(text) - height))
        return text[self._top : self._top + height]

    def hints(self) -> Sequence[Hint]:
        return [*[("down up", "scroll")] * self._overflows, ("escape", "close")]

    def pressed(self, key: str) -> None:
        if key in ("enter", "escape", "space", "q", "?"):
            self.dismiss(None)
            return
        self._top += {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}.get(key, 0)
        self.redraw()

    def on_mouse_scroll_up(self) -> None:
        self.pressed("up")

    def on_mouse_scroll_down(self) -> None:
        self.pressed("down")


class Notice(Reader):
    def __init__(self, title: str, text: str) -> None:
        super().__init__(title)
        self._text = text

    def whole_text(self, width: int) -> Sequence[Text]:
        return [row for line in self._text.split("\n") for row in wrapped(plain(line, 1000), width)]


class Choose(Dialog[int]):
    """Gives the index of the chosen option."""

    def __init__(self, title: str, options: Sequence[str], text: str = "") -> None:
        super().__init__(title)
        self._options = options
        self._text = text
        self._at = 0

    def lines(self, width: int, height: int) -> Sequence[Text]:
        above = [*wrapped(plain(self._text, 1000), width), Text()] if self._text else []
        lit = style(self.palette.accent, bold=True)
        options = [
            clickable(
                Text(f"▸ {plain(option)}", lit) if index == self._at else Text(f"  {plain(option)}"), index
            )
            for index, option in enumerate(self._options)
        ]
        return [*above, *window(options, self._at, max(1, height - len(above)))]

    def hints(self) -> Sequence[Hint]:
        return [("down up", "move"), ("enter", "choose"), ("escape", "cancel")]

    def pressed(self, key: str) -> None:
        if key == "enter":
            self.dismiss(self._at)
        elif key in ("up", "down", "tab"):
            self._at = (self._at + (-1 if key == "up" else 1)) % len(self._options)
            self.redraw()
        else:
            super().pressed(key)

    def clicked(self, target: object) -> None:
        if isinstance(target, int):
            self.dismiss(target)


class Ask(Dialog[str]):
    """Gives a line of text."""

    AUTO_FOCUS = "Input"

    def __init__(self, title: str, text: str, value: str = "", longest: int = 1000) -> None:
        from textual.widgets import Input

        super().__init__(title)
        self._text = text
        self._input: Input = Input(plain(value, longest), max_length=longest, compact=True)

    def lines(self, width: int, height: int) -> Sequence[Text]:
        return wrapped(plain(self._text, 1000), width)

    def extras(self) -> Iterator[Widget]:
        yield self._input

    def hints(self) -> Sequence[Hint]:
        return [("enter", "done"), ("escape", "cancel")]

    def pressed(self, key: str) -> None:
        if key == "enter":
            self.dismiss(self._input.value.strip())
        else:
            super().pressed(key)
