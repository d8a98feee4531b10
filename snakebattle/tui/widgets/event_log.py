"""What has happened in the game, newest last."""

from collections.abc import Sequence

from rich.text import Text
from textual import getters
from textual.events import Resize
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widgets import RichLog

from snakebattle.core.state import Crash, Meal, NewRound
from snakebattle.core.text import plain
from snakebattle.games.game import Fault, GameEvent, Printed
from snakebattle.games.narration import event_phrase
from snakebattle.games.scoring import Gain
from snakebattle.tui.shell import AppShell

_KEPT_LINES = 300
# After a jump in time each is wrapped again, so these are only enough to fill a tall log.
_LOGGED_EVENTS = 40
_MOST_PRINTED_LINES = 6


class EventLog(RichLog, can_focus=False):
    app = getters.app(AppShell)
    BORDER_TITLE = " Log "
    # With no scrollbar to move, a new line need not lay out the whole screen again.
    virtual_size = Reactive(Size(0, 0), layout=False)

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(max_lines=_KEPT_LINES, min_width=1)
        self._names = names
        self._gains: Sequence[Gain] = []
        self._events: Sequence[GameEvent] = []

    def show(self, events: Sequence[GameEvent], gains: Sequence[Gain]) -> None:
        """As long as time runs forwards, only the new ones are written."""
        old, self._events, self._gains = self._events, events[-_LOGGED_EVENTS:], gains[-_LOGGED_EVENTS:]
        if self._events == old or not self.size.width:
            return
        known = next((at + 1 for at, event in enumerate(self._events) if old and event is old[-1]), 0)
        if not known:
            self.clear()
        if lines := [line for event in self._events[known:] for line in self._lines(event)]:
            self.write(Text("\n").join(lines), width=self.size.width)

    def on_resize(self, event: Resize) -> None:
        events, self._events = self._events, []
        self.show(events, self._gains)

    def _lines(self, event: GameEvent) -> list[Text]:
        palette, phrase = self.app.appearance.palette, event_phrase(event, self._names)
        if isinstance(event, NewRound):
            text = Text(f"── {phrase} ──", palette.muted)
        else:
            inks = {Meal: palette.text, Crash: palette.danger, Fault: palette.accent, Printed: palette.muted}
            phrase = "\n".join(plain(line, 400) for line in phrase.split("\n")[:_MOST_PRINTED_LINES])
            name = f"{self._names[event.player]} "
            text = Text.assemble((name, palette.snakes[event.player]), (phrase, inks[type(event)]))
        if isinstance(event, Crash) and (
            gain := next((each for each in self._gains if each.event is event), None)
        ):
            scorers = ", ".join(self._names[seat] for seat in gain.seats)
            text.append(f"\n+{gain.points} to {scorers}", palette.accent)
        stamp = f"{event.tick:3} "
        rows = text.wrap(self.app.console, max(1, self.size.width - len(stamp)))
        return [
            Text.assemble((" " * len(stamp) if at else stamp, palette.muted), row)
            for at, row in enumerate(rows)
        ]
