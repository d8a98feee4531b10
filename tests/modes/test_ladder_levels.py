"""What the ladder offers after a game."""

import pytest

from snakebattle.core.state import End, Outcome
from snakebattle.games.options import GameOptions
from snakebattle.modes.ladder import on_the_ladder

OPTIONS = GameOptions(map="lab", seed=1, target=5)


@pytest.mark.parametrize(
    ("rivals", "won", "losses", "offered"),
    [
        ("rookie rookie rookie", True, 0, "barge barge barge"),
        ("rookie rookie", False, 3, "mole mole"),
        ("rookie greedy", True, 0, None),
        ("hunter", True, 0, None),
        ("mole", False, 2, None),
        ("classic", True, 0, None),
    ],
)
def test_the_next_level_is_the_same_game_against_another_opponent(rivals, won, losses, offered):
    setup = on_the_ladder(OPTIONS.setup(["human", *rivals.split()]))
    last = setup.opening()._replace(outcome=Outcome(End.TARGET, 0 if won else 1))
    next_game = setup.mode.next_game(setup, last, dict.fromkeys(rivals.split(), losses))
    expected = offered and on_the_ladder(OPTIONS.setup(["human", *offered.split()]))
    assert (next_game and next_game.setup) == expected


@pytest.mark.parametrize("entrants", [["human"], ["greedy", "greedy"], ["human", "human"]])
def test_only_a_person_against_bots_is_on_the_ladder(entrants):
    setup = OPTIONS.setup(entrants)
    assert on_the_ladder(setup) == setup
