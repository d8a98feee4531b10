"""The folder of replays. Every game is recorded there automatically, and the user can save one for good."""

import os
import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from snakebattle.core.errors import SnakeBattleError
from snakebattle.system.files import write_numbered_file
from snakebattle.system.folders import folder

MAX_AUTOMATIC_REPLAYS = 50

# Only files with exactly the name that we gave them are ever deleted.
_AUTOMATIC_NAME = re.compile(r"auto-\d{8}T\d{12}Z-\d+\.jsonl")


def replay_folder() -> Path:
    """Return where the replays are kept, whether or not the folder exists yet."""
    return folder("data") / "replays"


def new_automatic_path() -> Path:
    """Return a new path for the automatic replay of a game that is about to be played."""
    return replay_folder() / f"auto-{datetime.now(UTC):%Y%m%dT%H%M%S%f}Z-{os.getpid()}.jsonl"


def delete_oldest_automatic(new: Path) -> None:
    """If the replay just written is an automatic one, delete the oldest of those beyond the limit."""
    automatic = automatic_replays() if _AUTOMATIC_NAME.fullmatch(new.name) else []
    if new in automatic:
        # After the clock has been put back, the new one does not look like the newest.
        automatic.remove(new)
        for stale in automatic[MAX_AUTOMATIC_REPLAYS - 1 :]:
            with suppress(OSError):
                stale.unlink()


def automatic_replays() -> list[Path]:
    """Return the replays that were recorded automatically, newest first."""
    return [path for path in _all_replays() if _AUTOMATIC_NAME.fullmatch(path.name)]


def find_replay(given: Path | None) -> Path:
    """Return the replay that a user means by a path, by a saved replay's name or, with None, the last game.

    A file of that name comes before a saved replay. Raise SnakeBattleError for a folder, or for None if no
    game has been played.
    """
    if given is None:
        automatic = automatic_replays()
        if not automatic:
            raise SnakeBattleError("There is no game to replay yet. Play one first, or name a replay file.")
        return automatic[0]
    if given.is_dir():
        example = min(given.glob("*.jsonl"), default=given / "GAME.jsonl")
        raise SnakeBattleError(f"{given} is a folder. Name one replay, such as {example}")
    is_bare_name = str(given) == given.name
    saved = replay_folder() / f"{given.name.removesuffix('.jsonl')}.jsonl"
    if is_bare_name and not given.exists() and saved.exists():
        return saved
    return given


def saved_replays() -> list[Path]:
    """Return the replays that the user has saved, in the order of their names."""
    return [path for path in reversed(_all_replays()) if not _AUTOMATIC_NAME.fullmatch(path.name)]


def _all_replays() -> list[Path]:
    """Return all the replays in the folder, in reverse order of their names."""
    try:
        return sorted(filter(_has_content, replay_folder().glob("*.jsonl")), reverse=True)
    except OSError:
        return []


def _has_content(path: Path) -> bool:
    """Say whether this is a file with something in it. A broken link or a file just deleted is not."""
    try:
        return path.is_file() and path.stat().st_size > 0
    except OSError:
        return False


def save_copy(source: Path, title: str) -> Path:
    """Copy a replay to a file named after `title` that is never deleted, and return the new path.

    If that name is taken, the new one gets a number. Raise SnakeBattleError if the copy fails.
    """
    name = file_name(title.removesuffix(".jsonl")) + ".jsonl"
    if _AUTOMATIC_NAME.fullmatch(name):
        name = f"my-{name}"
    try:
        content = source.read_bytes()
    except OSError as error:
        raise SnakeBattleError(f"Cannot read {source}: {error.strerror}.") from None
    return write_numbered_file(replay_folder() / name, content)


def file_name(title: str) -> str:
    """Return a title as the name of a file: short, and with dashes for spaces and punctuation.

    A title that leaves nothing gives "game".
    """
    return re.sub(r"[^\w.]+", "-", title).strip("-.")[:60].strip("-") or "game"
