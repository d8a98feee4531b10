"""The contestants of a tournament, which may be a class's hand-ins beside built-in bots and URLs."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from snakebattle.classroom.students import Skipped, find_students, numbered
from snakebattle.core.errors import BotError
from snakebattle.games.tournament import Contestant
from snakebattle.players.roster import Alias, Origin, check_bot, origin, player_name


@contextmanager
def find_contestants(arguments: Sequence[str]) -> Iterator[tuple[list[Contestant], list[Skipped]]]:
    """The built-in bots and URLs, and the students in the files, folders and zips. Also what was left out."""
    paths = [each for each in arguments if origin(each) is Origin.FILE]
    for path in paths:
        if not os.path.lexists(path) and Path(path).suffix.lower() != ".zip":
            check_bot(path, None)  # says what a BOT can be
    used: set[str] = set()
    others = [
        Alias(each, numbered(player_name(each), used)) for each in sorted(arguments) if each not in paths
    ]
    with find_students([*map(Path, paths)], sorted(used)) as roll:
        if paths and not roll.students:
            raise BotError(f"{paths[0]} holds no .py, .c or .cpp file.")
        students = [
            Contestant(
                Alias(str(each.path or ""), each.name),
                each.in_own_words,
                forfeit="" if each.path else each.note,
            )
            for each in roll.students
        ]
        yield [*map(Contestant, others), *students], roll.skipped
