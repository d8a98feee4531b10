"""A replay's lines, on a game of a few ticks that was taken over at tick 40."""

import json
from functools import reduce
from operator import getitem

import pytest

from snakebattle import Board, Decision, SnakeBattleError, step
from snakebattle.core.errors import DiskError
from snakebattle.games.game import PlayedTick
from snakebattle.games.seats import Seat
from snakebattle.storage import replay_reader
from snakebattle.storage.recorder import Recorder
from snakebattle.storage.replay_folder import save_copy
from snakebattle.storage.replay_reader import read_replay, replay_summary
from tests.positions import LEFT, RIGHT, position, row

BOARD = Board(9, 7, frozenset({(8, 6)}), wrap=True, name="Yard")
OPENING = position(row(0, 3, 2, 1), row(2, 3, 2, 1), row(4, 3, 2, 1), food=[(5, 4)], board=BOARD)._replace(
    tick=40
)
SEATS = [Seat(name, "outside") for name in "abc"]
ON = Decision(RIGHT)
CRASH = {"tick": 1, "player": 0, "cell": [0, 0], "cause": "wall"}


def turns(second=ON):
    """The first snake crashes at once, and the third eats in the next tick."""
    state = OPENING
    for decisions in ([Decision(LEFT), second, ON], [None, ON, ON]):
        state, events = step(state, [decision and decision.move for decision in decisions])
        yield PlayedTick(decisions, events, state)


def record(path, played=None):
    recorder = Recorder(path, OPENING, SEATS)
    for turn in played or turns():
        recorder.record(turn)
    recorder.close()
    return recorder


@pytest.fixture
def path(tmp_path):
    return record(tmp_path / "game.jsonl").path


def edit(path, where, value):
    """`where` is the index of a line, and then the keys that lead to the value."""
    lines = [json.loads(line) for line in path.read_text().splitlines()]
    *parents, last = (int(key) if key.isdigit() else key for key in where.split())
    reduce(getitem, parents, lines)[last] = value
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))


def test_the_map_comes_back_and_only_the_living_have_decisions(path):
    replay = read_replay(path)
    assert (replay.first, replay.first.board.name) == (OPENING, "Yard")
    moves = [[each and each.move for each in replay.decisions_at(state)] for state in replay.states(40, 42)]
    assert moves == [[LEFT, RIGHT, RIGHT], [None, RIGHT, RIGHT], [None] * 3]


def test_events_belong_to_their_tick_and_a_lead_up_stops_at_the_opening(path):
    replay = read_replay(path)
    assert [replay.events_at(tick) for tick in (40, 41, 42)] == [[], *(turn.events for turn in turns())]
    assert [state.tick for state in replay.states_before_crash(41, 10)] == [40, 41]


def test_the_list_counts_only_the_ticks_that_are_in_the_file(path, monkeypatch):
    summary = (("a", "b", "c"), "Yard", "unfinished, 0-0-1", 2)
    with monkeypatch.context() as patch:
        patch.setattr(replay_reader, "read_replay", None)
        assert replay_summary(path) == summary
        path.write_bytes(path.read_bytes().rstrip())
        assert replay_summary(path) == summary
    edit(path, "2 scores", [])
    assert replay_summary(path) == summary


@pytest.mark.parametrize(
    ("where", "value", "words"),
    [
        ("0 map rows 1", "....", "not a grid"),
        ("0 map rows 1", "....$....", "not a grid"),
        ("0 opening food_since", [], "differ in length"),
        ("0 opening starts", [], "differ in length"),
        ("0 opening food 0", [8, 6], "off the floor"),
        ("0 opening snakes 2 body 1", [9, 0], "off the floor"),
        ("0 opening starts 2 body 1", [8, 6], "off the floor"),
        ("0 opening starts 1 crash", CRASH, "no snake is alive"),
        ("0 opening snakes", [{"body": [[0, 0]], "heading": "a", "crash": CRASH}] * 3, "no snake is alive"),
        ("0 opening snakes 0 body", [], "body"),
        ("0 opening tick", -1, "tick"),
        ("0 rules name", "a\x1b[2J", "not plain text"),
        ("1 thoughts", [{}], "3 players"),
        ("1 thoughts 0 path", "dx", "path"),
        ("1 thoughts 0 path", "d" * 101, "path"),
        ("2 tick", 41, "follows tick 41"),
    ],
)
def test_parts_that_do_not_agree_are_damage_and_only_a_tick_can_be_cut_off(path, where, value, words):
    edit(path, where, value)
    with pytest.raises(SnakeBattleError, match=f"line {int(where[0]) + 1} is damaged.*{words}") as error:
        read_replay(path)
    assert ("Delete it" in str(error.value)) == (where[0] != "0")


@pytest.mark.parametrize(
    ("spoil", "line"),
    [
        (lambda text: text[:60], 1),
        (lambda text: text[:-9] + "\n", 3),
        (lambda text: text + '{"tick": "x"}', 4),
    ],
    ids=["half a header", "half a line that was ended", "a whole line that is wrong"],
)
def test_what_does_not_pass_for_a_file_cut_short(path, spoil, line):
    path.write_text(spoil(path.read_text()))
    with pytest.raises(SnakeBattleError, match=f"line {line} is damaged"):
        read_replay(path)


def test_a_strangers_text_is_made_harmless(path):
    for where in ("0 map name", "0 players 0 name", "1 thoughts 0 reason"):
        edit(path, where, "a\x1b" + "b" * 300)
    replay, summary = read_replay(path), replay_summary(path)
    texts = replay.first.board.name, replay.seats[0].name, replay.decisions_at(replay.first)[0].reason
    assert [(text[:3], len(text)) for text in texts] == [("a b", 60), ("a b", 40), ("a b", 200)]
    assert (summary.map, summary.players[0]) == texts[:2]


@pytest.mark.parametrize(
    ("cells", "kept"), [([(x % 9, 2) for x in range(4, 150)], 100), ([(4, 2), (7, 5), (5, 2)], 1)]
)
def test_a_path_is_kept_for_a_hundred_moves_or_until_it_jumps(tmp_path, cells, kept):
    replay = read_replay(
        record(tmp_path / "game.jsonl", turns(Decision(RIGHT, path=cells, rival_path=cells))).path
    )
    stored = replay.decisions_at(replay.first)[1]
    assert (stored.path, list(stored.rival_path)) == (cells[:kept], cells[:100])


def test_the_file_appears_with_the_first_tick_and_can_be_opened_at_once(tmp_path):
    recorder = Recorder(tmp_path / "game.jsonl", OPENING, SEATS)
    assert not list(tmp_path.iterdir())
    recorder.record(next(turns()))
    tick = read_replay(recorder.path).last.tick
    recorder.close()
    assert tick == 41


def test_after_a_failure_the_game_goes_on_unrecorded(tmp_path):
    (blocker := tmp_path / "replays").touch()
    recorder, (first, second) = Recorder(blocker / "game.jsonl", OPENING, SEATS), turns()
    recorder.record(first)
    blocker.unlink()
    assert json.loads(recorder.record(second))["tick"] == 42
    assert (type(recorder.error), blocker.exists()) == (DiskError, False)


@pytest.mark.parametrize(
    ("title", "stem"),
    [("蛇 v1.2", "蛇-v1.2"), (".hidden.", "hidden"), ("x" * 59 + " y", "x" * 59), ("x" * 61, "x" * 60)],
)
def test_a_title_becomes_a_safe_file_name(path, title, stem):
    assert save_copy(path, title).name == f"{stem}.jsonl"


def test_a_copy_that_cannot_be_saved_says_so(path, home):
    home.write_text("a file is in the way")
    with pytest.raises(SnakeBattleError, match="is a file, not a folder"):
        save_copy(path, "best")
