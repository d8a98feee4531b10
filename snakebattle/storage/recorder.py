"""Writing a game to a replay file as it runs, and looking after the folder of automatic ones."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import BinaryIO

from msgspec import json

from snakebattle.core.errors import DiskError, SnakeBattleError
from snakebattle.core.state import State
from snakebattle.folders import folder
from snakebattle.games.game import Game, Turn
from snakebattle.games.match import Spectator
from snakebattle.storage.replay_format import Header, Seat, Tick

MOST_BYTES = 50 * 2**20
MOST_AUTOMATIC = 50

# Only files with exactly the name that we gave them are ever deleted.
_AUTOMATIC_NAME = re.compile(r"auto-\d{8}T\d{12}Z-\d+\.jsonl")


class Recorder:
    """The file appears with the first tick. After a failure, said once, the game goes unrecorded."""

    def __init__(self, wanted: Path, opening: State, seats: Sequence[Seat]) -> None:
        self.path: Path | None = None
        self.trouble: SnakeBattleError | None = None
        self._wanted = wanted
        self._header = json.encode(Header.of(opening, seats)) + b"\n"
        self._before = opening
        self._file: BinaryIO | None = None

    def record(self, turn: Turn) -> bytes:
        """Append the tick, and return its line."""
        line = json.encode(Tick.of(self._before, turn)) + b"\n"
        self._before = turn.state
        if not self.trouble:
            try:
                self._append(line)
            except OSError as error:
                self.trouble = DiskError(
                    f"Cannot write the replay in {self._wanted.parent}: {error.strerror}."
                )
        return line

    def _append(self, line: bytes) -> None:
        if self._file is None:
            self.path, self._file = _create(self._wanted)
            self._file.write(self._header)
        if self._file.tell() + len(line) > MOST_BYTES:
            self.trouble = SnakeBattleError(
                f"The replay stops here, at its limit of {MOST_BYTES // 2**20} MB."
            )
        else:
            self._file.write(line)
            self._file.flush()

    def close(self) -> None:
        if self._file:
            with suppress(OSError):  # a full disk, which `trouble` has reported
                self._file.close()


def _create(wanted: Path) -> tuple[Path, BinaryIO]:
    """Open a new file, numbering the name if it is taken."""
    wanted.parent.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        path = wanted if number == 1 else wanted.with_stem(f"{wanted.stem}-{number}")
        with suppress(FileExistsError):
            return path, path.open("xb")
    raise AssertionError


def _file_name(title: str) -> str:
    return re.sub(r"[^\w.]+", "-", title).strip("-.")[:60].strip("-") or "game"


def record_into(directory: Path) -> Spectator:
    """Records headless games, one file each. No file there is ever replaced or deleted."""
    try:
        directory.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SnakeBattleError(f"Cannot record into {directory}: {error.strerror}. Name a folder.") from None
    return partial(_recorded, directory)


def _recorded(directory: Path, game: Game, turns: Iterator[Turn]) -> Iterator[Turn]:
    setup = game.setup
    name = f"{_file_name('-vs-'.join(setup.names))}-seed{setup.seed}-start{setup.rotation + 1}.jsonl"
    seats = list(map(Seat.of, setup.names, setup.entrants))
    with closing(Recorder(directory / name, game.state, seats)) as recorder:
        for turn in turns:
            recorder.record(turn)
            if recorder.trouble:
                raise SnakeBattleError(f"{recorder.trouble} Play without --record, or with --max-ticks.")
            yield turn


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
        return sorted((path for path in replay_folder().glob("*.jsonl") if path.stat().st_size), reverse=True)
    except OSError:
        return []


def save_copy(source: Path, title: str) -> Path:
    """Keep a replay for good, under a name of the user's."""
    name = _file_name(title.removesuffix(".jsonl")) + ".jsonl"
    try:
        with source.open("rb") as original:
            path, copy = _create(
                replay_folder() / (f"my-{name}" if _AUTOMATIC_NAME.fullmatch(name) else name)
            )
            with copy:
                shutil.copyfileobj(original, copy)
    except OSError as error:
        raise SnakeBattleError(f"Cannot save the replay in {replay_folder()}: {error.strerror}.") from None
    return path
