"""The table of one bot's scores: a row for each move, with what the score is made of."""

from collections.abc import Mapping, Sequence

from snakebattle.bots.interface import Decision
from snakebattle.core.geometry import DIRECTIONS, Direction
from snakebattle.core.text import counted, plain
from snakebattle.games.narration import cell_contents
from snakebattle.tui.painting.picture import Viewpoint
from snakebattle.tui.painting.score_labels import ScoreLabels, exact_score, score_labels
from snakebattle.tui.widgets.panel import Panel, TextLine, title_that_fits, wrap_to_rows

CHOSEN_STYLE = "bold $background on $foreground"
"""The chosen move is lit like this, as it is on the board."""
_MOVE_COLUMNS, _COST_COLUMNS, _SCORE_COLUMNS = 6, 4, 7
_GAP = "  "
_REMARKS_HEADING = "weak spot"
_MIN_REMARK_COLUMNS = 5
_MIN_COLUMNS_FOR_BARS = 18
_MIN_BAR_COLUMNS = 4
# A part this large is a verdict, such as planner's 3000 or hunter's -99, and would flatten every bar.
_VERDICT = 99
_REASON_ROWS = 2

Parts = Mapping[str, float]


class ThoughtPanel(Panel):
    """Shows the exact scores behind the labels on the board and, if it has the rows, the bot's reason."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._names = names

    def show(self, viewpoint: Viewpoint, cell_columns: int, is_last_move: bool = False) -> None:
        """Show this player's decision. The costs are rounded as cells of this width show them."""
        decision, width = viewpoint.decision, self.size.width
        title = f"{viewpoint.name}'s {'last move' if is_last_move else 'scores'}"
        if decision is None:
            self.write([[("…", "$muted")]], title)
            return
        labels = score_labels(viewpoint.view, decision, min(cell_columns, _COST_COLUMNS - 1))
        heading = " " * _MOVE_COLUMNS
        if labels.are_costs:
            heading += "cost".rjust(_COST_COLUMNS)
        heading += "score".rjust(_SCORE_COLUMNS) + _GAP
        room = max(1, width - len(heading))
        remarks_heading = _REMARKS_HEADING if decision.parts and room >= len(_REMARKS_HEADING) else ""
        bars = _Bars(decision, room)
        lines: list[TextLine] = [[(heading + (bars.heading or remarks_heading), "$muted")]]
        for move in DIRECTIONS:
            words = self._remark(viewpoint, decision, labels, move) if room >= _MIN_REMARK_COLUMNS else ""
            remark = [(plain(words, room), "$muted")]
            lines.append([*_figures(decision, labels, move), *(bars.of(move) or remark)])
        reason = plain(decision.reason)
        lines += [[(row, "")] for row in wrap_to_rows(reason[:1].upper() + reason[1:], width, _REASON_ROWS)]
        self.write(lines, _with_effort(title, decision, width))

    def _remark(self, viewpoint: Viewpoint, decision: Decision, labels: ScoreLabels, move: Direction) -> str:
        """Return a word or two on why the move scored as it did."""
        contents = cell_contents(viewpoint.view, viewpoint.view.beside(move), self._names)
        scores, parts = decision.scores or {}, decision.parts or {}
        if move in labels.blocked:
            return contents
        if move == labels.best:
            return "best"
        if move == decision.move:
            return "chosen"
        if labels.best is None or move not in scores:
            return contents
        if scores[move] == scores[labels.best] and move not in decision.bounds:
            return "as good"
        worst = _worst_part(parts.get(move, {}), parts.get(labels.best, {}), decision.higher_is_better)
        return worst or contents


def _figures(decision: Decision, labels: ScoreLabels, move: Direction) -> TextLine:
    """Return the start of a move's row. The figure that the board shows is lit if the move is chosen."""
    is_chosen = move == decision.move
    if is_chosen:
        row_style, label_style = "bold", CHOSEN_STYLE
    else:
        row_style = label_style = "$muted" if move in labels.blocked else ""
    name = (f"{'▸' if is_chosen else ' '}{move.word}".ljust(_MOVE_COLUMNS), row_style)
    score = exact_score(decision, move) or "–"
    if labels.are_costs:
        cost = _right_aligned(labels.texts[move], _COST_COLUMNS, label_style)
        return [name, *cost, (f"{score:>{_SCORE_COLUMNS}}{_GAP}", row_style)]
    return [name, *_right_aligned(score, _SCORE_COLUMNS, label_style), (_GAP, "")]


def _right_aligned(text: str, columns: int, style: str) -> TextLine:
    """Return the text at the right of these columns, with its style on no more than a cell's width."""
    text = text.rjust(2)
    return (" " * (columns - len(text)), ""), (text, style)


def _worst_part(parts: Parts, best_parts: Parts, higher_is_better: bool) -> str:
    """Return the name of the part on which a move loses most against the best, or "" if it loses on none."""
    sign = -1 if higher_is_better else 1
    losses = {name: sign * (parts.get(name, 0) - best_parts.get(name, 0)) for name in {**parts, **best_parts}}
    name = max(losses, key=losses.__getitem__, default="")
    return name if parts and losses[name] > 0 else ""


def _with_effort(title: str, decision: Decision, width: int) -> str:
    """Return the title with how far the bot searched, as far as the border has room."""
    if not decision.depth:
        return title
    ahead = f"{title} · {counted(decision.depth, 'tick')} ahead"
    return title_that_fits(width, f"{ahead} · {counted(decision.nodes, 'node')}", ahead, title)


class _Bars:
    """Draws the parts of the scores as columns of bars, for moves whose score is a sum of several."""

    def __init__(self, decision: Decision, columns: int) -> None:
        self._higher_is_better = decision.higher_is_better
        self._sums = {
            move: parts
            for move, parts in (decision.parts or {}).items()
            if len(parts) > 1 and max(map(abs, parts.values())) < _VERDICT / 2
        }
        self._widths = self._share_columns(columns) if columns >= _MIN_COLUMNS_FOR_BARS else {}
        shown = [abs(parts.get(name, 0)) for parts in self._sums.values() for name in self._widths]
        self._scale = max(shown, default=0) or 1
        self.heading = "".join(plain(name).ljust(width) for name, width in self._widths.items())

    def of(self, move: Direction) -> TextLine:
        """Return the move's bars, or nothing if it has none."""
        if move not in self._sums:
            return []
        return [self._bar(self._sums[move].get(name, 0), width) for name, width in self._widths.items()]

    def _bar(self, value: float, width: int) -> tuple[str, str]:
        """Return one bar and its style. It is green if it helps, and dashed if the value is negative."""
        length = max(1, round((width - 1) * abs(value) / self._scale)) if value else 0
        colour = "$error" if value < 0 else "$muted"
        if (value > 0) == self._higher_is_better:
            colour = "$success"
        return (("╍" if value < 0 else "━") * length).ljust(width), colour

    def _share_columns(self, columns: int) -> dict[str, int]:
        """Return each part's width. Where not all fit, those that differ most between the moves stay."""

        def spread(name: str) -> float:
            """Return how much this part differs between the moves, plus a little for its size."""
            values = [parts.get(name, 0) for parts in self._sums.values()]
            return max(values) - min(values) + max(map(abs, values)) / 10

        widths = {
            name: max(_MIN_BAR_COLUMNS, len(name)) + 1 for parts in self._sums.values() for name in parts
        }
        while len(widths) > 1 and sum(widths.values()) > columns + 1:
            del widths[min(widths, key=spread)]
        spare = max(0, columns - sum(widths.values())) // max(1, len(widths))
        return {name: width + spare for name, width in widths.items()}
