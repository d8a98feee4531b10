"""What is wrong with a map's file, and where."""

from collections.abc import Iterable
from typing import NamedTuple

from snakebattle.core.errors import MapError
from snakebattle.core.text import counted


class MapProblem(NamedTuple):
    """An error or a warning. Line and column count from 1, and are None if it is about the whole file."""

    line: int | None
    column: int | None
    message: str

    def describe(self, prefix: str) -> str:
        """Return a line such as "yard.txt, line 3, column 5: ...", where "yard.txt" is the prefix."""
        place = f", line {self.line}, column {self.column}" if self.line else ""
        return f"{prefix}{place}: {self.message}"


class MapFileError(MapError):
    """A map's file is unreadable or has errors. The message gives the first, and `problems` has them all."""

    def __init__(self, file: str, problems: Iterable[MapProblem]) -> None:
        self.file = file
        self.problems = sorted(problems, key=lambda problem: (problem.line or 0, problem.column or 0))
        super().__init__(file, self.problems)

    def __str__(self) -> str:
        first, *others = self.problems
        more = f" `snakebattle maps check` lists {counted(len(others), 'more error')}." if others else ""
        return first.describe(self.file) + more
