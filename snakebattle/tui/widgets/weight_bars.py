"""A learner's weights, as named bars that move."""

from textual.reactive import var

from snakebattle.bots.learner.search import Weights
from snakebattle.tui.widgets.panel import Panel, TextLine

_SECONDS_TO_MOVE = 0.5


class WeightBars(Panel):
    """Bars go right for what the learner seeks, and left for what it avoids. The largest get room first."""

    _progress = var(1.0, init=False)

    def __init__(self, weights: Weights) -> None:
        super().__init__()
        self._before = self._weights = weights
        self.styles.height = 1 + len(weights)

    def show(self, weights: Weights) -> None:
        """Move the bars to these weights, gradually if motion is allowed."""
        if weights != self._weights:
            self._before, self._weights = self._weights, weights
            if self.app.is_animated:
                self._progress = 0.0
                self.animate("_progress", 1.0, duration=_SECONDS_TO_MOVE)
            self._draw()

    def _draw(self) -> None:
        """Draw the bars as far as they have moved, for as many of the largest weights as there are rows."""
        now = {name: old + self._progress * (self._weights[name] - old) for name, old in self._before.items()}
        kept = sorted(now, key=lambda name: -abs(self._weights[name]))[: self.size.height]
        label_width = max(map(len, now))
        half_width, scale = max(0, self.size.width - label_width - 2) // 2, max(1, *map(abs, now.values()))
        lines: list[TextLine] = [
            [(name.ljust(self.size.width - 2 * half_width - 1), ""), *_bar(weight, scale, half_width)]
            for name, weight in now.items()
            if name in kept
        ]
        self.write(lines, "Weights" if len(kept) == len(now) else f"The {len(kept)} largest weights")

    on_resize = watch__progress = _draw


def _bar(weight: float, scale: float, half_width: int) -> TextLine:
    """Return a bar on one side of the axis, with its figure on the other."""
    whole, half = divmod(round(2 * half_width * abs(weight) / scale), 2)
    figure, axis = f"{weight:+.1f}" if abs(weight) >= 0.05 else "0", ("│", "$panel")
    if len(figure) > half_width:
        figure = ""
    if weight < 0:
        return (("╺" * half + "━" * whole).rjust(half_width), "$error"), axis, (figure, "$muted")
    return (figure.rjust(half_width), "$muted"), axis, ("━" * whole + "╸" * half, "$success")
