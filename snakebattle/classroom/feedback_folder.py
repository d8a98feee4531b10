"""Naming the files of `--feedback`, and making sure that they replace nothing but earlier feedback."""

import os
import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from snakebattle.core.errors import SnakeBattleError
from snakebattle.storage.replay_folder import file_name

PAGE_SUFFIX = ".txt"
REPLAY_SUFFIX = ".jsonl"
_FIRST_LINE_OF_A_PAGE = re.compile(rb".+: (?:plays|mistakes|does-not-compile|unsupported|missing)\r?\n")


def page_paths(folder: Path, names: Sequence[str]) -> list[Path]:
    """Return the path of each student's page. They differ even where the system ignores case."""
    used: set[str] = set()
    paths = []
    for name in names:
        stem, numbers = file_name(name), count(2)
        while stem.casefold() in used:
            stem = f"{file_name(name)}-{next(numbers)}"
        used.add(stem.casefold())
        paths.append(folder / f"{stem}{PAGE_SUFFIX}")
    return paths


def prepare_feedback_folder(folder: Path, names: Sequence[str], hand_ins: Sequence[Path]) -> None:
    """Make the folder, or raise an error if it is one of the `hand_ins`, or a page would replace a file."""
    if os.path.isdir(folder) and any(folder.samefile(path) for path in hand_ins if os.path.isdir(path)):  # noqa: PTH112
        raise SnakeBattleError(
            f"{folder} holds the students' own files. Give --feedback a folder of its own."
        )
    for page in page_paths(folder, names):
        for path in (page, page.with_suffix(REPLAY_SUFFIX)):
            if os.path.lexists(path) and not _is_feedback(path):
                raise SnakeBattleError(
                    f"--feedback would write over {path}, which is not its own. Give it a folder of its own."
                )
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SnakeBattleError(f"Cannot write into {folder}: {error.strerror}. Name a folder.") from None
    if not os.access(folder, os.W_OK):
        raise SnakeBattleError(f"Cannot write into {folder}. Name a folder that you can write to.")


def holds_only_feedback(folder: Path) -> bool:
    """Say whether this is a folder that holds our pages and replays, and nothing else but hidden files."""
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
    except OSError:
        return False
    return bool(paths) and all(map(_is_feedback, paths))


def _is_feedback(path: Path) -> bool:
    """Say whether the file is a page that we wrote, or the replay beside such a page."""
    if path.suffix not in (PAGE_SUFFIX, REPLAY_SUFFIX):
        return False
    page = path.with_suffix(PAGE_SUFFIX)
    try:
        if not page.is_file():
            return False
        with page.open("rb") as file:
            return bool(_FIRST_LINE_OF_A_PAGE.fullmatch(file.readline(2000)))
    except OSError:
        return False
