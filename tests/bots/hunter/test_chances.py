"""The chances of winning add up, follow the game's result, and move the way that a player expects."""

from dataclasses import replace

import pytest

from snakebattle import Board, Rules, load_map, new_game, step
from snakebattle.bots.hunter import win_chances
from snakebattle.core.rules import CONSTRICTOR, RULE_SETS
from snakebattle.core.state import End, Outcome
from tests.bots.hunter.test_play import play
from tests.bots.hunter.test_reasons import LOST, RACE, drawn
from tests.positions import RIGHT, UP

WITH_A_WINNER = [rules for rules in (*RULE_SETS.values(), CONSTRICTOR) if rules.name != "solo"]


@pytest.mark.parametrize("snakes", [2, 3, 4])
@pytest.mark.parametrize("rules", WITH_A_WINNER, ids=lambda rules: rules.name)
def test_the_chances_add_up_on_every_tick_of_a_game(rules, snakes):
    for state, _ in play(new_game(Board(9, 9), snakes, replace(rules, max_ticks=40), seed=1), 40, nodes=0):
        chances = win_chances(state)
        assert len(chances) == snakes and min(chances) >= 0 and sum(chances) == pytest.approx(1)
        if not (rules.rounds or state.outcome):
            assert [chance > 0 for chance in chances] == [snake.alive for snake in state.snakes]
    assert state.outcome.winner is None or chances[state.outcome.winner] == 1


@pytest.mark.parametrize("rules", ["solo", "battle"])
def test_a_snake_alone_has_no_chances(rules):
    assert win_chances(new_game(Board(9, 9), 1, Rules.named(rules))) is None


def test_a_fair_start_is_even_until_food_appears():
    state = new_game(load_map("crossroads"))._replace(food=(), food_since=())
    assert win_chances(state) == pytest.approx((0.5, 0.5))


def test_a_lead_counts_for_more_as_the_target_nears():
    chances = [win_chances(drawn(LOST, scores=(points + 3, points)))[0] for points in (0, 8, 14)]
    assert 0.5 < chances[0] < chances[1] < chances[2] < 1


def test_a_lead_decides_a_game_whose_time_is_running_out():
    state = drawn(LOST, "sudden-death", scores=(2, 0), max_ticks=500)
    assert win_chances(state)[0] < 0.7 < 0.95 < win_chances(state._replace(tick=498))[0]


def test_the_last_food_decides_a_level_game():
    assert win_chances(drawn(RACE, scores=(19, 19)))[0] > 0.9
    assert win_chances(drawn(LOST, scores=(19, 19)))[0] < 0.1


def test_gold_counts_for_more_than_food():
    state = drawn(RACE, "gold-rush", scores=(10, 10))
    assert win_chances(state._replace(gold=state.food[0]))[0] > win_chances(state)[0] > 0.5


def test_a_snake_that_is_sealed_in_has_all_but_lost_its_one_life():
    assert win_chances(drawn("XXXXXH..*AOO. *********....", "sudden-death"))[0] < 0.1


def test_a_draw_is_shared_by_those_who_drew():
    state, _ = step(drawn(".XXH.AOO ........ NNB***.$", "battlesnake"), [UP, UP, RIGHT])
    assert win_chances(state) == pytest.approx((1 / 3,) * 3)
    on_time = drawn(".XXH.AOO ........ NNB....$", scores=(4, 1, 4))._replace(outcome=Outcome(End.TICK_LIMIT))
    assert win_chances(on_time) == (0.5, 0, 0.5)


def test_a_game_that_was_left_unfinished_keeps_its_chances():
    state = drawn(RACE, scores=(5, 7))
    assert win_chances(state._replace(outcome=Outcome(End.UNFINISHED))) == win_chances(state)
