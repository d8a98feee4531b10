"""Files that each format version wrote. Every release must open them, and they are never remade."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from snakebattle import SnakeBattleError
from snakebattle.core.state import Cause, Meal
from snakebattle.games.game import Fault, Printed
from snakebattle.storage.records import OpponentRecord, SoloBest, read_records
from snakebattle.storage.replay_reader import read_replay
from snakebattle.storage.settings import LastMenuChoices, StoredSettings, load_settings
from tests.storage.test_records import finish

V1 = Path(__file__).parents[1] / "samples" / "v1"
V2 = V1.with_name("v2")
V3 = V1.with_name("v3")


def test_a_version_1_replay_gives_its_result(cli):
    assert json.loads(cli("replay", V1 / "replay.jsonl", "--json")[1]) == {
        "seed": 2,
        "ticks": 65,
        "winner": 1,
        "end": "target",
        "scores": [3, 9, 3],
        "lengths": [6, 6, 3],
        "crashes": [
            {"player": 0, "tick": 42, "cell": [1, 2], "cause": "self"},
            {"player": 2, "tick": 65, "cell": [0, 1], "cause": "wall"},
        ],
    }


def test_a_version_1_replay_keeps_its_thoughts():
    replay = read_replay(V1 / "replay.jsonl")
    planner, hunter, _ = replay.decisions_at(replay.state_at(2))
    assert replay.seats == (("planner", "planner"), ("hunter", "hunter"), ("talk", "outside"))
    assert (planner.move, planner.scores) == ("w", {"a": 8, "d": 9999, "w": 6, "s": 8})
    assert (planner.reason, planner.path[-1]) == ("food in 6, with a way out after it", (6, 1))
    assert (hunter.higher_is_better, hunter.rival_path) == (True, ((9, 2), (8, 2), (7, 2)))
    assert replay.events_at(3) == [
        Printed(3, 2, "tick 2"),
        Fault(3, 2, "raised ValueError: oops, at talk.py line 4"),
    ]


def test_version_1_records_open_and_grow(home):
    shutil.copytree(V1, home, copy_function=shutil.copy)
    records = read_records()
    assert sorted(records.opponents, key=lambda each: each.name) == [
        OpponentRecord("greedy", 3, 1, 1, 1, 2),
        OpponentRecord("hunter", 0, 0, 1, 0, 0, 1),
        OpponentRecord("planner", 0, 0, 1, 0, 0, 1),
    ]
    assert records.solo == [SoloBest("Crossroads", 8, 17, 2), SoloBest("Crossroads", 12, 3, 1)]
    assert (home / "records.db").read_bytes() == (V1 / "records.db").read_bytes()
    finish("human", "greedy", winner=0, stage="Duel", stars=2)
    records.stars = {"Duel": 2}
    assert read_records() == records
    assert finish("human", "greedy", winner=0) == "2 wins in a row!"


def test_a_migration_that_fails_half_way_changes_nothing(home):
    shutil.copytree(V1, home, copy_function=shutil.copy)
    with closing(sqlite3.connect(home / "records.db")) as database:
        database.execute("ALTER TABLE games ADD COLUMN margin")  # the migration's last step will clash
    before = (home / "records.db").read_bytes()
    with pytest.raises(SnakeBattleError, match="duplicate column"):
        finish("human", "greedy", winner=0)
    assert (home / "records.db").read_bytes() == before


def test_a_version_2_replay_keeps_its_gold():
    replay = read_replay(V2 / "replay.jsonl")
    gold = [(each.tick, each.player) for each in replay.events if isinstance(each, Meal) and each.worth == 3]
    assert gold == [(61, 1), (70, 0), (95, 0), (110, 0)]
    assert [snake.score for snake in replay.last.snakes] == [14, 10]


@pytest.mark.parametrize(("version", "kind"), [(2, "learner"), (3, "outside")])
def test_the_learner_is_known_by_its_name_only_before_version_3(tmp_path, version, kind):
    header = json.loads((V2 / "replay.jsonl").read_bytes().splitlines()[0])
    header |= {
        "version": version,
        "players": [{"name": name, "kind": "outside"} for name in ("Learner", "x")],
    }
    (path := tmp_path / "game.jsonl").write_text(json.dumps(header))
    assert [seat.kind for seat in read_replay(path).seats] == [kind, "outside"]


def test_a_version_3_replay_keeps_its_constrictors_its_learner_and_a_death_in_a_hazard():
    replay = read_replay(V3 / "replay.jsonl")
    assert [seat.kind for seat in replay.seats] == ["planner", "learner", "greedy"]
    assert replay.first.snakes[2].crash.cause == Cause.HAZARD
    assert [len(replay.state_at(tick).snakes[0].body) for tick in (1, 2, 9)] == [4, 5, 12]


def test_version_2_records_open(home):
    shutil.copytree(V2, home, copy_function=shutil.copy)
    records = read_records()
    assert records.opponents == [OpponentRecord("greedy", 1, 0, 2, 0, 1, 2)]
    assert records.solo == [SoloBest("Crossroads", 8, 17, 1)]
    assert records.stars == {"First bite": 3}
    assert (records.daily.best, records.daily.best_streak) == (6, 2)


def test_version_2_records_keep_all_and_gain_an_accuracy(home):
    shutil.copytree(V2, home, copy_function=shutil.copy)
    records = read_records()
    finish("human", "greedy", winner=0, stage="First bite", stars=1, accuracy=0.75)
    records.accuracy = [0.75]
    assert read_records() == records


def test_version_3_records_open(home):
    shutil.copytree(V3, home, copy_function=shutil.copy)
    records = read_records()
    assert (records.opponents, records.accuracy) == ([OpponentRecord("greedy", 2, 0, 1, 1, 1)], [0.625, 0.87])


def test_version_1_settings_open(home):
    shutil.copytree(V1, home, copy_function=shutil.copy)
    assert load_settings() == StoredSettings(
        name="蛇 Viper",
        theme="ember",
        speed=12,
        speed_up=True,
        keys={"pause": ["x", "f2"], "restart": "f5"},
        menu=LastMenuChoices("watch", "hunter", "hunter", "planner", 3, "maze", "sudden-death"),
    )
