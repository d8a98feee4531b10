"""A titled paragraph beside the board."""

from textual.content import Content
from textual.message import Message
from textual.style import Style
from textual.widgets import Static


class Section(Static):
    """Wraps its text to its width, and is laid out again only when the text has changed."""

    class Resized(Message):
        """Says that rows which were made for the section's width should be made again."""

    _shown: tuple[str, Content] | None = None

    def on_mount(self) -> None:
        self.auto_links = False

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def show(self, title: str, text: Content) -> None:
        """Replace the title and the text, if either has changed."""
        if self._shown is None or self._shown[0] != title or not self._shown[1].is_same(text):
            self._shown = title, text
            self.border_title = Content(f" {title} ")
            self.update(text)


def list_row(left: Content, right: Content, width: int, is_chosen: bool, action: str) -> Content:
    """Return a row of a list, with a part at either end. A click on it runs the screen's action."""
    row = left.truncate(max(0, width - right.cell_length), pad=True) + right
    if is_chosen:
        row = row.stylize_before("bold on $lit")
    return row.stylize(Style.from_meta({"@click": f"screen.{action}"}))
