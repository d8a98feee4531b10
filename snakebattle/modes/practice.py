"""Games that set no record: a try of a map, playing on from a given position, and a game with advice."""

from collections.abc import Sequence
from dataclasses import dataclass

from snakebattle.core.state import State
from snakebattle.games.setup import Mode, Setup

STAND_IN = "planner"
"""This built-in bot plays on for a player of a replay that cannot play again."""


@dataclass(frozen=True, kw_only=True)
class Practice(Mode):
    """A game that sets no record."""

    def record_entry(self, last: State, events: Sequence[object], slowest_speed: int) -> None:
        return None


@dataclass(frozen=True)
class FromPosition(Practice):
    """A game that goes on from a position, such as one of a replay."""

    position: State

    def opening(self, setup: Setup) -> State:
        """Return the given position, with the setup's seed deciding where later food falls."""
        return self.position._replace(seed=setup.seed)


@dataclass(frozen=True, kw_only=True)
class AfterAdvice(Practice):
    """The mode of a game whose player has asked for advice. It sets no record, and its title says so."""

    def title(self, setup: Setup) -> str:
        return f"No record · {setup.mode.title(setup)}"


AFTER_ADVICE = AfterAdvice()
MAP_TRIAL = Practice(asks_before_leaving=False)
"""A try of the map that is open in the editor, which Esc goes straight back to."""
