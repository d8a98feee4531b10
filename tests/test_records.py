import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from snakebattle import SnakeBattleError
from snakebattle.core.errors import DiskError
from snakebattle.core.state import Outcome
from snakebattle.games.setup import Choices
from snakebattle.storage.records import Records, Rivalry, SoloBest, add_game, read_records, records_path


def finish(*entrants, winner=None, score=0, speed=8, food=None, **changes):
    setup = replace(Choices(food=food).setup(entrants), **changes)
    state = setup.opening()
    snakes = tuple(snake._replace(score=score) for snake in state.snakes)
    return add_game(setup, state._replace(snakes=snakes, outcome=Outcome("target", winner)), speed)


def test_wins_losses_and_streaks_against_each_bot(cli):
    cheers = [finish("human", "greedy", winner=winner) for winner in (0, 0, 0, 1, None, 0)]
    finish("human", "hunter", "hunter", winner=2)
    assert cheers == ["", "2 wins in a row!", "3 wins in a row!", "", "", ""]
    assert read_records().opponents == [Rivalry("greedy", 4, 1, 1, 1, 3), Rivalry("hunter", 0, 0, 1, 0, 0)]
    assert json.loads(cli("stats", "--json")[1])["opponents"][0] == {
        "name": "greedy",
        "wins": 4,
        "draws": 1,
        "losses": 1,
        "streak": 1,
        "best_streak": 3,
    }
    assert "hunter" in cli("stats")[1]


def test_solo_bests_by_map_and_speed():
    cheered = [bool(finish("human", score=score, speed=speed)) for score, speed in ((5, 8), (3, 8), (2, 12))]
    finish("human", score=50, food=9)
    assert cheered == [True, False, True]
    assert read_records().solo == [
        SoloBest("Crossroads", 8, 5, 2),
        SoloBest("Crossroads", 12, 2, 1),
        SoloBest("Crossroads (9 food)", 8, 50, 1),
    ]


def test_what_sets_no_record(cli):
    finish("greedy", "greedy", winner=0)
    finish("human", "human", winner=0)
    finish("human", "greedy", winner=0, trial=True)
    finish("human", "greedy", winner=0, resume=Choices().setup(["human", "greedy"]).opening())
    assert read_records() == Records()
    assert "No records yet" in cli("stats")[1]


def test_writers_at_once_lose_nothing():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: finish("human", "greedy", winner=0), range(20)))
    assert read_records().opponents[0].wins == 20


def run_sql(statement):
    with closing(sqlite3.connect(records_path())) as database:
        database.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.write_bytes(b"not a database" * 100), "damaged"),
        (lambda path: path.write_bytes(b"x"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:4096] + b"\xff" * 8192), "damaged"),
        (lambda path: run_sql("PRAGMA user_version = 0"), "something else"),
        (lambda path: run_sql("PRAGMA user_version = 2"), "newer"),
    ],
)
def test_a_database_that_is_not_sound_is_left_alone(spoil, words):
    finish("human", "greedy", winner=0)
    spoil(records_path())
    before = records_path().read_bytes()
    for use in (read_records, lambda: finish("human", "greedy", winner=0)):
        with pytest.raises(SnakeBattleError, match=words):
            use()
    assert records_path().read_bytes() == before


def test_a_folder_that_cannot_be_made(home):
    home.write_text("a file is in the way")
    with pytest.raises(DiskError):
        finish("human", "greedy", winner=0)
