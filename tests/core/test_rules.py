"""What one tick does, and how a game ends."""

from dataclasses import replace

import pytest

from snakebattle import Board, Rules, new_game, step
from snakebattle.core.state import Crash, Meal, NewRound, Outcome
from snakebattle.mapping.formats.reader import parse_map
from tests.positions import DOWN, LEFT, RIGHT, UP, causes, position, row

LOOP = [(1, 1), (2, 1), (2, 2), (1, 2)]


def test_eating_keeps_the_tail_and_scores():
    state, events = step(position(row(1, 3, 2, 1), food=[(4, 1)], rules="solo"), [RIGHT])
    assert state.snakes[0].body == tuple(row(1, 4, 3, 2, 1))
    assert (state.snakes[0].score, events, len(state.food)) == (1, [Meal(1, 0, (4, 1))], 1)


def test_no_move_goes_straight_on():
    assert step(position(row(1, 3, 2, 1)), [None])[0].snakes[0].head == (4, 1)


def test_a_tail_that_moves_is_free():
    assert causes(step(position(LOOP), [DOWN])[0]) == [None]


@pytest.mark.parametrize(("food", "cause"), [([], None), ([(6, 1)], "snake")])
def test_a_rivals_tail_stays_only_if_it_eats(food, cause):
    state, _ = step(position(row(1, 2, 1, 0), row(1, 5, 4, 3), food=food), [RIGHT, RIGHT])
    assert causes(state) == [cause, None]


def test_reversing_is_a_crash_for_a_bot():
    assert causes(step(position(row(1, 3, 2, 1)), [LEFT])[0]) == ["self"]


def test_the_edge_is_a_wall_unless_the_map_wraps():
    assert step(position(row(0, 3, 2, 1)), [UP])[1] == [Crash(1, 0, (3, -1), "wall")]
    assert step(position(row(0, 3, 2, 1), board=Board(9, 9, wrap=True)), [UP])[0].snakes[0].head == (3, 8)


@pytest.mark.parametrize(
    ("first", "expected"),
    [(row(4, 3, 2, 1), ["head-on", "head-on"]), (row(4, 3, 2, 1, 0), [None, "head-on"])],
)
def test_only_a_strictly_longer_snake_survives_a_head_on(first, expected):
    assert causes(step(position(first, row(4, 5, 6, 7)), [RIGHT, LEFT])[0]) == expected


def test_swapping_heads_kills_the_longer_too():
    state, _ = step(position(row(4, 3, 2, 1, 0), row(4, 4, 5, 6)), [RIGHT, LEFT])
    assert causes(state) == ["snake", "snake"]


def test_a_crash_on_food_scores_nothing():
    state, events = step(position(row(4, 3, 2, 1), row(4, 5, 6, 7), food=[(4, 4)]), [RIGHT, LEFT])
    assert [type(event) for event in events] == [Crash, Crash]
    assert [(snake.score, len(snake.body)) for snake in state.snakes] == [(0, 3), (0, 3)]
    assert (state.food, state.last_meal) == ((), 0)
    assert state.outcome == Outcome("all-crashed", None)


def test_a_snake_that_hits_a_wall_still_blocks_in_that_tick():
    state, _ = step(position(row(0, 3, 2, 1), [(3, 1), (3, 2), (3, 3)]), [UP, UP])
    assert causes(state) == ["wall", "snake"]


def test_battle_pays_the_survivor_and_starts_a_new_round():
    before = position(row(0, 3, 2, 1), row(5, 3, 2, 1), rules="battle", scores=(4, 1))
    state, (crash, ending) = step(before, [UP, RIGHT])
    assert [snake.score for snake in state.snakes] == [4, 4]
    assert [snake.body for snake in state.snakes] == [snake.body for snake in before.starts]
    assert (state.round, crash.player, type(ending), causes(ending.wreck)) == (2, 0, NewRound, ["wall", None])


def test_a_round_goes_on_while_two_are_left():
    state, _ = step(
        position(row(0, 3, 2, 1), row(3, 3, 2, 1), row(5, 3, 2, 1), rules="battle"), [UP, None, None]
    )
    assert (state.round, [snake.score for snake in state.snakes]) == (1, [0, 3, 3])


@pytest.mark.parametrize(("rival", "outcome"), [(18, Outcome("target", 0)), (20, None)])
def test_the_target_needs_a_lead(rival, outcome):
    before = position(row(1, 3, 2, 1), row(5, 3, 2, 1), food=[(4, 1)], rules="battle", scores=(19, rival))
    assert step(before, [None, None])[0].outcome == outcome


@pytest.mark.parametrize(("scores", "winner"), [((1, 2), 1), ((2, 2), None)])
def test_points_decide_at_the_tick_limit_and_when_all_crash(scores, winner):
    before = position(row(0, 3, 2, 1), row(8, 3, 2, 1), scores=scores, max_ticks=1)
    assert step(before, [None, None])[0].outcome == Outcome("tick-limit", winner)
    assert step(before, [UP, DOWN])[0].outcome == Outcome("all-crashed", winner)


def test_the_last_alive_wins_whatever_the_points():
    before = position(row(0, 3, 2, 1), row(5, 3, 2, 1), scores=(9, 0))
    assert step(before, [UP, None])[0].outcome == Outcome("last-alive", 1)


def circle(state, ticks):
    for tick in range(ticks):
        state, _ = step(state, [(DOWN, RIGHT, UP, LEFT)[tick % 4]])
    return state


def test_uneaten_food_moves_when_its_life_is_over():
    before = position(LOOP, food=[(7, 7)], food_life=11)
    assert circle(before, 10).food == ((7, 7),)
    assert circle(before, 11).food not in (((7, 7),), ())


def test_solo_stalls_after_four_times_the_floor():
    before = position(LOOP, food=[(7, 7)], rules="solo")
    assert circle(before, 4 * 81 - 1).outcome is None
    assert circle(before, 4 * 81).outcome == Outcome("stalled")


@pytest.mark.parametrize("beyond", ["*", " "], ids=["no more floor", "a sealed room"])
def test_solo_uses_the_drawn_body_and_ends_when_the_board_is_full(beyond):
    board = parse_map(f"******\n*H$*{beyond}*\n*XX***\n******", "tiny")
    assert step(new_game(board, 1), [RIGHT])[0].outcome == Outcome("filled")


def test_each_crash_of_a_tick_pays_the_survivor():
    before = position(row(0, 3, 2, 1), row(8, 3, 2, 1), row(4, 3, 2, 1), rules="battle", food=[(4, 4)])
    assert [snake.score for snake in step(before, [UP, DOWN, None])[0].snakes] == [0, 0, 3 + 3 + 1]


@pytest.mark.parametrize(
    ("rules", "limit", "outcome"),
    [
        ("sudden-death", {"max_ticks": 1}, Outcome("tick-limit", 2)),
        ("sudden-death", {"target": 9}, None),
        ("battle", {"max_ticks": 1}, Outcome("tick-limit", 0)),
        ("battle", {"target": 9}, Outcome("target", 0)),
        ("sudden-death", {"target": 2}, Outcome("target", 2)),
    ],
)
def test_a_dead_snake_wins_on_points_only_where_there_are_rounds(rules, limit, outcome):
    before = position(
        row(0, 3, 2, 1), row(3, 3, 2, 1), row(5, 3, 2, 1), rules=rules, scores=(9, 1, 2), **limit
    )
    assert step(before, [UP, None, None])[0].outcome == outcome


def test_the_last_to_crash_share_the_game_on_points():
    before = position(row(0, 3, 2, 1), row(1, 7, 6, 5), row(3, 7, 6, 5), scores=(9, 1, 2))
    state, _ = step(before, [UP, None, None])
    assert step(state, [None] * 3)[0].outcome == Outcome("all-crashed", 2)


def test_alone_the_target_needs_no_lead_and_has_no_winner():
    before = position(row(1, 3, 2, 1), food=[(4, 1)], rules="solo", target=1)
    assert step(before, [None])[0].outcome == Outcome("target")


def test_a_meal_puts_off_the_stall():
    before = position(row(1, 3, 2, 1), food=[(4, 1)], rules="solo")._replace(tick=4 * 81 - 1)
    fed, _ = step(before, [None])
    assert (fed.outcome, step(fed, [None])[0].outcome) == (None, None)


def test_a_crashed_snake_lies_still_blocks_nobody_and_says_who_it_hit():
    before = position([(4, 2), (4, 1), (4, 0)], row(3, 5, 4, 3), row(2, 2, 1, 0))
    state, [crash] = step(before, [DOWN, RIGHT, RIGHT])
    assert crash == Crash(tick=1, player=0, cell=(4, 3), cause="snake", other=1)
    state, events = step(state, [DOWN, RIGHT, RIGHT])
    assert (events, state.snakes[0].body) == ([], before.snakes[0].body)


def test_a_new_round_has_new_food():
    before = position(row(0, 3, 2, 1), row(5, 3, 2, 1), rules="battle", food=[(8, 8)])
    state, _ = step(before, [UP, None])
    assert (len(state.food), state.food_since) == (1, (1,))
    assert state.food != before.food


def test_food_that_moves_never_lands_where_it_was():
    before = position(LOOP, board=Board(4, 4), food=[(0, 0)], food_life=1)
    assert all(step(before._replace(seed=seed), [DOWN])[0].food != before.food for seed in range(60))


def test_the_last_free_cell_gets_the_food():
    state = new_game(Board(20, 20), 1, replace(Rules.named("solo"), food=1000))
    assert len(set(state.food)) == len(state.food) == 400 - 3


def test_step_refuses_what_it_cannot_play():
    state = position(row(0, 3, 2, 1))
    with pytest.raises(ValueError, match="2 moves"):
        step(state, [UP, UP])
    with pytest.raises(ValueError, match="over"):
        step(step(state, [UP])[0], [UP])


def test_a_bare_letter_is_a_move():
    assert step(position(row(1, 3, 2, 1)), ["s"])[0].snakes[0].heading is DOWN


def test_the_rule_sets_have_their_documented_numbers():
    battle, sudden_death, solo, battlesnake = map(
        Rules.named, ("Battle", "sudden-death", "solo", "battlesnake")
    )
    assert (battle.target, battle.max_ticks, battle.food_life) == (20, 3000, 100)
    assert (sudden_death.target, sudden_death.max_ticks, sudden_death.food_life) == (None, 3000, 100)
    assert (solo.target, solo.max_ticks, solo.food_life) == (None, None, None)
    assert (battlesnake.max_ticks, battlesnake.health, battlesnake.extra_food_chance) == (None, 100, 0.14)
    assert Rules.named("gold-rush") == replace(
        battle, name="gold-rush", gold_chance=0.025, gold_life=25, gold_worth=3
    )


@pytest.mark.parametrize(
    ("third", "crashes"),
    [
        ([(4, 3), (4, 2), (4, 1), (4, 0)], [("head-on", 2), ("head-on", 2), None]),
        ([(4, 4), (4, 3), (4, 2), (4, 1)], [("snake", 2), ("snake", 2), None]),
    ],
    ids=["the longest of three heads survives", "a body counts before a head"],
)
def test_three_snakes_on_one_cell(third, crashes):
    state, _ = step(position(row(4, 3, 2, 1), row(4, 5, 6, 7), third), [None] * 3)
    assert [snake.crash and (snake.crash.cause, snake.crash.other) for snake in state.snakes] == crashes


def test_a_snake_that_is_out_gets_no_bonus_and_comes_back_with_the_next_round():
    before = position(row(0, 3, 2, 1), row(3, 7, 6, 5), row(5, 3, 2, 1), rules="battle")._replace(round=2)
    state, _ = step(step(before, [UP, None, None])[0], [None] * 3)
    assert (state.round, [snake.score for snake in state.snakes], causes(state)) == (3, [0, 3, 6], [None] * 3)


@pytest.mark.parametrize(
    ("rules", "moves", "outcome"),
    [
        ("sudden-death", [None, DOWN], Outcome("last-alive", 0)),
        ("sudden-death", [None, None], Outcome("target", 0)),
        ("battle", [UP, None], Outcome("target", 1)),
        ("battle", [UP, DOWN], Outcome("tick-limit")),
    ],
)
def test_the_last_alive_comes_before_the_target_and_that_before_the_limit(rules, moves, outcome):
    before = position(row(0, 3, 2, 1), row(8, 3, 2, 1), food=[(4, 0)], rules=rules, target=1, max_ticks=1)
    state, events = step(before, moves)
    assert (state.outcome, state.round, NewRound in map(type, events)) == (outcome, 1, False)


@pytest.mark.parametrize(
    ("rules", "outcome", "round_"), [("solo", Outcome("all-crashed"), 1), ("battle", None, 2)]
)
def test_a_crash_alone_ends_the_game_or_the_round(rules, outcome, round_):
    state, _ = step(position(row(0, 3, 2, 1), rules=rules, scores=[5]), [UP])
    assert (state.outcome, state.round, state.snakes[0].score, state.snakes[0].heading) == (
        outcome,
        round_,
        5,
        UP if outcome else RIGHT,
    )


def test_each_food_has_an_age_of_its_own():
    before = position(LOOP, food=[(7, 7), (8, 8)], food_life=10)._replace(tick=9, food_since=(0, 4))
    state, _ = step(before, [DOWN])
    assert (before.time_left((8, 8)), state.food, state.food_since) == (5, ((8, 8),), (4,))
