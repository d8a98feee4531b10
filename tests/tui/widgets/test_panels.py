"""What the panels beside the board say."""

import re
from dataclasses import replace

import pytest

from snakebattle.core.state import Cause, Crash
from snakebattle.games.options import GameOptions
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


@pytest.mark.parametrize("columns", [76, 80])
async def test_the_end_cards_table_does_not_wrap_in_a_narrow_panel(columns):
    flags = {"speed": 60, "ascii": True}
    async with running("human", "greedy", rules="sudden-death", size=(columns, 24), flags=flags) as pilot:
        await press(pilot, "up")
        await until(pilot, "food crashes")


async def test_in_a_crowd_every_survivor_is_paid_and_tab_passes_over_the_dead():
    setup = GameOptions(seed=1).setup(["human", "mole", "greedy", "sloth"])
    state = setup.opening()
    person, mole, *rest = state.snakes
    crashed = mole._replace(crash=Crash(0, 1, mole.head, Cause.WALL))
    setup = replace(setup, mode=FromPosition(state._replace(snakes=(person, crashed, *rest))))
    async with running(screen=lambda: GameScreen(setup, 1), size=(160, 40)) as pilot:
        await step(pilot)
        for key, reading in (("1", "the food, through walls"), ("tab", "the food, round walls")):
            await press(pilot, key)
            await until(pilot, reading)
        await press(pilot, "tab")
        await until(pilot, "greedy's scores")
        await press(pilot, "up")
        await step(pilot, 3)
        await until(pilot, "+3 to each survivor")


async def test_a_users_parts_show_as_named_bars_and_a_bound_is_marked(tmp_path):
    (bot := tmp_path / "my.py").write_text(THINKER)
    async with running("human", str(bot), size=(130, 30)) as pilot:
        await step(pilot)
        await press(pilot, "o")
        await until(pilot, "▸right")
        assert row(pilot, "cost  score").split() == ["food", "[b]"]
        strong, against = row(pilot, "▸right").split()[2:]
        _, bound, weak, _ = row(pilot, " up  ").split()
        assert (set(against), len(strong) > len(weak) > 1, bound) == ({"╍"}, True, "≤0.5")
        assert "4 ticks ahead · 212 nodes" in text(pilot)


@pytest.mark.parametrize("size", [(80, 24), (120, 30), (90, 40)])
@pytest.mark.parametrize("bots", [2, 4])
async def test_a_match_tells_its_story_with_no_key_pressed(size, bots):
    async with running(*["greedy"] * bots, map="arena", size=size, flags={"speed": 1}) as pilot:
        await until(pilot, lambda: text(pilot).count("Taking the") == bots)
        assert len(re.findall(r"[━─] +\d+%", text(pilot))) == bots
        assert re.search(r"\d+( steps?)? (against \d+|each)", text(pilot))


async def test_stepping_back_takes_later_events_off_the_log():
    async with running("human", "greedy", flags={"speed": 60}) as pilot:
        await press(pilot, "up")
        await until(pilot, "+3 to greedy")
        await press(pilot, "comma")
        await until(pilot, "Replay")
        await press(pilot, "home")
        await until(pilot, lambda: "+3 to greedy" not in text(pilot))
        await press(pilot, "right_square_bracket")
        await until(pilot, "+3 to greedy")
        assert "100%" not in text(pilot)


@pytest.mark.parametrize(
    ("map_name", "ascii", "is_lab"), [("lab", True, True), ("lab", False, False), ("arena", True, False)]
)
async def test_only_the_original_lab_echoes_keys_and_gives_the_cell_of_a_crash(map_name, ascii, is_lab):
    async with running("human", map=map_name, flags={"ascii": ascii, "speed": 60}) as pilot:
        await press(pilot, "x y")
        assert ("Keys: x y" in text(pilot)) == is_lab
        await press(pilot, "up")
        await until(pilot, "Game Over!!!")
        assert bool(re.search(r"\(\d+,\d+\)", text(pilot))) == is_lab
