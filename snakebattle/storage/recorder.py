"""Write a game to a replay file as it runs."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from io import FileIO
from pathlib import Path

from msgspec import json

from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.state import State
from snakebattle.games.game import Game, PlayedTick
from snakebattle.games.match import Spectator
from snakebattle.games.seats import Seat, seats_of
from snakebattle.storage.replay_folder import delete_oldest_automatic, file_name
from snakebattle.storage.replay_format import Header, StoredTick
from snakebattle.system.files import as_disk_error, write_atomically, write_numbered_file

MAX_REPLAY_BYTES = 50 * 2**20


class Recorder:
    """Writes one game's replay. The file appears with the first tick, and holds only whole ticks.

    If a write fails, `error` says why, and nothing more is written. The game itself can go on.
    """

    def __init__(self, wanted: Path | None, opening: State, seats: Sequence[Seat]) -> None:
        """Record to `wanted`, or to a numbered name if that is taken. With None, no file is written."""
        self.path: Path | None = None
        """The file, once the first tick has been written."""
        self.error: SnakeBattleError | None = None
        self._wanted = wanted
        self._header = Header.of(opening, seats)
        self._before = opening
        self._file: FileIO | None = None
        self._size = 0

    def record(self, played: PlayedTick) -> bytes:
        """Append the tick to the file, and return its line. A failure only sets `error`.

        The first tick of an automatic replay also deletes the oldest of those beyond the limit.
        """
        line = json.encode(StoredTick.of(self._before, played)) + b"\n"
        self._before = played.state
        if self._wanted and not self.error:
            try:
                self._append(self._wanted, line)
            except SnakeBattleError as error:
                self.error = error
        return line

    def _append(self, wanted: Path, line: bytes) -> None:
        """Write a line, or raise SnakeBattleError if the disk fails or the replay is too large.

        The first line makes the file, with its header, and deletes any automatic replays beyond the limit.
        """
        content = line if self.path else json.encode(self._header) + b"\n" + line
        if self._size + len(content) > MAX_REPLAY_BYTES:
            raise SnakeBattleError(f"The replay stops here, at its limit of {MAX_REPLAY_BYTES // 2**20} MB.")
        with as_disk_error(self.path or wanted):
            if self._file:
                self._write_all_or_nothing(self._file, content)
            else:
                self.path = write_numbered_file(wanted, content)
                self._file = FileIO(self.path, "a")
                delete_oldest_automatic(self.path)
        self._size += len(content)

    def _write_all_or_nothing(self, file: FileIO, content: bytes) -> None:
        """Append the content. If that fails, cut the file back to its last whole tick and raise."""
        try:
            # A disk that is nearly full takes a part, and refuses only the rest.
            while content:
                content = content[file.write(content) :]
        except OSError:
            file.truncate(self._size)
            raise

    def close_with_seed(self, seed: int) -> None:
        """Close the file, and put this seed in its header. A guest learns the seed only at the end.

        After an earlier failure the header stays as it is, and a failure now only sets `error`.
        """
        self.close()
        self._header.seed = seed
        if self.path and not self.error:
            try:
                with as_disk_error(self.path):
                    _, _, ticks = self.path.read_bytes().partition(b"\n")
                write_atomically(self.path, json.encode(self._header) + b"\n" + ticks)
            except SnakeBattleError as error:
                self.error = error

    def close(self) -> None:
        if self._file:
            with suppress(OSError):  # the game is over, so there is no one left to tell
                self._file.close()


def record_into(directory: Path) -> Spectator:
    """Return a spectator that records each game of a match to a new file in this folder."""
    try:
        directory.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SnakeBattleError(f"Cannot record into {directory}: {error.strerror}. Name a folder.") from None
    return partial(_recorded, directory)


def _recorded(directory: Path, game: Game, ticks: Iterator[PlayedTick]) -> Iterator[PlayedTick]:
    """Yield the game's ticks while recording them, and raise an error if one cannot be written."""
    setup = game.setup
    name = f"{file_name('-vs-'.join(setup.names))}-seed{setup.seed}-start{setup.rotation + 1}.jsonl"
    seats = seats_of(setup.entrants)
    with closing(Recorder(directory / name, game.state, seats)) as recorder:
        for played in ticks:
            recorder.record(played)
            if recorder.error:
                raise SnakeBattleError(f"{recorder.error} Play without --record, or with --max-ticks.")
            yield played
