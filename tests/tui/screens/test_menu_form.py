"""From the menu's choices to a game, and to what is remembered, with no app."""

import pytest

from snakebattle import SnakeBattleError
from snakebattle.bots.catalogue import BUILT_IN
from snakebattle.games.options import GameOptions
from snakebattle.modes.campaign import stages
from snakebattle.storage.records import DailyRecord, Records
from snakebattle.storage.settings import LastMenuChoices, StoredSettings
from snakebattle.tui.current_settings import CurrentSettings, next_speed, speed_text
from snakebattle.tui.menu_form import MenuForm


def menu_of(flags=None, speed=None, **last):
    settings = CurrentSettings.of(StoredSettings(menu=LastMenuChoices(**last)), speed=speed)
    return MenuForm(settings, GameOptions(**flags or {}))


@pytest.mark.parametrize(
    ("last", "fields", "entrants"),
    [
        ({"snakes": 4}, "opponent map speed snakes rules target", "human greedy greedy greedy"),
        ({"rules": "sudden-death"}, "opponent map speed snakes rules", "human greedy"),
        ({"mode": "two", "snakes": 3}, "opponent map speed rules target", "human human"),
        ({"mode": "watch", "second_bot": "nobody"}, "first_bot second_bot map speed", "planner"),
        ({"second_bot": "nobody"}, "opponent map speed snakes rules target", "human greedy"),
        ({"mode": "solo", "snakes": 3}, "opponent map speed", "human"),
        ({"mode": "learn", "snakes": 3, "second_bot": "mole"}, "second_bot map", "classic mole"),
        ({"mode": "learn", "second_bot": "nobody"}, "second_bot map", "classic"),
    ],
)
def test_each_mode_offers_the_choices_that_bear_on_its_game(last, fields, entrants):
    menu = menu_of(map="arena", **last)
    assert [field.key for field in menu.fields()] == fields.split()
    assert (menu.setup().entrants, menu.setup().board.name) == (tuple(entrants.split()), "Arena")


@pytest.mark.parametrize(
    ("flags", "last", "target"),
    [
        ({}, {"target": 50}, 50),
        ({}, {"target": 50, "rules": "sudden-death"}, None),
        ({}, {"target": 50, "mode": "solo"}, None),
        ({"target": 7}, {"target": 50, "rules": "sudden-death"}, 7),
    ],
)
def test_the_target_applies_where_the_rules_or_a_flag_have_one(flags, last, target):
    menu = menu_of(flags, **last)
    assert (menu.setup().rules.target, menu["target"] in menu.fields()) == (target, bool(target))
    assert menu.take_changes() == {}


@pytest.mark.parametrize(
    ("key", "last", "kept"),
    [
        ("opponent", "http://127.0.0.1:8000", True),
        ("first_bot", "MINE.C", True),
        ("opponent", "nobody", False),
        ("map", "my.py", False),
        ("map", "random", True),
        ("rules", "solo", False),
        ("mode", "gone", False),
        ("snakes", 5, False),
    ],
)
def test_a_remembered_choice_comes_back_only_if_it_can_be_chosen(key, last, kept):
    assert menu_of(**{key: last})[key].value == (last if kept else getattr(LastMenuChoices(), key))


def test_a_flags_map_and_speed_join_the_choices():
    menu = menu_of({"map": "9x9"}, speed=9)
    assert (menu["map"].choices[-2:], menu["speed"].choices[7:10]) == (["random", "9x9"], [8, 9, 10])


def test_a_change_is_remembered_once_and_so_is_going_back():
    settings = CurrentSettings.of(StoredSettings())
    menu = MenuForm(settings, GameOptions(map="9x9"))
    for board, speed in (("arena", 20), ("crossroads", 8)):
        menu["map"].value, settings.speed = board, speed
        assert (menu.take_changes(), menu.take_changes()) == ({"menu": {"map": board}, "speed": speed}, {})


@pytest.mark.parametrize(("opponent", "mode"), [("nobody", "solo"), ("human", "two")])
def test_solo_and_two_players_are_stored_as_modes_and_keep_the_last_bot(opponent, mode):
    assert menu_of(mode=mode, opponent="mole").take_changes() == {}
    menu = menu_of(opponent="mole")
    menu["opponent"].value = opponent
    assert menu.take_changes() == {"menu": {"mode": mode}}
    menu["mode"].value = "watch"
    assert menu.take_changes() == {"menu": {"mode": "watch"}}
    menu["mode"].value, menu["opponent"].value = "play", "cub"
    assert menu.take_changes() == {"menu": {"mode": "play", "opponent": "cub"}}


def test_the_game_is_the_one_previewed_until_it_has_been_played(monkeypatch):
    seeds = iter(range(99))
    monkeypatch.setattr(
        GameOptions, "next_seed", lambda flags: next(seeds) if flags.seed is None else flags.seed
    )
    menu = menu_of()
    assert [menu.setup().seed, menu.setup().seed, menu.reseed() or menu.setup().seed] == [0, 0, 1]


@pytest.mark.parametrize(
    ("mode", "current", "taken"),
    [
        ("watch", "second_bot", "second_bot"),
        ("watch", "map", "first_bot"),
        ("solo", "map", "opponent"),
        ("lab", "map", None),
    ],
)
def test_ones_own_bot_goes_into_the_current_row_or_the_first_that_takes_one(mode, current, taken):
    menu = menu_of(mode=mode)
    assert menu.bot_field(menu[current]) is (taken and menu[taken])


@pytest.mark.parametrize(
    ("mode", "records", "words", "count"),
    [
        ("play", Records(), BUILT_IN["greedy"].advice, 1),
        ("watch", Records(), BUILT_IN["greedy"].summary, 1),
        ("watch", Records(), BUILT_IN["greedy"].advice, 0),
        ("play", Records(), "Streak", 0),
        ("daily", Records(), "Best ever", 0),
        (
            "daily",
            Records(daily=DailyRecord(0, 0, 1, 5)),
            "+0 points\nBest ever: +0 points\nStreak: 1 day",
            1,
        ),
        ("daily", Records(daily=DailyRecord(-2, 7)), "Today: -2 points\nBest ever: +7 points", 1),
        ("campaign", Records(stars={stages()[0].name: 2, "gone": 3}), f" 2 of {3 * len(stages())} stars", 1),
    ],
    ids=range(8),
)
def test_the_note_tells_of_the_opponent_and_the_records(mode, records, words, count):
    menu = menu_of(mode=mode, snakes=3)
    assert menu.note(menu.setup(), records).count(words) == count


@pytest.mark.parametrize(("speed", "slower", "faster"), [(1, 1, 2), (8, 7, 10), (9, 8, 10), (60, 45, 60)])
def test_speeds_go_by_steps_and_stop_at_either_end(speed, slower, faster):
    assert (next_speed(speed, False), next_speed(speed, True)) == (slower, faster)
    assert speed_text(speed).endswith("ticks/s") == (speed > 1)


def test_overlays_may_be_listed_in_any_case_and_a_blank_name_is_the_usual_one():
    settings = CurrentSettings.of(StoredSettings(name=""), overlays=["Scores, path", "territory"])
    assert (settings.overlays, settings.name) == ({"scores", "path", "territory"}, "You")
    with pytest.raises(SnakeBattleError, match="no overlay called 'paths'"):
        CurrentSettings.of(StoredSettings(), overlays=["scores,paths"])
