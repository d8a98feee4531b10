"""Prices a crash or a draw by what it does to my chance of winning, which depends on who is ahead."""

from snakebattle.bots.hunter.chance_model import Standing, chances_of
from snakebattle.bots.interface import View

MAX_POINTS = 12.0
"""Nothing is priced above this, however much of my chance it takes."""


class Stakes:
    """Works out my chance of winning, and the price of a crash, from the scores and who is alive.

    What the board is worth is left to the evaluation.
    """

    def __init__(self, view: View, rival_seat: int) -> None:
        self._state, self._seat, self._rival_seat = view.state, view.seat, rival_seat
        self._chances: dict[tuple[int, int, bool, bool], float] = {}

    def in_points(self, my_points: int, rival_points: int, me_alive: bool, rival_alive: bool) -> float:
        """Return how many points of my own would change my chance as much as this end of a round does.

        The further ahead I am, the less a point adds, and so the more of them a crash costs. The result is at
        most `MAX_POINTS` either way. If a point would add nothing, it is the plain difference in points.
        """
        now = self.chance()
        per_point = self.chance(my_points=1) - now
        change = self.chance(my_points, rival_points, me_alive, rival_alive) - now
        if per_point <= 0:
            return my_points - rival_points
        return max(-MAX_POINTS, min(MAX_POINTS, change / per_point))

    def chance(
        self, my_points: int = 0, rival_points: int = 0, me_alive: bool = True, rival_alive: bool = True
    ) -> float:
        """Return my chance once the rival and I have gained these points, and perhaps crashed."""
        key = my_points, rival_points, me_alive, rival_alive
        if key not in self._chances:
            self._chances[key] = chances_of(self._state, self._standings(*key))[self._seat]
        return self._chances[key]

    def _standings(
        self, my_points: int, rival_points: int, me_alive: bool, rival_alive: bool
    ) -> list[Standing]:
        """Return every seat's standing after these points and crashes, on a board that favours nobody."""
        state = self._state
        bonus = state.rules.crash_bonus * [me_alive, rival_alive].count(False)
        points = [bonus if snake.alive else 0 for snake in state.snakes]
        alive = [snake.alive for snake in state.snakes]
        points[self._seat], alive[self._seat] = my_points, me_alive
        points[self._rival_seat], alive[self._rival_seat] = rival_points, rival_alive
        is_new_round = sum(alive) < 2
        # Under rules with rounds every snake counts as equally long, as a new round would make it.
        return [
            Standing(snake.score + gain, 0 if state.rules.rounds else len(snake.body), lives or is_new_round)
            for snake, gain, lives in zip(state.snakes, points, alive, strict=True)
        ]
