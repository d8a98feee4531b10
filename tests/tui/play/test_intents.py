"""What a bot is said to be trying to do, and how long the words stay up."""

import pytest

from snakebattle import Decision, View
from snakebattle.tui.play.intents import HeldIntent, describe_intent
from tests.positions import RIGHT, UP, position, row

STATE = position(row(4, 2, 1, 0), food=[(8, 4)])


@pytest.mark.parametrize(
    ("decision", "is_greedy", "words"),
    [
        (Decision(UP, reason="a tie: picked at random"), True, "Taking the free cell nearest the food"),
        (Decision(UP, reason="a tie: the first wins"), False, "A tie: the first wins"),
        (Decision(UP, reason="has not seen it\x1b"), True, "Has not seen it"),
        (Decision(RIGHT), False, "Moving towards the food (it gives no reason)"),
        (Decision(UP), False, "Not moving towards the food (it gives no reason)"),
    ],
)
def test_an_intent_is_the_bots_reason_or_else_what_its_move_does(decision, is_greedy, words):
    assert describe_intent(View(STATE), decision, is_greedy) == words


def shown_for(texts, food_moves_at=None):
    """Offer a text on each tick, at 8 ticks a second. An old one comes back with the newer after an arrow."""
    intent, shown = HeldIntent(), []
    for tick, text in enumerate(texts):
        food = ((8, 8),) if food_moves_at and tick >= food_moves_at else STATE.food
        intent.offer(text, STATE._replace(tick=tick, food=food), now=tick / 8)
        shown.append(f"{intent.text}→{intent.newer_summary}" if intent.newer_summary else intent.text)
    return shown


def test_figures_follow_every_tick():
    texts = ["food in 3 steps", "food in 2 steps", "food in 1 step"]
    assert shown_for(texts) == texts


def test_other_words_wait_a_second_and_meanwhile_their_gist_is_given():
    assert " ".join(shown_for("aabbbbbbbb")) == "a a a a a→b a→b a→b a→b b b"


def test_an_intent_of_a_single_tick_is_never_shown():
    assert " ".join(shown_for("aaaaaaaaabacc")) == "a a a a a a a a a a a a c"


def test_an_intent_does_not_outlast_its_food():
    assert shown_for("aab", food_moves_at=2) == ["a", "a", "b"]
