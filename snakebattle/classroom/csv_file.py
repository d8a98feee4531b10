"""Saving marks or standings as a CSV file that a spreadsheet shows as it was written."""

import csv
import io
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.text import plain
from snakebattle.players.roster import BOT_SUFFIXES
from snakebattle.system.files import write_atomically

# Excel needs the byte order mark to read names that are not ASCII.
_ENCODING = "utf-8-sig"
_LONGEST_EXACT_NUMBER = 11
# An earlier version's table may lack our newer columns, but none had fewer than this.
_FEWEST_COLUMNS = 9


def check_csv_path(path: Path, columns: Sequence[str]) -> None:
    """Raise an error unless the file can be written, and is new or is our table of these columns."""
    if path.suffix.lower() in (*BOT_SUFFIXES, ".zip"):
        raise SnakeBattleError(f"--csv would write over the bots in {path}. Name a .csv file.")
    folder = next((parent for parent in path.absolute().parents if os.access(parent, os.F_OK)), path)
    exists = os.access(path, os.F_OK)
    if not (folder.is_dir() and os.access(folder, os.W_OK)) or (exists and not path.is_file()):
        raise SnakeBattleError(f"Cannot write {path}. Give --csv a file in a folder that you can write to.")
    if exists and not _may_replace(path, columns):
        raise SnakeBattleError(
            f"--csv would write over {path}, which does not have this command's columns. Name a new file."
        )


def _may_replace(path: Path, columns: Sequence[str]) -> bool:
    """Say whether the file is empty, or has our headings and no column that somebody has added."""
    try:
        with path.open(encoding=_ENCODING, errors="replace") as file:
            first_line = file.readline(2000)
    except OSError:
        return False
    headings = first_line.rstrip("\n").split(",")
    ours = [column for column in columns if column in headings]
    return not first_line or (headings == ours and len(headings) >= _FEWEST_COLUMNS)


def save_csv(path: Path, columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    """Write these columns of the rows, under their headings. A list becomes one cell.

    The file is replaced. Text that a spreadsheet would run as a formula, or spoil as a number, gets a `'` in
    front.
    """
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    for row in rows:
        writer.writerow([_as_cell(row[column]) for column in columns])
    write_atomically(path, text.getvalue().encode(_ENCODING, errors="replace"))


def _as_cell(value: object) -> object:
    """Return the value in a form that neither a spreadsheet nor a terminal would take for a command."""
    if isinstance(value, list):
        value = "; ".join(value)
    if not isinstance(value, str):
        return value
    text = "\n".join(plain(line, len(line)) for line in value.split("\n"))
    # A spreadsheet would run a formula, drop a student number's first zeros, and round a long one.
    is_formula = text.lstrip().startswith(("=", "+", "-", "@"))
    is_fragile_number = text.isdecimal() and (text.startswith("0") or len(text) > _LONGEST_EXACT_NUMBER)
    return f"'{text}" if is_formula or is_fragile_number else text
