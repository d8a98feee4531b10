"""One bot's score for each move, what the scores are made of, and its reason."""

from collections.abc import Mapping, Sequence
from textwrap import wrap

from snakebattle.bots.interface import Decision, View
from snakebattle.core.geometry import DIRECTIONS
from snakebattle.core.state import State
from snakebattle.core.text import plain
from snakebattle.games.narration import cell_contents
from snakebattle.tui.painting.overlays import ARROWS, score_text
from snakebattle.tui.painting.picture import Viewpoint
from snakebattle.tui.widgets.panel import Line, Panel

_SCORE_COLUMNS = 11
_NARROWEST_BAR = 4
# A term this large is a verdict, such as planner's 3000 or hunter's -99, and would flatten every bar.
_VERDICT = 99

Terms = Mapping[str, float]


class ThoughtPanel(Panel):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self._names = names

    def show(self, state: State, thinker: Viewpoint) -> None:
        view, decision, width = View(state, thinker.seat), thinker.decision, self.size.width
        if decision is None:
            over = state.outcome or not all(snake.alive for snake in state.snakes)
            self.write([[("no move to make" if over else "…", "$muted")]], thinker.name)
            return
        parts = decision.parts or {}
        sums = [
            terms for terms in parts.values() if len(terms) > 1 and abs(_largest(terms)[1]) < 10 * _VERDICT
        ]
        columns = _columns(sums, width - _SCORE_COLUMNS)
        lone = [abs(value) for terms in parts.values() for value in terms.values() if abs(value) < _VERDICT]
        scale = max([abs(terms.get(name, 0)) for terms in sums for name in columns] or lone, default=0) or 1
        rule = f"{'high' if decision.higher_is_better else 'low'} wins" if decision.scores else "no scores"
        heading = rule.ljust(_SCORE_COLUMNS) + "".join(name.ljust(room) for name, room in columns.items())
        lines: list[Line] = [[(heading, "$muted")]]
        for move in DIRECTIONS:
            chosen, terms = move == decision.move, parts.get(move, {})
            ink = "bold $primary" if chosen else ""
            score = score_text(decision, move) or "–"
            arrow = " " if self.app.appearance.letters else ARROWS[move]
            line = [(f"{'▸' if chosen else ' '}{move.value}{arrow} {score:>6} ", ink)]
            contents = cell_contents(view, view.beside(move), self._names)
            if terms in sums:
                for name, room in columns.items():
                    line.append(self._bar(terms.get(name, 0), scale, room, decision))
            elif terms and not (contents and "blocked" in terms):
                name, value = _largest(terms)
                line.append((f"{plain(name)} ", ink or "$muted"))
                if abs(value) < _VERDICT and not sums:
                    line.append(self._bar(value, scale, width - _SCORE_COLUMNS - len(name), decision))
            else:
                line.append((contents or "chosen" * chosen, ink or "$muted"))
            lines.append(line)
        reason = plain(decision.reason)
        lines += [[(row, "")] for row in wrap(reason[:1].upper() + reason[1:], max(1, width))]
        self.write(lines, _title(thinker.name, decision, width))

    def _bar(self, value: float, scale: float, room: int, decision: Decision) -> tuple[str, str]:
        """A negative term is dashed, so that it shows without colour."""
        helps = (value > 0) == decision.higher_is_better
        whole, half = divmod(max(bool(value), round(2 * (room - 1) * min(1, abs(value) / scale))), 2)
        text = ("╍" if value < 0 else "━") * whole + "╸" * half
        return text.ljust(room), "$success" if helps else "$error" if value < 0 else "$muted"


def _largest(terms: Terms) -> tuple[str, float]:
    return max(terms.items(), key=lambda term: abs(term[1]))


def _columns(sums: Sequence[Terms], room: int) -> dict[str, int]:
    """The width of each term's bars. Where not all fit, those that differ most between the moves stay."""

    def spread(name: str) -> float:
        values = [terms.get(name, 0) for terms in sums]
        return max(values) - min(values) + max(map(abs, values)) / 10

    widths = {name: max(_NARROWEST_BAR, len(name)) + 1 for terms in sums for name in terms}
    while len(widths) > 1 and sum(widths.values()) > room + 1:
        del widths[min(widths, key=spread)]
    spare = max(0, room - sum(widths.values())) // max(1, len(widths))
    return {name: width + spare for name, width in widths.items()}


def _title(name: str, decision: Decision, width: int) -> str:
    if not decision.depth:
        return name
    roomy = f"{name} · {decision.depth} ticks ahead · {decision.nodes:,} nodes"
    tight = f"{name} {decision.depth} deep, {decision.nodes} nodes"
    return next(
        (each for each in (roomy, tight) if len(each) + 4 <= width), f"{name} · {decision.depth} deep"
    )
