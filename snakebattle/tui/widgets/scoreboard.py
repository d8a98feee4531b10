"""Each snake's points, and its chance of winning."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from snakebattle.core.food import reachable_floor
from snakebattle.core.state import State
from snakebattle.games.narration import short_goal
from snakebattle.tui.painting.glyphs import snake_sample
from snakebattle.tui.painting.tiles import Appearance
from snakebattle.tui.widgets.panel import Panel, TextLine, first_that_fits, title_that_fits

_FIGURE_COLUMNS = 3
_HEALTH_COLUMNS = len(" health")
_PERCENT_COLUMNS = len(" 100%")
_MIN_NAME_COLUMNS = 4
_CHANCE_HEADINGS = ("chance to win, at equal skill", "chance to win", "chance", "win")
_FILLED_HEADINGS = ("floor filled", "filled")


class Scoreboard(Panel):
    """Has a row for each snake, whose bar is its chance of winning or, alone, how much floor it fills."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._names = names
        self._shown: object = None
        self.styles.height = 2 + len(names)

    def show(self, state: State, chances: Sequence[float] | None, appearance: Appearance) -> None:
        """Show this position's figures. `chances` go by seat, and are None for a snake that is alone.

        Under rules with health, it shows length and health in place of points.
        """
        width, has_health = self.size.width, bool(state.rules.health)
        # Where snakes can starve, length counts and points do not.
        figures = [len(snake.body) if has_health else snake.score for snake in state.snakes]
        shown = figures, [(snake.health, snake.alive) for snake in state.snakes], chances, width, appearance
        if shown == self._shown:
            return
        self._shown = shown
        figure_columns = max(_FIGURE_COLUMNS, 1 + len(str(max(figures))))
        health_columns = _HEALTH_COLUMNS if has_health else 0
        names = self._fitted_names(appearance, (width - figure_columns - health_columns) // 2)
        room = width - cell_len(names[0]) - figure_columns - health_columns
        shares = chances or [len(state.snakes[0].body) / len(reachable_floor(state))]

        heading = ("length" if has_health else "points").rjust(cell_len(names[0]) + figure_columns)
        heading += " health" if has_health else ""
        wordings = _CHANCE_HEADINGS if chances else _FILLED_HEADINGS
        bar_heading = first_that_fits(room, *([(f" {words}".rjust(room), "$muted")] for words in wordings))
        lines: list[TextLine] = [[(heading, "$muted"), *bar_heading]]
        for seat, snake in enumerate(state.snakes):
            colour = f"$snake-{seat}" if snake.alive else "$muted"
            health = f"{snake.health if snake.alive else '-':>{health_columns}}" if has_health else ""
            lines.append(
                [
                    (names[seat], f"bold {colour}"),
                    (f"{figures[seat]:{figure_columns}}", "bold"),
                    (health, ""),
                    *_bar(shares[seat], room - _PERCENT_COLUMNS, colour, appearance),
                    (f"{percent(shares[seat]):>{_PERCENT_COLUMNS}}", colour),
                ]
            )
        self.write(lines, title_that_fits(width, f"Score · {short_goal(state.rules)}", "Score"))

    def _fitted_names(self, appearance: Appearance, max_columns: int) -> list[str]:
        """Return the names at one width, each after its snake's pattern if colour is not enough."""
        names = [f"{snake_sample(seat, appearance)} {name}".lstrip() for seat, name in enumerate(self._names)]
        columns = min(max(map(cell_len, names)), max(_MIN_NAME_COLUMNS, max_columns))
        return [set_cell_size(name, max(columns, _MIN_NAME_COLUMNS)) for name in names]


def _bar(share: float, columns: int, colour: str, appearance: Appearance) -> TextLine:
    """Return a gap and a bar, which together take this many columns."""
    gap = 2 if columns > 8 else 1
    length = max(0, columns - gap)
    lit = min(length, round(share * length))
    full, empty = "#." if appearance.letters else "━─"
    return (" " * gap, ""), (full * lit, colour), (empty * (length - lit), "$foreground 16%")


def percent(share: float) -> str:
    """Return the share as a percentage, which is 0 or 100 only if it is exactly that."""
    rounded = round(100 * share)
    return f"{rounded if share in (0, 1) else min(99, max(1, rounded))}%"
