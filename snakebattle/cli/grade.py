"""`snakebattle grade`."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from snakebattle.classroom.feedback import interval, make_folder, write_feedback
from snakebattle.classroom.grading import DEFAULT_GAMES, Grading, Mark, Score
from snakebattle.classroom.students import find_students
from snakebattle.cli.classes import check_destination, gist, print_skipped, save_csv
from snakebattle.cli.options import LONGEST_MS, Jobs, Json
from snakebattle.cli.output import print_json, print_table, with_progress
from snakebattle.core.errors import BotError
from snakebattle.core.text import counted
from snakebattle.games.options import GameOptions
from snakebattle.games.setup import Setup
from snakebattle.players.c.reading.shapes import NEEDED
from snakebattle.players.roster import DEFAULT_TIMEOUT_MS
from snakebattle.system.processes import cores

_COLUMNS = ("name", "file", "status", "mean_score", "score_low", "score_high", "games", "findings", "reading")


def grade(
    paths: Annotated[
        list[Path], Argument(metavar="PATH", help="Students' files, folders of them, or a zip.")
    ],
    games: Annotated[
        int, Option(min=1, max=100_000, metavar="N", help="Games for each student.")
    ] = DEFAULT_GAMES,
    seed: Annotated[int, Option(min=0, metavar="N", help="The first game's seed.")] = 1,
    map_name: Annotated[str, Option("--map", metavar="MAP", help="A name, a file, or WxH.")] = "lab",
    timeout_ms: Annotated[
        int, Option(min=1, max=LONGEST_MS, metavar="MS", help="The deadline for a move.")
    ] = DEFAULT_TIMEOUT_MS,
    jobs: Jobs = None,
    json: Json = False,
    csv_file: Annotated[Path | None, Option("--csv", metavar="FILE", help="Save the marks.")] = None,
    feedback: Annotated[
        Path | None, Option(metavar="DIR", help="Write a page for each student here.")
    ] = None,
) -> None:
    """Mark a class: play each student's solution alone, and say what it gets wrong."""
    setup = GameOptions(map=map_name, seed=seed, timeout_ms=timeout_ms).setup(["classic"])
    if csv_file:
        check_destination(csv_file)
    with find_students(paths) as roll:
        if not roll.students:
            raise BotError(f"{paths[0]} holds no student: no .c, .cpp or .py file, and no folder.")
        grading = Grading(roll.students, setup, games)
        if feedback:
            make_folder(feedback)
        list(with_progress(grading.run(jobs or cores()), grading.total, "Marking"))
        rows = [*map(_row, grading.marks)]
        if csv_file:
            save_csv(csv_file, _COLUMNS, [row | {"findings": "; ".join(row["findings"])} for row in rows])
        if json:
            references = {name: round(score.mean, 2) for name, score in grading.references.items()}
            skipped = [each._asdict() for each in roll.skipped]
            print_json({"students": rows, "skipped": skipped, "references": references, "seed": seed})
        else:
            _print_marks(grading, setup)
            print_skipped(roll.skipped)
        if feedback:
            pages = write_feedback(feedback, grading.marks, grading.references, setup)
            list(with_progress(pages, len(rows), "Writing feedback"))


def _findings(mark: Mark) -> list[str]:
    headings = [each.heading[0].lower() + each.heading[1:] for each in mark.findings]
    return [*filter(None, [mark.refusal and gist(mark.refusal), *headings, mark.student.note])]


def _row(mark: Mark) -> dict[str, Any]:
    student, score = mark.student, mark.score
    figures = [score and score.mean, *((score and score.interval) or (None, None))]
    rounded = [each and round(each, 2) for each in figures]
    values = student.name, student.file or None, mark.status.value, *rounded, score.games if score else 0
    return dict(zip(_COLUMNS, (*values, _findings(mark), mark.reading or None), strict=True))


def _cells(score: Score | None) -> tuple[object, ...]:
    return (f"{score.mean:.1f}", interval(score), score.games) if score else ("", "", "")


def _print_marks(grading: Grading, setup: Setup) -> None:
    marks = grading.marks
    findings = ["; ".join(_findings(each)) for each in marks]
    rows = [
        (mark.student.name, mark.status, *_cells(mark.score), found.replace(f" {NEEDED}", ""))
        for mark, found in zip(marks, findings, strict=True)
    ]
    rows += [(name, "reference", *_cells(score), "") for name, score in grading.references.items()]
    print(f"{counted(len(marks), 'student')}, each alone on {setup.board.name}, from seed {setup.seed}")
    print_table(["student", "status", ">score", ">95% interval", ">games", "findings"], rows)
    statuses = Counter(each.status for each in marks).most_common()
    print(", ".join(f"{status} {count}" for status, count in statuses))
    if any(NEEDED in each for each in findings):
        print(f"An unsupported file may be right, so read it. {NEEDED}")
