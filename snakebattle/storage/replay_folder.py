"""The folder of replays: the automatic ones, the saved ones, and names for new files."""

import os
import re
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import BinaryIO

from snakebattle.core.errors import SnakeBattleError
from snakebattle.system.folders import folder

MOST_AUTOMATIC = 50

# Only files with exactly the name that we gave them are ever deleted.
_AUTOMATIC_NAME = re.compile(r"auto-\d{8}T\d{12}Z-\d+\.jsonl")


def replay_folder() -> Path:
    return folder("data") / "replays"


def next_automatic() -> Path:
    """A name for the game about to be played. The oldest automatic replays make room for it."""
    for stale in automatic_replays()[MOST_AUTOMATIC - 1 :]:
        with suppress(OSError):
            stale.unlink()
    return replay_folder() / f"auto-{datetime.now(UTC):%Y%m%dT%H%M%S%f}Z-{os.getpid()}.jsonl"


def automatic_replays() -> list[Path]:
    """Newest first."""
    return [path for path in _stored() if _AUTOMATIC_NAME.fullmatch(path.name)]


def saved_replays() -> list[Path]:
    return [path for path in reversed(_stored()) if not _AUTOMATIC_NAME.fullmatch(path.name)]


def _stored() -> list[Path]:
    try:
        return sorted(filter(_holds_a_game, replay_folder().glob("*.jsonl")), reverse=True)
    except OSError:
        return []


def _holds_a_game(path: Path) -> bool:
    """A broken link, or a file that another game has just pruned, must not hide the rest."""
    try:
        return path.is_file() and path.stat().st_size > 0
    except OSError:
        return False


def save_copy(source: Path, title: str) -> Path:
    """Keep a replay for good, under a name of the user's."""
    name = file_name(title.removesuffix(".jsonl")) + ".jsonl"
    try:
        with source.open("rb") as original:
            path, copy = create_new(
                replay_folder() / (f"my-{name}" if _AUTOMATIC_NAME.fullmatch(name) else name)
            )
            with copy:
                shutil.copyfileobj(original, copy)
    except OSError as error:
        raise SnakeBattleError(f"Cannot save the replay in {replay_folder()}: {error.strerror}.") from None
    return path


def create_new(wanted: Path) -> tuple[Path, BinaryIO]:
    """Open a new file, numbering the name if it is taken."""
    wanted.parent.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        path = wanted if number == 1 else wanted.with_stem(f"{wanted.stem}-{number}")
        with suppress(FileExistsError):
            return path, path.open("xb")
    raise AssertionError


def file_name(title: str) -> str:
    return re.sub(r"[^\w.]+", "-", title).strip("-.")[:60].strip("-") or "game"
