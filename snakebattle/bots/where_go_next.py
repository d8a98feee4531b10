"""The lab's whereGoNext: step to the free cell that is nearest the food."""

from collections.abc import Sequence
from random import Random

from snakebattle.bots.interface import Decision, View
from snakebattle.core.geometry import DIRECTIONS, Cell, Direction

BLOCKED = 9999
LEFT, RIGHT, UP, DOWN = DIRECTIONS


def distance_scores(view: View, food: Sequence[Cell]) -> dict[Direction, int]:
    """For each cell beside the head, the Manhattan distance to the nearest food, or 9999."""
    state = view.state
    floor = state.board.floor
    bodies: tuple[Cell, ...] = ()
    for snake in state.snakes:
        if not snake.crash:
            bodies += snake.body
    scores = []
    for cell in state.board.around(state.snakes[view.seat].body[0]):
        lowest = BLOCKED
        if cell in floor and cell not in bodies:
            x, y = cell
            for food_x, food_y in food or (cell,):
                distance = abs(x - food_x) + abs(y - food_y)
                if distance < lowest:
                    lowest = distance
        scores.append(lowest)
    left, right, up, down = scores
    return {LEFT: left, RIGHT: right, UP: up, DOWN: down}


class Classic:
    """Takes the first of equal scores, as the lab's C code does."""

    def where_go_next(self, view: View) -> Decision:
        return self.towards(view, view.state.food, "nearest to the food")

    def towards(self, view: View, food: Sequence[Cell], reason: str) -> Decision:
        scores = distance_scores(view, food)
        lowest = min(scores.values())
        if lowest == BLOCKED:
            return Decision(LEFT, scores, (), "trapped: every way is blocked")
        best = [direction for direction in DIRECTIONS if scores[direction] == lowest]
        if len(best) == 1:
            return Decision(best[0], scores, (), reason)
        move, how = self.break_tie(best)
        return Decision(move, scores, (), how)

    def break_tie(self, best: list[Direction]) -> tuple[Direction, str]:
        return best[0], "a tie: the first wins"


class Greedy(Classic):
    """Picks among equal scores at random, the lab's cure for running in circles."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def break_tie(self, best: list[Direction]) -> tuple[Direction, str]:
        return self._random.choice(best), "a tie: picked at random"


class Rookie(Greedy):
    """A greedy that heads for the last food it saw until it notices the new one."""

    LAG = 5

    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self._remembered: list[Cell] = []

    def where_go_next(self, view: View) -> Decision:
        state = view.state
        noticed = [
            cell
            for cell, since in zip(state.food, state.food_since, strict=True)
            if since == 0 or state.tick - since >= self.LAG
        ]
        if noticed:
            self._remembered = noticed
            return self.towards(view, noticed, "nearest to the food")
        stale = self.towards(view, self._remembered, "")
        return stale._replace(reason="has not noticed the new food yet")
