"""Finding a tournament's contestants, who may be a class's students beside built-in bots and URLs."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from snakebattle.classroom.students import ClassList, Student, find_students, unique_name
from snakebattle.core.errors import BotError
from snakebattle.games.tournament import Contestant
from snakebattle.players.roster import Alias, Origin, check_bot, origin, player_name


@contextmanager
def find_contestants(
    arguments: Sequence[str], student_depth: int | None = None
) -> Iterator[tuple[list[Contestant], ClassList]]:
    """Yield a contestant for each built-in bot, URL and student in the arguments, and the class list.

    The students' private copies last until the block ends. Raise BotError if a path does not exist, or if
    paths are given and none holds a student.
    """
    paths = [argument for argument in arguments if origin(argument) is Origin.FILE]
    for path in paths:
        if not os.path.lexists(path) and Path(path).suffix.lower() != ".zip":
            check_bot(path, None)  # It may be a mistyped name, and this error lists the right ones.
    names: set[str] = set()
    others = [
        Contestant(Alias(argument, unique_name(player_name(argument), names)))
        for argument in sorted(arguments)
        if argument not in paths
    ]
    with find_students([Path(path) for path in paths], student_depth, sorted(names)) as class_list:
        if paths and not class_list.students:
            raise BotError(f"{paths[0]} holds no .py, .c or .cpp file.")
        yield others + [_as_contestant(student) for student in class_list.students], class_list


def _as_contestant(student: Student) -> Contestant:
    """Return the student as a contestant, who forfeits if they have no solution to run."""
    if not student.path:
        return Contestant(Alias("", student.name), forfeit=student.refusal or student.note)
    return Contestant(Alias(str(student.path), student.name), student.with_known_paths)
