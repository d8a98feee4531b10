"""Recording a game, opening its replay, and the folder that holds the replays."""

import json
from pathlib import Path

import pytest

from snakebattle import SnakeBattleError
from snakebattle.core.state import NewRound
from snakebattle.games.game import Game
from snakebattle.games.options import GameOptions
from snakebattle.games.seats import Seat
from snakebattle.storage import recorder
from snakebattle.storage.recorder import Recorder
from snakebattle.storage.replay import Replay
from snakebattle.storage.replay_folder import (
    automatic_replays,
    new_automatic_path,
    replay_folder,
    save_copy,
    saved_replays,
)
from snakebattle.storage.replay_reader import read_replay
from tests.outside import WINDOWS

SEATS = [Seat("greedy", "greedy"), Seat("planner", "planner")]


@pytest.fixture
def played(tmp_path):
    """A recorded game of several rounds: its file, its positions and its turns."""
    with Game(GameOptions(map="lab", seed=2, target=40).setup(["greedy", "planner"])) as game:
        opening = game.state
        writer = Recorder(tmp_path / "game.jsonl", opening, SEATS)
        turns = [turn for turn in game.play() if writer.record(turn)]
    writer.close()
    assert turns[-1].state.round > 1
    assert len(turns) > 200
    return writer.path, [opening, *(turn.state for turn in turns)], turns


def test_every_position_and_thought_comes_back(played):
    path, states, turns = played
    replay = read_replay(path)
    for state, turn in zip(states, turns, strict=False):
        again = replay.state_at(state.tick)
        assert again[2:] == state[2:]
        for stored, made in zip(replay.decisions_at(again), turn.decisions, strict=True):
            assert (stored.move, stored.scores, stored.reason) == (made.move, made.scores, made.reason)
            assert list(stored.path) == list(made.path)


def test_playback_needs_no_random_generator(played):
    path, states, _ = played
    path.write_text(path.read_text().replace('"seed":2', '"seed":999'))
    assert read_replay(path).last.snakes == states[-1].snakes


def test_replay_json_is_the_matchs_entry_whatever_the_seating(cli, tmp_path):
    arguments = ("greedy", "rookie", "--games", 2, "--seed", 4, "--json", "--record", tmp_path / "games")
    games = json.loads(cli("match", *arguments)[1])["games"]
    assert [
        json.loads(cli("replay", path, "--json")[1]) for path in sorted((tmp_path / "games").iterdir())
    ] == games
    cli("match", *arguments)
    assert {path.name for path in (tmp_path / "games").iterdir()} == {
        f"greedy-vs-rookie-seed4-start{start}{again}.jsonl" for start in (1, 2) for again in ("", "-2")
    }


@pytest.mark.parametrize("cut", [1, 20])
def test_a_file_cut_short_opens_up_to_its_last_whole_tick(played, cli, cut):
    path = played[0]
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(lines[:31]) + lines[31][:cut])
    result = json.loads(cli("replay", path, "--json")[1])
    assert (result["ticks"], result["end"], result["winner"]) == (30, "unfinished", None)


def test_a_file_saved_by_an_editor_opens_the_same(played):
    path, states, _ = played
    path.write_bytes(b"\xef\xbb\xbf\r\n" + path.read_bytes().replace(b"\n", b" \r\n\r\n").rstrip())
    assert read_replay(path).last[2:] == states[-1][2:]


def changed(line, **fields):
    return json.dumps(json.loads(line) | fields)


@pytest.mark.parametrize(
    ("number", "damage", "words"),
    [
        (5, lambda line: line[:25], "line 5 is damaged"),
        (5, lambda line: "", "line 6 is damaged: tick 5 follows tick 3"),
        (5, lambda line: changed(line, moves=["q", "a"]), "line 5 .*moves"),
        (5, lambda line: changed(line, moves=["a"]), "line 5 .*2 players"),
        (5, lambda line: changed(line, heads=[[1, 1], [2, 2]]), "line 5 .*do not lead"),
        (5, lambda line: changed(line, food=[[99, 99]]), "line 5 .*off the floor"),
        (1, lambda line: changed(line, version=4, map=None), "line 1.*newer"),
        (1, lambda line: changed(line, players=[{"name": "x", "kind": "x"}]), "line 1 .*differ in length"),
        (1, lambda line: "hello", "line 1 is not the start"),
    ],
)
def test_damage_is_named_with_its_line(played, number, damage, words):
    path = played[0]
    lines = path.read_text().splitlines()
    lines[number - 1] = damage(lines[number - 1])
    path.write_text("\n".join(lines) + "\n")
    with pytest.raises(SnakeBattleError, match=words):
        read_replay(path)


def test_an_endless_file_is_refused():
    with pytest.raises(SnakeBattleError, match="larger than the 50 MB"):
        read_replay(Path("/dev/zero"))


def test_a_replay_never_holds_a_path_or_a_url():
    assert Seat.of("mine", "/somewhere/mine.py") == ("mine", "outside")
    assert Seat.of("theirs", "http://localhost:8000") == ("theirs", "outside")
    assert [Seat.of("x", entrant).kind for entrant in ("human", "greedy")] == ["human", "greedy"]


def test_recording_stops_at_the_cap_and_the_file_still_opens(played, tmp_path, monkeypatch):
    _, states, turns = played
    monkeypatch.setattr(recorder, "MAX_REPLAY_BYTES", 5000)
    writer = Recorder(tmp_path / "capped.jsonl", states[0], SEATS)
    for turn in turns:
        writer.record(turn)
    writer.close()
    assert "limit" in str(writer.error)
    assert writer.path.stat().st_size <= 5000
    assert read_replay(writer.path).last.tick > 3


def record_automatically(played, ticks):
    _, states, turns = played
    writer = Recorder(new_automatic_path(), states[0], SEATS)
    for turn in turns[:ticks]:
        writer.record(turn)
    writer.close()
    return writer.path


def test_no_replay_is_pruned_for_a_game_that_leaves_none(played):
    names = [record_automatically(played, ticks=1) for _ in range(50)]
    assert record_automatically(played, ticks=0) is None
    assert automatic_replays() == names[::-1]


def test_a_clock_that_was_put_back_does_not_prune_the_new_replay(played):
    replay_folder().mkdir(parents=True)
    for number in range(50):
        (replay_folder() / f"auto-29990101T{number:012}Z-1.jsonl").write_text("a game")
    assert record_automatically(played, ticks=1).exists()
    assert len(automatic_replays()) == 50


def test_only_the_oldest_automatic_replays_are_pruned(played):
    kept = save_copy(played[0], "../my best game")
    assert kept == replay_folder() / "my-best-game.jsonl"
    renamed = replay_folder() / "auto-the good one.jsonl"
    renamed.write_text("mine")
    names = []
    for _ in range(50 + 5):
        names.append(record_automatically(played, ticks=1))
    assert automatic_replays() == names[:4:-1]
    assert kept.exists()
    assert renamed.exists()


def test_a_window_keeps_only_the_latest_ticks(played):
    path, states, turns = played
    replay = Replay(states[0], SEATS, window=100)
    for turn, line in zip(turns, path.read_bytes().splitlines()[1:], strict=True):
        replay.append(turn.state, turn.events, line)
    assert 100 <= replay.last.tick - replay.first.tick < 200
    assert replay.state_at(replay.first.tick + 7) == states[replay.first.tick + 7]
    assert min(event.tick for event in replay.events) > replay.first.tick


def test_the_lead_up_to_a_crash_stays_within_its_round_and_ends_with_the_wreck(played):
    replay = read_replay(played[0])
    first, second, *_ = (event for event in replay.events if isinstance(event, NewRound))
    states = replay.states_before_crash(second.tick, 10_000)
    assert [state.tick for state in states] == list(range(first.tick, second.tick + 1))
    assert states[-1] == second.wreck
    assert len(replay.states_before_crash(second.tick, 2)) == 3


def test_replay_finds_the_last_game_and_a_saved_one_by_name(played, cli):
    lines = played[0].read_text().splitlines(keepends=True)
    saved = [save_copy(played[0], title) for title in ("best", "best.jsonl", "?")]
    for ticks in (3, 5):
        new_automatic_path().write_text("".join(lines[: 1 + ticks]))
    new_automatic_path().touch()
    assert [path.name for path in saved] == ["best.jsonl", "best-2.jsonl", "game.jsonl"]
    assert saved_replays() == sorted(saved)
    ticks = [json.loads(cli("replay", *name, "--json")[1])["ticks"] for name in ([], ["best"])]
    assert ticks == [5, len(lines) - 1]


def test_a_copy_under_an_automatic_name_is_still_kept(played):
    assert [save_copy(played[0], new_automatic_path().name)] == saved_replays()


def test_a_tick_after_the_end_is_damage_that_can_be_cut_off(played):
    path, states, _ = played
    text = path.read_text()
    path.write_text(text + changed(text.splitlines()[-1], tick=len(states)))
    with pytest.raises(SnakeBattleError, match=r"already over\. Delete it"):
        read_replay(path)


def test_an_empty_or_missing_file_is_named(cli, tmp_path):
    (tmp_path / "empty.jsonl").write_text("\n")
    assert "is empty" in cli("replay", tmp_path / "empty.jsonl")[2]
    assert "Cannot open" in cli("replay", tmp_path / "missing.jsonl")[2]


def test_a_match_stops_when_it_cannot_record(cli, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    assert "Name a folder" in cli("match", "greedy", "--record", tmp_path / "file")[2]
    monkeypatch.setattr(recorder, "MAX_REPLAY_BYTES", 100)
    assert "Play without --record" in cli("match", "greedy", "--record", tmp_path)[2]


@pytest.mark.skipif(WINDOWS, reason="links need a privilege")
def test_what_cannot_be_opened_does_not_hide_the_other_replays(played, cli):
    good = new_automatic_path()
    good.parent.mkdir(parents=True)
    played[0].rename(good)
    new_automatic_path().symlink_to("nowhere")
    (loop := new_automatic_path()).symlink_to(loop)
    new_automatic_path().mkdir()
    assert json.loads(cli("replay", "--json")[1])["ticks"] == played[1][-1].tick
