"""A seat says what it is, whatever its player is called."""

import pytest

from snakebattle.bots.learner.bot import Learner
from snakebattle.games.seats import seats_of


@pytest.mark.parametrize(
    ("entrants", "own_name", "names", "yous"),
    [
        (["human", "You.py"], "You", ["You", "You"], [True, False]),
        (["greedy", "human"], "Ann", ["greedy", "Ann"], [False, False]),
        (["human", "human"], "You", ["Player 1", "Player 2"], [False, False]),
        (["human", "human"], "Ann", ["Ann", "Player 2"], [False, False]),
    ],
)
def test_only_a_lone_person_without_a_name_is_you(entrants, own_name, names, yous):
    seats = seats_of(entrants, own_name)
    assert ([seat.name for seat in seats], [seat.is_you for seat in seats]) == (names, yous)


def test_the_learner_measures_round_walls_and_a_file_of_its_name_does_not():
    seats = seats_of([Learner({}), "Learner.py", "planner", "rookie"])
    assert [seat.measures_round_walls for seat in seats] == [True, False, True, False]
