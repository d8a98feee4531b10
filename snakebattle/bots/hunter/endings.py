"""Says what it is worth to me when a line of the search ends the game or the round."""

from snakebattle.bots.hunter.duel import Duel
from snakebattle.bots.hunter.position import BitSnake, Position

WIN = 99.0
WIN_THRESHOLD = WIN / 2
"""Only a won game is worth more than this, and only a lost one less than its negative."""
_COST_PER_PLY = 0.1
"""Each ply takes this off a win or a loss, so that wins are hurried and losses put off."""
_CRASH_MARGIN = 3.4
"""This is added to a crash's points, so that no position in which I live seems worse than crashing."""
_RESTART_COST = 0.28
"""The cost of both snakes crashing, which only starts the round again."""
_MAX_DRAW_COST = 9.0
_MIN_DRAW_COST = 1.0
_TICKS_TO_GAIN_A_POINT = 250
_TICKS_PER_POINT_OFF_A_DRAW = 20


def ending_value(duel: Duel, position: Position) -> float | None:
    """Return the value of a position with a crash or the game's end in it, or None if play goes on."""
    rules, ply = duel.rules, position.ply
    me_alive, rival_alive = position.me_alive, position.rival_alive
    win = WIN - _COST_PER_PLY * ply
    if not duel.rival:
        return None if me_alive else -win

    my_points = _points_gained(duel, position.me, ply, me_alive, rival_alive)
    rival_points = _points_gained(duel, position.rival, ply, rival_alive, me_alive)
    my_score = duel.view.me.score + my_points
    best_other_score = max(duel.rival.score + rival_points, duel.best_bystander_score)
    is_tied = my_score == best_other_score
    result_on_points = win if my_score > best_other_score else -win

    if not rules.rounds and not (me_alive and rival_alive):
        if duel.bystanders:
            return win / 10 if me_alive else -win
        if me_alive or rival_alive:
            return win if me_alive else -win
        return -_draw_cost(duel) if is_tied or rules.battlesnake else result_on_points
    if ply == duel.last_ply:
        return 0.0 if is_tied else result_on_points
    if rules.target and max(my_score, best_other_score) >= rules.target and not is_tied:
        return result_on_points
    if me_alive and rival_alive:
        return None
    if me_alive:
        return my_points - rival_points + _CRASH_MARGIN + 1 / ply
    if rival_alive or duel.bystanders:
        # Putting my crash off is worth little, so that a real hope of escape outweighs it.
        return my_points - max(rival_points, rules.crash_bonus) - _CRASH_MARGIN - _COST_PER_PLY / ply
    return my_points - rival_points - _RESTART_COST - 2 * _COST_PER_PLY / ply


def ending_name(duel: Duel, position: Position) -> str | None:
    """Return "win", "loss", "draw", or "crash" for one that decides nothing. None means play goes on."""
    value = ending_value(duel, position)
    if value is None:
        return None
    if abs(value) > WIN_THRESHOLD:
        return "win" if value > 0 else "loss"
    both_crash = not (position.me_alive or position.rival_alive)
    if position.ply == duel.last_ply or (both_crash and not duel.rules.rounds):
        return "draw"
    return "crash"


def _points_gained(duel: Duel, snake: BitSnake, ply: int, is_alive: bool, other_is_alive: bool) -> int:
    """Return the points that a snake has gained in a line that ends at this ply."""
    # A snake that crashes scores nothing in that tick.
    last_scoring_ply = ply if is_alive else ply - 1
    points = len([meal for meal in snake.meal_plies if meal <= last_scoring_ply])
    if 0 < snake.gold_ply <= last_scoring_ply:
        points += duel.rules.gold_worth
    if is_alive and not other_is_alive:
        points += duel.rules.crash_bonus
    return points


def _draw_cost(duel: Duel) -> float:
    """Return the cost of a draw, which is greater the more time there would have been to win.

    With no limit on the time, it is smaller the longer the rival has shown that it can last.
    """
    if duel.last_ply:
        return min(_MAX_DRAW_COST, duel.last_ply / _TICKS_TO_GAIN_A_POINT)
    return max(_MIN_DRAW_COST, _MAX_DRAW_COST - duel.view.state.tick / _TICKS_PER_POINT_OFF_A_DRAW)
