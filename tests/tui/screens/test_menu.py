import os
import re
import shutil

import pytest
from textual import events

from snakebattle import Rules
from snakebattle.bots.catalogue import LADDER
from snakebattle.games.options import GameOptions
from snakebattle.modes.ladder import on_the_ladder
from snakebattle.storage.records import read_records
from snakebattle.storage.replay_folder import automatic_replays, save_copy
from snakebattle.storage.settings import StoredSettings, load_settings, save_settings
from tests.driving import (
    click,
    click_at,
    game_on,
    place_of,
    press,
    running,
    send,
    step,
    text,
    until,
)
from tests.storage.test_stored_samples import V1


@pytest.mark.parametrize(
    ("presses", "entrants", "board"),
    [
        ("", ("human", "greedy"), "Crossroads"),
        ("down" + " left" * 4, ("human", "human"), "Crossroads"),
        ("right right right", ("planner", "greedy"), "Crossroads"),
        ("down" + " left" * 5, ("human",), "Crossroads"),
    ],
)
async def test_enter_starts_the_chosen_mode(presses, entrants, board):
    async with running() as pilot:
        await press(pilot, presses + " enter enter")
        await game_on(pilot)
        assert (pilot.app.screen.setup.entrants, pilot.app.screen.setup.board.name) == (entrants, board)
        await press(pilot, "escape")
        await until(pilot, "The original lab")


async def test_the_original_lab():
    async with running() as pilot:
        await press(pilot, "A enter")
        screen = await game_on(pilot)
        assert (screen.setup.entrants, screen.setup.board.width, screen.live.speed) == (("classic",), 12, 1)
        assert "* " * 12 in text(pilot)
        await press(pilot, "r")
        await until(pilot, lambda: pilot.app.screen is not screen and "* " * 12 in text(pilot))
        await press(pilot, "v")
        await until(pilot, lambda: "Replay" in text(pilot) and "* " * 12 in text(pilot))


async def test_choices_are_remembered():
    async with running() as pilot:
        await press(pilot, "down left s right tab l enter")
        chosen = (await game_on(pilot)).setup
    async with running() as pilot:
        await press(pilot, "enter")
        await game_on(pilot)
        assert (pilot.app.screen.setup, pilot.app.screen.live.speed) == (chosen, 10)
    assert (chosen.entrants[1], chosen.board.name != "Crossroads") == ("barge", True)


async def test_a_lost_map_or_bot_is_forgiven():
    save_settings({"menu": {"map": "gone", "opponent": "gone"}})
    async with running() as pilot:
        await press(pilot, "enter")
        setup = (await game_on(pilot)).setup
        assert (setup.board.name, setup.entrants) == ("Crossroads", ("human", "greedy"))


@pytest.mark.parametrize(
    ("entrants", "flags"),
    [
        (["human", "greedy"], {"map": "9x9", "rules": "Gold-Rush", "target": 7, "food": 2, "wrap": True}),
        (["human"], {"rules": "solo", "target": 7}),
    ],
)
async def test_flags_make_the_game_and_are_not_remembered(entrants, flags):
    async with running(flags={"speed": 30}, **flags) as pilot:
        await press(pilot, "enter")
        game = await game_on(pilot)
        expected = on_the_ladder(GameOptions(seed=1, **flags).setup(entrants))
        assert (game.setup, game.live.speed) == (expected, 30)
    assert load_settings() == StoredSettings()


@pytest.mark.parametrize(
    ("menu", "entrants", "rules"),
    [
        ({"mode": "play", "opponent": "mole"}, ("human", "mole", "mole"), "gold-rush"),
        ({"mode": "watch", "first_bot": "mole"}, ("mole", "greedy", "greedy"), "gold-rush"),
        ({"mode": "watch", "first_bot": "mole", "second_bot": "nobody"}, ("mole",), "solo"),
    ],
)
async def test_the_number_of_snakes_and_the_rules_apply_where_there_are_rivals(menu, entrants, rules):
    save_settings({"menu": {"snakes": 3, "rules": "gold-rush", **menu}})
    async with running() as pilot:
        await press(pilot, "enter")
        setup = (await game_on(pilot)).setup
        assert (setup.entrants, setup.rules) == (entrants, Rules.named(rules))


async def test_a_bot_of_ones_own_is_remembered_and_explained_if_missing():
    async with running() as pilot:
        await press(pilot, "b")
        await press(pilot, "n o full_stop p y enter")
        await press(pilot, "enter")
        await until(pilot, "There is no file")
    async with running() as pilot:
        await until(pilot, "‹ no ›")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("~/a b.c", "a b.c"),
        ("'a b.c'", "a b.c"),
        ("o'neil.c", "o'neil.c"),
        *[(r"a\ b.c", "a b.c"), ("~no-one/a.c", "~no-one/a.c")] * (os.name == "posix"),
    ],
)
async def test_a_bots_path_is_taken_as_typed_or_dropped(typed, meant, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    async with running() as pilot:
        await press(pilot, "b")
        await until(pilot, "Your own bot")
        pilot.app.post_message(events.Paste(typed))
        await press(pilot, "enter")
        await until(pilot, "The original lab")
        assert pilot.app.screen.form["opponent"].value == str(tmp_path / meant)


async def test_the_mouse_works():
    async with running() as pilot:
        assert "won-lost" in text(pilot)
        await click(pilot, "Watch")
        await until(pilot, lambda: "won-lost" not in text(pilot))
        await click(pilot, "‹ 8 ticks/s")
        await click(pilot, "crossroads ›")
        await click(pilot, "enter start")
        await until(pilot, "7 ticks/s")
        setup = (await game_on(pilot)).setup
        assert (setup.entrants, setup.board.name) == (("planner", "greedy"), "Arena")


async def test_a_click_on_a_row_that_a_key_has_just_taken_away():
    async with running() as pilot:
        row = place_of(pilot, "greedy ›")
        send(pilot, "right")
        await click_at(pilot, *row)
        await press(pilot, "enter")
        assert (await game_on(pilot)).setup.entrants[0] == "human"


async def test_up_from_the_modes_is_the_last_row_and_home_the_first():
    async with running() as pilot:
        await press(pilot, "up up right home right enter")
        setup = (await game_on(pilot)).setup
        assert (setup.rules.name, setup.entrants[1]) == ("sudden-death", LADDER[LADDER.index("greedy") + 1])


async def test_records_show_names_as_text(tmp_path):
    (path := tmp_path / "odd.txt").write_text("name: [b]map[/q]\n" + "........\n" * 8)
    async with running("human", map=str(path), flags={"speed": 60}) as pilot:
        await press(pilot, "up")
        await until(pilot, lambda: read_records().solo)
        await press(pilot, "escape")
        await until(pilot, "The original lab")
        await press(pilot, "r")
        await until(pilot, lambda: re.search(r"\[b\]map\[/q\] +60 +0 +1", text(pilot)))


async def test_the_last_game_is_among_the_replays():
    async with running() as pilot:
        await press(pilot, "enter")
        await step(pilot, 2)
        await press(pilot, "escape y")
        await until(pilot, "The original lab")
        [latest] = automatic_replays()
        shutil.copy(V1 / "replay.jsonl", latest.with_name(latest.name.replace("auto-2", "auto-1")))
        save_copy(V1 / "replay.jsonl", "kept")
        await press(pilot, "v")
        await until(pilot, lambda: re.search(r"unfinished.*\n.*★ kept.*\n.* vs ", text(pilot)))
        await until(pilot, lambda: re.search(r"You vs greedy +Crossroads +unfinished", text(pilot)))
        await press(pilot, "enter")
        await until(pilot, "0/2")


async def test_a_dailys_name_is_whole_among_the_replays_where_there_is_room(tmp_path):
    replay = (V1 / "replay.jsonl").read_text(encoding="utf-8")
    daily = re.sub(r'("name": ?")[^"]*', r"\1Daily 2026-12-27", replay, count=1)
    (tmp_path / "daily.jsonl").write_text(daily, encoding="utf-8")
    save_copy(tmp_path / "daily.jsonl", "kept")
    async with running(size=(120, 30)) as pilot:
        await press(pilot, "v")
        await until(pilot, lambda: re.search(r"★ kept +Daily 2026-12-27 +\S.* \d+ ", text(pilot)))


async def test_the_settings_screen_saves_each_change():
    async with running() as pilot:
        await press(pilot, "o")
        await press(pilot, "enter")
        await press(pilot, "A d a enter")
        await until(pilot, "Ada")
        await press(pilot, "backspace enter")
        await until(pilot, "As the scoreboard")
        await press(pilot, "space enter")
        await until(pilot, "Smooth motion")
        await press(pilot, "down right down left down right down right down down enter")
        for key in ("i", "down", "enter", "q"):
            await press(pilot, key)
        await until(pilot, "Not changed")
        assert pilot.app.theme == "daylight"
        await press(pilot, "enter")
        await press(pilot, "f2")
        await until(pilot, lambda: "left" in load_settings().keys)
        await press(pilot, "backspace")
    settings = load_settings()
    assert (settings.name, settings.theme, settings.speed, settings.speed_up) == ("Ada", "daylight", 7, True)
    assert not settings.motion
    assert settings.keys == {"up": ["i"]}


async def test_the_menu_explains_the_rules_and_has_a_target_where_there_is_one():
    async with running() as pilot:
        await press(pilot, "up left")
        await until(pilot, "First to 15")
        await press(pilot, "up right")
        await until(pilot, "One life each")
        assert "Target" not in text(pilot)
        await press(pilot, "left enter")
        assert (await game_on(pilot)).setup.rules.target == 15
    assert load_settings().menu.target == 15


async def test_a_map_that_cannot_be_loaded_is_explained_and_nothing_is_remembered():
    async with running(map="nowhere") as pilot:
        await until(pilot, "'nowhere'")
        await press(pilot, "down right enter")
        await until(pilot, "That did not work")
    assert load_settings() == StoredSettings()
