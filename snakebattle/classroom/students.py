"""Who is in a class, and which file is each one's solution."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cache
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from snakebattle.classroom.hand_ins import LEFTOVER, OUTSIDE, Entry, Unpacker
from snakebattle.core.errors import BotError
from snakebattle.core.text import plain
from snakebattle.players.c.reading.shapes import find_function, lab_function
from snakebattle.players.c.reading.sources import typed_outline
from snakebattle.players.roster import BOT_SUFFIXES, LARGEST_FILE

_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz")
_HEADERS = (".h", ".hpp")
# What files and folders are called when they are not called after a student.
_TASK_WORD = (
    "main|src|source|code|hw|homework|lab|snake|smart|auto|ai|bot|my|game|solution|wheregonext|eat|move"
    "|final|old|new|v|贪吃蛇|智能蛇|作业|代码"
)
_TASK_NAME = re.compile(rf"(?:(?:{_TASK_WORD})(?:\d{{1,3}}(?!\d)|[\W_])*+)++", re.IGNORECASE)
_HELPER_NAME = re.compile(r"(?:^|[\W_])(?:util|helper|common|tool|lib)s?$", re.IGNORECASE)
_OLD_NAME = re.compile(r"(?<![a-z])(?:old|bak|backup|copy|draft|test)(?![a-z])|副本|备份|旧", re.IGNORECASE)
_STUDENT_NUMBER = re.compile(r"\d{5,}")
# What tells one student's files apart, as in `17001_snake_v2` and `17001(1)`.
_VERSION = re.compile(rf"(?:{_TASK_WORD}|{_OLD_NAME.pattern})\d?|\(\d\)|[\W_]", re.IGNORECASE)
_MOODLE_SUFFIX = re.compile(r"_assignsubmission_\w*$")


@dataclass(frozen=True)
class Student:
    name: str
    file: str = ""
    """The solution's place, as the teacher knows it. Empty if there is none."""
    path: Path | None = None
    note: str = ""
    """Why there is no file, or why this one was chosen."""

    def in_own_words(self, message: str) -> str:
        """A message about the file, without the temporary folder that it lies in."""
        if not self.path:
            return message
        message = message.replace(str(self.path), self.file)
        if self.path.is_absolute():
            message = message.replace(f"{self.path.parent}{os.sep}", "")
        return message


class Skipped(NamedTuple):
    file: str
    reason: str


@dataclass
class Roll:
    students: list[Student] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


class _Promise(IntEnum):
    """How much a source looks like a solution."""

    NONE = 0
    OTHER_NAME = 1
    LAB_NAME = 2


@contextmanager
def find_students(paths: Sequence[Path], taken: Sequence[str] = ()) -> Iterator[Roll]:
    """In files, folders and zips, under names that are not `taken`. Unzipped files last as long as this."""
    with TemporaryDirectory(prefix="snakebattle-", ignore_cleanup_errors=True) as scratch:
        unpacker, roll = Unpacker(Path(scratch)), Roll()
        for path in paths:
            if not os.path.lexists(path):
                raise BotError(f"There is no file {path}. Check the path.")
        is_whole = len(paths) == 1 and (paths[0].is_dir() or paths[0].suffix.lower() == ".zip")
        entries = [unpacker.open(path, PurePosixPath() if is_whole else _shown(path)) for path in paths]
        if is_whole and entries[0].unusable:
            raise BotError(f"Cannot use {paths[0]}: it {entries[0].unusable}.")
        folders = [each for each in entries if each.children is not None]
        are_classes = _are_classes(folders)
        for entry, path in zip(entries, paths, strict=True):
            if entry.children is None:
                continue
            if are_classes or (len(folders) == 1 and not _is_one_student(entry)):
                _enrol_class(roll, entry)
            else:
                _enrol(roll, _shown(path).name if path.is_dir() else path.stem, entry.files())
        _enrol_loose(roll, [each for each in entries if each.children is None])
        roll.students = _named_apart(roll.students, taken)
        yield roll


def _shown(path: Path) -> PurePosixPath:
    return PurePosixPath(Path(os.path.abspath(path)).name if path.is_dir() else path.as_posix())  # noqa: PTH100


def _is_source(entry: Entry) -> bool:
    return entry.children is None and not entry.unusable and entry.path.suffix.lower() in BOT_SUFFIXES


@cache
def _promise(entry: Entry) -> _Promise:
    if not _is_source(entry):
        return _Promise.NONE
    with suppress(OSError), entry.path.open("rb") as file:
        source = file.read(LARGEST_FILE).replace(b"\0", b"")
        if entry.path.suffix.lower() == ".py":
            return _Promise.LAB_NAME if re.search(rb"(?m)^(def +)?where_go_next\b", source) else _Promise.NONE
        code = typed_outline(entry.path, source)
        # A lost brace hides the function from the outline.
        if lab_function(code) or re.search(r"(?i)where_?go_?next\s*\([^()]*\)\s*\{", code.code):
            return _Promise.LAB_NAME
        if find_function(code):
            return _Promise.OTHER_NAME
    return _Promise.NONE


def _name(entry: Entry) -> str:
    is_folder = entry.children is not None and entry.shown.suffix.lower() != ".zip"
    return entry.shown.name if is_folder else entry.shown.stem


def _solvers(folder: Entry) -> list[Entry]:
    """The files and folders in it that hold a solution."""
    return [each for each in folder.children or [] if any(map(_promise, each.files()))]


def _folders_and_sources(folder: Entry) -> list[Entry]:
    return [each for each in folder.children or [] if each.children is not None or _is_source(each)]


def _is_class(folder: Entry) -> bool:
    solvers = _solvers(folder)
    return len(solvers) > 1 and not all(_TASK_NAME.fullmatch(_name(each)) for each in solvers)


def _are_classes(folders: Sequence[Entry]) -> bool:
    """`monday tuesday` gives a folder for each class, and `class/*/` one for each student."""
    others = [each for each in folders if not _is_class(_unwrapped(each))]
    if 2 * len(others) != len(folders):
        return 2 * len(others) < len(folders)
    names = (file.shown.stem for each in others for file in each.files() if _is_source(file))
    return not all(_TASK_NAME.fullmatch(each) or _HELPER_NAME.search(each) for each in names)


def _is_one_student(folder: Entry) -> bool:
    """It holds one solution, which is named after the task, and nothing that is named after a student."""
    solvers = _solvers(folder)
    numbered = any(_STUDENT_NUMBER.search(_name(each)) for each in _folders_and_sources(folder))
    return len(solvers) == 1 and bool(_TASK_NAME.fullmatch(_name(solvers[0]))) and not numbered


def _unwrapped(folder: Entry) -> Entry:
    """A zip often holds one folder, and the class is in that."""
    inner = _folders_and_sources(folder)
    if len(inner) != 1 or inner[0].children is None:
        return folder
    has_sources = any(map(_is_source, inner[0].children))
    found = _unwrapped(inner[0])
    is_wrapper = _is_class(found) or not (has_sources or _is_one_student(found))
    return found if is_wrapper and _solvers(found) else folder


def _enrol_class(roll: Roll, folder: Entry) -> None:
    inner = _unwrapped(folder)
    within = set(inner.files())
    roll.skipped += [_skipped(each) for each in folder.files() if each not in within]
    by_owner: dict[object, list[Entry]] = {}
    for entry in inner.children or []:
        if entry.shown.parent != inner.shown:  # from deeper in a zip, and could not be unpacked
            roll.skipped.append(_skipped(entry))
        elif entry.children is None:
            by_owner.setdefault(_owner(entry) or entry, []).append(entry)
        elif _is_section(entry):
            _enrol_class(roll, entry)
        else:
            _enrol(roll, _name(entry), entry.files())
    for files in by_owner.values():
        if len(files) > 1:
            _enrol(roll, min(map(_name, files), key=len), files)
    _enrol_loose(roll, [files[0] for files in by_owner.values() if len(files) == 1])


def _is_section(folder: Entry) -> bool:
    """It is no student's, but a part of the class: its solutions have different student numbers."""
    names = map(_name, _solvers(_unwrapped(folder)))
    numbers = {found[0] for found in map(_STUDENT_NUMBER.search, names) if found}
    return len(numbers) > 1 and not _STUDENT_NUMBER.search(_name(folder))


def _owner(file: Entry) -> str:
    """What one student's sources have in common. Without a number, `snake(1)` may be anybody's."""
    name = _name(file)
    return _VERSION.sub("", name) if _is_source(file) and _STUDENT_NUMBER.search(name) else ""


def _enrol_loose(roll: Roll, files: Sequence[Entry]) -> None:
    """Files that are in no student's folder."""
    headers = {each.shown.stem for each in files if each.shown.suffix.lower() in _HEADERS}
    others = []
    for file in files:
        stem = file.shown.stem
        is_helper = not _promise(file) and (stem in headers or _HELPER_NAME.search(stem))
        if _is_source(file) and not is_helper:
            roll.students.append(Student(stem, str(file.shown), file.path))
        else:
            others.append(file)
    for file in others:
        name, suffix = file.shown.stem, file.shown.suffix.lower()
        is_hand_in = suffix in (".zip", *BOT_SUFFIXES, *_OTHER_ARCHIVES) or (file.unusable and not suffix)
        number = _STUDENT_NUMBER.search(name)
        is_known = any((number[0] in each.name) if number else name == each.name for each in roll.students)
        is_clutter = _is_source(file) or file.unusable in (LEFTOVER, OUTSIDE)
        if (is_hand_in or number) and not is_known and not is_clutter:
            _enrol(roll, name, [file])
        else:
            roll.skipped.append(_skipped(file))


def _enrol(roll: Roll, name: str, files: Sequence[Entry]) -> None:
    name = _MOODLE_SUFFIX.sub("", name)
    sources = [each for each in files if _is_source(each)]
    if not sources:
        skipped = [*map(_skipped, files)]
        closed = [each for each in skipped if each.reason not in (LEFTOVER, "not a bot file")]
        reasons = "".join(f"; {plain(file)} {reason}" for file, reason in closed[:3])
        roll.students.append(Student(name, note=f"no .c, .cpp or .py file{reasons}"))
        roll.skipped += skipped
        return
    chosen = max(sources, key=_rank)
    rivals = [each for each in sources if each is not chosen and (_promise(each) or not _promise(chosen))]
    note = f"chose {chosen.shown} over {', '.join(str(each.shown) for each in rivals)}" if rivals else ""
    roll.students.append(Student(name, str(chosen.shown), chosen.path, plain(note, 400)))
    roll.skipped += [
        Skipped(str(each.shown), f"{chosen.shown} was chosen") if each in rivals else _skipped(each)
        for each in files
        if each is not chosen
    ]


def _rank(source: Entry) -> tuple[bool, bool, int, float]:
    is_old = _OLD_NAME.search("/".join(source.shown.parts[-2:]))
    promise = _promise(source)
    return bool(promise), not is_old, promise, source.path.stat().st_mtime


def _skipped(file: Entry) -> Skipped:
    suffix = file.shown.suffix.lower()
    if file.unusable:
        reason = file.unusable
    elif suffix in _OTHER_ARCHIVES:
        reason = "is an archive but no zip, so unpack it first"
    elif suffix in (*BOT_SUFFIXES, *_HEADERS):
        reason = "no solution itself, though one may use it"
    else:
        reason = "not a bot file"
    return Skipped(str(file.shown), reason)


def _named_apart(students: Sequence[Student], taken: Sequence[str]) -> list[Student]:
    """Each under the shortest of its names that no other has, or else numbered."""

    def names(student: Student) -> list[str]:
        file = PurePosixPath(student.file)
        if not student.path or student.name != file.stem:
            return [plain(student.name, 60), plain(student.file or student.name)]
        folder = file.parent.name or student.path.absolute().parent.name
        longer = file.name, f"{folder}/{file.stem}", f"{folder}/{file.name}", student.file
        return [plain(student.name, 40), *map(plain, longer)]

    claims = Counter([*set(taken), *(name for student in set(students) for name in set(names(student)))])
    used, named = set(taken), []
    for student in sorted(students, key=lambda each: (each.file, each.name, str(each.path))):
        name = next((name for name in names(student) if claims[name] == 1), names(student)[0])
        named.append(replace(student, name=numbered(name, used)))
    return sorted(named, key=lambda each: each.name)


def numbered(name: str, used: set[str]) -> str:
    """The name, with a number if it has been used. It is added to `used`."""
    unique, number = name, 1
    while unique in used:
        number += 1
        unique = f"{name} #{number}"
    used.add(unique)
    return unique
