"""What the commands for a class, `grade` and `tournament`, share."""

import csv
import io
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from snakebattle.classroom.students import Skipped
from snakebattle.cli.output import print_table
from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.text import plain
from snakebattle.players.roster import BOT_SUFFIXES
from snakebattle.system.files import write_atomically


def gist(message: str) -> str:
    """One line of a message that may hold all that a compiler said."""
    first, *rest = message.splitlines()
    errors = [line for line in rest if "error:" in line or "undefined reference" in line]
    return plain(errors[0] if errors else first, 1000)


def print_skipped(skipped: Sequence[Skipped]) -> None:
    if skipped:
        print()
        print_table(["file", "why"], [(plain(file), plain(reason)) for file, reason in skipped], "Left out")


def check_destination(path: Path) -> None:
    """Say now, and not after the games, that the file cannot be written."""
    if path.suffix.lower() in (*BOT_SUFFIXES, ".zip"):
        raise SnakeBattleError(f"--csv would write over the bots in {path}. Name a .csv file.")
    folder = next(each for each in path.absolute().parents if os.access(each, os.F_OK)) if path.name else path
    if not (folder.is_dir() and os.access(folder, os.W_OK)) or (path.exists() and not path.is_file()):
        raise SnakeBattleError(f"Cannot write {path}. Give --csv a file in a folder that you can write to.")


def save_csv(path: Path, columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    def as_text(value: object) -> object:
        if not isinstance(value, str):
            return value
        # A spreadsheet would run a formula, drop a student number's first zeros, and round a long one.
        is_number = value.isdecimal() and (value.startswith("0") or len(value) > 11)
        return f"'{value}" if is_number or value.lstrip()[:1] in tuple("=+-@") else value

    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([as_text(row[column]) for column in columns] for row in rows)
    # Excel needs the byte order mark to read names that are not ASCII.
    write_atomically(path, text.getvalue().encode("utf-8-sig", errors="replace"))
