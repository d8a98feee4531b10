"""Printing for the commands. Nothing is read as markup, so users' text stays text."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

from snakebattle.core.text import counted

if TYPE_CHECKING:
    from rich.console import Console

T = TypeVar("T")

_MAX_FAULTS_SHOWN = 3


def _console(*, stderr: bool = False) -> "Console":
    """Return a Rich console that reads no markup, and wraps text only on a terminal."""
    from rich.console import Console

    # Into a pipe or a file, nothing is wrapped or cut to a guessed width.
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else 10_000
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


def print_json(value: object) -> None:
    """Print the value as one line of JSON."""
    print(json.dumps(value))


def warn(message: str) -> None:
    """Print a message on stderr, with a space for each character that a terminal would obey."""
    lines = ("".join(char if char.isprintable() else " " for char in line) for line in message.split("\n"))
    print("snakebattle:", "\n".join(lines), file=sys.stderr)


def warn_of_faults(name: str, faults: Counter[str]) -> None:
    """Warn of one bot's commonest faults. `faults` counts them by their text."""
    for text, count in faults.most_common(_MAX_FAULTS_SHOWN):
        warn(f"{name} {text} ({counted(count, 'time')})")


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> None:
    """Print a table. A heading that starts with `>` marks its column as right-aligned."""
    from rich import box
    from rich.table import Table

    table = Table(title=title, title_justify="left", title_style="bold", box=box.SIMPLE_HEAD, show_edge=False)
    for heading in headings:
        is_right_aligned = heading.startswith(">")
        table.add_column(
            heading.lstrip(">"), justify="right" if is_right_aligned else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*map(str, row))
    _console().print(table)


def with_progress(items: Iterable[T], total: int, label: str) -> Iterator[T]:
    """Yield the items, and meanwhile show a progress bar on stderr if that is a terminal."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=_console(stderr=True), transient=True, redirect_stdout=False) as progress:
        yield from progress.track(items, total, description=label)
