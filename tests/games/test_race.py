"""The race for the food: the steps that each snake needs, and which food it is for."""

from snakebattle import Board
from snakebattle.core.state import Cause, Crash
from snakebattle.games.race import Race, race_for_food, steps_to
from tests.positions import position, row

TOP, BOTTOM = row(0, 2, 1, 0), row(8, 2, 1, 0)


def test_the_nearest_snake_comes_first_in_the_race_for_the_nearest_food():
    race = race_for_food(position(TOP, BOTTOM, food=[(8, 0), (3, 6)]))
    assert (race.food, list(race.steps.items())) == ((3, 6), [(1, 3), (0, 7)])


def test_a_route_goes_round_walls_and_its_own_neck_and_across_joined_edges():
    wall = Board(9, 9, frozenset({(3, 0), (3, 1)}))
    assert steps_to(position(TOP, board=wall), 0, (4, 0)) == 6
    assert steps_to(position(row(0, 3, 2, 1)), 0, (0, 0)) == 5
    assert steps_to(position(TOP, board=Board(9, 9, wrap=True)), 0, (2, 7)) == 2


def test_a_body_is_in_the_way_only_until_its_tail_has_left():
    def steps_past(rival):
        return steps_to(position(row(4, 2, 1, 0), rival), 0, (5, 4))

    assert steps_past([(4, 1), (4, 2), (4, 3), (4, 4)]) == 3
    assert steps_past([(4, 3), (4, 4), (4, 5), (4, 6), (4, 7)]) == 5


def test_a_snake_that_has_crashed_or_is_walled_off_is_not_in_the_race():
    state = position(TOP, BOTTOM, food=[(5, 8)], board=Board(9, 9, frozenset(row(4, *range(9)))))
    assert race_for_food(state).steps == {1: 3}
    crashed = state.snakes[1]._replace(crash=Crash(0, 1, (2, 9), Cause.WALL))
    assert race_for_food(state._replace(snakes=(state.snakes[0], crashed))).steps == {}


def test_the_race_is_for_the_gold_only_while_it_can_be_reached_in_time():
    state = position(TOP, BOTTOM, food=[(3, 0), (6, 8)], rules="gold-rush")._replace(gold=(6, 8))
    assert race_for_food(state._replace(tick=21)) == Race((6, 8), {1: 4})
    assert race_for_food(state._replace(tick=22)).food == (3, 0)


def test_there_is_no_race_without_food_or_for_constrictors():
    assert race_for_food(position(TOP, BOTTOM)) is None
    assert race_for_food(position(TOP, BOTTOM, food=[(4, 4)], constrictor=True)) is None
