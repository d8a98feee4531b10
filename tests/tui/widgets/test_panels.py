"""What the panels beside the board say."""

import re
from dataclasses import replace

import pytest

from snakebattle import load_map, new_game
from snakebattle.core.state import Cause, Crash, Meal, NewRound
from snakebattle.games.options import GameOptions
from snakebattle.games.scoring import gains, score_history
from snakebattle.modes.practice import FromPosition
from snakebattle.tui.screens.game import GameScreen
from tests.driving import press, running, step, text, until

THINKER = """
from snakebattle import Decision
def where_go_next(view):
    parts = {"d": {"food": 0.8, "[b]": -0.4}, "w": {"food": 0.4, "[b]": 0.1}}
    parts["s"] = {"dead end": 3000, "cells": 2}
    scores = {move: sum(terms.values()) for move, terms in parts.items()}
    return Decision("d", scores, (), "why not", True, (), parts, ["w"], 4, 212)
"""


def row(pilot, words):
    return next(line for line in text(pilot).splitlines() if words in line).partition(words)[2]


@pytest.mark.parametrize("size", [(80, 24), (120, 30)])
async def test_parts_show_as_named_bars_and_a_bound_is_marked(tmp_path, size):
    (bot := tmp_path / "my.py").write_text(THINKER)
    async with running("human", str(bot), size=size) as pilot:
        await press(pilot, "o")
        await until(pilot, "Why not")
        assert row(pilot, "high wins").split() == ["food", "[b]"]
        strong, against = row(pilot, "▸d→    0.4").split()
        weak, _ = row(pilot, "w↑   ≤0.5").split()
        assert (set(against) <= set("╍╸"), len(strong) > len(weak) > 1) == (True, True)
        assert row(pilot, "s↓   3002").strip() == "dead end"
        assert re.search(r"my.* 4 (ticks ahead|deep).* 212 nodes", text(pilot))


@pytest.mark.parametrize(("ascii", "bars"), [(False, "▂▂"), (True, "##")])
async def test_the_chart_shows_the_rivals_lead_beneath_the_line(ascii, bars):
    async with running("human", "greedy", flags={"speed": 60, "ascii": ascii}) as pilot:
        await press(pilot, "up")
        await until(pilot, "+3 to greedy")
        lines = text(pilot).splitlines()
        at = next(number for number, line in enumerate(lines) if "lead" in line)
        assert (len(set(lines[at].partition("lead")[2].strip())), lines[at + 1][56:].strip()) == (1, bars)


@pytest.mark.parametrize("columns", [76, 80])
async def test_the_end_cards_table_does_not_wrap_in_a_narrow_panel(columns):
    flags = {"speed": 60, "ascii": True}
    async with running("human", "greedy", rules="sudden-death", size=(columns, 24), flags=flags) as pilot:
        await press(pilot, "up")
        await until(pilot, "food crashes")


async def test_stepping_back_takes_later_points_off_the_chart_and_the_log():
    def panel():
        return "".join(line[51:] for line in text(pilot).splitlines())

    async with running("human", "greedy", flags={"speed": 60}) as pilot:
        await press(pilot, "up")
        await until(pilot, "+3 to greedy")
        await press(pilot, "comma")
        await until(pilot, "Replay")
        await press(pilot, "home")
        await until(pilot, lambda: "+3 to greedy" not in panel() and "▂" not in panel())
        await press(pilot, "right_square_bracket")
        await until(pilot, lambda: "+3 to greedy" in panel() and "▂" in panel())


async def test_echoed_keys_leave_the_log_alone():
    async with running("greedy", "greedy", flags={"overlays": ["scores"], "speed": 1}) as pilot:
        await step(pilot, 14)
        await press(pilot, "x " * 20 + "y")
        await until(pilot, "x x y")
        assert " ate" in text(pilot)


async def test_in_a_crowd_every_survivor_is_paid_and_tab_passes_over_the_dead():
    setup = GameOptions(seed=1).setup(["human", "mole", "greedy", "sloth"])
    state = setup.opening()
    person, mole, *rest = state.snakes
    crashed = mole._replace(crash=Crash(0, 1, mole.head, Cause.WALL))
    setup = replace(setup, mode=FromPosition(state._replace(snakes=(person, crashed, *rest))))
    async with running(screen=lambda: GameScreen(setup, 1), size=(160, 40)) as pilot:
        await step(pilot)
        for key, reading in (("1", "the food, through walls"), ("tab", "the food, round the walls")):
            await press(pilot, key)
            await until(pilot, reading)
        await press(pilot, "tab")
        await until(pilot, "As greedy sees it")
        await press(pilot, "up")
        await step(pilot, 3)
        await until(pilot, "+3 to greedy, sloth")


async def test_under_battlesnakes_rules_the_bar_is_health_and_the_figure_is_length():
    setup = GameOptions(seed=1, rules="battlesnake").setup(["human", "greedy"])
    state = setup.opening()
    hungry = state.snakes[1]._replace(health=50)
    setup = replace(setup, mode=FromPosition(state._replace(snakes=(state.snakes[0], hungry))))
    async with running(screen=lambda: GameScreen(setup)) as pilot:
        await until(pilot, lambda: re.search(r"You +━+ +3", text(pilot)))
        lit, unlit = re.search(r"greedy (━+)(─+) +3", text(pilot)).groups()
        assert abs(len(lit) - len(unlit)) <= 1


def test_a_crash_pays_those_who_outlive_its_tick():
    first = new_game(load_map("crossroads"), 3)

    def crash(tick, seat):
        return Crash(tick, seat, (0, 0), Cause.WALL)

    events = [Meal(1, 2, (1, 1)), crash(2, 0), crash(5, 1), crash(5, 2), NewRound(5, first), crash(9, 1)]
    so_far = list(gains(first, events))
    assert [(gain.seats, gain.points) for gain in so_far] == [((2,), 1), ((1, 2), 3), ((0, 2), 3)]
    assert score_history(first, so_far)[-1] == (3, 3, 7)
