"""The highlights of the game so far, newest last."""

from collections.abc import Sequence

from rich.text import Text
from textual import getters
from textual.events import Resize
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widgets import RichLog

from snakebattle.core.text import plain
from snakebattle.games.game import GameEvent
from snakebattle.tui.play.highlights import Highlight, HighlightKind, Highlights
from snakebattle.tui.shell import AppShell
from snakebattle.tui.widgets.panel import title_that_fits

_KEPT_LINES = 300
# After a jump in time each is judged and wrapped again, so these are only enough to fill a tall log.
_EVENTS_AFTER_A_JUMP = 60
_MAX_PRINTED_LINES = 6
_MAX_LINE_LENGTH = 400


class EventLog(RichLog, can_focus=False):
    """Lists the game's highlights. It adds new ones as time runs forwards, and starts again after a jump."""

    app = getters.app(AppShell)
    # With no scrollbar to move, a new line need not lay out the whole screen again.
    virtual_size = Reactive(Size(0, 0), layout=False)

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(max_lines=_KEPT_LINES, min_width=1)
        self.seed: int | None = None
        """The game's seed, for the title. It must be set before the log is mounted."""
        self._names = names
        self._highlights: Highlights | None = None
        self._events: Sequence[GameEvent] = []
        self._last_told: GameEvent | None = None

    def show(self, events: Sequence[GameEvent], highlights: Highlights) -> None:
        """Tell the highlights among these events, which are all those up to the position on screen.

        After a jump, only the last `_EVENTS_AFTER_A_JUMP` events count.
        """
        self._events, self._highlights = events[-_EVENTS_AFTER_A_JUMP:], highlights
        newest = events[-1] if events else None
        if newest is self._last_told or not self.size.width:
            return
        told = next((count for count, event in enumerate(self._events, 1) if event is self._last_told), 0)
        if not told:
            self.clear()
        self._last_told = newest
        rows = [row for highlight in highlights.among(self._events[told:]) for row in self._rows(highlight)]
        if rows:
            self.write(Text("\n").join(rows), width=self.size.width)

    def on_resize(self, event: Resize) -> None:
        """Fit the title to the new width, and wrap the entries again."""
        titles = ["Log by tick"]
        if self.seed is not None:
            titles = [f"{name} · seed {self.seed}" for name in ("Log by tick", "By tick", "Log")]
        self.border_title = f" {title_that_fits(self.size.width, *titles)} "
        if self._highlights:
            self.clear()
            self._last_told = None
            self.show(self._events, self._highlights)

    def _rows(self, highlight: Highlight) -> list[Text]:
        """Return the highlight wrapped to the log's width, after its tick."""
        palette = self.app.appearance.palette
        colour = {
            HighlightKind.PLAY: palette.text,
            HighlightKind.GOLD: palette.gold,
            HighlightKind.CRASH: palette.danger,
            HighlightKind.FAULT: palette.accent,
            HighlightKind.PRINTED: palette.muted,
        }[highlight.kind]
        lines = highlight.phrase.split("\n")[:_MAX_PRINTED_LINES]
        phrase = "\n".join(plain(line, _MAX_LINE_LENGTH) for line in lines)
        text = Text.assemble(
            (f"{self._names[highlight.seat]} ", palette.snakes[highlight.seat]), (phrase, colour)
        )
        if highlight.points:
            text.append(f"\n{highlight.points}", palette.muted)
        stamp = f"{highlight.tick:3} "
        first, *rest = text.wrap(self.app.console, max(1, self.size.width - len(stamp)))
        return [Text.assemble((stamp, palette.muted), first), *(Text(" " * len(stamp)) + row for row in rest)]
