"""The short labels that stand for a bot's scores, and the exact figures."""

import pytest

from snakebattle import Decision, View
from snakebattle.tui.painting.score_labels import exact_score, score_labels
from tests.positions import DOWN, LEFT, RIGHT, UP, position, row

VIEW = View(position(row(4, 4, 3, 2)))


@pytest.mark.parametrize(
    ("scores", "higher_is_better", "columns", "texts"),
    [
        ((9999, 11, 13, 13), False, 2, "×× 11 13 13"),
        ((9999, 11, 13, 13), False, 4, "9999 11 13 13"),
        ((9999, 7, 9, 2000), False, 2, "×× 7 9 !!"),
        ((9999, 1000, 1002, 3004), False, 2, "×× 0 2 !!"),
        ((9999, 1.7, 2.3, 12), False, 2, "×× 0 .6 10"),
        ((-99, 0.58, 0.38, -1.96), True, 2, "×× 0 .2 2"),
        ((-99, 0.58, 0.57, -1.96), True, 3, "×× 0 .01 2.5"),
        ((0, 9, 7, 4), True, 2, "×× 0 2 5"),
    ],
)
def test_labels_are_the_bots_own_numbers_if_low_is_best_and_they_fit_and_otherwise_costs(
    scores, higher_is_better, columns, texts
):
    by_move = dict(zip((LEFT, RIGHT, UP, DOWN), scores, strict=True))
    labels = score_labels(VIEW, Decision(RIGHT, by_move, higher_is_better=higher_is_better), columns)
    assert (" ".join(labels.texts.values()), labels.best) == (texts, RIGHT)


def test_the_best_move_is_the_chosen_one_unless_a_better_was_passed_over():
    assert score_labels(VIEW, Decision(UP, {RIGHT: 3, UP: 3}), 2).best == UP
    assert score_labels(VIEW, Decision(UP, {RIGHT: 1, UP: 3}), 2).best == RIGHT


@pytest.mark.parametrize(("higher_is_better", "bound"), [(True, "≤7"), (False, "≥7")])
def test_a_bound_says_that_the_true_score_is_no_better(higher_is_better, bound):
    decision = Decision(UP, {UP: 7, DOWN: 7}, higher_is_better=higher_is_better, bounds=[DOWN])
    assert [exact_score(decision, move) for move in (UP, DOWN)] == ["7", bound]


@pytest.mark.parametrize(
    ("score", "text"),
    [
        (9999, "9999"),
        (-9999, "-9999"),
        (0.126, "0.13"),
        (12.34, "12.3"),
        (123.4, "123"),
        (12345, "12k"),
        (-999_000, "-999k"),
        (1e6, "huge"),
        (-1e6, "-huge"),
        (0, "0"),
        (None, ""),
    ],
)
def test_a_score_is_as_exact_as_four_characters_and_a_sign_allow(score, text):
    assert exact_score(Decision(UP, {UP: score}), UP) == text
