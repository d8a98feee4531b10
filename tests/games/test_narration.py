"""The sentences that tell of a game's events and its result."""

import pytest

from snakebattle import Rules, View, step
from snakebattle.core.state import Cause, Crash, End, Outcome
from snakebattle.core.text import plain
from snakebattle.games.matrix import matrix
from snakebattle.games.narration import (
    cell_contents,
    crash_phrase,
    distinct,
    rules_summary,
    short_goal,
    verdict_line,
)
from snakebattle.games.seats import seats_of
from tests.positions import DOWN, LEFT, RIGHT, UP, position, row

NAMES = ["You", "greedy", "mole"]
TOP, BOTTOM = row(0, 3, 2, 1), row(8, 3, 2, 1)


@pytest.mark.parametrize(
    ("before", "moves", "words"),
    [
        (position(TOP, BOTTOM), [RIGHT, DOWN], "You win. The last one alive. greedy hit a wall at (3,9)."),
        (
            position(TOP, BOTTOM),
            [LEFT, RIGHT],
            "greedy wins. The last one alive. You ran into own body at (2,0).",
        ),
        (
            position(TOP, row(1, 3, 2, 1)),
            [DOWN, RIGHT],
            "greedy wins. The last one alive. You ran into greedy at (3,1).",
        ),
        (
            position(TOP, row(0, 5, 6, 7)),
            [RIGHT, LEFT],
            "A draw. You met greedy head-on at (4,0); greedy met You head-on at (4,0). Points: 0 to 0.",
        ),
        (
            position(TOP, BOTTOM, scores=(1, 2), max_ticks=1),
            [None, None],
            "greedy wins. Time ran out at tick 1: 2 to 1.",
        ),
        (position(TOP, BOTTOM, food=[(4, 0)], target=1), [None, None], "You win. First to 1: 1 to 0."),
        (position(TOP, food=[(4, 0)], target=1), [None], "You scored 1 point. First to 1."),
        (position(TOP, scores=[7]), [UP], "You scored 7 points. You hit a wall at (3,-1)."),
        (
            position(TOP, rules="solo")._replace(tick=333, last_meal=10),
            [None],
            "You scored 0 points. Stalled: no food for 324 ticks.",
        ),
        (position(TOP, max_ticks=1), [None], "You scored 0 points. Time ran out at tick 1."),
        (
            position(TOP, BOTTOM, row(4, 3, 2, 1), scores=(2, 1, 3), max_ticks=1),
            [None] * 3,
            "mole wins. Time ran out at tick 1: 3, 2, 1.",
        ),
        (position(TOP), [None], "Unfinished. The game was cut short at tick 1."),
    ],
)
def test_the_verdict_says_who_won_and_why(before, moves, words):
    assert (
        verdict_line(
            step(before, moves)[0], seats_of(["human", "greedy", "mole"][: len(moves)]), with_cells=True
        )
        == words
    )


def test_an_earlier_crash_is_left_out_of_the_verdict_and_off_the_board():
    first, _ = step(position(TOP, BOTTOM, row(4, 3, 2, 1)), [UP, None, None], new_food=())
    last, _ = step(first, [None, DOWN, None], new_food=())
    assert verdict_line(last, seats_of(["a", "b", "c"])) == "c wins. The last one alive. b hit a wall."
    assert [matrix(state).split() for state in (first, last)] == [["XXH", "NNB", "OOA"], ["NNB", "OOA"]]


def test_a_full_board_and_starving_in_words():
    full = position(TOP, scores=[78])._replace(tick=900, outcome=Outcome(End.FILLED))
    assert (
        verdict_line(full, seats_of(["human"])) == "You scored 78 points. The board is full, after 900 ticks."
    )
    assert crash_phrase(Crash(9, 0, (1, 2), Cause.STARVED), NAMES) == "starved"


def test_the_matrix_has_letters_for_four_and_shows_the_living_over_a_wreck():
    bodies = row(0, 2, 1, 0), row(1, 2, 1, 0), row(2, 2, 1, 0), row(3, 3, 2, 1)
    state = position(*bodies)
    assert matrix(state).split() == ["XXH", "OOA", "NNB", "ZZC"]
    wreck = state.snakes[1]._replace(body=tuple(row(0, 4, 3, 2)), crash=Crash(0, 1, (4, -1), Cause.WALL))
    assert matrix(state._replace(snakes=(state.snakes[0], wreck))).split() == ["XXHOA"]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("solo", "until you crash"),
        ("battlesnake", "starves"),
        ("sudden-death", "One life"),
        ("battle", "crash is 3"),
        ("gold-rush", "gold is 3"),
    ],
)
def test_a_summary_says_what_sets_the_rules_apart(rules, words):
    assert words in rules_summary(Rules.named(rules))


def test_what_is_on_a_cell():
    view = View(position(TOP, BOTTOM, food=[(4, 4)])._replace(hazards=((5, 5),)))
    cells = (2, 0), (1, 0), (2, 8), (1, 8), (4, 4), (5, 5), (9, 0), (6, 6)
    words = ["own body", "own tail", "body: greedy", "tail: greedy", "food", "hazard", "edge", ""]
    assert [cell_contents(view, cell, NAMES) for cell in cells] == words


def test_only_namesakes_are_numbered():
    assert distinct(["greedy", "You", "greedy"]) == ["greedy 1", "You", "greedy 2"]


def test_the_goal():
    goals = [short_goal(Rules.named(rules)) for rules in ("battle", "solo", "sudden-death")]
    assert goals == ["first to 20", "solo", "last alive wins"]


def test_a_crashed_snake_is_on_no_cell():
    state, _ = step(position(TOP, BOTTOM, row(4, 3, 2, 1)), [UP, None, None], new_food=())
    assert cell_contents(View(state, 1), (2, 0), ["a", "b", "c"]) == ""


@pytest.mark.parametrize(("text", "shown"), [("12345", "12345"), ("123456", "1234…"), (" a\tb\n", "a b")])
def test_users_text_is_cut_to_one_short_line(text, shown):
    assert plain(text, 5) == shown
