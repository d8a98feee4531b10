"""The SQLite file that holds the records, and its versions. docs/formats.md describes it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from snakebattle.core.errors import DiskError, SnakeBattleError
from snakebattle.system.folders import folder

# The statements that lead to each version from the one before, starting at a blank database.
_MIGRATIONS = (
    (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            finished TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
            map TEXT NOT NULL,
            rules TEXT NOT NULL,
            speed INTEGER NOT NULL,
            result TEXT NOT NULL CHECK (result IN ('win', 'draw', 'loss', 'solo')),
            score INTEGER NOT NULL
        )""",
        "CREATE TABLE opponents (game INTEGER NOT NULL REFERENCES games, name TEXT NOT NULL)",
    ),
    (
        "ALTER TABLE games ADD COLUMN stage TEXT",
        "ALTER TABLE games ADD COLUMN stars INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN day TEXT",
        "ALTER TABLE games ADD COLUMN margin INTEGER",
    ),
    ("ALTER TABLE games ADD COLUMN accuracy REAL",),
)
VERSION = len(_MIGRATIONS)


def records_path() -> Path:
    """Return where the database is, whether or not it exists yet."""
    return folder("data") / "records.db"


@contextmanager
def open_for_reading() -> Iterator[sqlite3.Connection]:
    """Yield a copy of the database in memory, in the latest version. An older file stays unchanged."""
    with _transaction("BEGIN") as stored, closing(sqlite3.connect(":memory:")) as copy:
        if version := _checked_version(stored):
            stored.backup(copy)
        _migrate(copy, version)
        yield copy


@contextmanager
def open_for_writing() -> Iterator[sqlite3.Connection]:
    """Yield the database in the latest version, within one transaction that includes any migration.

    The file is locked throughout, so two running games take turns.
    """
    with _transaction("BEGIN IMMEDIATE") as database:
        _migrate(database, _checked_version(database))
        yield database


def _migrate(database: sqlite3.Connection, version: int) -> None:
    """Bring a database from this version up to the latest."""
    for reached, statements in enumerate(_MIGRATIONS[version:], version + 1):
        for statement in (*statements, f"PRAGMA user_version = {reached}"):
            database.execute(statement)


@contextmanager
def _transaction(begin: str) -> Iterator[sqlite3.Connection]:
    """Yield the database after the `begin` statement, and commit at the end. Failures become our errors."""
    path = records_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=10, isolation_level=None)) as database:
            database.execute(begin)
            yield database
            database.execute("COMMIT")
    except OSError as error:
        raise DiskError(f"Cannot use the records in {path}: {error.strerror}.") from None
    except sqlite3.OperationalError as error:
        raise DiskError(f"Cannot use the records in {path}: {error}.") from None
    except sqlite3.DatabaseError as error:
        raise SnakeBattleError(
            f"The records in {path} are damaged ({error}), and are left as they are. "
            "Move the file away to start afresh."
        ) from None


def _checked_version(database: sqlite3.Connection) -> int:
    """Return the version, which is 0 for a blank database. Raise if it is damaged, newer or not ours."""
    [version] = database.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise SnakeBattleError(
            f"The records in {records_path()} are from a newer snakebattle. Upgrade this one."
        )
    if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("the integrity check failed")
    # SQLite takes a file of a single byte for a blank database.
    if not version and (
        database.execute("SELECT 1 FROM sqlite_master").fetchone() or records_path().stat().st_size == 1
    ):
        raise sqlite3.DatabaseError("it holds something else")
    return int(version)
