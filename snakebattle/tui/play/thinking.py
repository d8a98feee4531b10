"""Finds what each player is thinking in the position on screen."""

from snakebattle.bots.interface import View
from snakebattle.bots.where_go_next import Classic
from snakebattle.core.state import State
from snakebattle.games.narration import just_crashed
from snakebattle.storage.replay import Replay
from snakebattle.tui.painting.picture import ShownPosition, Viewpoint


def is_round_over(state: State) -> bool:
    """Return whether no move follows this position, because it ends the game or a round."""
    living = sum(snake.alive for snake in state.snakes)
    return bool(state.outcome) or living < min(2, len(state.snakes))


def viewpoint_of(seat: int, name: str, position: ShownPosition, replay: Replay) -> Viewpoint:
    """Return this seat's thinking about its next move or, if it has none to make, about its last.

    For a person, or in a log that holds no thinking, whereGoNext stands in under its own name. It has no
    decision for a crashed snake.
    """
    state, decisions, player = position.state, position.decisions, replay.seats[seat]
    has_no_move = seat in just_crashed(state) or is_round_over(state)
    if has_no_move and state.tick > replay.first.tick:
        state = replay.state_at(state.tick - 1)
        decisions = replay.decisions_at(state)
    view = View(state, seat)
    if replay.has_decisions and not player.is_person:
        return Viewpoint(view, name, decisions[seat], player.measures_round_walls)
    decision = None
    if view.me.alive and not state.outcome:
        decision = Classic().where_go_next(view)._replace(reason=f"what it would do for {name}")
    return Viewpoint(view, "whereGoNext", decision, measures_round_walls=False)
