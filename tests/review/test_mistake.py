"""Finding the mistake behind a crash."""

import pytest

from snakebattle import Board, Direction, step
from snakebattle.review.mistake import find_mistake
from snakebattle.review.reviewer import review_game
from tests.positions import position, row
from tests.review.games import scripted

CORRIDOR = frozenset((x, y) for x in range(6, 10) for y in (2, 4)) | {(9, 3)}


def mistake(state, *moves, seat=0):
    states = [state]
    for turn in zip(*moves, strict=True):
        states.append(step(states[-1], [Direction(move) for move in turn])[0])
    return find_mistake(states, states[-1].snakes[seat].crash, ["me", "greedy"])


def test_a_plain_crash_is_its_own_mistake():
    assert mistake(position(row(4, 7, 6, 5)), "dd").sentence == "Right hit a wall. Up was safe."


def test_a_trap_is_traced_to_the_way_in():
    found = mistake(position(row(3, 4, 3, 2, 1, 0), board=Board(12, 9, CORRIDOR)), "ddddd")
    assert found.sentence == "Right led into a dead end of 3 cells. Down was safe."
    assert (found.tick, found.played, found.safe) == (1, "d", "s")


def test_a_way_into_another_trap_is_not_called_safe():
    walls = CORRIDOR | {(4, 2), (5, 1)}
    assert mistake(position(row(3, 4, 3, 2, 1, 0), board=Board(12, 9, walls)), "ddddd").safe == "s"


def test_rivals_move_as_they_did():
    found = mistake(position(row(0, 3, 2, 1), row(0, 5, 6, 7, 8)), "d", "a")
    assert found.sentence == "Right lost a head-on to greedy. Down was safe."


def test_there_may_be_none():
    assert mistake(position(row(3, 7, 6, 5), board=Board(12, 9, CORRIDOR)), "dd") is None


def test_a_way_that_a_rival_took_is_not_called_safe():
    assert mistake(position(row(4, 8, 7, 6), row(3, 7, 6, 5)), "d", "d").safe == "s"


def test_a_way_into_its_own_body_is_not_called_safe():
    assert mistake(position([(8, 4), (7, 4), (7, 3), (8, 3), (8, 2), (8, 1)]), "d").safe == "s"


def test_a_dead_end_is_one_even_if_the_snake_fits_into_it():
    found = mistake(position(row(3, 5, 4, 3), board=Board(12, 9, CORRIDOR)), "dddd")
    assert found.sentence == "Right led into a dead end of 3 cells. Down was safe."


def test_starving_is_traced_to_the_last_food_in_reach():
    state = position(row(4, 3, 2, 1), food=[(3, 6)], rules="battlesnake", extra_food_chance=0)
    found = mistake(state._replace(snakes=(state.snakes[0]._replace(health=3),)), "ddd")
    assert found.sentence == "Right led to starving 2 ticks later. Down was safe."


def test_the_second_snake_has_mistakes_too():
    found = mistake(position(row(3, 7, 6, 5), row(4, 8, 7, 6)), "d", "d", seat=1)
    assert found.sentence == "Right hit a wall. Down was safe."


def test_a_rival_that_closes_the_exit_afterwards_is_named():
    found = mistake(position(row(0, 3, 2, 1), row(1, 5, 4) + row(2, 4, 5, 6, 7)), "dd", "wd")
    assert (found.kind, found.sentence) == (
        "trapped",
        "Right let greedy close the only way out. Down was safe.",
    )


def test_a_move_that_a_rival_could_have_met_only_had_a_chance():
    found = mistake(position(row(0, 8, 7, 6), row(2, 8, 7, 6, 5)), "d", "s")
    assert found.sentence == "Right hit a wall. Down had a chance."


def test_a_move_onto_a_tail_is_explained():
    found = mistake(position([(8, 0), (7, 0), (7, 1), (8, 1)]), "d")
    assert found.sentence == "Right hit a wall. Down was safe, as the tail moves on."


def test_a_move_that_a_log_does_not_hold_is_only_probable():
    state = position(row(4, 8, 7, 6), rules="battlesnake")
    state = state._replace(snakes=(state.snakes[0]._replace(health=90),))
    [moment] = review_game(scripted(state, "d")).players[0].moments
    assert moment.text == "Right probably hit a wall. Up was safe."


def beside_a_shaft(length, depth, *rivals):
    """The snake faces a wall, and its only other way is up a dead end. Rivals may lie across it."""
    body = row(15, *range(12, 12 - length, -1))
    floor = {*body, *((12, 15 - up) for up in range(depth + 1)), *(cell for each in rivals for cell in each)}
    floor.add((17, 13))  # room for one in row 13 to go on
    return position(body, *rivals, board=Board(18, 16, Board(18, 16).floor - floor))


@pytest.mark.parametrize(("length", "enough"), [(3, 9), (12, 12)])
def test_an_escape_outlives_the_crash_by_eight_ticks_and_lasts_as_long_as_the_snake(length, enough):
    assert mistake(beside_a_shaft(length, enough), "d").safe == "w"
    assert mistake(beside_a_shaft(length, enough - 1), "d") is None


@pytest.mark.parametrize(
    ("rival", "is_safe"),
    [
        (row(13, *range(16, 10, -1)), True),  # its tail is gone just in time, a tick after the record ends
        (row(13, *range(16, 9, -1)), False),
        (row(14, 14, 13, 12, 11), False),  # it crashes in the same tick, and still blocks the way
        (row(14, 14, 13, 12), True),
    ],
)
def test_a_rival_across_the_only_way_out(rival, is_safe):
    assert bool(mistake(beside_a_shaft(3, 12, rival), "d", "d")) == is_safe
