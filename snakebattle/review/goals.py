"""The goal of a second try at a moment, and whether the ticks played since have met it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from snakebattle.core.geometry import Cell
from snakebattle.core.state import Crash, Meal, State
from snakebattle.games.game import GameEvent
from snakebattle.review.escapes import find_escape

LEAD_IN_TICKS = 4
"""A second try starts up to this many ticks before the moment."""


class GoalStatus(Enum):
    """Whether a second try has met its goal, has failed, or is still undecided."""

    OPEN = auto()
    MET = auto()
    FAILED = auto()


@dataclass(frozen=True)
class Goal:
    """What one snake should achieve from a position. A crash of that snake fails any goal."""

    start: State
    """The position that a second try starts from."""
    seat: int
    text: str
    """The goal in words that fit two lines of 28 columns, such as "Get out alive."."""

    def status(self, state: State, events: Sequence[GameEvent]) -> GoalStatus:
        """Judge a try from its latest position and all its events since `start`. Ask after every tick."""
        if any(isinstance(event, Crash) and event.player == self.seat for event in events):
            return GoalStatus.FAILED
        return self._status_while_alive(state, events)

    def _status_while_alive(self, state: State, events: Sequence[GameEvent]) -> GoalStatus:
        """Judge a try in which the snake has not crashed. Each kind of goal defines this."""
        raise NotImplementedError

    def _is_round_over(self, state: State) -> bool:
        return state.outcome is not None or state.round != self.start.round


@dataclass(frozen=True)
class Survive(Goal):
    """The snake should outlive the round, or be alive and have a way out from tick `until` on."""

    until: int

    def _status_while_alive(self, state: State, events: Sequence[GameEvent]) -> GoalStatus:
        """Return MET once the round is over or, from `until` on, the snake is not proved to be shut in."""
        if self._is_round_over(state):
            return GoalStatus.MET
        if state.tick >= self.until and not find_escape(state, self.seat).is_impossible:
            return GoalStatus.MET
        return GoalStatus.OPEN


@dataclass(frozen=True)
class Eat(Goal):
    """The snake should eat the food on one cell, by the tick `deadline` if there is one."""

    food: Cell
    deadline: int | None = None

    def _status_while_alive(self, state: State, events: Sequence[GameEvent]) -> GoalStatus:
        """Return MET once the snake has eaten the food, and FAILED if the food, time or round goes first."""
        meals = [event for event in events if isinstance(event, Meal) and event.cell == self.food]
        if meals:
            return GoalStatus.MET if meals[0].player == self.seat else GoalStatus.FAILED
        is_late = self.deadline is not None and state.tick >= self.deadline
        if is_late or self.food not in state.food or self._is_round_over(state):
            return GoalStatus.FAILED
        return GoalStatus.OPEN


@dataclass(frozen=True)
class TrapRival(Goal):
    """The snake should make the one in the seat `rival` crash, by the tick `deadline`."""

    rival: int
    deadline: int

    def _status_while_alive(self, state: State, events: Sequence[GameEvent]) -> GoalStatus:
        """Return MET once the rival has crashed for any cause, and FAILED if the time or round ends first."""
        if any(isinstance(event, Crash) and event.player == self.rival for event in events):
            return GoalStatus.MET
        if state.tick >= self.deadline or self._is_round_over(state):
            return GoalStatus.FAILED
        return GoalStatus.OPEN
