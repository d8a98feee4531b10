"""The ten opponents: how each plays, and what it says of its handicap."""

import json
from dataclasses import replace
from random import Random
from unittest.mock import Mock

import pytest

from snakebattle import Board, Rules, View, run_match
from snakebattle.bots.catalogue import BUILT_IN, LADDER, make_bot
from snakebattle.bots.handicap import Handicapped
from snakebattle.core.rules import RULE_SETS
from snakebattle.games.game import Game
from snakebattle.games.options import GameOptions
from tests.positions import DOWN, LEFT, RIGHT, UP, position, row

WEAKENED = [name for name, bot in BUILT_IN.items() if bot.handicap or bot.depth]
ME = row(10, 10, 9, 8)


def sight(*food, age=0, me=ME, rivals=(), seconds=None):
    """Food that appeared at tick 50."""
    state = position(me, *rivals, food=food, board=Board(21, 21))
    return View(state._replace(tick=50 + age, food_since=(50,) * len(food)), seconds=seconds)


def decide(name, view):
    return make_bot(name, Random(0)).where_go_next(view)


def test_a_trapped_bot_does_not_blame_the_food():
    view = sight((9, 9), me=[(0, 0), (1, 0), (1, 1), (0, 1), (0, 2), (0, 3)])
    assert decide("sloth", view).reason == decide("planner", view).reason


def test_the_list_has_ten_levels_with_lines_that_fit_the_menu(cli):
    bots = json.loads(cli("bots", "list", "--json")[1])
    levels = {bot["name"]: bot["level"] for bot in bots}
    assert [levels[name] for name in LADDER] == list(range(1, 11))
    assert (levels["greedy"], levels["classic"], levels["filler"]) == (4, None, None)
    assert all(
        len(bot["name"]) <= 8 and len(bot["summary"]) <= 27 and len(bot["habit"]) <= 85 for bot in bots
    )


@pytest.mark.parametrize("seconds", [None, 5.0])
@pytest.mark.parametrize(
    ("name", "food", "age", "move", "words"),
    [
        ("mole", (10, 5), 19, RIGHT, "has not seen the far food"),
        ("mole", (10, 5), 20, UP, "nearest to the food"),
        ("mole", (10, 6), 0, UP, "nearest to the food"),
        ("sloth", (10, 9), 2, RIGHT, "has not noticed"),
        ("sloth", (10, 9), 3, UP, "food in 1"),
        ("mule", (9, 9), 2, RIGHT, "behind it"),
        ("mule", (9, 9), 3, UP, "food in 2"),
        ("mule", (10, 15), 0, DOWN, "food in 5"),
    ],
)
def test_overlooked_food_is_passed_and_the_reason_says_so(name, food, age, move, words, seconds):
    decision = decide(name, view := sight(food, age=age, seconds=seconds))
    assert decision.move == move and words in decision.reason
    assert decision.scores[move] == min(decision.scores.values())
    assert list(decision.path[:1]) in ([], [view.beside(move)])


def test_food_once_seen_is_not_forgotten():
    mule = make_bot("mule", Random(0))
    mule.where_go_next(sight((10, 5)))
    assert mule.where_go_next(sight((10, 5), age=1, me=row(10, 11, 10, 9))).move == UP


def test_it_goes_for_the_food_that_it_has_seen_and_owns_up_to_the_rest():
    decision = decide("mule", sight((9, 9), (10, 18)))
    assert (decision.path[-1], "behind it" in decision.reason) == ((10, 18), True)


def test_golden_food_can_be_overlooked_too():
    state = sight((9, 9), (10, 18)).state._replace(rules=Rules.named("gold-rush"), gold=(9, 9))
    unaware = state._replace(food=((10, 18),), food_since=(50,), gold=None)
    spy = Mock(wraps=make_bot("planner", Random(0)))
    Handicapped(spy, BUILT_IN["mule"].handicap).where_go_next(View(state))
    spy.where_go_next.assert_called_once_with(View(unaware))
    assert decide("mule", View(state._replace(tick=53))).path[-1] == (9, 9)


@pytest.mark.parametrize(("rival_y", "move"), [(7, RIGHT), (6, UP)])
def test_mouse_leaves_food_that_a_rival_is_near(rival_y, move):
    decision = decide("mouse", sight((10, 9), rivals=[row(rival_y, 10, 9, 8)]))
    assert (decision.move, "rival" in decision.reason) == (move, move == RIGHT)


def test_a_snake_that_sees_no_food_still_sees_the_wall():
    assert decide("mole", sight((0, 0), me=row(10, 20, 19, 18))).move in (UP, DOWN)


@pytest.mark.parametrize(("y", "moves"), [(5, [UP, LEFT]), (0, [LEFT, LEFT])])
def test_barge_waits_a_tick_between_turns_unless_it_would_crash(y, moves):
    barge = make_bot("barge", Random(0))
    barge.where_go_next(sight((0, y), me=row(y + 1, 10, 9, 8)))
    turned = [(10, y), (10, y + 1), (9, y + 1)]
    decisions = [barge.where_go_next(sight((0, y), age=age, me=turned)) for age in (1, 2)]
    assert [decision.move for decision in decisions] == moves
    assert ("wants to go left" in decisions[0].reason) == (moves[0] == UP)


def test_time_to_think_takes_cub_no_further_in_its_own_process():
    with Game(GameOptions(map="lab", seed=1, think_ms=200).setup(["cub", "hunter"]), on_screen=True) as game:
        game.ask()
        cub, hunter = game.advance().decisions
    assert cub.depth == 1 < hunter.depth


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
@pytest.mark.parametrize("name", WEAKENED)
def test_each_eats_under_every_rule_set(name, rules):
    bots = [name] if rules.name == "solo" else [name, "sloth"]
    match = run_match(bots, board=Board(9, 9, wrap=True), rules=replace(rules, max_ticks=40), seed=3, games=2)
    assert sum(game.scores[0] for game in match.games) > 0
