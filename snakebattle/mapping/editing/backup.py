"""Copies of the editor's unsaved work, which outlive a closed terminal, a kill or a crash.

Each editor has a backup file of its own, and holds a lock on it. A backup that nobody has locked was
therefore left by an editor that has ended.
"""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import BinaryIO, Literal, NamedTuple

from msgspec import Struct, convert, structs

from snakebattle.core.board import Board
from snakebattle.core.errors import MapError
from snakebattle.mapping.editing.document import Document
from snakebattle.mapping.formats.reader import try_parse_map
from snakebattle.mapping.formats.writer import map_text
from snakebattle.system.files import as_disk_error, write_atomically
from snakebattle.system.folders import folder
from snakebattle.system.locks import try_lock


class _BackupContent(Struct):
    """What a backup file holds, as JSON."""

    version: Literal[1]
    drawing: str
    """This is the unsaved map, as a map's text."""
    original: str
    """This is the text that the editor had opened or last saved."""
    path: str | None
    has_file: bool


class UnsavedWork(NamedTuple):
    """A drawing that was never saved, and the document that it was made in."""

    document: Document
    board: Board
    last_changed: datetime


def backup_folder() -> Path:
    """Return the folder that holds the backups, whether or not it exists yet."""
    return folder("data") / "unsaved-maps"


class Backup:
    """The file in which one editor keeps a copy of its unsaved drawing."""

    def __init__(self, path: Path | None = None) -> None:
        """Without a path it is a new backup, whose file appears with the first write."""
        self._path = path or backup_folder() / f"{os.urandom(8).hex()}.json"
        self._lock_path = self._path.with_suffix(".lock")
        self._lock: BinaryIO | None = None

    def lock(self) -> bool:
        """Make the backup this editor's own. Return False if another editor has it."""
        self._lock = self._lock or try_lock(self._lock_path)
        return self._lock is not None

    def unlock(self) -> None:
        """Release the lock and keep the file, so that the next editor can offer the drawing."""
        if self._lock:
            self._lock.close()
            self._lock = None

    def write(self, document: Document, board: Board) -> None:
        """Lock the backup, and store this drawing in place of the last. Raise `DiskError` if that fails."""
        with as_disk_error(self._path):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self.lock()
        path = str(document.path.absolute()) if document.path else None
        stored = _BackupContent(
            1, map_text(document.with_name_and_author(board)), document.text, path, document.has_file
        )
        # Unlike msgspec, json can carry the bytes of a comment or a path that are not UTF-8.
        write_atomically(self._path, json.dumps(structs.asdict(stored)).encode())

    def read(self) -> UnsavedWork:
        """Return the stored work, or raise OSError, ValueError or MapError if it cannot be read."""
        stored = convert(json.loads(self._path.read_bytes()), _BackupContent)
        board = try_parse_map(stored.drawing, "").board
        original = board and try_parse_map(stored.original, board.name).board
        if not board or not original:
            raise MapError(f"{self._path} does not hold a map.")
        path = Path(stored.path) if stored.path else None
        document = Document(original, stored.original, path, stored.has_file)
        return UnsavedWork(document, board, datetime.fromtimestamp(self._path.stat().st_mtime))

    def delete(self) -> None:
        """Delete the backup and its lock, and ignore any failure to do so."""
        with suppress(OSError):
            self._path.unlink()
        self.unlock()
        with suppress(OSError):
            self._lock_path.unlink()


def abandoned_backups() -> Iterator[tuple[Backup, UnsavedWork]]:
    """Yield what ended editors have left, newest first. The caller must unlock or delete each backup.

    One that cannot be read is passed over, and stays on the disk.
    """
    for path in sorted(backup_folder().glob("*.json"), key=_modification_time, reverse=True):
        backup = Backup(path)
        try:
            work = backup.read() if backup.lock() else None
        except (OSError, ValueError, MapError):
            # It is damaged, or from a newer snakebattle. It stays on the disk, as it is.
            backup.unlock()
            continue
        if work:
            yield backup, work


def _modification_time(path: Path) -> float:
    """Return when the file last changed, as a timestamp, or 0 if it has gone."""
    try:
        return path.stat().st_mtime
    except OSError:  # its editor has just deleted it
        return 0
