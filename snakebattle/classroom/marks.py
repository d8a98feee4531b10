"""A student's mark: a status, the findings, and the scores of their function and of their own program."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from snakebattle.classroom.findings import Finding
from snakebattle.classroom.marked_games import MarkedGame
from snakebattle.classroom.own_program.results import OwnProgram
from snakebattle.classroom.students import Student

# These are the terms of Student's t for 95%, by powers of one over the degrees of freedom.
_T_95_SERIES = (1.96, 2.37, 2.82, 2.56, 1.59, 1.41)


class Status(StrEnum):
    """The one word that sums up a mark. docs/lab.md says what each means."""

    PLAYS = "plays"
    MISTAKES = "mistakes"
    DOES_NOT_COMPILE = "does-not-compile"
    UNSUPPORTED = "unsupported"
    MISSING = "missing"


class Score(NamedTuple):
    """The mean of the points in some games, with the number of games and a 95% interval."""

    mean: float
    games: int
    interval: tuple[float, float] | None
    """This is the 95% confidence interval of the mean, which one game cannot give."""

    @classmethod
    def of(cls, points: Sequence[int]) -> "Score":
        """Return the score for games with these points. There must be at least one."""
        mean, count = fmean(points), len(points)
        if count == 1:
            return cls(mean, count, None)
        freedom = count - 1
        t = sum(term / freedom**power for power, term in enumerate(_T_95_SERIES))
        margin = t * stdev(points) / sqrt(count)
        return cls(mean, count, (max(0, mean - margin), mean + margin))

    @property
    def interval_text(self) -> str:
        """The interval as in "10.2 to 16.8", or "" if there is none."""
        return "{:.1f} to {:.1f}".format(*self.interval) if self.interval else ""


class Refusal(NamedTuple):
    """Why the game could not call a student's function."""

    reason: str
    """This is one line."""
    details: str = ""
    """These are the compiler's words, or advice."""
    is_this_machines: bool = False
    """The cause is not the file, but something such as a missing compiler or too large a map."""

    def __str__(self) -> str:
        return f"{self.reason}\n{self.details}" if self.details else self.reason


@dataclass
class Mark:
    """One student's status, findings and scores, and a typical crash to show them."""

    student: Student
    status: Status
    findings: list[Finding] = field(default_factory=list)
    refusal: Refusal | None = None
    reading: str = ""
    """This says how the game reads and calls a C file."""
    score: Score | None = None
    """This is the function's score in our games."""
    own_program: OwnProgram | None = None
    typical_crash: MarkedGame | None = None
    unconfirmed: list[Finding] = field(default_factory=list)
    """The function did these things as we called it, but we may have called it wrongly."""
    positions_tried: int = 0
    """It was judged on this many small positions."""
    slowest_seconds: float = 0.0
    """This is the time of its slowest move in the small positions."""

    @property
    def mistakes(self) -> list[Finding]:
        """The findings that are not just remarks."""
        return [each for each in self.findings if not each.is_remark]
