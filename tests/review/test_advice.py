"""hunter's advice for any snake."""

from snakebattle import Board
from snakebattle.review.advice import advise
from tests.positions import position, row
from tests.review.games import scripted


def texts(state, seat=0):
    return {advice.move.word: advice.text for advice in advise(state, seat)}


def test_each_move_but_the_one_backwards_is_described_and_the_best_comes_first():
    state = position(row(0, 3, 2, 1), food=[(3, 3)], rules="solo")
    assert texts(state) == {"down": "food in 3 steps", "right": "food in 5 steps", "up": "hits a wall"}
    best = advise(state, 0)[0]
    assert (best.move, best.chance) == ("s", None)


def test_a_dead_end_and_a_head_on_are_named_and_lower_the_chance():
    walls = frozenset({(5, 3), (3, 3), (4, 2)})
    state = position(row(4, 6, 7, 8) + row(5, 8), row(4, 4, 3, 2), board=Board(9, 9, walls))
    assert texts(state, seat=1) == {"down": "open", "right": "risks a head-on", "up": "dead end"}
    best, *others = advise(state, 1)
    assert best.line.path(1)[0] == (4, 5)
    assert all(other.chance < best.chance for other in others)


def test_there_is_none_once_the_game_is_over():
    assert advise(scripted(position(row(0, 3, 2, 1)), "w").last, 0) == []
