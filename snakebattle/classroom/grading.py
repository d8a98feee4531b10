"""Marking a class on all cores: each student plays alone on the same seeds, beside two built-in bots."""

import sys
from collections.abc import Generator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from snakebattle.classroom.disks import check_disk_space
from snakebattle.classroom.marking import MarkingOptions, mark_bot
from snakebattle.classroom.marks import Mark, Refusal, Score, Status
from snakebattle.classroom.students import Student
from snakebattle.core.errors import BotError
from snakebattle.games.match import play_game, schedule
from snakebattle.games.setup import Setup
from snakebattle.system.workers import map_on_cores

DEFAULT_GAMES = 80


class _ReferenceBot(NamedTuple):
    """A built-in bot whose score is shown beside the students'."""

    name: str
    most_games: int
    games_per_task: int


# One of planner's games takes a hundred times as long as one of classic's.
_REFERENCE_BOTS = (_ReferenceBot("classic", sys.maxsize, 100), _ReferenceBot("planner", 3, 1))


class _ReferenceGames(NamedTuple):
    """Some games of a reference bot, for one worker to play."""

    name: str
    setups: Sequence[Setup]


class Grading:
    """The marking of a class. Iterate over `run`, and then read `marks` and `references`."""

    def __init__(self, students: Sequence[Student], setup: Setup, games: int) -> None:
        """`setup` gives everything of a game but who plays it. Raise MapError if it cannot start."""
        setup.opening()
        self.marks: list[Mark] = []
        self._options = MarkingOptions(setup, games)
        self._points: dict[str, list[int]] = {each.name: [] for each in _REFERENCE_BOTS}
        self._tasks: list[Student | _ReferenceGames] = [*students]
        for name, most_games, games_per_task in _REFERENCE_BOTS:
            setups = schedule(replace(setup, entrants=(name,)), min(games, most_games))
            starts = range(0, len(setups), games_per_task)
            self._tasks += [_ReferenceGames(name, setups[at : at + games_per_task]) for at in starts]
        self.total = len(self._tasks)

    @property
    def references(self) -> dict[str, Score]:
        """The score of each built-in bot that the students are compared with."""
        return {name: Score.of(points) for name, points in self._points.items()}

    def run(self, jobs: int) -> Generator[None, None, None]:
        """Mark everyone, yielding `total` times. Raise BotError if this machine can mark nobody.

        Raise DiskError if a disk is full after a student's turn, and keep no mark for that student.
        """
        work = partial(_do_task, self._options)
        for result in map(work, self._tasks) if jobs == 1 else map_on_cores(work, self._tasks, jobs):
            if isinstance(result, Mark):
                check_disk_space()  # On a full disk, the mark would be no verdict on the student.
                self.marks.append(result)
            else:
                name, points = result
                self._points[name] += points
            yield
        refusals = [each.refusal for each in self.marks if each.student.path]
        if refusals and all(each and each.is_this_machines for each in refusals):
            raise BotError(str(refusals[0]))


def _do_task(options: MarkingOptions, task: Student | _ReferenceGames) -> Mark | tuple[str, list[int]]:
    """Return a student's mark, or a reference bot's name with its points in these games.

    A BotError is not raised, but becomes the refusal of an unsupported mark.
    """
    if isinstance(task, _ReferenceGames):
        return task.name, [play_game(each).scores[0] for each in task.setups]
    if task.refusal:
        return Mark(task, Status.UNSUPPORTED, refusal=Refusal(task.refusal))
    if not task.path:
        return Mark(task, Status.MISSING)
    try:
        return mark_bot(task, str(task.path), options)
    except BotError as error:
        refusal = Refusal(task.with_known_paths(str(error)), is_this_machines=True)
        return Mark(task, Status.UNSUPPORTED, refusal=refusal)
