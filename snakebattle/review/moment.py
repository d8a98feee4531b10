"""Holds one move that a review singles out."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from snakebattle.core.geometry import Direction
from snakebattle.review.goals import Goal
from snakebattle.review.lines import Line

CRASH_POINTS = 3
"""A crash counts as this many points under any rules."""


class MomentKind(StrEnum):
    """What happened at a moment. The value is its name in the JSON."""

    CRASH = "crash"
    HEAD_ON = "head-on"
    DEAD_END = "dead-end"
    """The snake entered a place that had no way out already."""
    TRAPPED = "trapped"
    """A rival closed the snake's last way out."""
    STARVED = "starved"
    RACE_LOST = "race-lost"
    DETOUR = "detour"
    GOLD_MISSED = "gold-missed"
    FOOD_MISSED = "food-missed"
    TRAP_MISSED = "trap-missed"
    # The rest are things done well.
    TRAP_SPRUNG = "trap-sprung"
    FOOD_STOLEN = "food-stolen"
    GOLD_TAKEN = "gold-taken"
    RACE_WON = "race-won"
    SHORT_ROUTE = "short-route"

    @property
    def heading(self) -> str:
        """The kind as the heading of a moment, in at most 11 columns, such as "Race lost"."""
        words = self.value if self is MomentKind.HEAD_ON else self.value.replace("-", " ")
        return words.capitalize()


class Moment(NamedTuple):
    """A move that cost a player something, or that was the best thing they did."""

    seat: int
    kind: MomentKind
    text: str
    """What happened, in words that fit three lines of 28 columns."""
    played_line: Line
    """What was played, from the position before the move until its consequence."""
    better_line: Line | None
    """What another move leads to from the same position. A thing done well has none."""
    cost: float | None
    """The chance of winning that the move lost, or None in a game alone. A gain is a negative cost."""
    goal: Goal
    """What to achieve in a second try."""
    rival: int | None = None
    """The seat of the rival that the text speaks of, if there is one."""

    @property
    def tick(self) -> int:
        """The tick of the position from which the move was made."""
        return self.played_line.start.tick

    @property
    def played(self) -> Direction:
        """The move that the player made."""
        return self.played_line.first_move(self.seat)

    @property
    def better(self) -> Direction | None:
        """The move that would have been better, or None for a thing done well."""
        return self.better_line.first_move(self.seat) if self.better_line else None

    def to_json(self) -> dict[str, object]:
        """Return this moment's entry in `review --json`."""
        return {
            "tick": self.tick,
            "player": self.seat,
            "kind": self.kind,
            "played": self.played,
            "better": self.better,
            "cost": None if self.cost is None else round(self.cost, 3),
            "text": self.text,
            "played_line": self.played_line.to_json(),
            "better_line": self.better_line.to_json() if self.better_line else None,
        }


class Candidate(NamedTuple):
    """A place in a game that may hold a moment. It is cheap to find, and costly to examine."""

    start: int
    stop: int | None
    """What it did to the chance of winning shows between these ticks. A chance not taken has no `stop`."""
    points: float
    """Roughly the points at stake. They rank moments in a game alone, and in one that was decided."""
    examine: Callable[[], Moment | None]
    """This returns the moment, or None if its claim cannot be proved."""
