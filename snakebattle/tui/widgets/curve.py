"""The learning curve: points a game, generation by generation, against those of two built-in bots."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import groupby

from snakebattle.modes.learning import Learning
from snakebattle.tui.painting.palette import ColourDepth
from snakebattle.tui.widgets.panel import Panel, TextLine

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_COLUMNS_FOR_FIGURES = 40
_REFERENCE_COLOURS = {"classic": "$foreground", "planner": "$primary"}


class Curve(Panel):
    """An area chart of the learner's points, with a dashed line for each bot that it is compared with."""

    def __init__(self, learning: Learning) -> None:
        super().__init__()
        self._learning = learning

    def show(self, learning: Learning) -> None:
        """Draw the chart for this stage of the learning."""
        self._learning = learning
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        """Draw the chart, its labels and its title at the panel's present size."""
        learning, rows = self._learning, max(1, self.size.height - 1)
        has_figures = self.size.width >= _COLUMNS_FOR_FIGURES
        margin = len("planner 100 " if has_figures else "planner ")
        columns = range(1, self.size.width - margin + 1)
        top = max([1, *learning.references.values(), *(each.mean for each in learning.generations)])
        references = _reference_rows(learning.references, rows, top)
        # A line is drawn in the middle of its row, so the scale bends to put its points there.
        marks = sorted((learning.references[bot], 8 * level + 4) for level, bot in references.items())
        scale = [(0, 0), *marks, (top, 8 * rows)]
        curve = [(0, 0), *((each.games, each.mean) for each in learning.generations)]
        games = [learning.games_wanted * x / len(columns) for x in columns]
        heights = [
            max(1, round(_interpolate(scale, _interpolate(curve, played)))) if played <= learning.games else 0
            for played in games
        ]
        # With few colours a fade would fall into stripes of several hues, and letters are faint already.
        fades = self.app.appearance.palette.depth == ColourDepth.TRUE and not self.app.appearance.letters
        lines: list[TextLine] = []
        for level in reversed(range(rows)):
            bot = references.get(level, "")
            label = f"{bot} {learning.references[bot]:3.0f}" if bot and has_figures else bot
            shade = 40 + 60 * (level + 1) // rows if fades else 100
            colour, fill = _REFERENCE_COLOURS.get(bot, ""), f"$snake-0 {shade}%"
            cells = [_chart_character(height - 8 * level, fill, colour, not level) for height in heights]
            runs = [(mark * len(list(run)), style) for (mark, style), run in groupby(cells)]
            lines.append([(label.ljust(margin), colour), *runs])
        axis = "0".rjust(margin + 1) + f"{learning.games_wanted:,} games".rjust(len(columns) - 1)
        self.write([*lines, [(axis, "$muted")]], _title(learning))


def _chart_character(eighths: int, fill: str, line_colour: str, is_lowest: bool) -> tuple[str, str]:
    """Return the character and the style for a cell of the chart that is this many eighths full.

    With a `line_colour`, a bot's dashed line shows in it, unless it is partly full.
    """
    if eighths >= 8 and line_colour:
        return "╌", f"$background on {fill}"
    if eighths > 0:
        return _EIGHTHS[min(8, eighths)], fill
    if line_colour:
        return "╌", line_colour
    return "▁" if is_lowest else " ", "$foreground 16%"


def _title(learning: Learning) -> str:
    """Return the chart's title: the latest generation's mean points and wins, once there is a generation."""
    if not learning.generations:
        return "Points a game" if learning.references else "Measuring two bots first"
    last = learning.generations[-1]
    return f"{last.mean:.1f} points" + (f" · {last.wins:.0%} won" if learning.rival else " a game")


def _interpolate(points: Sequence[tuple[float, float]], x: float) -> float:
    """Return the y at this x on the line through the points, which is level beyond the outer ones."""
    after = bisect_left(points, x, key=lambda point: point[0])
    if after == 0:
        return points[0][1]
    if after == len(points):
        return points[-1][1]
    (left, low), (right, high) = points[after - 1 : after + 1]
    return low + (high - low) * (x - left) / (right - left)


def _reference_rows(references: dict[str, float], rows: int, top: float) -> dict[int, str]:
    """Return the bots by their rows, from the bottom. Of two that would share one, the weaker goes lower."""
    placed: dict[int, str] = {}
    weakest_first = sorted(references, key=lambda bot: references[bot])
    highest_free_row = rows - 1
    for weaker_bots, bot in reversed(list(enumerate(weakest_first))):
        row = max(weaker_bots, min(int(rows * references[bot] / top), highest_free_row))
        placed[row], highest_free_row = bot, row - 1
    return placed
