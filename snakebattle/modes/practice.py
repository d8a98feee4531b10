"""Games that set no record: a try of a map in the editor, and playing on from a given position."""

from collections.abc import Sequence
from dataclasses import dataclass

from snakebattle.core.state import State
from snakebattle.games.setup import Mode, Setup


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


MAP_TRIAL = Practice(asks_before_leaving=False)
"""A try of the map that is open in the editor, which Esc goes straight back to."""
