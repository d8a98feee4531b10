"""A replay's whole length on one line, with its meals and crashes."""

from dataclasses import dataclass
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from snakebattle.core.state import Crash, Meal
from snakebattle.storage.replay import Replay

_PAUSED_SIGN, _PLAYING_SIGN = "Replay ▌▌ ", "Replay ▶  "
_SPEED_COLUMNS = 10


class TimeAxis(NamedTuple):
    """Spreads the ticks of a game evenly over some columns."""

    first_tick: int
    last_tick: int
    columns: int

    def column_of(self, tick: int) -> int:
        """Return the column, from 0, that lies nearest to this tick."""
        ticks = max(1, self.last_tick - self.first_tick)
        return round((tick - self.first_tick) * (self.columns - 1) / ticks)

    def tick_at(self, column: int) -> int:
        """Return the tick that a column stands for. Beyond either end, that is the first or the last."""
        share = max(0, min(1, column / max(1, self.columns - 1)))
        return self.first_tick + round(share * (self.last_tick - self.first_tick))


@dataclass
class Seek(Message):
    """Says that the user has clicked on a tick."""

    tick: int


class Timeline(Widget):
    """Shows which tick of a replay is on screen. A click or a drag on it posts `Seek`."""

    def __init__(self, replay: Replay) -> None:
        super().__init__()
        self._axis = TimeAxis(replay.first.tick, replay.last.tick, columns=1)
        # Crashes come last, so that a crash takes a column which it shares with a meal.
        self._events = [event for kind in (Meal, Crash) for event in replay.events if isinstance(event, kind)]
        self._event_by_column: dict[int, Meal | Crash] = {}
        self._tick, self._speed, self._is_playing = replay.first.tick, "", False

    def show(self, tick: int, speed: str, is_playing: bool) -> None:
        """Move the marker to this tick, and show the speed's text and the sign for playing or paused."""
        self._tick, self._speed, self._is_playing = tick, speed, is_playing
        self.refresh()

    def on_resize(self) -> None:
        """Spread the ticks and their events over the new width."""
        columns = self.size.width - len(_PAUSED_SIGN) - len(self._status())
        self._axis = self._axis._replace(columns=max(2, columns))
        self._event_by_column = {self._axis.column_of(event.tick): event for event in self._events}
        self.refresh()

    def on_mouse_down(self, event: events.MouseEvent) -> None:
        """Post `Seek` for the tick under the mouse. A click on a crash goes to that very tick."""
        if (offset := event.get_content_offset(self)) is not None:
            column = offset.x - len(_PAUSED_SIGN)
            marked = self._event_by_column.get(column)
            self.post_message(Seek(marked.tick if isinstance(marked, Crash) else self._axis.tick_at(column)))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """Treat a drag as a click."""
        if event.button:
            self.on_mouse_down(event)

    def render(self) -> Content:
        """Return the sign for playing or paused, the track with its meals and crashes, and the status."""
        sign = _PLAYING_SIGN if self._is_playing else _PAUSED_SIGN
        track = map(self._character_at, range(self._axis.columns))
        return Content.assemble((sign, "bold $primary"), *track, self._status())

    def _status(self) -> str:
        """Return the tick and the speed, at a width that never changes."""
        last = self._axis.last_tick
        return f" {self._tick:{len(str(last))}}/{last} · {self._speed:{_SPEED_COLUMNS}}"

    def _character_at(self, column: int) -> tuple[str, str]:
        """Return one column of the track, and its style."""
        event, present = self._event_by_column.get(column), self._axis.column_of(self._tick)
        if column == present:
            return "█", "$primary"
        if event:
            return ("✕", "bold $error") if isinstance(event, Crash) else ("•", f"$snake-{event.player}")
        return ("━", "$muted") if column < present else ("─", "$foreground 20%")
