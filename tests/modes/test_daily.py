"""The daily challenge."""

import os
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta, timezone
from types import SimpleNamespace
from zlib import crc32

import pytest

from snakebattle.bots.catalogue import LADDER
from snakebattle.core.state import End, Outcome
from snakebattle.mapping.checks import check_board
from snakebattle.modes.daily import DAILY_SPEED, daily, today
from snakebattle.storage.records import add_game, read_records
from tests.driving import press, running, until
from tests.terminal import Terminal

DAY = date(2027, 1, 1)


def fingerprint(setup):
    layout = crc32(repr((sorted(setup.board.walls), setup.board.starts, setup.opening().food)).encode())
    return f"{setup.entrants[1]} {setup.rules.name} {setup.rules.food} {setup.seed} {layout:08x}"


PINNED = {
    date(2027, 1, 1): "rookie gold-rush 2 944996 d52ab5e3",
    date(2027, 1, 2): "rookie battle 1 886006 2e4ab65d",
    date(2027, 1, 3): "rookie battle 1 459433 57a5ce6e",
    date(2028, 2, 29): "rookie gold-rush 2 664365 5c6fad87",
    date(2040, 12, 31): "sloth battle 2 987789 19501f3b",
}


@pytest.mark.parametrize("day", PINNED)
def test_a_date_gives_the_same_game_as_ever(day):
    assert fingerprint(daily(day)) == PINNED[day]


def test_the_hash_seed_changes_nothing():
    code = "from tests.modes.test_daily import *; print(*map(fingerprint, map(daily, PINNED)), sep='\\n')"
    environment = os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": os.pathsep.join(sys.path)}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert printed.splitlines() == list(PINNED.values())


def test_each_day_is_a_fair_game_against_the_lower_ladder():
    setups = [daily(DAY + timedelta(days)) for days in range(20)]
    for setup in setups:
        assert check_board(setup.board) == []
        assert setup.board.width <= 26 and setup.board.height <= 20
        assert setup.entrants[0] == "human" and setup.entrants[1] in LADDER[:6]
    assert len({setup.board for setup in setups}) == len({setup.mode.day for setup in setups}) == 20
    assert len({setup.rules for setup in setups}) == len({setup.entrants for setup in setups}) == 4
    assert (
        crc32(" ".join(map(fingerprint, setups)).encode()) == 1800501764
    )  # each opponent's maps are as ever


@pytest.fixture
def set_clock(monkeypatch):
    """Sets the computer's clock, and its time zone, to those of a datetime."""

    def set_to(moment):
        def now(zone=None):
            return moment.astimezone(zone) if zone else moment.replace(tzinfo=None)

        monkeypatch.setattr("snakebattle.modes.daily.datetime", SimpleNamespace(now=now))

    return set_to


def finish_todays_game():
    setup = daily(today())
    add_game(setup, setup.opening()._replace(outcome=Outcome(End.TARGET, 0)), [], DAILY_SPEED)
    return setup.board.name


@pytest.mark.parametrize(("zone", "hours"), [(-8, (15, 18, 15)), (8, (9, 7, 9)), (14, (23, 0, 12))])
def test_three_days_on_the_players_calendar_are_three_games_and_a_streak_of_three(set_clock, zone, hours):
    played = []
    for day, hour in enumerate(hours, 4):
        set_clock(datetime(2027, 1, day, hour, tzinfo=timezone(timedelta(hours=zone))))
        played.append(finish_todays_game())
    assert played == ["Daily 2027-01-04", "Daily 2027-01-05", "Daily 2027-01-06"]
    assert read_records().daily.streak == 3


async def test_a_menu_that_is_open_at_midnight_moves_on_to_the_new_day(set_clock):
    set_clock(datetime(2027, 1, 4, 23, 59))
    finish_todays_game()
    async with running() as pilot:
        while pilot.app.screen.form.tab != "daily":
            await press(pilot, "right")
        await until(pilot, "Today: +0 points")
        set_clock(datetime(2027, 1, 5))
        await until(pilot, "Today: not played yet")


def test_a_stored_day_that_is_still_to_come_here_counts_when_it_comes(set_clock):
    for day in (4, 5):
        set_clock(datetime(2027, 1, day, tzinfo=UTC))
        finish_todays_game()
    streaks = []
    for day in (4, 5, 6, 7):
        set_clock(datetime(2027, 1, day, 20, tzinfo=timezone(timedelta(hours=-8))))
        streaks.append(read_records().daily.streak)
    assert streaks == [1, 2, 2, 0]
    assert read_records().daily.best_streak == 2


@pytest.mark.parametrize(
    ("scores", "streak", "lines"),
    [
        ((20, 14), 3, ["Beat {} 20-14", "Margin +6, streak 3"]),
        ((0, 22), 1000, ["Lost to {} 0-22", "Margin -22, streak 1000"]),
        ((20, 19), 1, ["Beat {} 20-19", "Margin +1, streak 1"]),
        ((19, 20), 0, ["Lost to {} 19-20", "Margin -1"]),
        ((19, 19), 0, ["Drew with {} 19-19", "Margin +0"]),
    ],
)
def test_the_result_to_copy(scores, streak, lines):
    setup = daily(DAY)
    state = setup.opening()
    snakes = tuple(snake._replace(score=score) for snake, score in zip(state.snakes, scores, strict=True))
    text = setup.mode.text_to_share(setup, state._replace(snakes=snakes), streak).split("\n")
    assert text == ["snakebattle 2027-01-01", *(line.format(setup.entrants[1]) for line in lines)]
    assert max(map(len, text)) <= 26


@pytest.mark.parametrize(
    "extra", ["hunter", "--solo", "--seed 0", "--map lab", "--wrap", "--max-ticks 0", "--speed 1"]
)
def test_what_would_change_the_game_is_refused(cli, extra):
    status, _, error = cli("play", "--daily", *extra.split())
    assert status and f"the same for everybody. Leave out {extra.split()[0]}." in error


def test_play_daily_starts_todays_game_at_its_own_speed(home):
    home.mkdir()
    (home / "settings.toml").write_text("speed = 3\n")
    day = today()
    with Terminal("play", "--daily", "--theme", "ember", size=(120, 30)) as terminal:
        terminal.expect(f"{DAILY_SPEED} ticks/s")
        terminal.expect(f"Daily {day}" if day == today() else "Daily")
