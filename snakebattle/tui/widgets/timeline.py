"""A replay's whole length on one line, with its meals and crashes."""

from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from snakebattle.core.state import Crash, Meal
from snakebattle.storage.replay import Replay

_SIGN = "Replay ▌▌ "
_SPEED_WIDTH = 10


class Timeline(Widget):
    @dataclass
    class Seek(Message):
        tick: int

    def __init__(self, replay: Replay) -> None:
        super().__init__()
        self._first, self._last = replay.first.tick, replay.last.tick
        self._events = [event for kind in (Meal, Crash) for event in replay.events if isinstance(event, kind)]
        self._tick, self._speed, self._playing = self._first, "", False
        self._marks: dict[int, Meal | Crash] = {}
        self._track = 1

    def show(self, tick: int, speed: str, playing: bool) -> None:
        self._tick, self._speed, self._playing = tick, speed, playing
        self.refresh()

    def on_resize(self) -> None:
        self._track = max(2, self.size.width - len(_SIGN) - len(self._count()))
        self._marks = {self._column(event.tick): event for event in self._events}
        self.refresh()

    def on_mouse_down(self, event: events.MouseEvent) -> None:
        """A click on a crash goes to that very tick."""
        if (offset := event.get_content_offset(self)) is not None:
            column = max(0, min(offset.x - len(_SIGN), self._track - 1))
            mark = self._marks.get(column)
            between = self._first + round(column * (self._last - self._first) / max(1, self._track - 1))
            self.post_message(self.Seek(mark.tick if isinstance(mark, Crash) else between))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self.on_mouse_down(event)

    def render(self) -> Content:
        sign = _SIGN.replace("▌▌", "▶ ") if self._playing else _SIGN
        return Content.assemble((sign, "bold $primary"), *map(self._mark, range(self._track)), self._count())

    def _count(self) -> str:
        return f" {self._tick:{len(str(self._last))}}/{self._last} · {self._speed:{_SPEED_WIDTH}}"

    def _column(self, tick: int) -> int:
        return round((tick - self._first) * (self._track - 1) / max(1, self._last - self._first))

    def _mark(self, column: int) -> tuple[str, str]:
        mark, now = self._marks.get(column), self._column(self._tick)
        if column == now:
            return "█", "$primary"
        if mark:
            return ("✕", "bold $error") if isinstance(mark, Crash) else ("•", f"$snake-{mark.player}")
        return ("━", "$muted") if column < now else ("─", "$foreground 20%")
