"""hunter notices a rival that always runs for the food, and counts on that without risking a crash."""

from dataclasses import replace
from random import Random

import pytest

from snakebattle import Board, Rules, View, new_game, step
from snakebattle.bots.hunter import Hunter
from snakebattle.bots.hunter.bitboard import split_cells
from snakebattle.bots.hunter.duel import Duel
from snakebattle.bots.hunter.habit import Habit
from snakebattle.bots.hunter.weights import GOLD_AGAINST_HABIT, ROUNDS
from snakebattle.bots.planner import Planner
from tests.bots.hunter.test_reasons import drawn
from tests.bots.hunter.test_scores import ONLY_MEALS, decide
from tests.positions import RIGHT


def expected_moves(state):
    duel = Duel(View(state))
    cells = split_cells(Habit(duel).expected_replies(duel.start))
    return {state.board.direction(duel.rival.head, duel.grid.cell(cell)).word for cell in cells}


@pytest.mark.parametrize(
    ("picture", "moves"),
    [
        pytest.param("XXH...$ ....... .OOA... .......", {"up", "right"}, id="either shortest way"),
        pytest.param("XXH.*.$ ....*.. .OOA*.. .......", {"down"}, id="round a wall"),
        pytest.param("..XXH.$ ....... ..OOA.. .......", {"right"}, id="aside from an equal"),
        pytest.param("..XXH.$ ....... .OOOA.. .......", {"up", "right"}, id="not aside from a shorter"),
        pytest.param("XXH.... ....... .OOA... .......", {"up", "right", "down"}, id="no food"),
        pytest.param("******* XXH.AOO ******$", {"left"}, id="no choice"),
    ],
)
def test_what_the_habit_predicts(picture, moves):
    assert expected_moves(drawn(picture, "gold-rush")) == moves


@pytest.mark.parametrize(("age", "moves"), [(22, {"up", "down"}), (23, {"up"})])
def test_gold_draws_the_rival_only_if_it_can_arrive_in_time(age, moves):
    state = drawn("XXH$... ....... .OOA... ....... ....... ...$...", "gold-rush")
    assert expected_moves(state._replace(gold=(3, 5), tick=age)) == moves


def test_a_threat_that_turns_the_rival_from_its_food_counts_as_attack():
    """hunter's body lies across the far end of the corridor, so the rival has to give up the food in it."""
    state = drawn("""
        ....**....
        ....**H...
        .OOA.$X...
        ....**X...
        ...XXXX...
        ...X......
    """, "gold-rush")  # fmt: skip
    parts = [
        decide(state, weights=ONLY_MEALS._replace(meal=0, surprise=value), nodes=10**4, depth=3).parts[RIGHT]
        for value in (0, 2)
    ]
    assert [each.get("attack") for each in parts] == [None, 2]


@pytest.mark.parametrize(
    ("picture", "rams"),
    [
        pytest.param("*****... .XXH.AOO .....***", True, id="the rival can step aside"),
        pytest.param("******** .XXH.AOO .....***", False, id="it has no other move"),
        pytest.param("*****.** .XXH.AOO .....***", False, id="its other move is a dead end"),
    ],
)
def test_it_offers_a_level_head_on_only_to_a_rival_that_could_dodge(picture, rams):
    decision = decide(drawn(picture, "gold-rush"), nodes=0)
    assert (decision.scores[RIGHT] > -20) == rams


class Wanderer(Planner):
    """It keeps out of danger, and never sees the food."""

    def where_go_next(self, view):
        without_food = view.state._replace(food=(), food_since=(), gold=None)
        return super().where_go_next(view._replace(state=without_food))


@pytest.mark.parametrize(
    ("rival", "rules", "weights"),
    [
        (Planner, "gold-rush", GOLD_AGAINST_HABIT),
        (Wanderer, "gold-rush", ROUNDS),
        (Planner, "battle", ROUNDS),
    ],
)
def test_it_counts_on_the_habit_only_in_gold_rush_and_once_the_rival_has_shown_it(rival, rules, weights):
    state = new_game(Board(15, 15), 2, replace(Rules.named(rules), target=99), seed=1)
    bots = Hunter(Random(0), nodes=0), rival(Random(0))
    assert bots[0].new_search(View(state)).evaluator.weights == ROUNDS
    for _ in range(60):
        state, _ = step(state, [bot.where_go_next(View(state, seat)).move for seat, bot in enumerate(bots)])
    assert bots[0].new_search(View(state)).evaluator.weights == weights
