"""Writing a user's files, so that neither a crash nor a full disk leaves an empty file or half of one.

Each function makes the folders that it needs, and raises a `DiskError` that names the file and the cause.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from snakebattle.core.errors import DiskError


class NameTakenError(DiskError):
    """A new file cannot be written, because something has its name."""


def write_atomically(path: Path, content: bytes) -> None:
    """Write a file, or replace it in one step. It keeps its permissions, and a link to it stays a link."""
    target = Path(os.path.realpath(path))
    with as_disk_error(path), _temporary_file_beside(target) as temporary:
        with temporary.open("wb") as file:
            file.write(content)
            # The old content must not go until the new is safely on the disk.
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, temporary)
        temporary.replace(target)


def write_new_file(path: Path, content: bytes) -> None:
    """Write a file that does not exist yet. If it does, raise `NameTakenError` and leave it alone."""
    taken = NameTakenError(f"Cannot write {path}: it exists already. Choose another name.")
    if os.path.lexists(path):
        raise taken
    with as_disk_error(path), _temporary_file_beside(path) as temporary:
        temporary.write_bytes(content)
        try:
            # If two programs want the name at the same moment, only one of them gets past this line.
            path.touch(exist_ok=False)
        except FileExistsError:
            raise taken from None
        try:
            temporary.replace(path)
        except OSError:
            path.unlink()
            raise


def write_numbered_file(wanted: Path, content: bytes) -> Path:
    """Write a new file and return its path. If `game.txt` is taken, that is `game-2.txt`, and so on."""
    path, numbers = wanted, count(2)
    while True:
        try:
            write_new_file(path, content)
            return path
        except NameTakenError:
            path = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")


@contextmanager
def as_disk_error(path: Path) -> Iterator[None]:
    """Turn an OSError in the block into a `DiskError` that names this file and the cause."""
    try:
        yield
    except OSError as error:
        # Where a file is in the way of a folder, the system says only "File exists".
        in_the_way = next(filter(os.path.isfile, path.parents), None)
        cause = f"{in_the_way} is a file, not a folder" if in_the_way else error.strerror
        raise DiskError(f"Cannot write {path}: {cause}.") from None


@contextmanager
def _temporary_file_beside(path: Path) -> Iterator[Path]:
    """Yield an unused path in the same folder, and afterwards delete whatever is left at it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.parent / f".snakebattle-{os.urandom(8).hex()}.tmp"
    try:
        yield temporary
    finally:
        with suppress(OSError):
            temporary.unlink()
