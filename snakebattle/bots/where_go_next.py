"""The lab's whereGoNext: step to the free cell that is nearest the food.

1. Look at the four cells beside the head, in the order left, right, up, down.
2. A free cell scores its distance to the food, |Fx - x| + |Fy - y|. Any other cell scores 9999.
3. Go the way of the lowest score.
"""

from random import Random

from snakebattle.bots.interface import Decision, View
from snakebattle.core.geometry import Cell, Direction, manhattan

BLOCKED = 9999


def score(view: View, cell: Cell) -> int:
    """Return the distance from this cell to the nearest food, or 9999 if the cell is not free.

    With no food, a free cell scores 0.
    """
    if not view.is_free(cell):
        return BLOCKED
    return min((manhattan(cell, food) for food in view.food), default=0)


class Classic:
    """The lab's whereGoNext as a bot. It takes the first of equal scores, as the lab's C code does."""

    def where_go_next(self, view: View) -> Decision:
        """Score the four cells beside the head, and return the move with the lowest score."""
        left, right, up, down = view.board.around(view.head)
        scores = {
            Direction.LEFT: score(view, left),
            Direction.RIGHT: score(view, right),
            Direction.UP: score(view, up),
            Direction.DOWN: score(view, down),
        }
        lowest = min(scores.values())
        best = [direction for direction in scores if scores[direction] == lowest]
        if lowest == BLOCKED:
            move, reason = best[0], "trapped: every way is blocked"
        elif len(best) == 1:
            move, reason = best[0], "nearest to the food" if view.food else "the only way that is open"
        else:
            move, reason = self.break_tie(best)
        return Decision(move, scores, reason=reason)

    def break_tie(self, best: list[Direction]) -> tuple[Direction, str]:
        """Return one of these equally good moves, and the reason to show for it."""
        return best[0], "a tie: the first wins"


class Greedy(Classic):
    """The same bot, but it picks among equal scores at random: the lab's cure for running in circles."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def break_tie(self, best: list[Direction]) -> tuple[Direction, str]:
        return self._random.choice(best), "a tie: picked at random"
