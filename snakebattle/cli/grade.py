"""The `snakebattle grade` command, which marks a class."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from snakebattle.classroom.csv_file import check_csv_path, save_csv
from snakebattle.classroom.feedback import write_feedback
from snakebattle.classroom.feedback_folder import prepare_feedback_folder
from snakebattle.classroom.grading import DEFAULT_GAMES, Grading
from snakebattle.classroom.mark_table import CSV_COLUMNS, csv_row, mark_row, mark_table, summary_lines
from snakebattle.classroom.students import ClassList, find_students
from snakebattle.classroom.tables import skipped_table
from snakebattle.cli.options import LONGEST_MS, Jobs, Json, StudentDepth
from snakebattle.cli.output import print_json, print_table, warn, with_progress
from snakebattle.core.errors import BotError
from snakebattle.core.text import counted
from snakebattle.games.options import GameOptions
from snakebattle.games.setup import Setup
from snakebattle.players.roster import DEFAULT_TIMEOUT_MS
from snakebattle.system.processes import cores
from snakebattle.system.signals import stop_signals_as_interrupts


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
        int, Option(min=1, max=LONGEST_MS, metavar="MS", help="The CPU time for a move.")
    ] = DEFAULT_TIMEOUT_MS,
    student_depth: StudentDepth = None,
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
        check_csv_path(csv_file, CSV_COLUMNS)
    with stop_signals_as_interrupts(), find_students(paths, student_depth) as class_list:
        students = class_list.students
        if not students:
            raise BotError(f"{paths[0]} holds no student: no .c, .cpp or .py file, and no folder.")
        grading = Grading(students, setup, games)
        if feedback:
            prepare_feedback_folder(feedback, [student.name for student in students], class_list.folders)
        with closing(grading.run(jobs or cores())) as steps:
            list(with_progress(steps, grading.total, "Marking"))
        # The marks are printed first, so that they are not lost if a file cannot be written.
        try:
            if json:
                _print_json(grading, class_list, setup)
            else:
                _print_tables(grading, class_list, setup)
            for note in class_list.notes:
                warn(note)
        finally:
            if csv_file:
                save_csv(csv_file, CSV_COLUMNS, map(csv_row, grading.marks))
            if feedback:
                pages = write_feedback(feedback, grading.marks, grading.references, setup)
                list(with_progress(pages, len(students), "Writing feedback"))


def _print_json(grading: Grading, class_list: ClassList, setup: Setup) -> None:
    """Print the marks, the skipped files, the reference bots' mean scores and the seed as JSON."""
    print_json(
        {
            "students": [mark_row(mark) for mark in grading.marks],
            "skipped": [file._asdict() for file in class_list.skipped],
            "references": {name: round(score.mean, 2) for name, score in grading.references.items()},
            "seed": setup.seed,
        }
    )


def _print_tables(grading: Grading, class_list: ClassList, setup: Setup) -> None:
    """Print the table of marks, a summary of the class, and any files that were skipped."""
    print(
        f"{counted(len(grading.marks), 'student')}, each alone on {setup.board.name}, from seed {setup.seed}"
    )
    print_table(*mark_table(grading.marks, grading.references))
    print("\n".join(summary_lines(grading.marks)))
    if class_list.skipped:
        print()
        print_table(*skipped_table(class_list.skipped))
