"""Says how a line of the search ends the game or the round, and what that is worth to me.

From worst to best, the values run: a loss, my crash, any position in which play goes on, the rival's
crash, a win. So hunter never crashes to deny the rival a food. A draw and a restart lie among the positions,
except that with golden food a restart that the rival cannot dodge is nearly as bad as my crash.
"""

from enum import StrEnum

from snakebattle.bots.hunter.duel import Duel
from snakebattle.bots.hunter.habit import could_dodge
from snakebattle.bots.hunter.position import BitSnake, Position

WIN = 99.0
WIN_THRESHOLD = WIN / 2
"""Only a won game is worth more than this, and only a lost one less than its negative."""
_COST_PER_PLY = 0.1
"""Each ply takes this off a win or a loss, so that wins are hurried and losses put off."""
_CRASH_MARGIN = 30.0
"""This is added to a crash's points, and is more than the evaluation gives to any position."""
_RESTART_COST = 0.28
_MAX_DRAW_COST = 9.0
_MIN_DRAW_COST = 1.0
_TICKS_TO_GAIN_A_POINT = 250
_TICKS_PER_POINT_OFF_A_DRAW = 20


class Ending(StrEnum):
    """The way in which a line ends the game or the round, for me. Each value is the word on the screen."""

    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"
    CRASH = "crash"
    """I crash, and the game goes on."""
    TRAP = "trap"
    """The rival crashes, and the game goes on."""
    RESTART = "restart"
    """We both crash, and that starts a new round."""


def find_ending(duel: Duel, position: Position) -> Ending | None:
    """Return how this position ends the game or the round, or None if play goes on."""
    rules, me_alive, rival_alive = duel.rules, position.me_alive, position.rival_alive
    if not duel.rival:
        return None if me_alive else Ending.LOSS

    my_points, rival_points = _points_gained(duel, position)
    my_score = duel.view.me.score + my_points
    best_other_score = max(duel.rival.score + rival_points, duel.best_bystander_score)
    on_points = Ending.DRAW
    if my_score != best_other_score:
        on_points = Ending.WIN if my_score > best_other_score else Ending.LOSS

    if not rules.rounds and not (me_alive and rival_alive):
        if me_alive:
            return Ending.TRAP if duel.is_crowded else Ending.WIN
        if rival_alive or duel.is_crowded:
            return Ending.LOSS
        return Ending.DRAW if rules.battlesnake else on_points
    if position.ply == duel.last_ply:
        return on_points
    if rules.target and max(my_score, best_other_score) >= rules.target and on_points != Ending.DRAW:
        return on_points
    if me_alive:
        return None if rival_alive else Ending.TRAP
    return Ending.CRASH if rival_alive or duel.is_crowded else Ending.RESTART


def ending_value(duel: Duel, position: Position) -> float | None:
    """Return the value of a position that ends the game or the round, or None if play goes on."""
    ply = position.ply
    match find_ending(duel, position):
        case Ending.WIN:
            return WIN - _COST_PER_PLY * ply
        case Ending.LOSS:
            return _COST_PER_PLY * ply - WIN
        case Ending.DRAW:
            return 0.0 if ply == duel.last_ply else -_draw_cost(duel)
        case Ending.TRAP:
            return _price(duel, position) + _CRASH_MARGIN + 1 / ply
        case Ending.CRASH:
            # Putting my crash off is worth little, so that a real hope of escape outweighs it.
            return _price(duel, position) - _CRASH_MARGIN - _COST_PER_PLY / ply
        case Ending.RESTART:
            # A restart clears the gold, which would tempt me to ram a rival that has nowhere else to go.
            is_ramming = duel.rules.gold_chance and not could_dodge(duel, position)
            cost = _CRASH_MARGIN if is_ramming else _RESTART_COST
            return _price(duel, position) - cost - 2 * _COST_PER_PLY / ply
        case None:
            return None


def _price(duel: Duel, position: Position) -> float:
    """Return what the points and crashes of the line that ends here are worth, in points of my own."""
    return duel.stakes.in_points(*_points_gained(duel, position), position.me_alive, position.rival_alive)


def _points_gained(duel: Duel, position: Position) -> tuple[int, int]:
    """Return the points that I have gained in the line that ends here, and those that the rival has."""

    def points_of(snake: BitSnake, is_alive: bool, other_is_alive: bool) -> int:
        """Return the points that this snake has gained in the line, from food and from the other's crash."""
        # A snake that crashes scores nothing in that tick.
        last_scoring_ply = position.ply if is_alive else position.ply - 1
        points = len([meal for meal in snake.meal_plies if meal <= last_scoring_ply])
        if 0 < snake.gold_ply <= last_scoring_ply:
            points += duel.rules.gold_worth
        if is_alive and not other_is_alive:
            points += duel.rules.crash_bonus
        return points

    me_alive, rival_alive = position.me_alive, position.rival_alive
    return points_of(position.me, me_alive, rival_alive), points_of(position.rival, rival_alive, me_alive)


def _draw_cost(duel: Duel) -> float:
    """Return the cost of a draw, which is greater the likelier I am to win, and the more time is left.

    With no limit on the time, it is smaller the longer the rival has shown that it can last.
    """
    if duel.last_ply:
        when_even = min(_MAX_DRAW_COST, duel.last_ply / _TICKS_TO_GAIN_A_POINT)
    else:
        when_even = max(_MIN_DRAW_COST, _MAX_DRAW_COST - duel.view.state.tick / _TICKS_PER_POINT_OFF_A_DRAW)
    return when_even * 2 * duel.stakes.chance()
