"""Which games count for the records, and the figures that come of them."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace

import pytest

from snakebattle import Rules, SnakeBattleError, load_map
from snakebattle.core.errors import DiskError
from snakebattle.core.state import Outcome
from snakebattle.games.options import GameOptions
from snakebattle.games.setup import Mode, RecordEntry
from snakebattle.modes.practice import MAP_TRIAL, FromPosition
from snakebattle.storage.record_database import records_path
from snakebattle.storage.record_tables import record_tables
from snakebattle.storage.records import (
    OpponentRecord,
    Records,
    SoloBest,
    add_game,
    read_records,
    set_accuracy,
)
from snakebattle.storage.replay_folder import automatic_replays
from tests.outside import until
from tests.terminal import Terminal


@dataclass(frozen=True)
class StageOfStars(Mode):
    """A stage that earns the stars that a test asks for."""

    entry: RecordEntry

    def record_entry(self, last, events, slowest_speed):
        return self.entry


def finish(
    *entrants, winner=None, score=0, speed=8, food=None, stage=None, stars=0, accuracy=None, **changes
):
    if stage:
        changes["mode"] = StageOfStars(RecordEntry(stage, stars))
    setup = replace(GameOptions(food=food).setup(entrants), **changes)
    state = setup.opening()
    snakes = tuple(snake._replace(score=score) for snake in state.snakes)
    added = add_game(setup, state._replace(snakes=snakes, outcome=Outcome("target", winner)), [], speed)
    if accuracy is not None:
        set_accuracy(added.id, accuracy)
    return added.new_best if added else ""


def test_accuracy_shows_progress_over_the_last_twenty_games_that_have_one(cli):
    for percent in range(50, 73):
        finish("human", "greedy", winner=0, accuracy=percent / 100)
    finish("human", "greedy", winner=0)
    assert json.loads(cli("stats", "--json")[1])["accuracy"] == [each / 100 for each in range(53, 73)]
    assert record_tables(read_records())[0].rows == [
        ("last 10 games", "68%", "63 64 65 66 67 68 69 70 71 72"),
        ("10 before those", "57%", "53 54 55 56 57 58 59 60 61 62"),
    ]


def test_wins_losses_and_streaks_against_each_bot(cli):
    cheers = [finish("human", "greedy", winner=winner) for winner in (0, 0, 0, 1, None, 0)]
    finish("human", "hunter", "hunter", winner=2)
    assert cheers[0] == "Your first win against greedy!"
    assert cheers[1:] == ["2 wins in a row: a new best!", "3 wins in a row: a new best!", "", "", ""]
    assert read_records().opponents == [
        OpponentRecord("greedy", 4, 1, 1, 1, 3),
        OpponentRecord("hunter", 0, 0, 1, 0, 0, 1),
    ]
    assert json.loads(cli("stats", "--json")[1])["opponents"][0] == {
        "name": "greedy",
        "wins": 4,
        "draws": 1,
        "losses": 1,
        "streak": 1,
        "best_streak": 3,
        "losing_streak": 0,
    }
    table = " ".join(cli("stats")[1].split())
    assert "greedy 4 1 1 won 1 3" in table
    assert "hunter 0 0 1 lost 1 0" in table


def test_a_streak_ends_at_any_other_result():
    streaks = []
    for winner in (1, 1, None, 1, 0, 0, None, 0, 1):
        finish("human", "greedy", winner=winner)
        [rivalry] = read_records().opponents
        streaks.append((rivalry.streak, rivalry.losing_streak))
    assert streaks == [(0, 1), (0, 2), (0, 0), (0, 1), (1, 0), (2, 0), (0, 0), (1, 0), (0, 1)]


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
    finish("human", "greedy", winner=0, mode=MAP_TRIAL)
    finish("human", "greedy", winner=0, mode=FromPosition(GameOptions().setup(["human", "greedy"]).opening()))
    assert read_records() == Records()
    assert "No records yet" in cli("stats")[1]
    assert not records_path().exists()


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
        (lambda path: run_sql("PRAGMA user_version = 4"), "newer"),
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


@pytest.mark.parametrize(("first_key", "then", "speed"), [("d", "+++++", 10), (".", " ", 1)])
def test_a_solo_score_counts_at_the_slowest_speed_used(first_key, then, speed):
    with Terminal("play", "--solo", "--map", "10x10", "--speed", 10, "--seed", 1) as terminal:
        terminal.expect("Score")
        terminal.type(first_key)
        until(lambda: not terminal.read(0) and automatic_replays())  # the file appears with the first tick
        terminal.type(then)
        terminal.expect("Game Over!!!")
        [best] = until(lambda: read_records().solo)
    assert best.speed == speed


def test_only_a_higher_solo_score_is_a_new_best():
    assert [bool(finish("human", score=score)) for score in (0, 5, 5, 6)] == [False, True, False, True]
    assert finish("human", "greedy", winner=0, score=20) == "Your first win against greedy!"
    assert read_records().solo == [SoloBest("Crossroads", 8, 6, 4)]


def test_a_win_is_the_persons_whatever_their_seat_and_the_streak_is_the_shortest():
    for _ in range(3):
        finish("greedy", "human", winner=1)
    finish("rookie", "human", winner=1)
    assert finish("human", "greedy", "rookie", winner=0) == "2 wins in a row: a new best!"


def test_wrapping_has_records_of_its_own_and_other_rules_alone_have_none():
    finish("human", score=4, board=replace(load_map("lab"), wrap=True))
    finish("human", score=9, rules=Rules.named("battle"))
    assert read_records() == Records(solo=[SoloBest("Lab (wrap)", 8, 4, 1)])


def test_stats_shows_only_the_tables_that_have_rows(cli):
    finish("human", score=5)
    assert cli("stats")[1].replace("─", "").split() == [
        "Solo",
        "map",
        "speed",
        "best",
        "games",
        "Crossroads",
        "8",
        "5",
        "1",
    ]


def test_a_first_win_names_each_bot_that_was_unbeaten():
    finish("human", "rookie", winner=0)
    finish("human", "greedy", winner=1)
    assert finish("human", "greedy", "rookie", "mole", winner=0) == "Your first win against greedy and mole!"


def test_the_table_gives_each_figure_its_own_column(cli):
    for winner in (1, 1, 1, 1, None, None, 0, 0, 0, 1, 0):
        finish("human", "greedy", winner=winner)
    assert cli("stats")[1].split()[-7:] == ["greedy", "4", "2", "5", "won", "1", "3"]


def test_each_map_has_a_best_of_its_own_and_they_are_listed_by_name():
    lab = load_map("lab")
    finish("human", score=9, board=lab)
    assert finish("human", score=2, speed=9) and finish("human", score=1)
    assert finish("human", score=3, food=2, board=replace(lab, wrap=True, name="A\x1bb"))
    assert [(each.map, each.speed) for each in read_records().solo] == [
        ("A b (wrap, 2 food)", 8),
        ("Crossroads", 8),
        ("Crossroads", 9),
        ("Lab", 8),
    ]


def test_a_games_row_holds_the_persons_own_score():
    setup = GameOptions(map="lab").setup(["greedy", "human"])
    state = setup.opening()
    snakes = state.snakes[0]._replace(score=20), state.snakes[1]._replace(score=7)
    add_game(setup, state._replace(snakes=snakes, outcome=Outcome("target", 0)), [], 12)
    with closing(sqlite3.connect(records_path())) as database:
        [row] = database.execute("SELECT * FROM games")
    assert row[2:] == ("Lab", "battle", 12, "loss", 7, None, 0, None, None, None)
