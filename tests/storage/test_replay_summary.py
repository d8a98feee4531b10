"""What the list of replays says of each."""

import json

import pytest

from snakebattle.core.state import End, Outcome
from snakebattle.games.narration import short_result
from snakebattle.storage import replay_reader
from snakebattle.storage.replay_reader import replay_summary
from tests.storage.test_stored_samples import V1, V2

WON = ("planner", "hunter", "talk"), "Lab", "hunter won 9-3-3", 65


@pytest.fixture
def lines():
    return (V2 / "replay.jsonl").read_bytes().splitlines(keepends=True)


def summary_of(folder, *lines):
    (folder / "game.jsonl").write_bytes(b"".join(lines))
    return replay_summary(folder / "game.jsonl")


@pytest.mark.parametrize(
    ("scores", "outcome", "words"),
    [
        ((20, 14), Outcome(End.TARGET, 0), "You won 20-14"),
        ((9, 5, 2), Outcome(End.LAST_ALIVE, 2), "greedy 2 won 2-9-5"),
        ((5, 5), Outcome(End.TICK_LIMIT), "a draw, 5-5"),
        ((1, 3), None, "unfinished, 1-3"),
        ((17,), Outcome(End.ALL_CRASHED), "17 points"),
        ((1,), None, "unfinished, 1 point"),
    ],
)
def test_a_result_in_a_few_words(scores, outcome, words):
    assert short_result(scores, outcome, ["You", "greedy", "greedy"][: len(scores)]) == words


def test_a_new_recording_is_summed_up_without_being_played(cli, tmp_path, monkeypatch):
    printed = cli("match", "greedy", "rookie", "--seed", 1, "--games", 1, "--record", tmp_path, "--json")[1]
    [game], [path] = json.loads(printed)["games"], tmp_path.glob("*.jsonl")
    monkeypatch.setattr(replay_reader, "read_replay", None)
    high, low = sorted(game["scores"], reverse=True)
    result = f"{['greedy', 'rookie'][game['winner']]} won {high}-{low}"
    assert replay_summary(path) == (("greedy", "rookie"), "Crossroads", result, game["ticks"])


def test_version_1_is_played_through_unless_it_is_long(monkeypatch):
    assert replay_summary(V1 / "replay.jsonl") == WON
    monkeypatch.setattr(replay_reader, "_MAX_BYTES_TO_PLAY", 1000)
    assert replay_summary(V1 / "replay.jsonl")[2:] == ("open it for the result", 65)


def test_a_file_cut_anywhere_is_summed_up_as_it_opens(tmp_path, lines):
    for cut in range(0, len(lines[31]), 7):
        summary = summary_of(tmp_path, *lines[:31], lines[31][:cut])
        scores = "-".join(map(str, json.loads(lines[30])["scores"]))
        assert summary[2:] == (f"unfinished, {scores}", 30)
    assert summary_of(tmp_path, lines[0])[2:] == ("unfinished, 0-0", 0)


def test_an_editors_changes_make_no_difference(tmp_path, lines):
    saved = [b"\xef\xbb\xbf", *(line.replace(b"\n", b"\r\n") for line in lines), b"\r\n"]
    assert summary_of(tmp_path, *saved) == replay_summary(V2 / "replay.jsonl")


def test_damaged_and_newer_files_say_so(tmp_path, lines):
    names = replay_summary(V2 / "replay.jsonl")[:2]
    assert summary_of(tmp_path, *lines[:9], b"{}\n") == (*names, "damaged", 0)
    assert summary_of(tmp_path, *lines[:9], b"oops\n") == (*names, "damaged", 0)
    newer = b'{"format": "snakebattle-replay", "version": 4}\n'
    assert summary_of(tmp_path, newer).result == "from a newer snakebattle"
    for content in (b"", b"\xff\xfe\0", b"[" * 100_000):
        assert summary_of(tmp_path, content) == ((), "", "damaged", 0)
    assert replay_summary(tmp_path / "gone.jsonl").result == "damaged"
