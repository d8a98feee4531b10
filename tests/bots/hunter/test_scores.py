"""What hunter's scores are made of, which are bounds, and what each ending is worth."""

from math import e, inf
from random import Random

import pytest

from snakebattle import Board, View, new_game
from snakebattle.bots.hunter import Hunter, analyse, bot, search
from snakebattle.bots.hunter.weights import GOLD_AGAINST_HABIT, ROUNDS, Weights
from tests.bots.hunter.test_reasons import ALONE, LOST, RACE, drawn
from tests.positions import DOWN, LEFT, RIGHT, UP

ONLY_MEALS = Weights(*[0] * len(Weights._fields))._replace(meal=1, room_needed=2, territory_steps=8)
HEAD_ON = "******* .XXH.AO ******O"
WALLED_IN = """
    XXH$*AOO....
    ....****....
    ............
"""


def decide(state, **more):
    return Hunter(Random(0), **more).where_go_next(View(state))


@pytest.mark.parametrize(
    ("weights", "picture", "signs"),
    [
        ({"first_to_food": 1}, RACE, {"food": 1}),
        ({"first_to_food": 1}, LOST, {"food": -1}),
        ({"lost_food_distance": 1}, LOST, {"food": -1}),
        ({"next_food": 1}, LOST, {"next": 1}),
        ({"territory": 1}, "........ .XXH.... .......A .......O .......O", {"room": 1}),
        ({"centre": 1}, "........ .XXH.... .......A .......O .......O", {"place": 1}),
        ({"longer": 1}, "XXH..... ........ ....AOOO", {"length": -1}),
        ({"length_lead": 1}, "XXH..... ........ ....AOOO", {"length": -1}),
        ({"danger": 1}, "XXH.*.... **..*.AOO ****.....", {"danger": -1}),
        ({"danger": 1}, "OOA.*.... **..*.HXX ****.....", {"attack": 1}),
    ],
)
def test_each_weight_shows_under_its_own_name(weights, picture, signs):
    decision = decide(drawn(picture), weights=ONLY_MEALS._replace(**{"room_needed": 4} | weights), nodes=0)
    assert {name: part / abs(part) for name, part in decision.parts[decision.move].items()} == signs


@pytest.mark.parametrize(
    ("base", "change", "picture", "part", "factor"),
    [
        ({"first_to_food": 1}, {"rival_meal_extra": 0.5}, LOST, "food", 1.5),
        ({"first_to_food": 1}, {"rival_meal_extra": 0.5}, RACE, "food", 1),
        # The two snakes fill an eleventh of the floor.
        ({"first_to_food": 1}, {"meal_decay": 11}, RACE, "food", 1 / e),
        ({"territory": 9}, {"territory_growth": 11}, RACE, "room", e),
    ],
)
def test_a_weight_that_scales_a_part(base, change, picture, part, factor):
    before, after = (
        decide(drawn(picture), weights=ONLY_MEALS._replace(**weights), nodes=0).parts[RIGHT][part]
        for weights in (base, base | change)
    )
    assert after == pytest.approx(factor * before, abs=0.03)


def test_the_floor_counts_only_once_when_the_food_has_gone():
    state = drawn("........ .XXH$... .......A .......O .......O")
    weights = ONLY_MEALS._replace(territory=1, next_food=1)
    assert decide(state, weights=weights, nodes=0).parts[RIGHT].keys() == {"food", "next"}


def test_open_space_counts_a_hall_above_a_corridor_of_as_many_cells():
    state = drawn("XXH....*********** ***....*........AO ***************.*O")
    parts = [
        decide(
            state, weights=ONLY_MEALS._replace(territory=9, room_needed=0, open_space=share), nodes=0
        ).parts
        for share in (0, 1)
    ]
    assert parts[0][RIGHT]["room"] < 0 < parts[1][RIGHT]["room"]


@pytest.mark.parametrize(("row", "presses"), [("XXH..$.....", True), ("XXH......$.", False)])
def test_it_presses_a_rival_unless_that_is_about_to_eat(row, presses):
    decision = decide(
        drawn(row + " ........... ....OOA...."), weights=ONLY_MEALS._replace(closeness=1), nodes=0
    )
    assert ("attack" in decision.parts[decision.move]) == presses


@pytest.mark.parametrize(("tick", "worth"), [(0, -9), (100, -4), (500, -1)])
def test_with_no_limit_a_draw_is_less_bad_against_a_rival_that_has_lasted(tick, worth):
    state = drawn(HEAD_ON, "battlesnake", scores=(0, 1))._replace(tick=tick)
    assert decide(state, nodes=0).parts[RIGHT] == {"draw": worth}


def test_the_path_of_a_trapped_rival_has_no_step_on_the_spot():
    assert decide(drawn(WALLED_IN)).rival_path == []


def test_the_parts_are_those_of_the_score_and_not_only_made_to_add_up():
    """The largest part takes up what rounding loses, so it could hide a term that was left out."""
    for picture in (RACE, LOST):
        *_, result = Hunter(Random(0), nodes=2000).search(View(drawn(picture)))
        for move in result.moves.values():
            assert sum(result.score_parts(move).values()) == pytest.approx(move.score)


def test_a_bystanders_head_is_a_danger_that_costs_less_when_far_behind():
    picture = "......... .XXH.BNN. ......... ...A..... ...OO...."
    ahead, behind = (
        decide(drawn(picture, scores=scores), weights=ONLY_MEALS, nodes=0).parts
        for scores in [(15, 10, 10), (10, 17, 17)]
    )
    assert ahead[RIGHT]["danger"] == -8 < behind[RIGHT]["danger"] < 0
    assert "danger" not in ahead[UP]


def test_a_bystander_is_expected_to_walk_to_the_food_and_win_the_race():
    state = drawn("""
        ..............
        XXH.....$...BN
        .............N
        ..A...........
        ..OO..........
    """)
    decision = decide(state, weights=ONLY_MEALS._replace(first_to_food=1), nodes=10**4, depth=3)
    assert decision.depth == 3 and decision.parts[decision.move]["food"] < 0


@pytest.mark.parametrize("weights", [ROUNDS, GOLD_AGAINST_HABIT], ids=["careful", "predictable"])
@pytest.mark.parametrize("gold_worth", [3, 18])
def test_it_does_not_crash_to_deny_the_rival_a_gold_and_a_food(weights, gold_worth):
    """Up leads into a dead end, and a crash would give the rival only three points of those four."""
    state = drawn("""
        **.*............
        **.*............
        XXH.....OOOOOA.$
        ...............$
    """, "gold-rush", gold_worth=gold_worth, target=99)  # fmt: skip
    decision = decide(state._replace(gold=(15, 2)), weights=weights)
    assert decision.move != UP and decision.parts[UP].keys() == {"crash"}
    assert decision.scores[UP] < decision.scores[decision.move] - 10


@pytest.mark.parametrize(("score", "points"), [(0, 3), (18, 2), (19, 1)])
def test_gold_counts_only_the_points_that_a_snake_still_needs(score, points):
    state = drawn(RACE, "gold-rush", scores=(score, 0))._replace(gold=(5, 1))
    weights = ONLY_MEALS._replace(first_to_food=1, gold=2)
    assert decide(state, weights=weights, nodes=0).parts[RIGHT] == {"gold": 2 * points}


def test_a_crash_costs_more_when_ahead_and_a_trap_gains_more_when_behind():
    for picture in ("****.... .XXH.AOO ****...O", WALLED_IN):
        ahead, behind = (analyse(drawn(picture, scores=scores), 0) for scores in [(12, 4), (4, 12)])
        assert ahead.moves[RIGHT].value < behind.moves[RIGHT].value - 0.5


def test_a_draw_costs_more_when_ahead():
    """The meal makes the shorter snake as long as the other, in time for the head-on."""
    ahead = analyse(drawn("XXXH..$AOO", "battlesnake"), 0).moves[RIGHT]
    behind = analyse(drawn("XXH$..AOOO", "battlesnake"), 0).moves[RIGHT]
    assert ahead.chance == behind.chance == 0.5 and ahead.value < -9 < behind.value


@pytest.mark.parametrize(
    ("picture", "more", "name"),
    [
        (WALLED_IN, {}, "trap"),
        (WALLED_IN, {"scores": (16, 0)}, "win"),
        (WALLED_IN, {"scores": (15, 0)}, "trap"),
        (WALLED_IN, {"scores": (16, 20)}, "trap"),
        (WALLED_IN, {"scores": (0, 4), "max_ticks": 1}, "draw"),
        (WALLED_IN, {"rules": "sudden-death"}, "win"),
        (WALLED_IN + ".........NNB", {"rules": "sudden-death"}, "trap"),
        (WALLED_IN + ".........NNB", {"scores": (16, 0, 21)}, "loss"),
        (HEAD_ON, {}, "restart"),
        (HEAD_ON, {"rules": "sudden-death"}, "draw"),
        (HEAD_ON, {"rules": "sudden-death", "scores": (0, 1)}, "loss"),
        ("****.... .XXH.AOO ****...O", {}, "crash"),
        ("****.... .XXH.AOO ****...O", {"rules": "sudden-death"}, "loss"),
    ],
)
def test_what_an_ending_is_called_and_is_worth(picture, more, name):
    ranges = {"win": (98, 99), "trap": (30, 45), "restart": (-1, 0), "draw": (-9, 0), "crash": (-45, -30)}
    lowest, highest = ranges.get(name, (-99, -98))
    parts = decide(drawn(picture, **more), nodes=0).parts[RIGHT]
    assert parts.keys() == {name} and lowest <= parts[name] <= highest


def test_a_draw_costs_less_as_the_time_runs_out():
    assert decide(drawn(HEAD_ON, "sudden-death", max_ticks=500), nodes=0).parts[RIGHT] == {"draw": -2}


def test_the_rivals_meal_counts_though_both_snakes_crash_after_it():
    """After eating it is as long as I am, and we meet head-on."""
    state = drawn("********** XXXH..$AOO ***.******")
    assert decide(state).parts[RIGHT] == {"restart": pytest.approx(-1.38, abs=0.05)}


def test_a_score_is_exact_unless_it_is_marked_as_a_bound(monkeypatch):
    view = View(new_game(Board(9, 9), seed=6))
    pruned = list(Hunter(Random(0), nodes=10**4).deepen(view))[2]
    score = search.Search.score_move
    monkeypatch.setattr(search.Search, "score_move", lambda self, move, alpha: score(self, move, -inf))
    exact = list(Hunter(Random(0), nodes=10**4).deepen(view))[2]
    assert any(exact.scores[move] < pruned.scores[move] for move in pruned.bounds)
    for move in (LEFT, RIGHT, UP, DOWN):
        assert exact.scores[move] <= pruned.scores[move]
        assert exact.scores[move] == pruned.scores[move] or move in pruned.bounds
    assert pruned.nodes < exact.nodes


def test_it_tells_its_depth_and_nodes():
    first, second, *_ = Hunter(Random(0)).deepen(View(drawn(ALONE, rules="solo")))
    assert (first.depth, first.nodes, second.depth) == (1, 3, 2)
    assert second.nodes == 3 + (3 + 7)


@pytest.mark.parametrize("milliseconds", [20, 50, 120, 300])
def test_it_thinks_for_most_of_its_time_and_no_longer(monkeypatch, milliseconds):
    """The clock goes on a millisecond each time that it is read, which is once a node."""
    clock = iter(range(10**6))
    for module in (bot, search):
        monkeypatch.setattr(module, "perf_counter", lambda: next(clock) / 1000)
    Hunter(Random(0), nodes=0).where_go_next(View(drawn(RACE), 0, milliseconds / 1000))
    assert 0.7 * milliseconds < next(clock) <= milliseconds + 2
