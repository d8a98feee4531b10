"""What the cards before and after a game say and offer, with no app."""

from datetime import date

import pytest

from snakebattle.core.state import Cause, Crash, End, Meal, Outcome
from snakebattle.games.options import GameOptions
from snakebattle.games.seats import seats_of
from snakebattle.modes.campaign import stages
from snakebattle.modes.daily import daily
from snakebattle.modes.ladder import on_the_ladder
from snakebattle.storage.keymap import Keymap
from snakebattle.storage.records import read_records
from snakebattle.tui.play.cards import goals, opening_card, stars
from snakebattle.tui.play.ending import Ending
from snakebattle.tui.play.live import LiveGame

FIRST, SECOND, *_, LAST = stages()
KEYS = Keymap({"mistake": ["x"], "restart": ["z"]})


def game(*entrants):
    return on_the_ladder(GameOptions(seed=1).setup(entrants))


FREE = game("human", "greedy")


def ending_of(setup, winner, *events, slowest_speed=8, end=End.TARGET, is_lab=False):
    live = LiveGame(setup, seats_of(setup.entrants), 30, False, lambda: None, False)
    live.state = live.state._replace(outcome=Outcome(end, winner))
    live.meals.update(event.player for event in events if isinstance(event, Meal))
    live.crashes.update(event.player for event in events if isinstance(event, Crash))
    live.slowest_speed = slowest_speed
    ending = Ending(setup, live, is_lab)
    ending.record()
    return ending


def offers(ending):
    return ending.card(KEYS).plain.rpartition("\n \n")[2].splitlines()


@pytest.mark.parametrize(
    ("setup", "winner", "offered"),
    [
        (FREE, None, ["enter play again"]),
        (FREE, 1, ["enter play again"]),
        (game("human", "mole"), 0, ["enter play again", "n level 2: rookie"]),
        (daily(date(2027, 1, 1)), 0, ["enter play again", "c copy the result"]),
        (FIRST.setup(1), 1, ["enter play again"]),
        (FIRST.setup(1), 0, [f"enter {SECOND.name}", "z play again"]),
        (LAST.setup(1), 0, ["enter campaign complete!", "z play again"]),
    ],
)
def test_the_end_card_offers_only_what_applies(setup, winner, offered):
    assert offers(ending_of(setup, winner, Meal(1, 0, (1, 1)))) == [
        *offered,
        "x review the game",
        "v watch the replay",
    ]


def test_the_table_counts_by_seat():
    meal, crash = Meal(1, 0, (1, 1)), Crash(1, 1, (0, 0), Cause.WALL)
    ending = ending_of(FREE, None, meal, meal, crash)
    rows = [line.split()[1:] for line in ending.card(KEYS).plain.splitlines()]
    assert rows[rows.index(["food", "crashes"]) + 1 :][:2] == [["0", "2", "0"], ["0", "0", "1"]]


def test_losses_to_another_bot_offer_no_easier_level():
    ending_of(game("human", "rookie"), 1)
    assert [bool(ending_of(FREE, 1).next_game) for _ in range(2)] == [False, True]


def test_a_score_is_recorded_at_the_slowest_speed_used():
    ending_of(GameOptions(seed=1).setup(["human"]), None, slowest_speed=3)
    assert [best.speed for best in read_records().solo] == [3]


@pytest.mark.parametrize(
    ("setup", "shown", "hidden"),
    [
        (FREE, "Steer: ↑←↓→ or iasd\nLevel 4: greedy", "P1"),
        (game("human", "human"), "P1 iasd   P2 ↑←↓→", "Level"),
        (game("human", "greedy", "mole"), "First to 20", "Level"),
        (SECOND.setup(1), SECOND.goals[2].text, "{"),
    ],
)
def test_the_opening_card_names_the_keys_and_the_level_or_the_stage(setup, shown, hidden):
    card = opening_card(setup, Keymap({"up": ["i", "k"]}), setup.entrants.count("human")).plain
    assert shown in card
    assert hidden not in card


def test_stars_show_what_was_earned():
    marks = [line[0] for line in goals(FIRST, (True, False, True)).plain.splitlines()]
    assert (stars(1).plain, marks) == ("★☆☆", ["★", "☆", "★"])


@pytest.mark.parametrize(
    ("entrants", "winner", "how", "banner", "is_game_over"),
    [
        (("human", "greedy"), 0, {}, "YOU WIN", False),
        (("human", "greedy"), 1, {}, "", True),
        (("human", "greedy"), None, {}, "", False),
        (("human", "human"), 1, {}, "Player 2 wins", False),
        (("mole", "greedy"), 1, {}, "greedy wins", False),
        (("human",), None, {"end": End.FILLED}, "YOU WIN", False),
        (("human",), None, {"end": End.STALLED}, "", True),
        (("human", "greedy"), 0, {"is_lab": True}, "", True),
    ],
)
def test_a_win_has_a_banner_and_the_labs_words_are_for_a_loss_and_the_lab(
    entrants, winner, how, banner, is_game_over
):
    ending = ending_of(game(*entrants), winner, **how)
    assert (ending.banner, "Game Over!!!" in ending.card(KEYS).plain) == (banner, is_game_over)
