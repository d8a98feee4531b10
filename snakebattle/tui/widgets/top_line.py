"""A screen's first row: where you are, what is wanted of you, and a status."""

from rich.cells import cell_len, set_cell_size
from textual.app import ComposeResult
from textual.containers import Horizontal

from snakebattle.tui.widgets.panel import Panel

_SEPARATOR = " · "


class TopLine(Horizontal):
    """Shows the screen's name and a place on the left, and a lit prompt and a status on the right."""

    BLANK = True

    def __init__(self, name: str, status: str = "") -> None:
        super().__init__()
        self._screen_name = name
        self._texts = "", "", status
        # The status is a widget of its own, so that only it is sent again on each tick.
        self._left, self._status = Panel(id="place"), Panel()

    def compose(self) -> ComposeResult:
        yield from (self._left, self._status)

    def on_panel_resized(self) -> None:
        self.show(*self._texts)

    def show(self, place: str, prompt: str, status: str) -> None:
        """Show these texts. Where they do not fit, the name is dropped, then the place, then the status."""
        self._texts, width = (place, prompt, status), self.size.width
        prompt = f" {prompt} " if prompt else ""
        status = f" {status}" if cell_len(prompt + status) < width else ""
        room = max(0, width - cell_len(prompt + status))
        name, place = self._shorten(place, room)
        place = set_cell_size(place, room - cell_len(name))
        self._left.write([[(name, "bold $primary"), (place, ""), (prompt, "bold $background on $primary")]])
        if cell_len(status) != self._status.size.width:
            self._status.styles.width = cell_len(status)
        self._status.write([[(status, "$muted")]])

    def _shorten(self, place: str, room: int) -> tuple[str, str]:
        """Return the screen's name and the place, cut to leave a column of `room` free.

        The name is dropped first, and then the place's parts from the right.
        """
        after_name = _SEPARATOR + place if place else ""
        if cell_len(self._screen_name + after_name) < room:
            return self._screen_name, after_name
        while place and cell_len(place) >= room:
            place, _, _ = place.rpartition(_SEPARATOR)
        return "", place
