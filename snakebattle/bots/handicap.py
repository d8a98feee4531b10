"""Makes a bot weak as people are: it overlooks food, or is slow to turn. It still sees what it could hit."""

from typing import NamedTuple

from snakebattle.bots.interface import Bot, Decision, View
from snakebattle.bots.remarks import add_remark
from snakebattle.core.geometry import OFFSETS, Cell, Direction, manhattan


class Handicap(NamedTuple):
    """The ways in which a bot is weakened. The defaults leave it at full strength."""

    notice_delay: int = 0
    """The ticks that it takes to notice new food."""
    follows_old_food: bool = False
    """Whether it keeps heading for the last food that it saw, until it notices another."""
    sight_range: int = 0
    """Food within this many steps is noticed at once."""
    notices_food_ahead: bool = False
    """Whether food in front of its head is noticed at once."""
    yield_range: int = 0
    """It leaves alone any food that a rival's head is within this many steps of."""
    turn_delay: int = 0
    """The ticks that it goes straight on after a turn, if the way is free."""


class Handicapped:
    """Wraps a bot, shows it only the food that it has noticed, and delays its turns.

    The scores stay the wrapped bot's own, so the overlays show what it really thinks.
    """

    def __init__(self, bot: Bot, handicap: Handicap) -> None:
        self._bot, self._handicap = bot, handicap
        self._noticed: dict[Cell, int] = {}
        """The food that it knows of now, each with the tick at which it appeared."""
        self._last_seen: dict[Cell, int] = {}
        """The same, from the last tick at which it knew of any food."""
        self._heading = ""
        self._next_turn_tick = 0

    def where_go_next(self, view: View) -> Decision:
        """Return the wrapped bot's decision on the food that it has noticed.

        Where the handicap applies, the reason names it, and the move may be changed to straight on.
        """
        noticed: dict[Cell, int] = {}
        reasons_to_overlook = []
        for cell, since in zip(view.food, view.state.food_since, strict=True):
            reason = self._reason_to_overlook(view, cell, since)
            if reason:
                reasons_to_overlook.append(reason)
            else:
                noticed[cell] = since
        self._noticed = noticed
        if noticed:
            self._last_seen = noticed
        shown = self._last_seen if self._handicap.follows_old_food else noticed
        decision = self._bot.where_go_next(_with_only_this_food(view, shown))

        heading = view.me.heading
        if reasons_to_overlook:
            if not shown and _is_as_good(decision, heading):
                decision = _straight_on(view, decision)  # with nowhere to go, it coasts
            is_trapped = not any(view.is_free(cell) for cell in view.board.around(view.head))
            if not is_trapped:  # in a trap, food is beside the point
                reason = reasons_to_overlook[0]
                if noticed:
                    reason = add_remark(decision.reason, reason)
                decision = decision._replace(reason=reason)

        self._note_any_turn(view)
        may_turn = view.state.tick >= self._next_turn_tick
        if not may_turn and decision.move != heading and view.is_free(view.beside(heading)):
            reason = f"wants to go {decision.move.word}, but is slow to turn"
            decision = _straight_on(view, decision)._replace(reason=reason)
        return decision

    def _reason_to_overlook(self, view: View, food: Cell, since: int) -> str:
        """Return why the bot ignores the food that appeared at tick `since`, or "" if it does not."""
        handicap = self._handicap
        if view.state.rules.constrictor:  # where food gives nothing, so overlooking it explains no move
            return ""
        if any(manhattan(rival.head, food) <= handicap.yield_range for rival in view.rivals):
            return "dares not go for food near a rival"
        # The food that a game begins with is noticed at once.
        if food in self._noticed or since == 0 or view.state.tick - since >= handicap.notice_delay:
            return ""
        if handicap.sight_range:
            is_in_sight = manhattan(view.head, food) <= handicap.sight_range
            return "" if is_in_sight else "has not seen the far food yet"
        if handicap.notices_food_ahead:
            return "" if _lies_ahead(view, food) else "has not seen the food behind it yet"
        return "has not noticed the new food yet"

    def _note_any_turn(self, view: View) -> None:
        """If the snake has just turned, start the delay before it may turn again."""
        if self._heading and view.me.heading != self._heading:
            self._next_turn_tick = view.state.tick + self._handicap.turn_delay
        self._heading = view.me.heading


def _with_only_this_food(view: View, food: dict[Cell, int]) -> View:
    """Return the view with no other food than this, which maps each cell to the tick when it appeared."""
    gold = view.state.gold if view.state.gold in food else None
    state = view.state._replace(food=tuple(food), food_since=tuple(food.values()), gold=gold)
    return view._replace(state=state)


def _is_as_good(decision: Decision, move: Direction) -> bool:
    """Return whether this move is known to score the same as the chosen one."""
    scores = decision.scores or {}
    return scores[move] == scores[decision.move] and move not in decision.bounds


def _lies_ahead(view: View, cell: Cell) -> bool:
    """Return whether the cell is in front of the head or level with it."""
    (x, y), (across, down) = view.head, OFFSETS[view.me.heading]
    return (cell[0] - x) * across + (cell[1] - y) * down >= 0


def _straight_on(view: View, decision: Decision) -> Decision:
    """Return the decision with its move and its path changed to one step straight on."""
    return decision._replace(move=view.me.heading, path=[view.beside(view.me.heading)], rival_path=())
