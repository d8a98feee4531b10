"""Making the copy of a student's files in which their code runs, so that it writes over no original."""

import os
import re
import shutil
import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import mkdtemp

from snakebattle.classroom.disks import stopping_if_full
from snakebattle.classroom.hand_ins import LEFTOVER, LEFTOVER_NAME, Entry
from snakebattle.players.c.reading.sources import own_headers
from snakebattle.players.faults import UnsupportedBotError
from snakebattle.players.roster import BOT_SUFFIXES, LARGEST_FILE

MAX_COPY_BYTES = 2**30
# A student's file that their code does not name is copied only up to this size, which leaves out videos,
# programs and most reports.
_SMALL_FILE_BYTES = 2**18
_CODE_SUFFIXES = (*BOT_SUFFIXES, ".h", ".hpp")


class Copier:
    """Makes the private copies for one class, each in a new folder under `scratch`."""

    def __init__(self, files: Sequence[Entry], scratch: Path) -> None:
        """`files` are all those that the class has handed in."""
        self._scratch = scratch
        self._solutions = {_in_real_folder(file.path) for file in files if file.likeness}
        self._not_unpacked = {
            _in_real_folder(file.path): file
            for file in files
            if file.problem not in ("", LEFTOVER)
            and file.path.is_relative_to(scratch)
            and file.path.is_file()
        }

    def copy(self, solution: Path, own_folder: Path | None) -> Path:
        """Copy a solution with the files that it may use, and return its new path.

        The files come from `own_folder` or, without one, are those beside the solution that its code names.
        Raise `UnsupportedBotError` if a header cannot be used, and OSError if the solution cannot be read.

        Other files are left out without a word if they cannot be read or would pass `MAX_COPY_BYTES` in all.
        """
        solution = _in_real_folder(solution)
        if own_folder:
            paths = _own_files(solution, own_folder.resolve())
        else:
            paths = _named_neighbours(solution, self._solutions)
        others = {*paths, *self._headers(solution)} - {solution, *self._not_unpacked}
        root = Path(os.path.commonpath([path.parent for path in (solution, *others)]))

        with stopping_if_full(self._scratch.parent):
            folder = Path(mkdtemp(dir=self._scratch))
            _copy(solution, folder / solution.relative_to(root))
        bytes_left = MAX_COPY_BYTES
        for path in sorted(others):
            if _size(path) <= bytes_left:
                bytes_left -= _size(path)
                # The student's code could not have read an unreadable file either.
                with suppress(OSError), stopping_if_full(self._scratch.parent):
                    _copy(path, folder / path.relative_to(root))
        return folder / solution.relative_to(root)

    def _headers(self, solution: Path) -> list[Path]:
        """Return the solution's own headers, which may lie outside its folder, as `../lab.h` does."""
        if solution.suffix.lower() == ".py":
            return []
        headers = list(own_headers(solution, solution.read_bytes()))
        for header in headers:
            if file := self._not_unpacked.get(header):
                raise UnsupportedBotError(f"The header {file.shown.name} {file.problem}.")
        return headers


def _in_real_folder(path: Path) -> Path:
    """Return the absolute path, with links resolved in its folders but not in its last name."""
    return path.parent.resolve() / path.name


def _copy(original: Path, target: Path) -> None:
    """Copy a file's content, so that no link leads back to the original. A folder is made, empty."""
    target.parent.mkdir(parents=True, exist_ok=True)
    if original.is_dir():
        target.mkdir(exist_ok=True)
    elif original.is_file():
        shutil.copyfile(original, target)
        if os.access(original, os.X_OK):
            target.chmod(0o755)


def _own_files(solution: Path, folder: Path) -> list[Path]:
    """Return what to copy of a student's folder: its folders, its code, and its small or named files."""
    paths = list(_walk(folder))
    code = [path for path in paths if _is_code(path)]
    words = _words_in([solution, *code])
    data = [path for path in paths if path.suffix.lower() not in _CODE_SUFFIXES]
    return code + [path for path in data if _size(path) <= _SMALL_FILE_BYTES or _is_named(path, words)]


def _named_neighbours(solution: Path, all_solutions: Collection[Path]) -> list[Path]:
    """Return what lies beside the solution and is named by it, or by code that it names, and so on.

    For C, that includes every source with its suffix that is not among `all_solutions`. A Python file that
    would hide a standard or installed module is left out.
    """
    neighbours = []
    with suppress(OSError):
        neighbours = [path for path in solution.parent.iterdir() if path != solution]
    found = []
    if solution.suffix.lower() != ".py":
        # A C file that defines a helper or `main` is compiled in, though no code names that file.
        same_language = [path for path in neighbours if path.suffix == solution.suffix]
        found = [path for path in same_language if path not in all_solutions and _is_code(path)]
    unread = [solution]
    while unread:
        words = _words_in(unread)
        named = [path for path in neighbours if _is_named(path, words) and not _hides_a_module(path)]
        neighbours = [path for path in neighbours if path not in named]
        new = [each for path in named for each in (path, *_walk(path))]
        unread = [path for path in new if _is_code(path)]
        found += [path for path in new if _is_code(path) or path.suffix.lower() not in _CODE_SUFFIXES]
    return found


def _walk(folder: Path) -> Iterator[Path]:
    """Yield the files and folders under this one, but no folder that a system or a build has left."""
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not LEFTOVER_NAME.fullmatch(name)]
        for name in (*folders, *files):
            yield Path(parent, name)


def _size(path: Path) -> int:
    """Return the file's size in bytes, or 0 if that cannot be read."""
    try:
        return path.stat().st_size
    except OSError:
        return 0


def _is_code(path: Path) -> bool:
    """Say whether this is a source or a header of a size that we can read."""
    return path.suffix.lower() in _CODE_SUFFIXES and os.path.isfile(path) and _size(path) <= LARGEST_FILE  # noqa: PTH113


def _words_in(sources: Sequence[Path]) -> set[str]:
    """Return every run of letters, digits and underscores in these files. Unreadable ones add none."""
    words: set[str] = set()
    for source in sources:
        with suppress(OSError):
            words.update(re.findall(r"\w+", source.read_text("utf-8", errors="replace")))
    return words


def _is_named(path: Path, words: set[str]) -> bool:
    """Say whether code with these words may name the file. `level3.txt` may be named as `level%d.txt`."""
    if path.suffix.lower() != ".py" and path.suffix and path.suffix[1:] not in words:
        return False
    stems = (path.stem, path.stem.rstrip("0123456789"))
    return any((parts := re.findall(r"\w+", stem)) and words.issuperset(parts) for stem in stems)


def _hides_a_module(path: Path) -> bool:
    """Say whether this is a Python file or package with the name of a standard or installed module."""
    is_module = path.suffix == ".py" or os.path.isfile(path / "__init__.py")  # noqa: PTH113
    return is_module and (path.stem in sys.stdlib_module_names or path.stem in _installed_modules())


@cache
def _installed_modules() -> set[str]:
    """Return the names of the top-level modules that installed packages provide."""
    from importlib.metadata import packages_distributions

    return {"snakebattle", *packages_distributions()}
