"""What hunter's scores are made of, which are bounds, and what each ending is worth."""

from math import e, inf
from random import Random

import pytest

from snakebattle import Board, View, new_game
from snakebattle.bots.hunter import Hunter, bot, search
from snakebattle.bots.hunter.weights import Weights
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
    assert ("place" in decision.parts[decision.move]) == presses


@pytest.mark.parametrize(("tick", "worth"), [(0, -9), (100, -4), (500, -1)])
def test_with_no_limit_a_draw_is_less_bad_against_a_rival_that_has_lasted(tick, worth):
    state = drawn(HEAD_ON, "battlesnake", scores=(0, 1))._replace(tick=tick)
    assert decide(state, nodes=0).parts[RIGHT] == {"draw": worth}


def test_the_path_of_a_trapped_rival_has_no_step_on_the_spot():
    assert decide(drawn(WALLED_IN)).rival_path == []


def test_the_parts_are_those_of_the_score_and_not_only_made_to_add_up():
    """The largest part takes up what rounding loses, so it could hide a term that was left out."""
    for picture in (RACE, LOST):
        *_, result = Hunter(Random(0), nodes=2000)._search(View(drawn(picture)))
        for move in result.moves.values():
            assert sum(result.score_parts(move).values()) == pytest.approx(move.score)


def test_a_bystanders_head_is_a_danger():
    state = drawn("......... .XXH.BNN. ......... ...A..... ...OO....")
    parts = decide(state, weights=ONLY_MEALS, nodes=0).parts
    assert parts[RIGHT] == {"danger": -6}
    assert "danger" not in parts[UP]


@pytest.mark.parametrize(
    ("picture", "more", "parts"),
    [
        # 3 for the crash, 1 for the meal, and a margin of 4.4.
        (WALLED_IN, {}, {"crash": 8.4}),
        (WALLED_IN, {"scores": (16, 0)}, {"win": 99}),
        (WALLED_IN, {"scores": (15, 0)}, {"crash": 8.4}),
        (WALLED_IN, {"scores": (16, 20)}, {"crash": 8.4}),
        (WALLED_IN, {"scores": (0, 4), "max_ticks": 1}, {"draw": 0}),
        (WALLED_IN, {"rules": "sudden-death"}, {"win": 99}),
        (WALLED_IN + ".........NNB", {"rules": "sudden-death"}, {"crash": 9.89}),
        (WALLED_IN + ".........NNB", {"scores": (16, 0, 21)}, {"loss": -99}),
        (HEAD_ON, {}, {"crash": -0.48}),
        (HEAD_ON, {"rules": "sudden-death"}, {"draw": -9}),
        (HEAD_ON, {"rules": "sudden-death", "max_ticks": 500}, {"draw": -2}),
        (HEAD_ON, {"rules": "sudden-death", "scores": (0, 1)}, {"loss": -99}),
        ("****.... .XXH.AOO ****...O", {}, {"crash": -6.5}),
        ("****.... .XXH.AOO ****...O", {"rules": "sudden-death"}, {"loss": -99}),
    ],
)
def test_what_an_ending_is_worth_and_is_called(picture, more, parts):
    assert decide(drawn(picture, **more), nodes=0).parts[RIGHT] == parts


def test_the_rivals_meal_counts_though_both_snakes_crash_after_it():
    """After eating it is as long as I am, and we meet head-on."""
    state = drawn("********** XXXH..$AOO ***.******")
    assert decide(state).parts[RIGHT] == {"crash": -1.38}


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
