"""Holds what one depth of the search found, and turns it into the `Decision` that the overlays show."""

from itertools import pairwise
from typing import NamedTuple

from snakebattle.bots.hunter.endings import WIN, find_ending
from snakebattle.bots.hunter.evaluation import Evaluator
from snakebattle.bots.hunter.gold import gold_plies, path_to_gold
from snakebattle.bots.hunter.position import Position
from snakebattle.bots.hunter.reason_kinds import Reason
from snakebattle.bots.hunter.reasons import Parts, explain_move
from snakebattle.bots.hunter.territory import find_territories
from snakebattle.bots.interface import Decision
from snakebattle.core.geometry import DIRECTIONS, Cell, Direction


class ScoredMove(NamedTuple):
    """The score that the search gives one first move, and the position that its line leads to."""

    score: float
    end: Position
    """The last position of the move's line."""
    risk: float
    """What the score lost to a possible head-on with a bystander, or to a needless crash in a lost game."""
    is_bound: bool
    """Whether the true score may be lower than this one."""
    hope: float = 0.0
    """What the score of a lost line gained from the chance that the rival goes wrong."""


class SearchResult(NamedTuple):
    """The best move and every move's score from a search to one depth. `decision` adds the reason."""

    evaluator: Evaluator
    best: Direction
    moves: dict[Direction, ScoredMove]
    """The moves that are not blocked. A trapped snake has none."""
    depth: int
    nodes: int

    def decision(self) -> Decision:
        """Return the best move with its reason, the expected paths, and every move's score in parts."""
        parts = self._rounded_parts()
        scores = dict.fromkeys(DIRECTIONS, _round_score(-WIN))
        scores.update((direction, _round_score(move.score)) for direction, move in self.moves.items())
        path, rival_path = self.paths(self.moves[self.best].end) if self.moves else ([], [])
        return Decision(
            self.best,
            scores,
            path=path,
            reason=self._reason(parts).text,
            higher_is_better=True,
            rival_path=rival_path,
            parts=parts,
            bounds=tuple(direction for direction, move in self.moves.items() if move.is_bound),
            depth=self.depth,
            nodes=self.nodes,
        )

    def reason(self) -> Reason:
        """Return the reason for the best move, with its kind."""
        return self._reason(self._rounded_parts())

    def _reason(self, parts: Parts) -> Reason:
        """Return the reason for the best move, given the parts of each move's score."""
        ends = {direction: move.end for direction, move in self.moves.items()}
        return explain_move(self.evaluator, self.best, ends, parts)

    def _rounded_parts(self) -> Parts:
        """Return the rounded terms of all four moves' scores. A blocked move has only "blocked"."""
        parts = {direction: {"blocked": _round_score(-WIN)} for direction in DIRECTIONS}
        for direction, move in self.moves.items():
            parts[direction] = _round_parts(self.score_parts(move), _round_score(move.score))
        return parts

    def score_parts(self, move: ScoredMove) -> dict[str, float]:
        """Return the named terms that add up to this move's score."""
        evaluator, duel = self.evaluator, self.evaluator.duel
        parts: dict[str, float] = {}
        if ending := find_ending(duel, move.end):
            parts[ending.value] = move.score + move.risk - move.hope
            parts["hope"] = move.hope
        else:
            evaluator.evaluate(move.end, find_territories(duel, move.end, evaluator.territory_steps), parts)
        parts["danger"] = parts.get("danger", 0.0) - move.risk
        return parts

    def paths(self, end: Position) -> tuple[list[Cell], list[Cell]]:
        """Return the cells that I and the rival walk in a line. Mine go on to gold that I am first to."""
        duel = self.evaluator.duel
        positions = [duel.start, *end.line()]
        path = _cells_entered([position.me.head for position in positions])
        rival_path = _cells_entered([position.rival.head for position in positions])
        if not find_ending(duel, end) and gold_plies(duel, end)[0]:
            path += path_to_gold(duel, end)
        return [duel.grid.cell(bit) for bit in path], [duel.grid.cell(bit) for bit in rival_path]


def _cells_entered(heads: list[int]) -> list[int]:
    """Return each new place of a head. A trapped snake's last move, onto its own head, is left out."""
    return [head for previous, head in pairwise(heads) if head != previous]


def _round_score(score: float) -> float:
    """Return the score rounded so that it prints in five characters at most."""
    if abs(score) < 10:
        return round(score, 2) or 0.0  # and never -0.0
    return round(max(score, -WIN))


def _round_parts(parts: dict[str, float], score: float) -> dict[str, float]:
    """Return the parts rounded so that they add up to the rounded score, without those that are zero."""
    largest = max(parts, key=lambda name: abs(parts[name]))
    rounded = {name: round(part, 2) for name, part in parts.items()}
    # The largest part takes up what the rounding lost, and stays even if it is zero.
    rounded[largest] = round(rounded[largest] + score - sum(rounded.values()), 2)
    return {name: part for name, part in rounded.items() if part or name == largest}
