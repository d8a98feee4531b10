"""Marking a class: each student plays alone on the same seeds, beside two built-in bots."""

import sys
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from snakebattle.classroom.checks import INNER_WALLS, TOO_SLOW, Finding, diagnose
from snakebattle.classroom.disks import check_disk_space
from snakebattle.classroom.marked_games import MarkedGame, MarkedGames
from snakebattle.classroom.students import Student
from snakebattle.core.errors import BotError
from snakebattle.core.state import End
from snakebattle.core.text import counted
from snakebattle.games.match import play_game, schedule
from snakebattle.games.setup import Setup
from snakebattle.players.roster import Alias, check_bot
from snakebattle.players.verdicts import BrokenBotError, ShapeError
from snakebattle.system.workers import map_on_cores

DEFAULT_GAMES = 80


class _Reference(NamedTuple):
    most_games: int
    games_a_task: int


# One of planner's games takes a hundred times as long as one of classic's.
_REFERENCES = {"planner": _Reference(10, 1), "classic": _Reference(sys.maxsize, 100)}
_CHECK_SECONDS = 5.0
_DEADLINES_PER_GAME = 10
"""A student may think, in a game on average, for this many times the limit for one move."""
_GAMES_IN_ADVANCE = 3
"""The time of this many further games may be used early, so that one long game does not end the marking."""
# Student's t for 95%, by powers of one over the degrees of freedom.
_T_95_SERIES = (1.96, 2.37, 2.82, 2.56, 1.59, 1.41)


class Status(StrEnum):
    PLAYS = "plays"
    MISTAKES = "mistakes"
    DOES_NOT_COMPILE = "does-not-compile"
    UNSUPPORTED = "unsupported"
    MISSING = "missing"


class Score(NamedTuple):
    mean: float
    games: int
    interval: tuple[float, float] | None
    """95%, which one game cannot give."""

    @classmethod
    def of(cls, points: Sequence[int]) -> "Score":
        mean, count = fmean(points), len(points)
        if count == 1:
            return cls(mean, count, None)
        freedom = count - 1
        t = sum(term / freedom**power for power, term in enumerate(_T_95_SERIES))
        margin = t * stdev(points) / sqrt(count)
        return cls(mean, count, (max(0, mean - margin), mean + margin))


@dataclass
class Mark:
    student: Student
    status: Status
    findings: list[Finding] = field(default_factory=list)
    refusal: str = ""
    """Why the file cannot play, with all that the compiler said."""
    reading: str = ""
    score: Score | None = None
    typical_crash: MarkedGame | None = None
    is_our_fault: bool = False
    """This machine, or the map, kept it from playing."""


class Grading:
    """`setup` gives all but the entrant."""

    def __init__(self, students: Sequence[Student], setup: Setup, games: int) -> None:
        setup.opening()
        self.marks: list[Mark] = []
        self._points: dict[str, list[int]] = {name: [] for name in sorted(_REFERENCES)}
        self._setup, self._games = setup, games
        self._tasks: list[Student | tuple[str, Sequence[Setup]]] = [*students]
        for name, (most, step) in _REFERENCES.items():
            setups = schedule(replace(setup, entrants=(name,)), min(games, most))
            self._tasks += [(name, setups[at : at + step]) for at in range(0, len(setups), step)]
        self.total = len(self._tasks)

    @property
    def references(self) -> dict[str, Score]:
        return {name: Score.of(points) for name, points in self._points.items()}

    def run(self, jobs: int) -> Generator[None, None, None]:
        """Yields `total` times."""
        work = partial(_work, self._setup, self._games)
        for done in map(work, self._tasks) if jobs == 1 else map_on_cores(work, self._tasks, jobs):
            if isinstance(done, Mark):
                check_disk_space()  # On a full disk, the mark would be no verdict on the student.
                self.marks.append(done)
            else:
                self._points[done[0]] += done[1]
            yield
        handed_in = [each for each in self.marks if each.student.path]
        if handed_in and all(each.is_our_fault for each in handed_in):
            raise BotError(handed_in[0].refusal)


def game_of(student: Student, setup: Setup) -> Setup:
    return replace(setup, entrants=(Alias(str(student.path), student.name),))


def _work(
    setup: Setup, games: int, task: Student | tuple[str, Sequence[Setup]]
) -> Mark | tuple[str, list[int]]:
    if not isinstance(task, Student):
        return task[0], [play_game(each).scores[0] for each in task[1]]
    if task.refusal:
        return Mark(task, Status.UNSUPPORTED, refusal=task.refusal)
    if not task.path:
        return Mark(task, Status.MISSING)
    try:
        return _mark(task, game_of(task, setup), games)
    except BotError as error:
        is_broken = isinstance(error, BrokenBotError)
        status = (
            Status.UNSUPPORTED if isinstance(error, ShapeError) or not is_broken else Status.DOES_NOT_COMPILE
        )
        return Mark(task, status, refusal=task.with_known_paths(str(error)), is_our_fault=not is_broken)


def _game_findings(run: MarkedGames, floor: int) -> Iterator[Finding]:
    """What only whole games bring out."""
    results, of_all = run.results, f"of {counted(len(run.results), 'game')}"
    if faulty := [each for each in results if each.faults]:
        first = f"With seed {faulty[0].seed} it {faulty[0].faults[0].text}."
        yield Finding("Fails during games", f", in {len(faulty)} {of_all}. {first}")
    elif crashes := run.needless_crashes:
        yield Finding("Crashes when a way is free", f", in {len(crashes)} {of_all}, as here.", crashes[0])
    # A long snake may be right to wait for room.
    circling = [each for each in results if each.end is End.STALLED and each.lengths[0] < floor / 10]
    if len(circling) > len(results) / 2:
        yield Finding("Runs in circles", f" without eating, in {len(circling)} {of_all}.")


def _mark(student: Student, setup: Setup, games: int) -> Mark:
    bot, board = str(student.path), setup.board
    check_bot(bot, board)
    findings, _, _, reading = diagnose(bot, setup.timeout_ms, alone=True, seconds=_CHECK_SECONDS)
    headings = {each.heading for each in findings}
    seconds_per_game = _DEADLINES_PER_GAME * setup.timeout_ms / 1000
    if TOO_SLOW in headings:  # Waiting for its timeouts in every game would hold up the class.
        run = MarkedGames(seconds_per_game, 0)
    else:
        run = MarkedGames(_GAMES_IN_ADVANCE * seconds_per_game, seconds_per_game)
    run.hangs_when_trapped = any(heading.startswith(TOO_SLOW) for heading in headings)
    run.play(schedule(setup, games))
    # Keeping off the outer wall is enough on a map that has no other.
    is_bare = len(board.floor) == (board.width - 2) * (board.height - 2) and board.is_walled_in
    mistakes = [each for each in findings if not (is_bare and each.heading == INNER_WALLS)]
    if not mistakes:
        mistakes = [*_game_findings(run, len(board.floor))]
        findings += mistakes
    score = None
    if len(run.results) == games:
        score = Score.of([each.scores[0] for each in run.results])
    else:
        # A mean of fewer games could not be compared with the others'.
        heading = f"Has no score: its time to think ran out after {len(run.results)} of {games} games"
        findings.append(Finding(heading, ". A higher --timeout-ms gives it more."))
    status = Status.MISTAKES if mistakes else Status.PLAYS
    return Mark(student, status, findings, reading=reading, score=score, typical_crash=run.typical_crash())
