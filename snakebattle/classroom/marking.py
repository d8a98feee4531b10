"""Marking one solution: small positions, whole games and, for C, the student's own program."""

import math
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from snakebattle.classroom.checks import check_positions
from snakebattle.classroom.evidence import GameEvidence
from snakebattle.classroom.findings import Finding, FindingKind, remark
from snakebattle.classroom.marked_games import MarkedGames
from snakebattle.classroom.marks import Mark, Refusal, Score, Status
from snakebattle.classroom.own_program.results import NoResult, OwnProgram
from snakebattle.classroom.own_program.run import run_own_program
from snakebattle.classroom.students import Student
from snakebattle.classroom.weighing import weigh_function, weigh_program_alone
from snakebattle.core.board import Board
from snakebattle.games.match import schedule
from snakebattle.games.setup import Setup
from snakebattle.players.c.hosting.player import Build, CPlayer
from snakebattle.players.c.hosting.problems import ProblemKind
from snakebattle.players.c.reading.conventions import describe_call
from snakebattle.players.c.reading.inputs import Role
from snakebattle.players.c.reading.sources import rest_of_program
from snakebattle.players.faults import BrokenBotError, UnsupportedBotError
from snakebattle.players.roster import Alias, Origin, check_bot, open_player, origin

_POSITION_SECONDS = 5.0
_DEADLINES_PER_GAME = 10
"""A student may think, in a game on average, for this many times the limit for one move."""
_GAMES_IN_ADVANCE = 3
"""The time of this many further games may be used early, so that one long game does not end the marking."""
_LAB_MAX_LENGTH = 20
_FAULTS = {FindingKind.TOO_SLOW, FindingKind.NO_MOVE, FindingKind.FAILS}


class MarkingOptions(NamedTuple):
    """How to mark. `setup` gives everything of a game but who plays it."""

    setup: Setup
    games: int
    for_any_game: bool = False
    """The bot is also meant to meet rivals and inner walls, whatever the board of `setup` has."""
    game_seconds: float | None = None
    """If this is given, the games stop once it has thought this long, and those that it finished count."""


def mark_bot(student: Student, bot: str, options: MarkingOptions) -> Mark:
    """Return the mark for this bot. Raise BotError if this machine or the board keeps it from playing.

    A file that does not compile or cannot be called gets a mark that says so. For C, the student's whole
    program is also run, and may overrule the function's mistakes or earn the mark in its place.
    """
    try:
        check_bot(bot, options.setup.board)
    except BrokenBotError as error:
        refusal = Refusal(student.with_known_paths(error.reason), student.with_known_paths(error.details))
        if not isinstance(error, UnsupportedBotError):
            return Mark(student, Status.DOES_NOT_COMPILE, refusal=refusal)
        mark = Mark(student, Status.UNSUPPORTED, refusal=refusal)
        if origin(bot) is Origin.FILE and not bot.lower().endswith(".py"):
            weigh_program_alone(mark, _run_program(Path(bot)))
        return mark

    with closing(open_player(bot, options.setup.board, seed="check")) as player:
        build = player.build if isinstance(player, CPlayer) else None
    mark = _mark_function(student, bot, build, options)
    if build:
        mark.reading = _describe_build(build)
        problem = build.problem_elsewhere
        cannot_build = problem and problem.kind is not ProblemKind.OTHER_SYSTEM
        weigh_function(mark, build, NoResult.DOES_NOT_BUILD if cannot_build else _run_program(Path(bot)))
    mark.findings.sort(key=lambda each: (each.is_remark, each.kind.value))
    return mark


def _run_program(path: Path) -> OwnProgram | NoResult:
    """Run the student's own program, with the files beside this one if it needs them."""
    result = run_own_program(path)
    if result in (NoResult.NO_MAIN, NoResult.DOES_NOT_BUILD):
        with suppress(UnsupportedBotError):  # A header is too large to read.
            if others := rest_of_program(path):
                return run_own_program(path, others)
    return result


def _mark_function(student: Student, bot: str, build: Build | None, options: MarkingOptions) -> Mark:
    """Return the mark that the bot's moves earn, if we call it rightly.

    It has no score if its time runs out before the last game, unless `options.game_seconds` is set and a game
    was finished. If it may remember its game or keep to a route, the small positions count only for being too
    slow.
    """
    setup = replace(options.setup, entrants=(Alias(bot, student.name),))
    reads_body = bool(build and (build.shape.inputs(Role.BODY) or build.shape.inputs(Role.LENGTH)))
    # The lab's arrays have no place for a rival, nor for a snake that is longer than the lab allows.
    with_rival = options.for_any_game and not reads_body
    evidence = GameEvidence(_LAB_MAX_LENGTH if reads_body else math.inf)
    positions = check_positions(bot, setup.timeout_ms, with_rival=with_rival, seconds=_POSITION_SECONDS)
    games = _time_allowance(options, positions.findings)
    games.play(schedule(setup, options.games), evidence.watch)

    mark = Mark(student, Status.PLAYS, typical_crash=games.typical_crash())
    mark.positions_tried, mark.slowest_seconds = positions.positions_tried, positions.slowest_seconds
    points = [each.scores[0] for each in games.results]
    # In a class, a mean of fewer games could not be compared with the others'.
    if len(points) == options.games or (points and options.game_seconds):
        mark.score = Score.of(points)

    # Our small positions are unfair to a function that remembers its game, or that keeps to a route.
    has_route = mark.score and mark.score.mean > len(setup.board.floor) / 2 and not options.for_any_game
    if has_route or (build and build.shape.may_remember):
        mark.positions_tried = 0
        mark.findings = _merged(
            [each for each in positions.findings if each.kind is FindingKind.TOO_SLOW], evidence
        )
    else:
        mark.findings = _merged(positions.findings, evidence)
    if not options.for_any_game and _has_only_an_outer_wall(setup.board):
        mark.findings = [
            each._replace(is_remark=True) if each.kind is FindingKind.HITS_INNER_WALL else each
            for each in mark.findings
        ]
    if not mark.score:
        reason = f"because its time to think ran out after {len(points)} of {options.games} games"
        mark.findings.append(
            remark(FindingKind.OUT_OF_TIME, ". A higher --timeout-ms gives it more.", (), reason)
        )
    if mark.mistakes:
        mark.status = Status.MISTAKES
    return mark


def _time_allowance(options: MarkingOptions, findings: Sequence[Finding]) -> MarkedGames:
    """Return games that are yet to be played, with as much time to think as this bot may have."""
    timeouts = [each for each in findings if each.kind is FindingKind.TOO_SLOW]
    seconds_per_game = _DEADLINES_PER_GAME * options.setup.timeout_ms / 1000
    if options.game_seconds:
        games = MarkedGames(
            min(options.game_seconds, seconds_per_game) if timeouts else options.game_seconds, 0
        )
    elif timeouts and not timeouts[0].only_when_trapped:
        # Waiting for its timeouts in every game would hold up the class.
        games = MarkedGames(seconds_per_game, 0)
    else:
        games = MarkedGames(_GAMES_IN_ADVANCE * seconds_per_game, seconds_per_game)
    games.hangs_when_trapped = bool(timeouts)
    return games


def _merged(from_positions: Sequence[Finding], evidence: GameEvidence) -> list[Finding]:
    """Return the findings from the small positions, and those from the games that say something new.

    If it walks into the outer wall, the finding on inner walls is dropped, whichever it came from.
    """
    known = {each.kind for each in from_positions}
    if known & _FAULTS:
        known.add(FindingKind.FAILS_IN_GAMES)
    if known & {FindingKind.REFUSES_FOOD, FindingKind.MISSES_FOOD}:
        known.add(FindingKind.CIRCLES)
    if known & {FindingKind.ALWAYS_SAME_MOVE, FindingKind.OTHER_LETTERS}:
        known |= {
            FindingKind.HITS_WALL,
            FindingKind.HITS_INNER_WALL,
            FindingKind.HITS_BODY,
            FindingKind.CIRCLES,
        }
    findings = [*from_positions, *(each for each in evidence.findings() if each.kind not in known)]
    if any(each.kind is FindingKind.HITS_WALL for each in findings):
        return [each for each in findings if each.kind is not FindingKind.HITS_INNER_WALL]
    return findings


def _has_only_an_outer_wall(board: Board) -> bool:
    return board.is_walled_in and len(board.floor) == (board.width - 2) * (board.height - 2)


def _describe_build(build: Build) -> str:
    """Return the mark's `reading`: how the game calls the function, and what it added to the file."""
    phrases = describe_call(build.shape, build.convention)
    if build.supplied:
        phrases.append(f"the game adds {', '.join(build.supplied)}")
    if build.needs_cpp:
        phrases.append("compiled as C++, since it does not compile as C")
    return "; ".join(phrases)
