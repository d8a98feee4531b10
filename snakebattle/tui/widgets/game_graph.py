"""The graph of a review, which is also its timeline."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from textual import events

from snakebattle.tui.painting.palette import ColourDepth
from snakebattle.tui.widgets.panel import Panel, TextLine
from snakebattle.tui.widgets.timeline import Seek, TimeAxis

_EIGHTHS = " ▁▂▃▄▅▆▇█"


class Series(NamedTuple):
    """What a graph shows of one snake."""

    first_tick: int
    heights: Sequence[float]
    """There is one for each tick, from 0 at the bottom of the graph to 1 at its top."""
    seat: int
    rival: int | None = None
    """The seat that has all the rest of the chance, if there is just one other snake."""
    has_midline: bool = False


class Mark(NamedTuple):
    """One character beneath the graph, which points out a moment."""

    text: str
    colour: str


class GameGraph(Panel):
    """Fills each column up to the mean of its ticks. A click or a drag on it posts `Seek`."""

    def __init__(self) -> None:
        super().__init__()
        self._series: Series | None = None
        self._axis = TimeAxis(0, 0, columns=1)
        self._heights: list[float] = []
        self._tick_by_marked_column: dict[int, int] = {}

    def show(self, series: Series, marks: Mapping[int, Mark], tick: int, title: str) -> None:
        """Draw the series with these marks, which go by tick, and light the column of `tick`."""
        axis = TimeAxis(series.first_tick, series.first_tick + len(series.heights) - 1, self.size.width)
        if series is not self._series or axis != self._axis:
            self._series, self._axis = series, axis
            self._heights = [self._height_at(series, column) for column in range(axis.columns)]
        self._place_marks(marks)
        rows = max(1, self.size.height - 1)
        if series.has_midline and rows % 2 == 0:
            rows -= 1  # the line of an even chance needs a middle row
        column_by_tick = {marked: column for column, marked in self._tick_by_marked_column.items()}
        present = column_by_tick.get(tick, axis.column_of(tick))
        # The lit column has the height of its very tick, which the title gives.
        exact = series.heights[tick - series.first_tick]
        lines: list[TextLine] = [
            [
                self._cell(series, exact if column == present else height, level, rows, column == present)
                for column, height in enumerate(self._heights)
            ]
            for level in reversed(range(rows))
        ]
        self.write([*lines, self._track(marks, tick)], title)

    def on_mouse_down(self, event: events.MouseEvent) -> None:
        """Post `Seek` for the tick under the mouse. A click on a mark's column goes to that very tick."""
        if self._series and (offset := event.get_content_offset(self)) is not None:
            self.post_message(Seek(self._tick_by_marked_column.get(offset.x, self._axis.tick_at(offset.x))))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """Treat a drag as a click."""
        if event.button:
            self.on_mouse_down(event)

    def _height_at(self, series: Series, column: int) -> float:
        """Return the mean of the ticks since the column before. The last column has the game's result."""
        if column == self._axis.columns - 1:
            return series.heights[-1]
        start, stop = (self._axis.tick_at(each) - series.first_tick for each in (column - 1, column))
        return fmean(series.heights[min(start + 1, stop) : stop + 1])

    def _place_marks(self, marks: Mapping[int, Mark]) -> None:
        """Give each mark the nearest column that touches no other mark, as 2 and 1 would read as 21."""
        self._tick_by_marked_column = {}
        free = list(range(self._axis.columns))
        for tick in sorted(marks):
            wanted = self._axis.column_of(tick)
            if free:
                column = min(reversed(free), key=lambda each: abs(each - wanted))
                self._tick_by_marked_column[column] = tick
                free = [each for each in free if abs(each - column) > 1]

    def _cell(
        self, series: Series, height: float, level: int, rows: int, is_present: bool
    ) -> tuple[str, str]:
        """Return one character of the graph, and its style. Level 0 is the lowest row."""
        appearance, palette = self.app.appearance, self.app.appearance.palette
        fill, rest = f"$snake-{series.seat}", "$surface"
        if is_present:
            fill, rest = "$primary", "$primary 30%" if palette.has_shades else "$panel"
        elif series.rival is not None and palette.depth == ColourDepth.TRUE and not palette.patterned:
            rest = f"$snake-{series.rival} 20%"
        eighths = max(0, min(8, round(8 * rows * height) - 8 * level))
        if series.has_midline and level == rows // 2 and rows > 1 and not is_present:
            if eighths == 0:
                return "·" if appearance.letters else "╌", f"$muted on {rest}"
            if eighths == 8 and not appearance.letters:
                return "╌", f"$background on {fill}"
        if eighths == 8 and not appearance.letters:
            return " ", f"on {fill}"
        return _EIGHTHS[eighths], f"{fill} on {rest}"

    def _track(self, marks: Mapping[int, Mark], tick: int) -> TextLine:
        """Return the row beneath the graph, with the marks and a pointer to the tick on screen."""
        track = [(" ", "")] * self._axis.columns
        if track and tick not in marks:
            track[self._axis.column_of(tick)] = "▲", "$primary"
        for column, marked_tick in self._tick_by_marked_column.items():
            text, colour = marks[marked_tick]
            track[column] = text, "bold $background on $primary" if marked_tick == tick else f"bold {colour}"
        return track
