"""What every screen shares: plain key names, a footer, and clicks that stand for keys."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from rich.text import Text
from textual import events, getters
from textual.keys import key_to_character
from textual.screen import Screen

from snakebattle.tui.painting.palette import Palette
from snakebattle.tui.widgets.hints import Hint, hint_line
from snakebattle.tui.widgets.rows import Rows

if TYPE_CHECKING:
    from snakebattle.tui.app import SnakeBattleApp

Result = TypeVar("Result")


def plain_key(event: events.Key) -> str:
    """A lower-case character, or a name such as `space` or `ctrl+s`. Shift and Caps Lock change nothing."""
    key = event.key.lower()
    if key == "shift+tab":
        return key
    key = key.replace("shift+", "")
    character = event.character or key_to_character(key)
    if character and character.isprintable() and character != " " and "+" not in key[:-1]:
        return character.lower()
    return key


class Page(Screen[Result], inherit_bindings=False):
    if TYPE_CHECKING:
        app = getters.app(SnakeBattleApp)

    AUTO_FOCUS = ""

    @property
    def palette(self) -> Palette:
        return self.app.look.palette

    def footer(self) -> Rows:
        return Rows(self._footer_lines, "footer")

    def hints(self) -> Sequence[Hint]:
        return ()

    def hint(self, actions: str, what: str) -> Hint:
        """For in-game actions, whose keys the user may have changed."""
        return " ".join(self.app.preferences.keymap.keys[action][0] for action in actions.split()), what

    def pressed(self, key: str) -> None:
        """A key, or a click on its hint."""

    def clicked(self, target: object) -> None:
        """A click on other `clickable` text."""

    def may_quit(self) -> bool:
        """A screen with unsaved work says no, and asks the user."""
        return True

    def redraw(self) -> None:
        for rows in self.query(Rows):
            rows.update()

    def on_key(self, event: events.Key) -> None:
        # Keys read in one burst all come here, even after one of them has left the screen.
        if self.is_active:
            self.pressed(plain_key(event))

    def on_rows_clicked(self, message: Rows.Clicked) -> None:
        if not self.is_active:
            return
        if isinstance(message.target, str) and message.target.startswith("key "):
            self.pressed(message.target.removeprefix("key "))
        else:
            self.clicked(message.target)

    def _footer_lines(self, width: int, height: int) -> list[Text]:
        return [hint_line(self.hints(), self.palette, width)]
