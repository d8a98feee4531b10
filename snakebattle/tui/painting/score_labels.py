"""Turns a bot's four scores into labels that fit a cell, and on which the lowest is always the best.

A bot that counts as whereGoNext does keeps its own numbers. Any other gets each move's cost, which is
how much worse it scored than the best move.
"""

from math import floor
from typing import NamedTuple

from snakebattle.bots.interface import Decision, View
from snakebattle.bots.where_go_next import BLOCKED
from snakebattle.core.geometry import DIRECTIONS, Direction

BLOCKED_LABEL = "××"
FAR_WORSE_LABEL = "!!"
_FAR_WORSE = 100
_WIDEST_LABEL = 4


class ScoreLabels(NamedTuple):
    """What the board and the table both show for one decision."""

    texts: dict[Direction, str]
    """An open move that the bot gave no score has ""."""
    blocked: set[Direction]
    best: Direction | None
    """This is the chosen move, unless the bot passed over an open one with a better score."""
    are_costs: bool
    """Whether the texts are costs, and not the bot's own numbers."""


def score_labels(view: View, decision: Decision, cell_columns: int) -> ScoreLabels:
    """Return a label for each move that fits a cell of this width, or of two columns if it is narrower.

    The labels are the bot's own scores if lower is better, and they are exact and fit. Otherwise each is the
    move's cost against the best.
    """
    width = min(max(2, cell_columns), _WIDEST_LABEL)
    all_scores = decision.scores or {}
    blocked = {move for move in DIRECTIONS if _is_blocked(view, move, all_scores.get(move))}
    scores = {move: score for move, score in all_scores.items() if move not in blocked}
    sign = -1 if decision.higher_is_better else 1
    options = [move for move in all_scores if move in scores or move == decision.move]
    best = min(options, key=lambda move: (sign * all_scores[move], move != decision.move), default=None)
    costs = {move: abs(score - all_scores[best]) for move, score in scores.items() if best}
    own_numbers = {move: f"{score:g}" for move, score in scores.items() if len(f"{score:g}") <= width}
    contenders = {move for move, cost in costs.items() if cost < _FAR_WORSE}
    are_costs = decision.higher_is_better or bool(decision.bounds) or not contenders <= own_numbers.keys()

    texts = dict.fromkeys(DIRECTIONS, "")
    for move in blocked:
        fits_9999 = not are_costs and all_scores.get(move) == BLOCKED and width >= len(str(BLOCKED))
        texts[move] = str(BLOCKED) if fits_9999 else BLOCKED_LABEL
    for move, cost in costs.items():
        texts[move] = _cost_text(cost, width) if are_costs else own_numbers.get(move, FAR_WORSE_LABEL)
    return ScoreLabels(texts, blocked, best, are_costs)


def _is_blocked(view: View, move: Direction, score: float | None) -> bool:
    """Return whether the move hits something. A tail moves on, unless the bot counts it as taken."""
    cell = view.beside(move)
    if view.is_free(cell):
        return False
    bodies = [snake.body for snake in view.state.snakes if snake.alive]
    is_leaving_tail = any(cell == body[-1] and cell not in body[:-1] for body in bodies)
    return not is_leaving_tail or score == BLOCKED


def _cost_text(cost: float, width: int) -> str:
    """Return the cost in at most `width` characters, or "!!" if it is 100 or more.

    It is rounded down, so that it stays true of a score that is only a bound.
    """
    if cost >= _FAR_WORSE:
        return FAR_WORSE_LABEL
    whole, hundredths = divmod(floor(round(100 * cost, 6)), 100)
    tenths = hundredths // 10
    wordings = []
    if tenths:
        wordings.append(f"{whole}.{tenths}")
    if hundredths and not whole:
        wordings.append(f".{tenths}" if tenths else f".{hundredths:02}")
    wordings.append(str(whole))
    return next(text for text in wordings if len(text) <= width)


def exact_score(decision: Decision, move: Direction) -> str:
    """Return the bot's own score in at most six characters, with ≤ or ≥ in front if it is only a bound.

    A move that the bot gave no score has "".
    """
    score = (decision.scores or {}).get(move)
    if score is None:
        return ""
    bound = ""
    if move in decision.bounds:
        bound = "≤" if decision.higher_is_better else "≥"
    for text in (f"{score:g}", f"{score:.2f}", f"{score:.1f}", f"{score:.0f}", f"{score / 1000:.0f}k"):
        if len(text.removeprefix("-")) <= 4:
            return bound + text
    return "huge" if score > 0 else "-huge"
