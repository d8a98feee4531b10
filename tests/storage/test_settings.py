"""Reading and saving the settings file."""

import pytest

from snakebattle import SnakeBattleError
from snakebattle.core.errors import DiskError
from snakebattle.storage.keymap import Keymap
from snakebattle.storage.settings import (
    THEMES,
    LastMenuChoices,
    StoredSettings,
    load_settings,
    save_settings,
    settings_path,
    theme_named,
)
from snakebattle.tui.current_settings import CurrentSettings
from snakebattle.tui.painting.palette import PALETTES
from tests.outside import WINDOWS


def write(text, encoding="utf-8"):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_bytes(text.encode(encoding))


def test_with_no_file_there_are_defaults():
    menu = LastMenuChoices("play", "greedy", "planner", "greedy", 2, "crossroads", "battle", 20)
    assert load_settings() == StoredSettings(
        1, "You", "midnight", 8, speed_up=False, motion=True, keys={}, menu=menu
    )


def test_every_theme_has_its_colours():
    assert tuple(PALETTES) == THEMES


def test_a_file_from_notepad():
    write('name = "小明"\r\ntheme = "Ember"\r\nspeed = "12"\r\n', "utf-8-sig")
    settings = CurrentSettings.of(load_settings())
    assert (settings.name, settings.theme, settings.speed) == ("小明", "ember", 12)


def test_a_letter_and_its_separate_accent_count_as_one_character():
    accented = "e\u0301"
    write(f'name = "{accented * 20}"\nkeys.pause = "{accented}"')
    settings = load_settings()
    assert (settings.name, settings.keys) == ("\u00e9" * 20, {"pause": "\u00e9"})


def test_flags_override_the_file():
    write('theme = "ember"\nspeed = 12\n')
    settings = CurrentSettings.of(load_settings(), speed=3, theme="mono")
    assert (settings.theme, settings.speed) == ("mono", 3)


def test_saving_keeps_comments_and_other_keys():
    write('# mine\nspeed = 12  # brisk\n\n[keys]\npause = "x"\nquit = "z"\n')
    save_settings({"speed": 15, "name": "Ada", "keys": {"quit": None}, "menu": {"map": "maze"}})
    settings = load_settings()
    assert (settings.speed, settings.name, settings.keys, settings.menu.map) == (
        15,
        "Ada",
        {"pause": "x"},
        "maze",
    )
    assert all(comment in settings_path().read_text() for comment in ("# mine", "# brisk"))


def test_a_key_that_is_given_away_leaves_its_usual_action():
    write('[keys]\nscores = ["P", "F2"]\n')
    keymap = CurrentSettings.of(load_settings()).keymap
    assert (keymap.keys["scores"], keymap.keys["pause"], "o" in keymap.actions) == (
        ("p", "f2"),
        ("space",),
        False,
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("speed = 61", "`speed`"),
        ('speed = "fast"', "`speed`"),
        ("sped = 9", "no setting `sped`"),
        ('theme = "neon"', "`theme`"),
        ("theme = ember", "`theme = ember`"),
        ("speed = 9\ntheme = ember\nmotion = true", "`theme = ember`"),
        ("speed = 9\ntheme = ", "`theme =`"),
        ("[menu]\nsnake = 2", "no setting `snake`"),
        ('[keys]\npause = ["x", 5]', "in quotes"),
        ('[keys]\npause = "x"\nquit = "X"', "`keys.pause` and `keys.quit`"),
        ('[keys]\npause = "Return"', "reserved"),
        ('[keys]\npause = "ctrl+z"', "reserved"),
        ('[keys]\npause = "shift+x"', "not a character"),
        ('[keys]\npause = "\\t"', "not a character"),
        ('speed_up = "maybe"', "`speed_up`"),
        ('[keys]\njump = "x"', "`keys.jump`"),
        ('[keys]\npause = "spacebar"', "`keys.pause`"),
        ("[keys]\npause = 5", "`keys.pause`"),
        ('[keys]\npause = "q"', "`keys.pause` and `keys.quit`"),
        ('[keys]\npause = "ctrl+c"', "reserved"),
        ("[menu]\nsnakes = []", "`menu.snakes`"),
        ("version = 2\nnovelty = 1", "newer"),
        ("[keys]\npause = []", "needs a key"),
        (f"name = '{'x' * 21}'", "`name`"),
        pytest.param("#" * 100_001, "longer than", id="oversized"),
    ],
)
def test_a_mistake_names_its_key_and_the_file_is_left_as_it_is(text, words):
    write(text)
    for use in (load_settings, lambda: save_settings({"name": "Ada"})):
        with pytest.raises(SnakeBattleError, match=words):
            use()
    assert settings_path().read_text() == text


def test_another_encoding_is_named():
    write("speed = 9", "utf-16")
    with pytest.raises(SnakeBattleError, match="not UTF-8"):
        load_settings()


def test_the_key_for_advice_gives_way_to_keys_that_were_stored_before_it():
    assert Keymap({}).keys["advice"] == ("e",)
    keymap = Keymap({"up": "e", "pause": ["x", "f2"]})
    assert (keymap.keys["up"], keymap.keys["advice"]) == (("e",), ("f3",))


def test_keys_are_spelled_freely_and_one_needs_no_list():
    keymap = Keymap({"quit": "Esc", "menu": ["F10", "ctrl+g"], "step": " "})
    assert [keymap.keys[action] for action in ("quit", "menu", "step")] == [
        ("escape",),
        ("f10", "ctrl+g"),
        ("space",),
    ]


@pytest.mark.skipif(WINDOWS, reason="links need a privilege, and files have no mode")
def test_saving_writes_through_a_link_and_keeps_the_files_mode(tmp_path):
    (real := tmp_path / "real.toml").write_text("speed = 9\n")
    real.chmod(0o600)
    settings_path().parent.mkdir(parents=True)
    settings_path().symlink_to(real)
    save_settings({"speed": 10})
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("speed = 10\n", 0o600)


def test_a_change_that_would_spoil_the_file_is_not_saved():
    with pytest.raises(SnakeBattleError, match="speed"):
        save_settings({"speed": 0})
    assert not settings_path().exists()


@pytest.mark.parametrize("speed", [1, 60])
def test_the_limits_themselves_are_allowed_and_a_new_file_has_its_version(speed):
    save_settings({"speed": speed, "name": "x" * 20, "keys": {"pause": ["shift+tab", "alt+7"], "quit": None}})
    assert load_settings() == StoredSettings(
        name="x" * 20, speed=speed, keys={"pause": ["shift+tab", "alt+7"]}
    )
    assert "\nversion = 1\n" in settings_path().read_text()


def test_a_theme_is_named_in_either_case():
    assert theme_named("Ember") == "ember"


def test_with_no_folder_for_them_the_defaults_hold_and_saving_says_why_not(home):
    home.write_text("a file is in the way")
    assert load_settings() == StoredSettings()
    with pytest.raises(DiskError, match="Cannot write"):
        save_settings({"speed": 9})


def test_a_file_that_cannot_be_read_is_not_taken_for_a_missing_one():
    settings_path().mkdir(parents=True)
    with pytest.raises(SnakeBattleError, match="Cannot read"):
        load_settings()
