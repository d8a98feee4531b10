"""Reading what a class has handed in as one tree of entries, in which a zip is like a folder."""

import os
import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from snakebattle.classroom.feedback_folder import holds_only_feedback
from snakebattle.classroom.reports import REPORT_SUFFIXES, extract_solution, seems_to_hold_code
from snakebattle.classroom.solutions import Likeness, likeness_of
from snakebattle.classroom.zips import TOO_LARGE, UnusableError, Unzipper
from snakebattle.players.roster import BOT_SUFFIXES, LARGEST_FILE

LEFTOVER = "left by a system or a build"
OUR_FEEDBACK = "holds the feedback of an earlier run"
UNREAD_REPORT = "seems to hold code, but we found no solution in its code blocks"
LEFTOVER_NAME = re.compile(r"\..*|__.*|CMakeFiles|cmake-build-.*|venv|node_modules|Thumbs\.db|desktop\.ini")
_MAX_ZIP_DEPTH = 3
_MAX_FOLDER_DEPTH = 30


@dataclass(eq=False)
class Entry:
    """An entry is a file, a folder or a zip among the hand-ins."""

    shown: PurePosixPath
    """This is its path as the teacher knows it, such as `ann.zip/main.c`. It is safe to print."""
    path: Path
    """This is where it can be read. For a zip that is the unpacked folder, and for a report its code."""
    children: list["Entry"] | None = None
    """A file has None here."""
    problem: str = ""
    """This says why it cannot be used, as in "is empty"."""
    likeness: Likeness = Likeness.NONE

    @property
    def name(self) -> str:
        """Return its name, without the suffix of a file or a zip."""
        is_folder = self.children is not None and self.shown.suffix.lower() != ".zip"
        return self.shown.name if is_folder else self.shown.stem

    @property
    def is_source(self) -> bool:
        """Say whether it is a readable C, C++ or Python file, or a report that holds a solution."""
        return self.children is None and not self.problem and self.path.suffix.lower() in BOT_SUFFIXES

    @property
    def is_report(self) -> bool:
        """Say whether it is a report that holds a solution."""
        return self.is_source and self.shown.suffix.lower() in REPORT_SUFFIXES

    def files(self) -> list["Entry"]:
        """Return the files in it at any depth. A file returns itself."""
        if self.children is None:
            return [self]
        return [file for child in self.children for file in child.files()]


class HandInReader:
    """Reads files, folders and zips into entries. What it unpacks goes into the folder `scratch`."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._unzipper = Unzipper(scratch)

    def read(self, path: Path, shown: PurePosixPath, zip_depth: int = 0) -> Entry:
        """Return the entry for a path that lies `zip_depth` zips deep. Only a full disk raises an error."""
        shown = _printable(shown)
        try:
            if path in self._unzipper.failed:
                raise UnusableError(self._unzipper.failed[path])
            if path.is_dir():
                return Entry(shown, path, self._read_children(path, shown, zip_depth))
            if not path.is_file():
                raise UnusableError("is no file or folder")
            if path.suffix.lower() == ".zip":
                return self._read_zip(path, shown, zip_depth + 1)
            return self._read_file(path, shown)
        except OSError as error:
            return Entry(shown, path, problem=f"cannot be read ({error.strerror})")
        except UnusableError as error:
            return Entry(shown, path, problem=str(error))

    def _read_file(self, path: Path, shown: PurePosixPath) -> Entry:
        """Return a file's entry, with any solution in a report saved apart.

        Raise UnusableError for a source that is empty, for a source or a report that is too large, and for a
        report that seems to hold code but gives no solution.
        """
        suffix, size = path.suffix.lower(), path.stat().st_size
        if suffix in (*BOT_SUFFIXES, *REPORT_SUFFIXES) and size > LARGEST_FILE:
            raise UnusableError(TOO_LARGE)
        if suffix in BOT_SUFFIXES:
            if not size:
                raise UnusableError("is empty")
            return Entry(shown, path, likeness=likeness_of(path, path.read_bytes()))
        if suffix in REPORT_SUFFIXES and (code := extract_solution(path, self._scratch)):
            return Entry(shown, code, likeness=Likeness.LAB_FUNCTION)
        if suffix in REPORT_SUFFIXES and seems_to_hold_code(path):
            raise UnusableError(UNREAD_REPORT)
        return Entry(shown, path)

    def _read_children(self, folder: Path, shown: PurePosixPath, zip_depth: int) -> list[Entry]:
        """Return an entry for each thing in the folder, or raise UnusableError if it lies too deep."""
        if len(shown.parts) > _MAX_FOLDER_DEPTH:
            raise UnusableError(f"lies more than {_MAX_FOLDER_DEPTH} folders deep")
        children = []
        for path in sorted(folder.iterdir()):
            if problem := _reason_not_to_open(path):
                children.append(Entry(_printable(shown / path.name), path, problem=problem))
            else:
                children.append(self.read(path, shown / path.name, zip_depth))
        return children

    def _read_zip(self, path: Path, shown: PurePosixPath, zip_depth: int) -> Entry:
        """Unpack the zip and return its entry, with the refused members among its children."""
        if zip_depth > _MAX_ZIP_DEPTH:
            raise UnusableError(f"is a zip more than {_MAX_ZIP_DEPTH} zips deep")
        folder, refused = self._unzipper.unpack(path)
        children = self._read_children(folder, shown, zip_depth)
        for name, problem in refused:
            place = PurePosixPath(f"{shown}/{name}".removeprefix("./"))
            children.append(Entry(_printable(place), folder, problem=problem))
        return Entry(shown, folder, children)


def _reason_not_to_open(path: Path) -> str:
    """Return why this file or folder is nobody's hand-in, or "" if it may be one."""
    if LEFTOVER_NAME.fullmatch(path.name):
        return LEFTOVER
    if os.path.islink(path) and os.path.isdir(path):  # noqa: PTH112, PTH114 (these never raise)
        return "is a link to a folder, which is not followed"
    if holds_only_feedback(path):
        return OUR_FEEDBACK
    return ""


def _printable(path: PurePosixPath) -> PurePosixPath:
    """Return the path with an escape, such as `\\x1b`, for each character that cannot be printed."""
    return PurePosixPath("".join(_printable_character(char) for char in str(path)))


def _printable_character(char: str) -> str:
    """Return the character itself, a space for other white space, or else an escape."""
    if char.isprintable():
        return char
    return " " if char.isspace() else ascii(char).strip("'")
