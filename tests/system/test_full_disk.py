"""A file that cannot be written gives the true cause, and leaves nothing behind."""

import errno
import os
from contextlib import contextmanager

import pytest

from snakebattle.core.errors import DiskError
from snakebattle.games.game import Game
from snakebattle.games.options import GameOptions
from snakebattle.games.seats import Seat
from snakebattle.storage.bot_file import BotFile
from snakebattle.storage.recorder import Recorder
from snakebattle.storage.replay_folder import replay_folder, save_copy, saved_replays
from snakebattle.storage.replay_reader import read_replay
from snakebattle.system.files import write_atomically, write_new_file, write_numbered_file
from tests.driving import press, running, step, until

resource = pytest.importorskip("resource", reason="Windows has no limit on a file's size")
CAUSE = os.strerror(errno.EFBIG)


@contextmanager
def room_for(size):
    """The system itself refuses to let any file grow past this size, as a full disk would."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("size", [0, 5])
@pytest.mark.parametrize("write", [write_atomically, write_new_file, write_numbered_file])
def test_no_part_of_a_file_is_left(tmp_path, write, size):
    with pytest.raises(DiskError, match=rf"yard\.txt: {CAUSE}"), room_for(size):
        write(tmp_path / "yard.txt", b"more than five bytes")
    assert list(tmp_path.iterdir()) == []


def test_a_file_that_cannot_be_replaced_stays_as_it_was(tmp_path):
    path = tmp_path / ("long" * 62)
    write_atomically(path, b"old")
    with pytest.raises(DiskError), room_for(5):
        write_atomically(path, b"more than five bytes")
    assert path.read_bytes() == b"old"


@pytest.mark.parametrize(
    "command",
    ["bots new", "maps generate --output", "learn --json --map 5x5 --max-ticks 9 --games 1 --output"],
)
def test_a_command_names_the_cause(cli, tmp_path, command):
    path = tmp_path / "work" / "my.py"
    # The limit also holds for the file in which pytest collects the message.
    with room_for(350):
        status, _, error = cli(*command.split(), path, *(["--jobs", 1] if "learn" in command else []))
    assert status == 1
    assert f"Cannot write {path}: {CAUSE}." in error
    assert list(path.parent.iterdir()) == []


def test_a_learner_finds_a_full_disk_before_it_learns(tmp_path):
    with pytest.raises(DiskError, match=CAUSE), room_for(0):
        BotFile(tmp_path / "my.py")


def test_a_recording_ends_with_a_whole_tick_and_is_not_copied_in_part(tmp_path):
    with Game(GameOptions(map="lab", seed=2).setup(["greedy"])) as game, room_for(3000):
        recorder = Recorder(tmp_path / "game.jsonl", game.state, [Seat("greedy", "greedy")])
        for turn in game.play():
            recorder.record(turn)
        recorder.close()
    assert CAUSE in str(recorder.error)
    assert recorder.path.read_bytes().endswith(b"}\n")
    assert read_replay(recorder.path).last.tick > 1
    with pytest.raises(DiskError, match=CAUSE), room_for(100):
        save_copy(recorder.path, "best")
    assert list(replay_folder().iterdir()) == []


@pytest.mark.parametrize("ticks_that_fit", [0, 2])
async def test_a_game_that_was_not_recorded_whole_is_not_called_kept(ticks_that_fit):
    async with running("human", "greedy") as pilot:
        await step(pilot, ticks_that_fit)
        with room_for(0):
            await step(pilot, 2)
        await press(pilot, "v")
        await until(pilot, "Replay")
        await press(pilot, "ctrl+s")
        await until(pilot, "recording it failed")
        assert CAUSE in pilot.app.screen.text
    assert saved_replays() == []
