"""Tables for the terminal, and the parts of them that `grade` and `tournament` share."""

from collections.abc import Sequence
from typing import NamedTuple

from snakebattle.classroom.students import Skipped
from snakebattle.core.text import plain


class Table(NamedTuple):
    """A table holds the arguments of `print_table`."""

    headings: Sequence[str]
    """A heading that starts with `>` is that of a column which is aligned to the right."""
    rows: Sequence[Sequence[object]]
    title: str | None = None


def skipped_table(skipped: Sequence[Skipped]) -> Table:
    """Return the table of the files that were left out, with the reason for each."""
    return Table(["file", "why"], [(plain(file), plain(reason)) for file, reason in skipped], "Left out")


def first_line(refusal: str) -> str:
    """Return the line of a refusal that gives its reason. The rest may hold all that a compiler said."""
    return plain(refusal.partition("\n")[0], 1000)
