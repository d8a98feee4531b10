"""Keyboards other than the English one."""

import pytest
from textual import events

from snakebattle import Direction
from snakebattle.storage.settings import load_settings, save_settings
from snakebattle.tui.keys import in_us_layout
from tests.driving import game_on, press, running, step, text, until


async def test_zqsd_is_one_choice_and_moves_quit():
    async with running(flags={"speed": 1}) as pilot:
        await press(pilot, "o")
        await until(pilot, "WASD")
        await press(pilot, "down down down down down right")
        await until(pilot, "ZQSD")
        await press(pilot, "escape")
        await until(pilot, "ctrl+q quit")
        await press(pilot, "q enter")
        await step(pilot)
        await press(pilot, "z q")
        await step(pilot, 2)
        assert (await game_on(pilot)).live.state.snakes[0].heading == Direction.LEFT
    assert load_settings().keys == {"up": ["z", "k"], "left": ["q", "h"], "quit": ["ctrl+q"]}
    async with running() as pilot:
        await press(pilot, "o")
        await until(pilot, "ZQSD")
        await press(pilot, "down down down down down right")
        await until(pilot, "WASD")
    assert load_settings().keys == {}


@pytest.mark.parametrize("letters", ["цфыв", "цфів", "ςασδ", "ㅈㅁㄴㅇ", "ㅉㅁㄴㅇ", "ｗａｓｄ"])
def test_the_steering_keys_have_the_same_places_in_every_layout(letters):
    assert [in_us_layout(letter) for letter in letters] == ["w", "a", "s", "d"]
    assert in_us_layout(f"ctrl+{letters[2]}") == "ctrl+s"


@pytest.mark.parametrize("key", ["+", "ctrl++", ";", "shift+tab", "é"])
def test_other_keys_keep_their_names(key):
    assert in_us_layout(key) == key


async def test_a_korean_letter_steers():
    async with running("human", "greedy", flags={"speed": 1}) as pilot:
        await step(pilot)
        await press(pilot, "ㄴ")
        await step(pilot)
        assert (await game_on(pilot)).live.state.snakes[0].heading == Direction.DOWN


async def test_ctrl_c_quits_in_the_russian_layout_while_text_is_being_typed():
    async with running() as pilot:
        await press(pilot, "o")
        await until(pilot, "Smooth motion")
        await press(pilot, "enter")
        await until(pilot, "As the scoreboard")
        pilot.app.post_message(events.Key("ctrl+с", None))
        await until(pilot, lambda: pilot.app.return_code == 0)


async def test_a_russian_letter_that_the_user_has_bound_keeps_its_action():
    save_settings({"keys": {"scores": "ц"}})
    async with running("human", "greedy") as pilot:
        await press(pilot, "ц")
        await until(pilot, "9999")
        assert "direction key" in text(pilot)


async def test_text_is_typed_as_it_is():
    async with running() as pilot:
        await press(pilot, "щ")
        await until(pilot, "Smooth motion")
        await press(pilot, "enter")
        await until(pilot, "As the scoreboard")
        await press(pilot, "Ф ы ｗ enter")
        await until(pilot, lambda: load_settings().name == "Фыｗ")


async def test_an_empty_no_color_leaves_colour_on(monkeypatch):
    for value, theme in (("", "midnight"), ("1", "mono")):
        monkeypatch.setenv("NO_COLOR", value)
        async with running() as pilot:
            assert (pilot.app.theme, pilot.app.no_color) == (theme, bool(value))
            pilot.app.use_theme("ember")
            assert pilot.app.theme == ("mono" if value else "ember")
