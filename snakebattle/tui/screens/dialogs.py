"""Small boxes above a screen. Each is dismissed with its answer, or with None by Esc."""

from collections.abc import Sequence
from typing import TypeVar

from textual import getters
from textual._context import active_app
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import OptionList, Static

from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.text import plain
from snakebattle.tui.shell import AppShell
from snakebattle.tui.widgets.key_hints import KeyHints
from snakebattle.tui.widgets.paged_list import PagedList

Answer = TypeVar("Answer")


class Dialog(ModalScreen[Answer | None]):
    """A box with a title, some text and a line of keys. Subclasses add widgets in `compose_body`."""

    app = getters.app(AppShell)
    BINDINGS = [Binding("escape", "dismiss", "cancel")]

    def __init__(self, title: str, text: str = "") -> None:
        super().__init__()
        self.title = plain(title)
        self.text = "\n".join(plain(line, 1000) for line in text.split("\n"))

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = Content(self.title or "")
            yield from self.compose_body()
            yield KeyHints()

    def compose_body(self) -> ComposeResult:
        """Yield the widgets between the title and the line of keys.

        Here that is the text, if there is any.
        """
        if self.text:
            yield Static(self.text, markup=False, id="text")

    def dismiss(self, result: Answer | None = None) -> AwaitComplete:
        """Close with this answer, unless another screen is on top or the dialog has closed already.

        A second call would otherwise close the screen beneath.
        """
        return super().dismiss(result) if self.is_active else AwaitComplete()


class Notice(Dialog[None]):
    """A dialog that is only to be read, and scrolls if it is longer than the screen."""

    AUTO_FOCUS = "VerticalScroll"
    BINDINGS = [Binding("escape", "dismiss", "close"), Binding("enter,space,q,question_mark", "dismiss")]

    def __init__(self, title: str, text: str = "", *widgets: Widget) -> None:
        super().__init__(title, text)
        self._widgets = widgets

    def compose_body(self) -> ComposeResult:
        yield VerticalScroll(*super().compose_body(), *self._widgets)


def show_error(error: SnakeBattleError) -> None:
    """Open a dialog that shows the error's message."""
    active_app.get().push_screen(Notice("That did not work", str(error)))


class AnswerList(PagedList):
    """The answers that a dialog offers. Enter chooses one, and Tab moves to the next."""

    BINDINGS = [Binding("enter", "select", "choose"), Binding("tab", "cursor_down")]


class Choose(Dialog[int]):
    """Asks the user to pick one of some options, and answers with its index."""

    def __init__(self, title: str, options: Sequence[str], text: str = "") -> None:
        super().__init__(title, text)
        self._options = [plain(option) for option in options]

    def compose_body(self) -> ComposeResult:
        yield from super().compose_body()
        yield AnswerList(*self._options, markup=False)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(event.option_index)


class AskToLeave(Choose):
    """Asks whether to give up a game that is not over, and answers 1 for yes. Enter alone keeps it."""

    BINDINGS = [Binding("y", "dismiss(1)", "yes"), Binding("n", "dismiss(0)", "no")]

    def __init__(self, action: str) -> None:
        super().__init__(
            f"{action}?", ["No, keep playing", f"Yes, {action.lower()}"], "This game is not over yet."
        )


class AskForAdvice(Choose):
    """Asks whether to give up a game's record for advice, and answers 1 for yes. Enter alone keeps it."""

    BINDINGS = AskToLeave.BINDINGS

    def __init__(self) -> None:
        options = ["No, play for the record", "Yes, show the advice"]
        super().__init__(
            "Ask hunter's advice?", options, "This game will then set no record, and earn no stars."
        )
