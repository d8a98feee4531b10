"""Where `--rules battlesnake` differs from our own rules."""

from dataclasses import replace

import pytest

from snakebattle import Board, Rules, load_map, new_game, step
from snakebattle.core.geometry import manhattan
from snakebattle.core.opening import drawn_position
from snakebattle.core.state import Outcome
from tests.positions import DOWN, UP, causes, position, row

RULES = Rules.named("battlesnake")
CORNERS = {(1, 1), (9, 1), (1, 9), (9, 9)}
MIDPOINTS = {(5, 1), (1, 5), (9, 5), (5, 9)}


def healthy(*bodies, health=50, **details):
    state = position(*bodies, rules="battlesnake", **details)
    return state._replace(snakes=tuple(snake._replace(health=health) for snake in state.snakes))


def test_snakes_start_stacked_in_the_corners_or_at_the_midpoints():
    games = [new_game(Board(11, 11), 4, RULES, seed=seed) for seed in range(20)]
    assert {frozenset(snake.head for snake in state.snakes) for state in games} == {
        frozenset(CORNERS),
        frozenset(MIDPOINTS),
    }
    for state in games:
        for snake in state.snakes:
            assert (snake.body, snake.health) == ((snake.head,) * 3, 100)
            assert manhattan(state.board.neighbour(snake.head, snake.heading), (5, 5)) < manhattan(
                snake.head, (5, 5)
            )


def test_the_first_food_is_in_the_centre_and_outwards_of_each_snake():
    seen = set()
    for seed in range(40):
        state = new_game(Board(11, 11), 4, RULES, seed=seed)
        assert len(state.food) == 5
        seen.update(state.food)
    by_corners = {(x, y) for x in (0, 10) for y in (2, 8)}
    by_midpoints = {(x, y) for x in (0, 10) for y in (4, 6)}
    assert seen == {(5, 5)} | {cell for x, y in by_corners | by_midpoints for cell in ((x, y), (y, x))}


def test_a_maps_own_starts_and_food_are_kept():
    state = new_game(Board(11, 11, starts=((3, 3), (7, 7)), food=((2, 8),)), 2, RULES)
    assert ([snake.head for snake in state.snakes], state.food) == ([(3, 3), (7, 7)], ((2, 8),))


def test_nobody_starts_in_a_wall_or_facing_one():
    board = replace(load_map("11x11"), walls=frozenset(CORNERS | MIDPOINTS | {(3, 2), (2, 3)}))
    for snake in new_game(board, 4, RULES).snakes:
        assert {snake.head, board.neighbour(snake.head, snake.heading)} <= board.floor


def test_new_food_keeps_away_from_heads():
    before = healthy(row(1, 1, 0), board=Board(4, 4))
    food = {cell for seed in range(150) for cell in step(before._replace(seed=seed), [None])[0].food}
    assert before.board.floor - food == {(2, 1), (1, 1), (3, 1), (2, 0), (2, 2)}


def test_about_one_tick_in_seven_brings_more_food():
    before = healthy(row(1, 3, 2, 1), food=[(8, 8)])
    counts = [len(step(before._replace(seed=seed), [None])[0].food) for seed in range(500)]
    assert set(counts) == {1, 2}
    assert counts.count(2) == pytest.approx(70, abs=20)


@pytest.mark.parametrize(
    ("health", "food", "cause"), [(2, [], None), (1, [], "starved"), (1, [(4, 1)], None)]
)
def test_a_snake_starves_unless_it_eats_with_its_last_health(health, food, cause):
    assert causes(step(healthy(row(1, 3, 2, 1), health=health, food=food), [None])[0]) == [cause]


def test_a_snake_that_hits_a_wall_blocks_nobody():
    assert causes(step(healthy(row(0, 3, 2, 1), [(3, 1), (3, 2), (3, 3)]), [UP, UP])[0]) == ["wall", None]


def test_points_decide_nothing_when_all_crash():
    before = healthy(row(0, 3, 2, 1), row(8, 3, 2, 1), scores=(5, 0))
    assert step(before, [UP, DOWN])[0].outcome == Outcome("all-crashed", None)


def test_a_drawn_position_has_full_health():
    board = Board(6, 6, starts=((2, 2), (4, 4)), body=((2, 2), (2, 3), (3, 3), (3, 2)))
    me, rival = drawn_position(board, RULES).snakes
    assert (me.body, me.heading, me.health, rival.health) == (board.body, UP, 100, 100)


@pytest.mark.parametrize(("health", "left", "cause"), [(16, 1, None), (15, 15, "hazard"), (3, 3, "hazard")])
def test_a_hazard_kills_a_snake_that_has_too_little_health(health, left, cause):
    before = healthy(row(1, 3, 2, 1), health=health, hazard_damage=14)._replace(hazards=((4, 1),))
    state, _ = step(before, [None])
    assert (state.snakes[0].health, causes(state)) == (left, [cause])


def test_hunger_comes_before_the_wall_and_the_starved_block_nobody():
    before = healthy(row(0, 3, 2, 1), [(3, 1), (3, 2), (3, 3)])
    before = before._replace(snakes=(before.snakes[0]._replace(health=1), before.snakes[1]))
    assert [causes(step(before, [move, UP])[0]) for move in (UP, None)] == [["starved", None]] * 2


def test_a_snake_that_hits_a_body_still_blocks():
    before = healthy(row(4, 3, 2, 1, 0), row(4, 4, 5, 6))
    assert causes(step(before, [None, None])[0]) == ["snake", "snake"]


def test_two_snakes_never_put_their_first_food_on_one_cell():
    assert sorted(new_game(Board(11, 11, starts=((3, 3), (3, 5))), 2, RULES).food) == [(2, 4), (5, 5)]
