"""The exact cases in which a handicap applies, and those in which it does not."""

from random import Random
from unittest.mock import Mock

import pytest

from snakebattle import Decision, View
from snakebattle.bots.catalogue import BUILT_IN, make_bot
from snakebattle.bots.handicap import Handicap, Handicapped
from tests.bots.test_opponents import decide, sight
from tests.positions import DOWN, RIGHT, UP, row


def test_the_food_that_a_game_begins_with_is_no_news():
    assert decide("sloth", View(sight((10, 5)).state._replace(tick=0, food_since=(0,)))).move == UP


def test_mole_sees_no_further_than_four_steps():
    assert decide("mole", sight((10, 5))).move == RIGHT


def test_mouse_shies_from_any_rival_even_for_food_that_it_was_going_for():
    mouse, far = make_bot("mouse", Random(0)), row(20, 2, 1, 0)
    assert mouse.where_go_next(sight((10, 9), rivals=[far])).move == UP
    assert mouse.where_go_next(sight((10, 9), age=1, rivals=[far, row(7, 10, 9, 8)])).move == RIGHT


def test_with_some_food_in_sight_it_does_not_coast():
    moves = {make_bot("mole", Random(seed)).where_go_next(sight((12, 12), (0, 0))).move for seed in range(9)}
    assert moves == {RIGHT, DOWN}


@pytest.mark.parametrize(("bounds", "move", "rival_path"), [((), RIGHT, ()), ([RIGHT], UP, [(1, 1)])])
def test_it_coasts_only_on_a_way_that_is_known_to_be_as_good(bounds, move, rival_path):
    base_bot = Mock(
        where_go_next=lambda _: Decision(UP, {UP: 5, RIGHT: 5}, rival_path=[(1, 1)], bounds=bounds)
    )
    decision = Handicapped(base_bot, Handicap(notice_delay=3)).where_go_next(sight((0, 0)))
    assert (decision.move, decision.rival_path) == (move, rival_path)


def test_barge_may_turn_at_once_and_makes_no_excuse_for_going_straight_on():
    barge = make_bot("barge", Random(0))
    assert barge.where_go_next(sight((10, 0))).move == UP
    assert "slow" not in barge.where_go_next(sight((10, 0), age=1, me=[(10, 9), (10, 10), (9, 10)])).reason


@pytest.mark.parametrize(
    ("tail", "rivals"),
    [([(8, 10), (8, 9), (8, 8), (9, 8), (10, 8), (11, 8)], []), ([], [row(8, 11, 10, 9)])],
    ids=["its own", "a rival's"],
)
def test_barge_is_not_slow_to_turn_away_from_a_body(tail, rivals):
    barge = make_bot("barge", Random(0))
    barge.where_go_next(sight((20, 9)))
    turned = sight((20, 9), age=1, me=[(10, 9), (10, 10), (9, 10), *tail], rivals=rivals)
    assert barge.where_go_next(turned).move == RIGHT


def test_only_the_bots_that_count_as_the_crow_flies_need_no_process():
    assert {name for name, bot in BUILT_IN.items() if not bot.searches} == {
        "classic",
        "greedy",
        "rookie",
        "mole",
        "barge",
    }
