from random import Random

from snakebattle import Board, Decision, View, run_match, step
from snakebattle.bots.catalogue import make_bot
from snakebattle.bots.where_go_next import Classic, Greedy
from tests.positions import DOWN, LEFT, RIGHT, UP, position, row


def test_scores_are_distances_to_the_nearest_food():
    decision = Classic().where_go_next(View(position(row(4, 4, 3, 2), food=[(8, 4), (4, 1)])))
    assert (decision.move, decision.scores) == (UP, {"a": 9999, "d": 3, "w": 2, "s": 4})


def test_every_tail_is_blocked():
    state = position([(1, 1), (2, 1), (2, 2), (1, 2)], [(3, 0), (2, 0), (1, 0)], food=[(1, 5)])
    assert Classic().where_go_next(View(state)).scores == {"a": 5, "d": 9999, "w": 9999, "s": 9999}


def test_trapped_it_answers_left():
    view = View(position([(0, 0), (1, 0), (1, 1), (0, 1)], food=[(5, 5)]))
    assert {
        Classic().where_go_next(view).move,
        *(Greedy(Random(n)).where_go_next(view).move for n in range(9)),
    } == {LEFT}


def test_classic_takes_the_first_of_a_tie_and_greedy_any():
    view = View(position(row(4, 4, 3, 2), food=[(6, 6)]))
    assert Classic().where_go_next(view).move == RIGHT
    assert {Greedy(Random(seed)).where_go_next(view).move for seed in range(20)} == {RIGHT, DOWN}


def test_it_steps_over_a_wrapping_edge():
    view = View(position(row(0, 4, 3, 2), food=[(4, 7)], board=Board(9, 9, wrap=True)))
    assert Classic().where_go_next(view).scores[UP] == 1


def test_rookie_notices_new_food_late():
    rookie = make_bot("rookie", Random(0))
    state = position(row(4, 4, 3, 2), food=[(8, 4)])
    assert rookie.where_go_next(View(state)).move == RIGHT
    moved = state._replace(food=((4, 0),), food_since=(10,))
    assert rookie.where_go_next(View(moved._replace(tick=9 + 5))).move == RIGHT
    assert rookie.where_go_next(View(moved._replace(tick=10 + 5))).move == UP


def test_a_view_does_not_give_away_the_seed():
    seeds = set()

    class Spy:
        def where_go_next(self, view):
            seeds.add(view.state.seed)
            return Decision(view.me.heading)

    run_match([Spy()], seed=77)
    assert seeds == {0}


def test_a_snake_that_has_crashed_is_no_rival_and_blocks_nothing():
    before = position(row(1, 3, 2, 1), row(0, 5, 4, 3), row(5, 3, 2, 1), food=[(4, 0)])
    view = View(step(before, [None, UP, None])[0])
    assert (view.rivals, Classic().where_go_next(view).scores[UP]) == ((view.state.snakes[2],), 0)


def test_the_reason_says_how_the_move_was_found():
    views = [View(position(row(4, 4, 3, 2), food=[food])) for food in ((8, 4), (6, 6))]
    views.append(View(position([(0, 0), (1, 0), (1, 1), (0, 1)])))
    assert [Classic().where_go_next(view).reason.split()[0] for view in views] == ["nearest", "a", "trapped:"]


def test_rookie_goes_for_old_food_before_nearer_new_food_and_with_none_takes_any_free_cell():
    state = position(row(4, 4, 3, 2), food=[(8, 4), (4, 3)])._replace(tick=9, food_since=(4, 5))
    assert make_bot("rookie", Random(0)).where_go_next(View(state)).move == RIGHT
    lost = make_bot("rookie", Random(0)).where_go_next(View(state._replace(tick=8)))
    assert (lost.scores, "not noticed" in lost.reason) == ({"a": 9999, "d": 0, "w": 0, "s": 0}, True)


def test_with_no_food_it_does_not_speak_of_food():
    view = View(position([(0, 0), (1, 0), (2, 0)], food=[]))
    assert Classic().where_go_next(view).reason == "the only way that is open"
