"""Moving a game to the lab's board when a student's C file cannot hold the default one."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from snakebattle.cli.options import GameFlags
from snakebattle.players.faults import BoardTooLargeError

T = TypeVar("T")


def on_a_board_that_fits(options: GameFlags, prepare: Callable[[GameFlags], T]) -> T:
    """Return `prepare(options)`. If a bot's map is too small and no map was named, try again on `lab`.

    With `--wrap` there is no second try.
    """
    try:
        return prepare(options)
    except BoardTooLargeError:
        if options.map or options.wrap:
            raise
    return prepare(replace(options, map="lab"))
