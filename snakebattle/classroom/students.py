"""Finding the students in a teacher's files, and the solution that each has handed in."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from snakebattle.classroom.disks import check_disk_space
from snakebattle.classroom.file_names import is_old_version
from snakebattle.classroom.hand_ins import LEFTOVER, UNREAD_REPORT, Entry, HandInReader
from snakebattle.classroom.layout import HEADER_SUFFIXES, OTHER_ARCHIVES, HandIn, find_layout
from snakebattle.classroom.private_copy import Copier
from snakebattle.classroom.reports import REPORT_SUFFIXES
from snakebattle.classroom.solutions import Likeness
from snakebattle.core.errors import BotError
from snakebattle.core.text import plain
from snakebattle.players.faults import UnsupportedBotError
from snakebattle.players.roster import BOT_SUFFIXES
from snakebattle.system.scratch import shared_scratch_folder

_NOT_A_BOT = "not a bot file"


@dataclass(frozen=True)
class Student:
    """A student's name, and the solution that they have handed in or the reason why there is none."""

    name: str
    file: str = ""
    """This is the solution's path as the teacher knows it, or "" if there is no solution."""
    path: Path | None = None
    """This is the solution in the student's private copy of their files."""
    note: str = ""
    """This says why there is no solution, or why this one was chosen."""
    refusal: str = ""
    """This says why the solution could not be found in `file`, or be copied. There is then no `path`."""

    @property
    def is_from_report(self) -> bool:
        """Whether `path` holds only some code blocks of the student's file."""
        return PurePosixPath(self.file).suffix.lower() in REPORT_SUFFIXES

    def with_known_paths(self, message: str) -> str:
        """Return the message with the paths that the teacher knows in place of those in the private copy."""
        if not self.path:
            return message
        message = message.replace(str(self.path), self.file)
        if self.path.is_absolute():
            message = message.replace(f"{self.path.parent}{os.sep}", "")
        if self.is_from_report:
            message = message.replace(self.path.name, PurePosixPath(self.file).name)
        return message


class Skipped(NamedTuple):
    """This file was not marked, for this reason."""

    file: str
    reason: str


class ClassList(NamedTuple):
    """A class list has every student, and accounts for every file that is not a student's solution."""

    students: list[Student]
    skipped: list[Skipped]
    notes: list[str]
    """Each says how the folders were read where there was a doubt, and how to have them read otherwise."""
    folders: list[Path]
    """These are the folders that hold the hand-ins."""


@contextmanager
def find_students(
    paths: Sequence[Path], student_depth: int | None = None, taken_names: Sequence[str] = ()
) -> Iterator[ClassList]:
    """Yield the students in these files, folders and zips. Their private copies last until the block ends.

    Each student gets a name that no other has, and that is none of the `taken_names`.
    """
    with shared_scratch_folder() as scratch:
        if paths:
            check_disk_space()
        reader = HandInReader(scratch)
        entries = _read_paths(reader, paths)
        layout = find_layout(entries, student_depth)
        files = [file for entry in entries for file in entry.files()]
        copier = Copier(files, scratch)
        students, skipped = [], [_skipped(file) for file in layout.unowned]
        for hand_in in layout.hand_ins:
            hand_in = hand_in._replace(name=hand_in.name or _own_name(paths[0]))
            solution = _choose_solution(hand_in)
            if solution:
                students.append(_student_with_solution(hand_in, solution, copier))
            else:
                students.append(_student_without_solution(hand_in))
            skipped += [_skipped(file, solution) for file in hand_in.files if file is not solution]
        folders = {file.path.parent for file in files if file.is_source and file not in entries}
        folders.update(entry.path for entry in entries if entry.children is not None)
        yield ClassList(
            _with_unique_names(students, taken_names), sorted(skipped), layout.notes(), [*folders]
        )


def _read_paths(reader: HandInReader, paths: Sequence[Path]) -> list[Entry]:
    """Return an entry for each path. If there is only one folder or zip, its name is not shown."""
    for path in paths:
        if not os.path.lexists(path):
            raise BotError(f"There is no file {path}. Check the path.")
    if len(paths) == 1 and (paths[0].is_dir() or paths[0].suffix.lower() == ".zip"):
        entry = reader.read(paths[0], PurePosixPath())
        if entry.problem:
            raise BotError(f"Cannot use {paths[0]}: it {entry.problem}.")
        return [entry]
    return [
        reader.read(path, PurePosixPath(_own_name(path) if path.is_dir() else path.as_posix()))
        for path in paths
    ]


def _own_name(path: Path) -> str:
    """Return the name of a folder, even if it is given as `.`, or that of a zip without its suffix."""
    return Path(os.path.abspath(path)).name if path.is_dir() else path.stem  # noqa: PTH100


def _choose_solution(hand_in: HandIn) -> Entry | None:
    """Return the source to mark, or None if the student has none.

    It prefers, in this order, one that holds a solution, is no report, is not named as an old version, has
    the lab's own function, and was changed last.
    """

    def preference(source: Entry) -> tuple[bool, bool, bool, Likeness, float]:
        """Return a key that is highest for the source that should be marked."""
        # The name of the student's own folder says nothing about a version.
        place = source.shown.relative_to(hand_in.folder.shown if hand_in.folder else source.shown.parent)
        is_old = any(is_old_version(name) for name in (*place.parent.parts, source.name))
        modified = source.path.stat().st_mtime
        return bool(source.likeness), not source.is_report, not is_old, source.likeness, modified

    return max((file for file in hand_in.files if file.is_source), key=preference, default=None)


def _is_rival(file: Entry, solution: Entry) -> bool:
    """Say whether the file could have been taken for the student's solution instead."""
    if file is solution or not file.is_source or (file.is_report and not solution.is_report):
        return False
    return bool(file.likeness) or not solution.likeness


def _student_with_solution(hand_in: HandIn, solution: Entry, copier: Copier) -> Student:
    """Make the student's private copy, and return them with its path, or with a refusal if that fails."""
    notes = []
    if solution.is_report:
        notes.append(f"marked from a code block in {solution.shown}")
    if rivals := [str(file.shown) for file in hand_in.files if _is_rival(file, solution)]:
        notes.append(f"chose {solution.shown} over {', '.join(rivals)}")

    student = Student(hand_in.name, str(solution.shown), note=plain("; ".join(notes), 400))
    try:
        return replace(student, path=copier.copy(solution.path, _real_folder(hand_in, solution)))
    except UnsupportedBotError as error:
        return replace(student, refusal=f"{student.file} cannot be tried. {error}")
    except OSError as error:
        return replace(student, refusal=f"{student.file} cannot be copied: {error.strerror}.")


def _real_folder(hand_in: HandIn, solution: Entry) -> Path | None:
    """Return the student's folder, or where the solution's zip was unpacked, or None for loose files."""
    entry = hand_in.folder
    while entry and entry.children:
        if solution.path.is_relative_to(entry.path):
            return entry.path
        entry = next(child for child in entry.children if solution in child.files())
    return None


def _student_without_solution(hand_in: HandIn) -> Student:
    """Return a student who has only a report that we could not read, or a note on their unusable files."""
    if report := next((file for file in hand_in.files if file.problem == UNREAD_REPORT), None):
        return Student(hand_in.name, str(report.shown), refusal=f"{report.shown} {UNREAD_REPORT}.")
    causes = [each for each in map(_skipped, hand_in.files) if each.reason not in (LEFTOVER, _NOT_A_BOT)]
    notes = ["no .c, .cpp or .py file", *(f"{plain(file)} {reason}" for file, reason in causes[:3])]
    return Student(hand_in.name, note="; ".join(notes))


def _skipped(file: Entry, solution: Entry | None = None) -> Skipped:
    """Return why a file was not marked. `solution` is the one that was chosen for the same student."""
    suffix = file.shown.suffix.lower()
    if file.problem:
        reason = file.problem
    elif solution and _is_rival(file, solution):
        reason = f"{solution.shown} was chosen"
    elif suffix in OTHER_ARCHIVES:
        reason = "is an archive but no zip, so unpack it first"
    elif suffix in (*BOT_SUFFIXES, *HEADER_SUFFIXES):
        reason = "no solution itself, though one may use it"
    else:
        reason = _NOT_A_BOT
    return Skipped(str(file.shown), reason)


def _with_unique_names(students: Sequence[Student], taken_names: Sequence[str]) -> list[Student]:
    """Return the students in order, each under the shortest name that fits no other, or else numbered."""
    claims = Counter(set(taken_names))
    for student in {replace(student, path=None) for student in students}:
        claims.update(set(_possible_names(student)))
    used, renamed = set(taken_names), []
    for student in sorted(students, key=lambda student: (student.file, student.name)):
        names = _possible_names(student)
        name = next((name for name in names if claims[name] == 1), names[0])
        renamed.append(replace(student, name=unique_name(name, used)))
    return sorted(renamed, key=lambda student: student.name)


def _possible_names(student: Student) -> list[str]:
    """Return what the student could be called, from the shortest name to the most exact."""
    file = PurePosixPath(student.file)
    if student.name != file.stem:
        return [plain(student.name, 60), plain(student.file or student.name)]
    longer = file.name, str(PurePosixPath(file.parent.name, file.stem)), student.file
    return [plain(student.name, 40), *map(plain, longer)]


def unique_name(name: str, used: set[str]) -> str:
    """Return the name, with a number after it if it is among the `used`. The result is added to them."""
    unique, number = name, 1
    while unique in used:
        number += 1
        unique = f"{name} #{number}"
    used.add(unique)
    return unique
