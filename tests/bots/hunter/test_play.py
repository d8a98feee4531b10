from dataclasses import replace
from itertools import product
from random import Random

import pytest

from snakebattle.bots.hunter import Hunter
from snakebattle.bots.hunter.bitboard import BitGrid, split_cells
from snakebattle.bots.hunter.duel import Duel
from snakebattle.bots.interface import View
from snakebattle.core.board import Board
from snakebattle.core.geometry import DIRECTIONS, Direction, manhattan
from snakebattle.core.opening import new_game
from snakebattle.core.rules import BATTLE, BATTLESNAKE, RULE_SETS, SOLO, SUDDEN_DEATH
from snakebattle.core.state import Snake, State
from snakebattle.core.step import step

LEFT, RIGHT, UP, DOWN = DIRECTIONS
PILLARS = frozenset({(2, 2), (5, 4)})


def position(*bodies, food=(), rules=BATTLE, size=(9, 9), walls=(), scores=(0, 0, 0), health=100, **more):
    board = Board(*size, frozenset(walls))
    snakes = tuple(
        Snake(tuple(body), board.direction(body[1], body[0]) or RIGHT, score, health)
        for body, score in zip(bodies, scores, strict=False)
    )
    since = (more.get("tick", 0),) * len(food)
    return State(board, rules, snakes, tuple(food), since, snakes, **more)


def row(y, *xs):
    return [(x, y) for x in xs]


def decide(state, seconds=None):
    return Hunter(Random(0)).where_go_next(View(state, 0, seconds))


def play(state, ticks, nodes=30):
    """Each position, with what the first of the hunters decided there."""
    bots = [Hunter(Random(seat), nodes=nodes) for seat in range(len(state.snakes))]
    while not state.outcome and state.tick < ticks:
        decisions = [
            bot.where_go_next(View(state, seat)) if state.snakes[seat].alive else None
            for seat, bot in enumerate(bots)
        ]
        yield state, decisions[0]
        state, _ = step(state, [decision and decision.move for decision in decisions])
    yield state, None


@pytest.mark.parametrize("wrap", [False, True])
def test_spread_finds_the_boards_neighbours(wrap):
    board = Board(7, 5, PILLARS, wrap)
    grid = BitGrid(7, 5, PILLARS, wrap)
    for cell in board.floor:
        found = {grid.cell(bit) for bit in split_cells(grid.neighbours(grid.bit(cell)) & grid.floor)}
        assert found == set(board.around(cell)) & board.floor


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize(
    "rules", [SUDDEN_DEATH, replace(BATTLESNAKE, hazard_damage=30)], ids=lambda r: r.name
)
def test_its_model_of_a_game_agrees_with_step(rules, wrap):
    rules = replace(rules, food=9, food_life=6)
    deaths = meals = 0
    for seed in range(25):
        random = Random(seed)
        state = new_game(Board(7, 6, PILLARS, wrap), 2, rules, seed=seed)
        state = state._replace(hazards=((3, 3), (3, 3), (4, 1)))
        duel = Duel(View(state))
        grid, model = duel.grid, duel.start
        for _ in range(19):
            assert model.food == grid.bits(state.food)
            onward = []
            for moves in product(DIRECTIONS, repeat=2):
                cells = [
                    state.board.neighbour(s.head, move) for s, move in zip(state.snakes, moves, strict=True)
                ]
                if not state.board.floor.issuperset(cells):
                    continue
                after, _ = step(state, moves, new_food=())
                ticked = duel.tick(model, *map(grid.bit, cells))
                # A snake that starves blocks nobody, which the search does not count on.
                if min(ticked.me.health, ticked.rival.health) > 0:
                    assert [ticked.me_alive, ticked.rival_alive] == [snake.alive for snake in after.snakes]
                if after.outcome:
                    assert not (ticked.me_alive and ticked.rival_alive)
                    deaths += 1
                else:
                    onward.append((after, ticked))
            if not onward:
                break
            state, model = random.choice(onward)
            assert model.free == grid.floor & ~grid.bits(state.occupied())
            for mine, snake in zip((model.me, model.rival), state.snakes, strict=True):
                assert (len(mine.trail), len(mine.meal_plies)) == (len(snake.body), snake.score)
                assert not rules.health or mine.health == snake.health
        meals += len(model.me.meal_plies)
    assert deaths and meals


def test_it_shuts_a_rival_in_against_the_wall():
    state = position(
        row(1, 7, 6, 5, 4, 3, 2), row(0, 5, 4, 3), food=[(7, 4)], rules=SUDDEN_DEATH, size=(9, 9)
    )
    *_, (last, _) = play(state, 8, nodes=300)
    assert last.outcome.winner == 0


def test_it_leaves_food_in_a_dead_end():
    state = position(row(1, 4, 3, 2, 1), food=[(4, 0)], walls=[(3, 0), (5, 0)], rules=SOLO)
    decision = decide(state)
    assert decision.move != UP
    assert decision.scores[UP] < -90


@pytest.mark.parametrize(("mine", "takes"), [((3, 2, 1, 0), True), ((3, 2), False)])
def test_only_the_longer_snake_contests_a_cell(mine, takes):
    state = position(row(4, *mine), row(4, 5, 6, 7), food=[(4, 4)])
    assert (decide(state).move == RIGHT) == takes


def test_it_makes_for_the_middle_when_the_food_is_lost():
    state = position(row(0, 7, 8, 9), row(8, 12, 11, 10), food=[(14, 14)], size=(15, 15))
    states = [each for each, _ in play(state, 8, nodes=100)]
    assert manhattan(states[-1].snakes[0].head, (8, 8)) <= 4


@pytest.mark.parametrize(
    ("rules", "scores", "tick"),
    [(BATTLE, (19, 5), 0), (SUDDEN_DEATH, (4, 4), SUDDEN_DEATH.max_ticks - 1)],
    ids=["target", "last tick"],
)
def test_it_eats_in_a_dead_end_when_that_wins(rules, scores, tick):
    bodies = row(1, 4, 3, 2, 1), row(7, 4, 3, 2)
    decision = decide(
        position(*bodies, food=[(4, 0)], walls=[(3, 0), (5, 0)], rules=rules, scores=scores, tick=tick)
    )
    assert (decision.move, decision.scores[UP]) == (UP, 99)
    assert (decision.reason, decision.parts[UP]) == ("I see a win in 1 tick", {"win": 99})


def test_it_eats_rather_than_starve():
    state = position(row(1, 4, 3, 2), row(7, 4, 3, 2), food=[(4, 0)], rules=BATTLESNAKE, health=1)
    assert decide(state).move == UP


def test_a_stacked_tail_and_a_deadly_hazard_are_walls():
    coiled = [(1, 1), (2, 1), (2, 2), (1, 2), (1, 2)]
    rules = replace(BATTLESNAKE, hazard_damage=100)
    decision = decide(position(coiled, row(7, 4, 3, 2), rules=rules, hazards=((1, 0),)))
    assert decision.move == LEFT
    assert decision.scores[UP] == decision.scores[DOWN] == -99


def test_it_avoids_a_head_on_with_a_second_rival():
    nearest = [(3, 5), (3, 6), (3, 7)]
    state = position(row(4, 3, 2, 1), nearest, row(4, 5, 6, 7, 8), food=[(4, 4)], rules=SUDDEN_DEATH)
    assert decide(state).move == UP


def test_trapped_it_still_answers():
    decision = decide(position(row(0, 0, 1, 2), walls=[(0, 1)], rules=SOLO))
    assert set(decision.scores.values()) == {-99}
    assert "trapped" in decision.reason


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize(
    ("rules", "snakes"), [(r, n) for r in RULE_SETS for n in (1, 2, 4) if r != "solo" or n == 1]
)
def test_it_plays_and_explains_itself_under_all_rules(rules, snakes, wrap):
    board = Board(11, 9, PILLARS, wrap)
    for state, decision in play(new_game(board, snakes, replace(RULE_SETS[rules], food=2), seed=1), 40):
        if decision:
            assert decision.higher_is_better and len(decision.reason) <= 48
            for move, score in decision.scores.items():
                assert sum(decision.parts[move].values()) == pytest.approx(score)
                assert all(len(name) <= 7 for name in decision.parts[move])
            assert decision.move not in decision.bounds and (snakes > 1 or not decision.bounds)
            assert decision.scores[decision.move] == max(decision.scores[each] for each in Direction)
            assert all(len(str(score)) <= 5 for score in decision.scores.values())
            walk = [state.snakes[0].head, *decision.path]
            assert not decision.path or board.direction(*walk[:2]) == decision.move
            assert all(map(board.direction, walk, walk[1:]))
            assert all(map(board.direction, decision.rival_path, decision.rival_path[1:]))
    assert sum(snake.score for snake in state.snakes) >= 2


def test_a_seed_repeats_the_game():
    first, second = (list(play(new_game(Board(10, 10), seed=3), 60)) for _ in range(2))
    assert first == second


def test_each_depth_gives_a_decision_and_the_first_needs_no_time():
    view = View(new_game(Board(12, 12), seed=1))
    lengths = [len(each.path) for each in Hunter(Random(0), nodes=2000).deepen(view)]
    assert lengths == list(range(1, len(lengths) + 1)) and len(lengths) > 2
    assert len(list(Hunter(Random(0)).deepen(view._replace(seconds=0.0)))) == 1


def test_it_finds_far_food_behind_a_wall_on_a_large_board():
    wall = [(30, y) for y in range(45)]
    state = position(row(5, 28, 27, 26), food=[(33, 5)], walls=wall, size=(60, 50), rules=SOLO)
    states = [each for each, _ in play(state, 100)]
    assert states[-1].snakes[0].score >= 1
    assert states[-1].snakes[0].alive
