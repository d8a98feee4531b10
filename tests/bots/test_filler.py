import pickle
import re
from dataclasses import replace
from itertools import islice, pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snakebattle import Board, Direction, Rules, State, View, load_map, new_game, run_match, step
from snakebattle.bots.filler import Filler
from snakebattle.core.state import End, Snake

SOLO = Rules.named("solo")
SEEDS = st.integers(0, 10**6)


@st.composite
def open_boards(draw):
    sides = [draw(st.sampled_from([4, 6])), draw(st.integers(4, 7))]
    return Board(*draw(st.permutations(sides)), wrap=draw(st.booleans()))


@st.composite
def block_boards(draw):
    """Connected 2x2 blocks, anywhere on the board, and on a board that wraps across its edge too."""
    wrap, shift = draw(st.booleans()), draw(st.tuples(st.integers(0, 1), st.integers(0, 1)))
    coarse, blocks = Board(4, 4, wrap=wrap), {(1, 1)}
    for _ in range(draw(st.integers(1, 9))):
        edge = {near for block in blocks for near in coarse.around(block)} & coarse.floor - blocks
        blocks.add(draw(st.sampled_from(sorted(edge))))
    side = 8 if wrap else 9
    cells = Board(side, side).floor
    walls = {
        (x, y) for x, y in cells if ((x - shift[0]) % side // 2, (y - shift[1]) % side // 2) not in blocks
    }
    return Board(side, side, frozenset(walls), wrap)


def short_bodies(board):
    """Every way in which three cells can lie and have a move."""
    for head in sorted(board.floor):
        beside = [cell for cell in board.around(head) if cell in board.floor]
        for neck in beside if len(beside) > 1 else ():
            yield from ((head, neck, tail) for tail in board.around(neck) if tail in board.floor - {head})


def position(board, body, *food, rules=SOLO):
    snakes = (Snake(body, board.direction(body[1], body[0])),)
    return State(board, rules, snakes, food, (0,) * len(food), snakes)


def play(state, seconds=None):
    bot = Filler(Random(1))
    while not state.outcome:
        decision = bot.where_go_next(View(state, 0, seconds))
        after, _ = step(state, [decision.move])
        yield state, decision, after
        state = after


def end_of(state, seconds=None):
    *_, (_, _, last) = play(state, seconds)
    return last.outcome.end


@given(open_boards() | block_boards(), SEEDS, st.integers(1, 3), st.sampled_from([None, 0]))
def test_fills_from_any_start_with_any_food_and_no_time(board, seed, food, seconds):
    random = Random(seed)
    body = random.choice(list(short_bodies(board)))
    first = random.choice(sorted(board.floor - set(body)))
    state = position(board, body, first, rules=replace(SOLO, food=food))._replace(seed=seed)
    assert end_of(state, seconds) == End.FILLED


@given(open_boards() | block_boards(), SEEDS)
def test_fills_when_food_always_falls_nearest_the_head(board, seed):
    state, bot = new_game(board, 1, seed=seed), Filler(Random(seed))
    while not state.outcome:
        state, _ = step(state, [bot.where_go_next(View(state)).move], new_food=())
        if not state.food and not state.outcome:
            body = state.snakes[0].body
            nearest = next(cell for cell in board.distances(body[:1]) if cell not in body)
            state = state._replace(food=(nearest,), food_since=(state.tick,))
    assert state.outcome.end == End.FILLED


def test_every_start_on_a_small_board_is_filled():
    board = Board(4, 4)
    for body in short_bodies(board):
        for food in board.floor.intersection(board.around(body[0])) - set(body):
            assert end_of(position(board, body, food)) == End.FILLED


@pytest.mark.parametrize("name", ["lab", "7x8", "8x7"])
def test_fills_the_named_boards_and_repeats_from_the_seed(name):
    one, other = (run_match(["filler"], board=load_map(name), seed=5).games[0] for _ in range(2))
    assert one.end == End.FILLED
    assert one == other


def test_the_blocks_map_has_the_guarantee():
    decision = Filler(Random(0)).where_go_next(View(new_game(load_map("blocks"), 1)))
    assert "no guarantee" not in decision.reason


def test_takes_over_its_own_game_at_any_point():
    for state, _, _ in list(play(new_game(Board(6, 6), 1, seed=3)))[::15]:
        assert end_of(state._replace(seed=9)) == End.FILLED


def test_fills_even_if_only_its_quick_answers_count_now_and_then():
    state, bot, random = new_game(Board(6, 5), 1), Filler(Random(0)), Random(0)
    while not state.outcome:
        state, _ = step(state, [random.choice(list(bot.deepen(View(state)))).move])
    assert state.outcome.end == End.FILLED


def test_shows_four_scores_and_a_cycle_through_the_body():
    board = Board(6, 6)
    for state, decision, after in play(new_game(board, 1, seed=2)):
        assert set(decision.scores) == set(Direction)
        assert min(decision.scores, key=decision.scores.get) == decision.move
        assert len(decision.reason) <= 50
        assert decision.path[0] == after.snakes[0].head
        if "left to fill" in decision.reason:
            cycle, body = list(pickle.loads(pickle.dumps(decision.path))), state.snakes[0].body
            assert len(set(cycle)) == len(cycle) == len(decision.path)
            assert all(board.direction(*pair) for pair in pairwise(cycle))
            assert tuple(cycle[::-1][: len(body)]) == body


def test_an_odd_board_has_no_guarantee_but_no_crash_either():
    turns = list(play(new_game(Board(5, 5), 1)))
    assert all(decision.reason.startswith("no guarantee") for _, decision, _ in turns)
    assert turns[-1][2].snakes[0].alive


@pytest.mark.parametrize(("snakes", "rules"), [(2, "battle"), (4, "sudden-death"), (1, "battlesnake")])
def test_rivals_and_hunger_void_the_guarantee(snakes, rules):
    view = View(new_game(Board(10, 10), snakes, Rules.named(rules)))
    decision = Filler(Random(0)).where_go_next(view)
    assert decision.reason.startswith("no guarantee")
    assert view.is_free(view.beside(decision.move))


def test_a_body_that_fits_no_cycle_has_no_guarantee():
    body = ((0, 0), (1, 0), (2, 0), (2, 1), (2, 2))
    state = position(Board(4, 4), body, (0, 1))
    decision = Filler(Random(0)).where_go_next(View(state))
    assert decision.reason.startswith("no guarantee")
    assert step(state, [decision.move])[0].snakes[0].alive


def test_a_quick_answer_comes_only_before_it_plans():
    state, bot = new_game(Board(6, 6), 1, seed=1), Filler(Random(0))
    quick_reasons = []
    while state.snakes[0].score < 3:
        *quick, planned = bot.deepen(View(state))
        quick_reasons += [decision.reason.split(";")[0] for decision in quick]
        state, _ = step(state, [planned.move])
    assert quick_reasons[0] == "no guarantee"
    assert set(quick_reasons[1:]) == {"a safe street, while I plan"} and len(quick_reasons) <= 4


def test_it_counts_the_steps_to_the_food_and_the_cells_to_fill():
    turns = list(play(new_game(Board(6, 6), 1, seed=2)))
    meals = [after.tick for state, _, after in turns if after.snakes[0].score > state.snakes[0].score]
    for state, decision, _ in turns[5:]:
        steps = next(meal for meal in meals if meal > state.tick) - state.tick
        assert decision.reason == f"food in {steps}; {36 - len(state.snakes[0].body)} left to fill"


def test_without_streets_it_says_whether_it_eats_or_waits():
    turns = play(new_game(Board(5, 5), 1))
    reasons = {re.sub(r"\d+", "N", decision.reason) for _, decision, _ in islice(turns, 200)}
    assert reasons == {"no guarantee; food in N, tail in reach", "no guarantee; following my tail"}


def test_it_plans_again_when_the_food_is_not_where_it_was():
    for board in (Board(8, 8), Board(7, 7)):
        state, bot = position(board, ((2, 0), (1, 0), (0, 0)), (6, 6)), Filler(Random(0))
        state, _ = step(state, [bot.where_go_next(View(state)).move])
        moved = View(state._replace(food=((0, 2),)))
        assert bot.where_go_next(moved).reason == Filler(Random(0)).where_go_next(moved).reason
