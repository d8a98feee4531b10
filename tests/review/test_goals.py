"""Judging a second try at a moment."""

import pytest

from snakebattle import Board
from snakebattle.review.goals import Eat, GoalStatus, Survive, TrapRival
from snakebattle.review.reviewer import review_game
from tests.positions import position, row
from tests.review.games import scripted

OPEN, MET, FAILED = GoalStatus.OPEN, GoalStatus.MET, GoalStatus.FAILED
RACE = position(row(4, 2, 1, 0), row(2, 4, 5, 6), food=[(4, 4)], rules="battle")
TRAP = position(row(1, 5, 4, 3, 2, 1, 0), row(0, 3, 2, 1), rules="battle")


def status(goal, *letters_by_seat):
    replay = scripted(goal.start, *letters_by_seat)
    return goal.status(replay.last, replay.events)


@pytest.mark.parametrize(
    ("deadline", "mine", "its", "expected"),
    [
        (None, "d", "w", OPEN),
        (None, "dd", "wa", MET),
        (None, "ss", "ss", FAILED),  # the rival eats it
        (None, "a", "w", FAILED),  # the snake crashes
        (None, "s", "d", FAILED),  # the rival crashes, and the food goes with the round
        (2, "dd", "wa", MET),
        (2, "sd", "wa", FAILED),
    ],
)
def test_eating_one_food(deadline, mine, its, expected):
    assert status(Eat(RACE, 0, "", (4, 4), deadline), mine, its) == expected


@pytest.mark.parametrize(
    ("mine", "its", "expected"), [("s", "w", OPEN), ("ss", "wa", MET), ("s", "d", MET), ("a", "d", FAILED)]
)
def test_staying_alive(mine, its, expected):
    assert status(Survive(RACE, 0, "", until=2), mine, its) == expected


def test_a_snake_in_a_dead_end_has_not_got_out_alive():
    walls = frozenset((x, y) for x in range(3, 9) for y in (3, 5))
    goal = Survive(position(row(4, 2, 1, 0), board=Board(9, 9, walls)), 0, "", until=2)
    assert (status(goal, "dd"), status(goal, "ww")) == (OPEN, MET)


@pytest.mark.parametrize(
    ("mine", "its", "expected"), [("w", "d", OPEN), ("wd", "dd", MET), ("sss", "ddd", FAILED)]
)
def test_trapping_a_rival(mine, its, expected):
    assert status(TrapRival(TRAP, 0, "", rival=1, deadline=3), mine, its) == expected


def test_a_second_try_at_a_crash_starts_a_few_ticks_before_it():
    [moment] = review_game(scripted(position(row(4, 2, 1, 0)), "d" * 7)).players[0].moments
    goal = moment.goal
    assert (moment.tick, goal.start.tick, goal.text) == (6, 2, "Stay alive for 13 ticks.")
    assert (status(goal, "ddddd"), status(goal, "ddddwaaaaaaas")) == (FAILED, MET)


def test_a_second_try_at_a_detour_allows_only_the_shortest_route():
    replay = scripted(position(row(4, 2, 1, 0), food=[(6, 4)], rules="solo"), "dwwdddss")
    goal = review_game(replay).players[0].moments[0].goal
    assert (goal.start.tick, goal.text) == (0, "Take the food in 4 steps.")
    assert (status(goal, "dddd"), status(goal, "dwdd")) == (MET, FAILED)
