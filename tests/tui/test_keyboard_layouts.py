"""Keyboards other than the English one."""

from snakebattle import Direction
from snakebattle.storage.settings import load_settings, save_settings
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


async def test_a_russian_letter_that_the_user_has_bound_keeps_its_action():
    save_settings({"keys": {"scores": "ц"}})
    async with running("human", "greedy") as pilot:
        await press(pilot, "ц")
        await until(pilot, "low wins")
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
