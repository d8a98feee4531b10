"""The race to the target, and how the lead has moved."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size
from textual.renderables.digits import DIGITS, DIGITS3X3_BOLD

from snakebattle.core.food import reachable_floor
from snakebattle.core.state import State
from snakebattle.games.narration import goal
from snakebattle.tui.painting.glyphs import snake_sample
from snakebattle.tui.painting.tiles import Appearance
from snakebattle.tui.widgets.panel import Line, Panel

_FAINT = "$foreground 16%"
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_HANGING = " ''\"\"####"
_DIGIT_ROWS = 3
_ROWS_FOR_FIGURES = 27
_SMALLEST_SCALE = 4

History = Sequence[Sequence[int]]
"""Every seat's points, after each change."""


class Scoreboard(Panel):
    """Rows to spare go first to the chart of the lead, and then to large figures."""

    _shown: object = None

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._names = names

    def fit(self, panel_rows: int, beside: bool) -> None:
        """A tall panel has rows to spare."""
        has_chart = len(self._names) == 2 or (len(self._names) > 2 and panel_rows >= _ROWS_FOR_FIGURES)
        chart = 2 * max(1, (panel_rows - 20) // 6) * has_chart
        rows = 1 + len(self._names) + chart + _DIGIT_ROWS * (panel_rows >= _ROWS_FOR_FIGURES)
        self.styles.height = rows if beside else panel_rows

    def show(self, state: State, history: History, appearance: Appearance) -> None:
        shown = (
            [(each.score, len(each.body), each.health, each.alive) for each in state.snakes],
            len(history),
            appearance,
            self.size,
        )
        if shown == self._shown:
            return
        self._shown, (width, height) = shown, self.size
        lines = [self._race(state, seat, appearance, width) for seat in range(len(self._names))]
        alone = len(lines) == 1
        if height - len(lines) >= _DIGIT_ROWS + 2 * (not alone) and not appearance.letters:
            lines[:0] = _figures([_figure(state, seat) for seat in range(len(lines))], width)
        if not alone:
            lines += _lead_chart(history, width, (height - len(lines)) // 2, appearance)
        self.write(lines, f"Score · {goal(state)}")

    def _race(self, state: State, seat: int, appearance: Appearance, width: int) -> Line:
        rules, snake = state.rules, state.snakes[seat]
        top = max(each.score for each in state.snakes)
        room_to_grow = len(reachable_floor(state)) - len(state.starts[0].body)
        full = rules.target or (room_to_grow if len(self._names) == 1 else max(top, 10))
        # Under Battlesnake's rules the bar is health.
        share = snake.health / rules.health if rules.health else snake.score / max(1, full)
        ink = f"$snake-{seat}" if snake.alive else "$muted"
        name = set_cell_size(self._names[seat], min(max(map(cell_len, self._names)), max(6, width // 2 - 2)))
        name = f"{snake_sample(seat, appearance)} {name} ".removeprefix(" ")
        number = f" {_figure(state, seat):{max(2, len(str(top)))}}"
        room = max(0, width - cell_len(name) - len(number))
        lit = min(room, round(share * room))
        return (name, f"bold {ink}"), ("━" * lit, ink), ("─" * (room - lit), _FAINT), (number, "bold")


def _figure(state: State, seat: int) -> int:
    """Under Battlesnake's rules length counts, and not points."""
    return len(state.snakes[seat].body) if state.rules.health else state.snakes[seat].score


def _figures(numbers: Sequence[int], width: int) -> list[Line]:
    def row(number: int, y: int) -> str:
        return "".join(
            DIGITS3X3_BOLD[_DIGIT_ROWS * DIGITS.index(digit) + y].ljust(3) for digit in str(number)
        )

    return [
        [
            (row(number, y).center(width // len(numbers)), f"$snake-{seat}")
            for seat, number in enumerate(numbers)
        ]
        for y in range(_DIGIT_ROWS)
    ]


def _lead_chart(history: History, width: int, rows: int, appearance: Appearance) -> list[Line]:
    """The first snake's lead above the line, and its best rival's beneath. Time runs to the right."""
    label = "lead "
    room = max(1, width - len(label))
    each = max(1, min(2, room // len(history)))
    shown = (
        [history[at * len(history) // room] for at in range(1, room)] if len(history) > room else history[:-1]
    )
    columns = [scores for scores in (*shown, history[-1]) for _ in range(each)]
    leads = [(scores[0] - max(scores[1:]), scores.index(max(scores[1:]), 1)) for scores in columns]
    scale = 8 * rows / max(_SMALLEST_SCALE, *(abs(lead) for lead, _ in leads))

    def piece(lead: int, rival: int, level: int) -> tuple[str, str]:
        """Level 0 stands on the line, and -1 hangs from it."""
        if level >= 0:
            eighths = min(8, round(lead * scale) - 8 * level)
            return (_EIGHTHS[eighths], "$snake-0") if eighths > 0 else ("▁" if not level else " ", _FAINT)
        eighths = min(8, round(-lead * scale) + 8 * (level + 1))
        if eighths <= 0:
            return " ", ""
        if appearance.letters:  # which cannot be turned upside down by swapping their colours
            return _HANGING[eighths], f"$snake-{rival}"
        return _EIGHTHS[8 - eighths], f"$background on $snake-{rival}"

    leads += [(0, 1)] * (room - len(leads))
    return [
        [(label if not level else " " * len(label), "$muted"), *(piece(*lead, level) for lead in leads)]
        for level in reversed(range(-rows, rows))
    ]
