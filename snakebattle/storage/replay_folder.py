"""The folder of replays: the automatic ones, the saved ones, and names for new files."""

import os
import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from snakebattle.core.errors import SnakeBattleError
from snakebattle.system.files import write_numbered_file
from snakebattle.system.folders import folder

MOST_AUTOMATIC = 50

# Only files with exactly the name that we gave them are ever deleted.
_AUTOMATIC_NAME = re.compile(r"auto-\d{8}T\d{12}Z-\d+\.jsonl")


def replay_folder() -> Path:
    return folder("data") / "replays"


def next_automatic() -> Path:
    """A name for the game about to be played."""
    return replay_folder() / f"auto-{datetime.now(UTC):%Y%m%dT%H%M%S%f}Z-{os.getpid()}.jsonl"


def prune_after(new: Path) -> None:
    """If this replay, which has just been written, is an automatic one, the oldest make room for it."""
    automatic = automatic_replays() if _AUTOMATIC_NAME.fullmatch(new.name) else []
    if new in automatic:
        # After the clock has been put back, the new one does not look like the newest.
        automatic.remove(new)
        for stale in automatic[MOST_AUTOMATIC - 1 :]:
            with suppress(OSError):
                stale.unlink()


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
    if _AUTOMATIC_NAME.fullmatch(name):
        name = f"my-{name}"
    try:
        content = source.read_bytes()
    except OSError as error:
        raise SnakeBattleError(f"Cannot read {source}: {error.strerror}.") from None
    return write_numbered_file(replay_folder() / name, content)


def file_name(title: str) -> str:
    return re.sub(r"[^\w.]+", "-", title).strip("-.")[:60].strip("-") or "game"
