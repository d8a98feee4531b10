"""Says what a bot is trying to do, and keeps the words on screen for long enough to be read."""

import re
from math import inf

from snakebattle.bots.interface import Decision, View
from snakebattle.core.state import State
from snakebattle.core.text import plain

HOLD_SECONDS = 1.0
_NEAR_STEPS = 2
_TICKS_TO_BE_OLD = 3
_FIGURES = re.compile(r"\d[\d,]*( \w+)?")
# These reasons of whereGoNext change from tick to tick, and all have the same aim.
_GREEDY_REASON = re.compile(r"^(nearest to the food|a tie: (the first wins|picked at random))")


def describe_intent(view: View, decision: Decision, is_greedy: bool) -> str:
    """Return the bot's reason as a sentence. For a bot that gives none, say what its move is seen to do.

    With `is_greedy`, whereGoNext's reasons are reworded as "taking the free cell nearest the food".
    """
    reason = plain(decision.reason)
    if is_greedy and view.food:
        reason = _GREEDY_REASON.sub("taking the free cell nearest the food", reason)
    if not reason:
        reason = _describe_move(view, decision)
    return reason[0].upper() + reason[1:]


def _describe_move(view: View, decision: Decision) -> str:
    """Return words that say whether the move nears a food, for a bot that gives no reason."""
    if not view.food:
        return "gives no reason for its moves"
    now, after_move = (
        min(view.board.open_distance(cell, food) for food in view.food)
        for cell in (view.head, view.beside(decision.move))
    )
    return f"{'moving' if after_move < now else 'not moving'} towards the food (it gives no reason)"


class HeldIntent:
    """One bot's intent as the screen shows it while a game plays.

    Its figures follow every tick, but other words replace it only after `HOLD_SECONDS`, or when a food has
    gone, which would make the old words false.
    """

    def __init__(self) -> None:
        self.text = ""
        self.newer_summary = ""
        """If the bot has meant something else for some ticks now, these are the first words of that."""
        self._shown_at = -inf
        self._last_true_in: State | None = None
        self._next_wording = ""
        self._next_since_tick = 0

    def replace(self, text: str, state: State, now: float) -> None:
        """Show this intent at once, as a paused game does."""
        if _wording(text) != _wording(self.text):
            self._shown_at = now
        self.text = text
        self._last_true_in = state
        self.newer_summary = self._next_wording = ""

    def offer(self, text: str, state: State, now: float) -> None:
        """Take the bot's intent in this position, and show it if the last one has had its time.

        The same words with new figures, and the first intent after a food has gone, show at once. Other words
        wait, also while a meal is near, and meanwhile `newer_summary` may say what has changed.
        """
        wording, last = _wording(text), self._last_true_in
        if last is None or not self.text or _is_new_race(last, state) or wording == _wording(self.text):
            self.replace(text, state, now)
            return
        if wording != self._next_wording:
            self._next_wording, self._next_since_tick = wording, state.tick
        is_old = state.tick - last.tick >= _TICKS_TO_BE_OLD
        self.newer_summary = re.split("[,:;(]", text)[0].strip() if is_old else ""
        # An intent of a single tick, or one that a meal is about to end, could not be read anyway.
        has_lasted = is_old or state.tick > self._next_since_tick
        if now - self._shown_at >= HOLD_SECONDS and has_lasted and not _is_meal_near(state):
            self.replace(text, state, now)


def _is_new_race(earlier: State, state: State) -> bool:
    """Return whether a food has gone since the earlier position, the round has changed, or time went back."""
    return (
        state.tick < earlier.tick or state.round != earlier.round or not set(earlier.food) <= set(state.food)
    )


def _is_meal_near(state: State) -> bool:
    """Return whether any living snake's head is within two steps of a food, ignoring what is in the way."""
    heads = [snake.head for snake in state.snakes if snake.alive]
    return any(state.board.open_distance(head, food) <= _NEAR_STEPS for head in heads for food in state.food)


def _wording(text: str) -> str:
    """Return the text without its figures and their units, so that "2 steps" and "1 step" are alike."""
    return _FIGURES.sub("#", text)
