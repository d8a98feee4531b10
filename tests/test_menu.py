import pytest

from snakebattle.storage.settings import load_settings, save_settings
from tests.driving import running, step, text, until


@pytest.mark.parametrize(
    ("presses", "entrants", "board"),
    [
        (0, ("human", "greedy"), "Crossroads"),
        (1, ("human", "human"), "Crossroads"),
        (2, ("planner", "greedy"), "Crossroads"),
        (3, ("human",), "Crossroads"),
    ],
)
async def test_enter_starts_the_chosen_mode(presses, entrants, board):
    async with running() as pilot:
        await pilot.press(*["right"] * presses, "enter")
        assert (pilot.app.screen.setup.entrants, pilot.app.screen.setup.board.name) == (entrants, board)
        await pilot.press("escape")
        await until(pilot, "Two players")


async def test_the_original_lab():
    async with running() as pilot:
        await pilot.press("left", "enter")
        screen = pilot.app.screen
        assert (screen.setup.entrants, screen.setup.board.width, screen.live.speed) == (("classic",), 12, 1)
        assert "* " * 12 in text(pilot)


async def test_choices_are_remembered():
    async with running() as pilot:
        assert all(
            words in text(pilot)
            for words in ("rookie  easy", "greedy  medium", "planner hard", "hunter  expert")
        )
        await pilot.press("down", "left", "down", "right", "down", "right", "enter")
        chosen = pilot.app.screen.setup
    async with running() as pilot:
        await pilot.press("enter")
        assert (pilot.app.screen.setup, pilot.app.screen.live.speed) == (chosen, 10)
    assert (chosen.entrants[1], chosen.board.name != "Crossroads") == ("rookie", True)


async def test_flags_are_not_remembered_and_a_lost_map_is_forgiven():
    save_settings({"menu": {"map": "gone", "opponent": "gone"}})
    async with running(flags={"speed": 30}) as pilot:
        await pilot.press("enter")
        assert (pilot.app.screen.setup.board.name, pilot.app.screen.live.speed) == ("Crossroads", 30)
    assert load_settings().speed == 8


async def test_a_bot_of_ones_own_that_is_missing_is_explained():
    async with running() as pilot:
        await pilot.press("b")
        await pilot.press(*"no.py", "enter")
        await pilot.press("enter")
        await until(pilot, "There is no file")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("~/a b.c", "a b.c"),
        ("'a b.c'", "a b.c"),
        (r"a\ b.c", "a b.c"),
        ("o'neil.c", "o'neil.c"),
        ("~no-one/a.c", "~no-one/a.c"),
    ],
)
async def test_a_bots_path_is_taken_as_typed_or_dropped(typed, meant, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    async with running() as pilot:
        await pilot.press("b")
        pilot.app.screen.query_one("Input").value = typed
        await pilot.press("enter")
        assert pilot.app.screen.choices["opponent"].value == str(tmp_path / meant)


async def test_the_mouse_works():
    async with running() as pilot:
        row, line = next((n, line) for n, line in enumerate(text(pilot).splitlines()) if "Solo" in line)
        await pilot.click(offset=(line.index("Solo"), row))
        await pilot.click(offset=(3, 23))
        await until(pilot, "Crossroads · solo")


async def test_the_last_game_is_among_the_replays():
    async with running() as pilot:
        await pilot.press("enter")
        await step(pilot, 2)
        await pilot.press("escape")
        await pilot.press("v")
        assert "You vs greedy on Crossroads" in text(pilot)
        await pilot.press("enter")
        await until(pilot, "0/2")


async def test_the_settings_screen_saves_each_change():
    async with running() as pilot:
        await pilot.press("o")
        await pilot.press("enter")
        await pilot.press(*"Ada", "enter")
        await pilot.press(
            "down", "right", "down", "left", "down", "right", "down", "enter", "i", "down", "enter", "q"
        )
        assert "Not changed" in text(pilot)
        assert pilot.app.theme == "daylight"
    settings = load_settings()
    assert (settings.name, settings.theme, settings.speed, settings.speed_up) == ("Ada", "daylight", 7, True)
    assert settings.keys == {"up": ["i"]}
