"""Weighing what a C function did under our call against what the student's own program does.

We only guess how a function is meant to be called. So its mistakes stand unless its own program does far
better, or the file gives a reason to doubt our call. Each function here changes the mark that it is given.
"""

from snakebattle.classroom.findings import Finding, FindingKind, remark
from snakebattle.classroom.marks import Mark, Status
from snakebattle.classroom.own_program.results import NoResult, OwnProgram
from snakebattle.core.text import counted
from snakebattle.players.c.hosting.player import Build
from snakebattle.players.c.hosting.prelude import MOVE_TABLES
from snakebattle.players.c.hosting.problems import ProblemKind
from snakebattle.players.c.reading.conventions import describe_letters
from snakebattle.players.trials import LAB_SIDE

_GOOD_FOOD = 7
"""To eat this much in a game is to play well. The lab's algorithm eats about twice as much by length 20."""
_LITTLE_FOOD = 3
# A board of another size explains none of these.
_ON_ANY_BOARD = {FindingKind.HITS_BODY, FindingKind.REFUSES_FOOD}


def weigh_program_alone(mark: Mark, program: OwnProgram | NoResult) -> None:
    """Mark a student whose function cannot be judged by their own program, or say that it gave no result.

    The status is "mistakes" if the mark then has any, "plays" if the program eats well, and otherwise
    "unsupported".
    """
    if isinstance(program, NoResult):
        mark.status = Status.UNSUPPORTED
        _say_that_main_is_unchecked(mark, program)
        return
    mark.own_program = program
    mark.findings += _program_findings(program)
    if mark.mistakes:
        mark.status = Status.MISTAKES
    else:
        mark.status = Status.PLAYS if program.food >= _GOOD_FOOD else Status.UNSUPPORTED
    if mark.status is not Status.UNSUPPORTED:
        mark.findings.append(remark(FindingKind.MARKED_BY_PROGRAM, "."))


def _say_that_main_is_unchecked(mark: Mark, reason: NoResult) -> None:
    """Add a remark if the student may have a main, so that nobody takes our silence for approval."""
    if reason is not NoResult.NO_MAIN:
        mark.findings.append(remark(FindingKind.PROGRAM_NOT_READ, f". {reason.value}"))
    elif mark.student.is_from_report:
        mark.findings.append(remark(FindingKind.NO_MAIN_IN_BLOCKS, ", so no program was run."))


def weigh_function(mark: Mark, build: Build, program: OwnProgram | NoResult) -> None:
    """Keep the function's mistakes in the mark or withdraw them, and add what the rest of the file shows.

    They are withdrawn if the program does far better, or if we may have called the function wrongly. The
    program then decides the status, and the function may lose its score.
    """
    if mark.mistakes and isinstance(program, OwnProgram) and _does_far_better(program, mark, build):
        # That its letters differ is a fact about the function, though no mistake in a program that agrees.
        letters = [
            each._replace(is_remark=True) for each in mark.findings if each.kind is FindingKind.OTHER_LETTERS
        ]
        points = f": it scores {mark.score.mean:.1f}." if mark.score else "."
        mark.findings = letters or [remark(FindingKind.WORSE_ALONE, points)]
        mark.score = mark.typical_crash = None
        weigh_program_alone(mark, program)
    elif mark.mistakes and (doubt := _reason_to_doubt(build, mark, program)):
        mark.unconfirmed = mark.mistakes
        mark.findings = [remark(FindingKind.UNCERTAIN_CALL, ".", qualifier=f"({doubt})")]
        mark.typical_crash = None
        if mark.score and mark.score.mean < _GOOD_FOOD:
            mark.score = None
        weigh_program_alone(mark, program)
    else:
        _add_to_function_mark(mark, build, program)
    _add_compile_problem(mark, build)


def _add_to_function_mark(mark: Mark, build: Build, program: OwnProgram | NoResult) -> None:
    """Let the function's findings stand, and add what its letters and its own program show."""
    if mark.mistakes and (letters := _unknown_cell_letters(build)):
        legend = f", which holds only {describe_letters(build.convention.letters)}."
        sought = f"{', '.join(map(repr, letters))} in the map"
        mark.findings.append(remark(FindingKind.UNKNOWN_CELL_LETTERS, legend, qualifier=sought))
    if isinstance(program, OwnProgram):
        mark.own_program = program
        # The mistakes of a function are reason enough for a program to end early.
        if not mark.mistakes or program.never_moves:
            mark.findings += _program_findings(program)
        if mark.mistakes:
            mark.status = Status.MISTAKES
    else:
        _say_that_main_is_unchecked(mark, program)


def _does_far_better(program: OwnProgram, mark: Mark, build: Build) -> bool:
    """Say whether the program eats so much more than the function that its mistakes should not stand."""
    if not mark.score:
        return program.food >= _GOOD_FOOD
    points = mark.score.mean
    # A kinder start can let the very same mistakes cost less.
    if build.is_confirmed and sum(game.had_way_out for game in program.games) > 1:
        return False
    is_good = program.food >= _GOOD_FOOD and program.food > points
    return program.food > 1.5 * points + 2 or (is_good and (points < _GOOD_FOOD or not build.is_confirmed))


def _program_findings(program: OwnProgram) -> list[Finding]:
    """Return what went wrong in the runs of the student's own program, if anything did."""
    runs = counted(len(program.games), "run")
    findings = _bad_play(program, runs)
    if overruns := [game.overrun for game in program.games if game.overrun]:
        detail = f", in {len(overruns)} of {runs}. It used {overruns[0]}."
        findings.append(Finding(FindingKind.PROGRAM_OVERRUN, detail))
    hung = [game.last_frame for game in program.games if game.hangs]
    if hung and not program.never_moves:
        detail = f", in {len(hung)} of {runs}. Hundreds of matrices had the head where it is here."
        findings.append(remark(FindingKind.PROGRAM_HANGS, detail, hung[0]))
    return findings


def _bad_play(program: OwnProgram, runs: str) -> list[Finding]:
    """Return a finding if the snake in these runs never moves, eats little, or stops early."""
    if program.never_moves:
        detail = f": in each of {runs}, every matrix had the head where it is here."
        return [Finding(FindingKind.PROGRAM_NEVER_MOVES, detail, program.position)]
    if program.food < _LITTLE_FOOD and not program.is_lower_bound:
        detail = f": {program.food:.1f} a game, in {runs}. Its worst run was last seen here."
        return [Finding(FindingKind.PROGRAM_EATS_LITTLE, detail, program.position)]
    early = [game for game in program.games if game.had_way_out]
    if not early:
        return []
    # Its own rules may end a game, so this is a mistake only if it is usual and costs much.
    is_costly = len(early) > len(program.games) / 2 and program.food < _GOOD_FOOD
    detail = f", in {len(early)} of {runs}, as here."
    return [Finding(FindingKind.PROGRAM_ENDS_EARLY, detail, early[0].last_frame, is_remark=not is_costly)]


def _reason_to_doubt(build: Build, mark: Mark, program: OwnProgram | NoResult) -> str:
    """Return why the function's mistakes may come from our call, or "" if there is no such reason."""
    shape, kinds = build.shape, {each.kind for each in mark.mistakes}
    if names := ", ".join(shape.unset_globals):
        return f"main is not called, so nothing sets {names}" if shape.has_main else f"nothing sets {names}"
    if letters := [each for each in _unknown_cell_letters(build) if each in shape.drawn_letters]:
        return f"it looks for {', '.join(map(repr, letters))}, which its own map may hold and ours does not"
    if (size := _size_it_may_depend_on(build, program)) and kinds - _ON_ANY_BOARD:
        return f"it was written for a board of {size[0]}x{size[1]} cells"
    tables = [name for name in build.supplied if name in (*MOVE_TABLES, "distance")]
    if tables and (FindingKind.OVERRUN in kinds or not build.is_confirmed):
        return f"the file leaves out {' and '.join(tables)}, which we had to guess"
    program_agrees = isinstance(program, OwnProgram) and not program.is_lower_bound
    if program_agrees or not shape.has_main:
        return ""
    if shape.draws_x_first and not build.convention.row_first:
        return "its program keeps its map as [x][y], and ours is [y][x]"
    if not build.is_confirmed:
        return "its main may give it other values than we do, or read its answer in another way"
    return ""


def _size_it_may_depend_on(build: Build, program: OwnProgram | NoResult) -> tuple[int, int] | None:
    """Return the size of its own board, if that is not the lab's and the function may count on it."""
    size = build.shape.drawn_size
    if isinstance(program, OwnProgram):
        size = len(program.position[0]), len(program.position)
    if not size or size == (LAB_SIDE, LAB_SIDE):
        return None
    wall, floor = build.convention.letters[0], build.convention.letters[-1]
    looks_for_walls = wall in build.shape.cell_letters or floor in build.shape.cell_letters
    return None if looks_for_walls and min(size) >= LAB_SIDE else size


def _unknown_cell_letters(build: Build) -> list[str]:
    """Return the characters that the function looks for in the map, and that our map never holds."""
    return [each for each in build.shape.cell_letters if each not in build.convention.letters]


def _add_compile_problem(mark: Mark, build: Build) -> None:
    """Add a finding if only the function could be compiled, and not the rest of the file.

    If the rest has a sure error, the status becomes "does-not-compile". Any remark that its main gave no
    result is removed.
    """
    problem = build.problem_elsewhere
    if not problem:
        return
    mark.findings = [each for each in mark.findings if each.kind is not FindingKind.PROGRAM_NOT_READ]
    if problem.kind is ProblemKind.ERROR:
        mark.status = Status.DOES_NOT_COMPILE
        detail = f". Its function was compiled alone.\n{problem.details}".rstrip()
        mark.findings.append(Finding(FindingKind.DOES_NOT_COMPILE, detail, qualifier=f"({problem.summary})"))
    elif problem.kind is ProblemKind.MISSING_NAMES:
        reason = f"because the rest is incomplete ({problem.summary})"
        mark.findings.append(remark(FindingKind.REST_NOT_BUILT, ".", qualifier=reason))
    elif not mark.own_program:
        reason = f"because the rest does not build on this machine ({problem.summary})"
        mark.findings.append(remark(FindingKind.REST_NOT_BUILT, ".", qualifier=reason))
