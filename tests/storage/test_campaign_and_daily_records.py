"""What the records keep of the campaign and the daily challenge."""

import json
from dataclasses import replace
from datetime import date, timedelta

import pytest

from snakebattle import Rules
from snakebattle.core.state import Outcome
from snakebattle.games.options import GameOptions
from snakebattle.modes.daily import DAILY_SPEED, DailyChallenge
from snakebattle.storage import records
from snakebattle.storage.records import DailyRecord, Records, add_game, read_records
from tests.storage.test_records import finish

TODAY = date(2027, 1, 1)


@pytest.fixture(autouse=True)
def new_year(monkeypatch):
    monkeypatch.setattr(records, "today", lambda: TODAY)


def finish_daily(mine, theirs, days_ago=0, speed=DAILY_SPEED):
    setup = replace(
        GameOptions().setup(["human", "greedy"]), mode=DailyChallenge(TODAY - timedelta(days_ago))
    )
    state = setup.opening()
    snakes = state.snakes[0]._replace(score=mine), state.snakes[1]._replace(score=theirs)
    last = state._replace(snakes=snakes, outcome=Outcome("target", int(theirs > mine)))
    return add_game(setup, last, [], speed).new_best


def test_a_stage_keeps_its_most_stars_and_is_in_no_other_record():
    cheers = [finish("human", "greedy", winner=0, stage="Duel", stars=stars) for stars in (1, 3, 3, 2)]
    finish("human", "greedy", winner=1, stage="Lost")
    finish("human", score=9, stage="Alone", stars=2)
    finish("human", score=9, stage="Race", stars=1, rules=Rules.named("battle"))
    assert cheers == ["", "3 stars, up from 1!", "", ""]
    assert read_records() == Records(stars={"Duel": 3, "Alone": 2, "Race": 1})
    assert list(read_records().stars) == ["Duel", "Alone", "Race"]


def test_the_daily_keeps_the_best_margin_and_is_in_no_other_record():
    assert finish_daily(20, 15, days_ago=1) == ""
    assert read_records().daily == DailyRecord(None, 5, 1, 1)
    cheers = [finish_daily(*scores) for scores in ((10, 20), (17, 20), (17, 20), (20, 15), (20, 14), (0, 20))]
    assert cheers == ["", "A new best today!", "", "A new best today!", "Your best daily ever!", ""]
    assert read_records() == Records(daily=DailyRecord(6, 6, 2, 2))


@pytest.mark.parametrize(
    ("days_ago", "streak", "longest"),
    [((0,), 1, 1), ((2, 1), 2, 2), ((3, 2), 0, 2), ((6, 5, 4, 1, 0, 0), 2, 3), ((0, 2, 1), 3, 3)],
)
def test_a_streak_lasts_until_a_whole_day_is_missed(days_ago, streak, longest):
    for each in days_ago:
        finish_daily(3, 20, each)
    daily = read_records().daily
    assert (daily.streak, daily.best_streak) == (streak, longest)


def test_a_slowed_daily_counts_only_for_the_streak(cli):
    assert "Slowed" in finish_daily(20, 0, speed=DAILY_SPEED - 1)
    assert read_records().daily == DailyRecord(None, None, 1, 1)
    assert "margin in points - -" in " ".join(cli("stats")[1].split())


def test_stats_shows_stars_the_daily_and_a_run_of_losses(cli):
    finish("human", "greedy", winner=0, stage="Duel", stars=2)
    finish_daily(20, 14, days_ago=1)
    finish_daily(17, 20)
    for _ in range(2):
        finish("human", "hunter", winner=1)
    printed = json.loads(cli("stats", "--json")[1])
    assert printed["stars"] == {"Duel": 2}
    assert printed["daily"] == {"today": -3, "best": 6, "streak": 2, "best_streak": 2}
    text = " ".join(cli("stats")[1].split())
    for row in ("hunter 0 0 2 lost 2 0", "Duel 2", "margin in points -3 +6", "days in a row 2 2"):
        assert row in text


def test_a_daily_that_ends_after_midnight_is_measured_against_its_own_day():
    finish_daily(20, 0, days_ago=2)
    assert [finish_daily(20, theirs, days_ago=1) for theirs in (20, 19)] == ["", "A new best today!"]


def test_a_level_daily_is_a_margin_like_any_other(cli):
    assert finish_daily(20, 20) == ""
    assert "margin in points +0 +0" in " ".join(cli("stats")[1].split())
    assert finish_daily(20, 19) == "Your best daily ever!"


def test_stats_still_shows_a_streak_that_has_lapsed(cli):
    finish_daily(20, 14, days_ago=2)
    assert "margin in points - +6 days in a row 0 1" in " ".join(cli("stats")[1].split())
