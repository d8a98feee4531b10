"""planner and hunter weigh golden food against distance and time, and what they say of it is true."""

import re
from dataclasses import replace
from random import Random

import pytest

from snakebattle import Board, Rules, View, new_game, step
from snakebattle.bots.hunter import Hunter
from snakebattle.bots.hunter.weights import ROUNDS
from snakebattle.bots.planner import Planner
from tests.positions import position

ME = [(10, 10), (10, 11), (10, 12)]
FAR_RIVAL = [(20, 22), (20, 23), (20, 24)]
LEFT_RIVAL = [(2, 12), (2, 13), (2, 14)]
BOTH = pytest.mark.parametrize("bot", [Planner, Hunter])


def choice(food, gold, left, rival=FAR_RIVAL, **changes):
    """The gold lies this many steps to the left, and the food this many to the right."""
    cells = [(10 + food, 10), (10 - gold, 10)]
    state = position(ME, rival, food=cells, rules="gold-rush", board=Board(21, 25), gold_life=left, **changes)
    return state._replace(gold=cells[1])


def decide(bot, state):
    decision = bot(Random(0)).where_go_next(View(state))
    for move, parts in decision.parts.items():
        assert sum(parts.values()) == pytest.approx(decision.scores[move])
    return decision


@BOTH
@pytest.mark.parametrize("left", [9, 14])
def test_it_passes_nearer_food_for_gold_that_it_can_reach(bot, left):
    state = choice(food=5, gold=9, left=left)
    decision = decide(bot, state)
    assert (decision.move, decision.reason) == ("a", f"going for the gold: 9 steps, {left} ticks left")
    assert (len(decision.path), decision.path[-1]) == (9, state.gold)
    to_hunter = pytest.approx(3 * ROUNDS.gold * ROUNDS.first_to_food, abs=0.02)
    assert decision.parts["a"]["gold"] == (-6 if bot is Planner else to_hunter)


@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        (Planner, "food in 5: no safe way to the gold in time"),
        (Hunter, "food in 5 steps: the gold is too far"),
    ],
)
def test_it_ignores_gold_that_is_a_tick_too_far(bot, reason):
    decision = decide(bot, choice(food=5, gold=9, left=8))
    assert (decision.move, decision.reason) == ("d", reason)
    assert "gold" not in decision.parts["d"]


@pytest.mark.parametrize(("bot", "food"), [(Planner, 5), (Hunter, 2)])
def test_it_leaves_gold_that_a_rival_will_get(bot, food):
    decision = decide(bot, choice(food=food, gold=9, left=20, rival=LEFT_RIVAL))
    assert decision.move == "d"
    assert decision.reason.endswith(": a rival is nearer the gold")


def test_planner_counts_steps_for_a_point():
    decision = decide(Planner, choice(food=2, gold=9, left=20))
    assert (decision.move, decision.reason) == ("d", "food in 2 pays better than gold in 9")
    assert (decision.scores["d"], decision.scores["a"]) == (2, 3)
    assert decide(Planner, choice(food=2, gold=9, left=20, gold_worth=5)).move == "a"


def test_hunter_sees_that_gold_wins_the_game():
    decision = decide(Hunter, choice(food=1, gold=2, left=2, scores=(17, 0)))
    assert (decision.move, decision.reason) == ("a", "I see a win in 2 ticks")


@BOTH
def test_gold_that_is_hidden_from_it_is_not_sought(bot):
    state = choice(food=5, gold=9, left=20)
    decision = decide(bot, state._replace(food=state.food[:1], food_since=(0,)))
    assert decision.move == "d" and "gold" not in decision.reason


@BOTH
def test_in_real_games_its_way_to_the_gold_is_walkable_and_in_time(bot):
    rules = replace(Rules.named("gold-rush"), gold_chance=0.3, gold_life=8, max_ticks=120, target=None)
    state = new_game(Board(12, 10, frozenset({(5, 4), (6, 4), (6, 5)})), 2, rules, seed=1)
    bots, claims = [bot(Random(0)), Planner(Random(1))], 0
    while not state.outcome:
        mine, its = (each.where_go_next(View(state, seat)) for seat, each in enumerate(bots))
        assert len(mine.reason) <= 48
        if said := re.fullmatch(r"going for the gold: (\d+) steps?, (\d+) ticks? left", mine.reason):
            walk = [state.snakes[0].head, *mine.path]
            assert all(map(state.board.direction, walk, walk[1:])) and state.board.floor.issuperset(walk)
            assert int(said[1]) <= walk.index(state.gold) <= int(said[2]) == state.time_left(state.gold)
            claims += 1
        state, _ = step(state, [mine.move, its.move])
    assert claims > 10


@pytest.mark.parametrize(
    ("food", "rival_head", "move"),
    [(5, (1, 19), "a"), (5, (1, 18), "d"), (4, (8, 9), "a")],
    ids=["level with the rival", "a step behind", "the rival has nearer food"],
)
def test_planners_close_calls(food, rival_head, move):
    x, y = rival_head
    assert decide(Planner, choice(food=food, gold=9, left=20, rival=[(x, y), (x, y - 1)])).move == move


def test_planner_goes_for_lost_gold_if_there_is_nothing_else_and_never_for_worthless_gold():
    state = choice(food=5, gold=9, left=20, rival=LEFT_RIVAL)
    assert decide(Planner, state._replace(food=(state.gold,), food_since=(0,))).path[-1] == state.gold
    assert decide(Planner, choice(food=5, gold=1, left=20, gold_worth=0)).move == "d"


def test_planner_eats_gold_in_its_last_tick():
    assert decide(Planner, choice(food=5, gold=1, left=1)).reason == "going for the gold: 1 step, 1 tick left"
