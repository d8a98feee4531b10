"""Weakening a bot as people are weak: it overlooks food, or is slow to turn. It sees what it could hit."""

from typing import NamedTuple

from snakebattle.bots.interface import Bot, Decision, View
from snakebattle.core.geometry import OFFSETS, Cell, manhattan


class Handicap(NamedTuple):
    late: int = 0
    """The ticks that it takes to notice new food."""
    lingers: bool = False
    """Whether it keeps heading for the last food that it saw, until it notices another."""
    sight: int = 0
    """Food within this many steps is noticed at once."""
    looks_ahead: bool = False
    """Whether food in front of its head is noticed at once."""
    shy: int = 0
    """It leaves alone any food that a rival's head is within this many steps of."""
    stiff: int = 0
    """The ticks that it goes straight on after a turn, if the way is free."""


class Handicapped:
    """Shows a bot only the food that it has noticed, and holds its turns back. The scores stay its own."""

    def __init__(self, bot: Bot, handicap: Handicap) -> None:
        self._bot, self._handicap = bot, handicap
        self._noticed: dict[Cell, int] = {}
        self._last_seen: dict[Cell, int] = {}
        self._heading = ""
        self._stiff_until = 0

    def where_go_next(self, view: View) -> Decision:
        state, heading = view.state, view.me.heading
        since = dict(zip(state.food, state.food_since, strict=True))
        excuses = {cell: self._excuse(view, cell, since[cell]) for cell in since}
        self._noticed = noticed = {cell: since[cell] for cell in since if not excuses[cell]}
        self._last_seen = noticed or self._last_seen
        shown = self._last_seen if self._handicap.lingers else noticed
        gold = state.gold if state.gold in shown else None
        known = state._replace(food=tuple(shown), food_since=tuple(shown.values()), gold=gold)
        decision = self._bot.where_go_next(view._replace(state=known))
        if excuse := next(filter(None, excuses.values()), ""):
            scores = decision.scores or {}
            as_good = scores[heading] == scores[decision.move] and heading not in decision.bounds
            if as_good and not shown:
                decision = _straight_on(view, decision)  # with nowhere to go, it coasts
            if any(map(view.is_free, view.board.around(view.head))):  # in a trap, food is beside the point
                decision = decision._replace(reason=f"{decision.reason}; {excuse}" if noticed else excuse)
        if self._is_stiff(view) and decision.move != heading and view.is_free(view.beside(heading)):
            reason = f"wants to go {decision.move.word}, but is slow to turn"
            decision = _straight_on(view, decision)._replace(reason=reason)
        return decision

    def _excuse(self, view: View, food: Cell, since: int) -> str:
        """Why it overlooks this food, if it does."""
        handicap = self._handicap
        if view.state.rules.constrictor:  # where food gives nothing, so overlooking it explains no move
            return ""
        if any(manhattan(rival.head, food) <= handicap.shy for rival in view.rivals):
            return "dares not go for food near a rival"
        # The food that a game begins with is noticed at once.
        if food in self._noticed or since == 0 or view.state.tick - since >= handicap.late:
            return ""
        if handicap.sight:
            return "" if manhattan(view.head, food) <= handicap.sight else "has not seen the far food yet"
        if handicap.looks_ahead:
            return "" if _lies_ahead(view, food) else "has not seen the food behind it yet"
        return "has not noticed the new food yet"

    def _is_stiff(self, view: View) -> bool:
        if self._heading and view.me.heading != self._heading:
            self._stiff_until = view.state.tick + self._handicap.stiff
        self._heading = view.me.heading
        return view.state.tick < self._stiff_until


def _lies_ahead(view: View, cell: Cell) -> bool:
    (x, y), (across, down) = view.head, OFFSETS[view.me.heading]
    return (cell[0] - x) * across + (cell[1] - y) * down >= 0


def _straight_on(view: View, decision: Decision) -> Decision:
    return decision._replace(move=view.me.heading, path=[view.beside(view.me.heading)], rival_path=())
