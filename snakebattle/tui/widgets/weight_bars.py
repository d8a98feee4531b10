"""A learner's weights, as named bars that move."""

from textual.reactive import var

from snakebattle.bots.learner.search import Weights
from snakebattle.tui.widgets.panel import Line, Panel

_SECONDS_TO_MOVE = 0.5


class WeightBars(Panel):
    """What it seeks goes right, and what it shuns left. Where not all fit, the largest stay."""

    _moved = var(1.0, init=False)

    def __init__(self, weights: Weights) -> None:
        super().__init__()
        self._before = self._weights = weights
        self.styles.height = 1 + len(weights)

    def show(self, weights: Weights) -> None:
        if weights != self._weights:
            self._before, self._weights = self._weights, weights
            if self.app.is_animated:
                self._moved = 0.0
                self.animate("_moved", 1.0, duration=_SECONDS_TO_MOVE)
            self._draw()

    def _draw(self) -> None:
        now = {name: old + self._moved * (self._weights[name] - old) for name, old in self._before.items()}
        kept = sorted(now, key=lambda name: -abs(self._weights[name]))[: self.size.height]
        label = max(map(len, now))
        side, scale = max(0, self.size.width - label - 2) // 2, max(1, *map(abs, now.values()))
        lines: list[Line] = [
            [(name.ljust(self.size.width - 2 * side - 1), ""), *_bar(weight, scale, side)]
            for name, weight in now.items()
            if name in kept
        ]
        self.write(lines, "Weights" if len(kept) == len(now) else f"The {len(kept)} largest weights")

    on_resize = watch__moved = _draw


def _bar(weight: float, scale: float, side: int) -> Line:
    """The figure stands on the side of the axis that the bar leaves free."""
    whole, half = divmod(round(2 * side * abs(weight) / scale), 2)
    figure, axis = f"{weight:+.1f}" if abs(weight) >= 0.05 else "0", ("│", "$panel")
    figure *= len(figure) <= side
    if weight < 0:
        return (("╺" * half + "━" * whole).rjust(side), "$error"), axis, (figure, "$muted")
    return (figure.rjust(side), "$muted"), axis, ("━" * whole + "╸" * half, "$success")
