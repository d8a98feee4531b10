from dataclasses import replace
from random import Random

import pytest

from snakebattle import Board, Direction, Rules, State, View, load_map, new_game, run_match, step
from snakebattle.bots.planner import DEAD_END, HEAD_ON, Plan, Planner
from snakebattle.core.state import End, Snake
from tests.positions import position, row

BATTLESNAKE = replace(Rules.named("battlesnake"), hazard_damage=14)
ROW = ((2, 2), (1, 2), (0, 2))


def decide(board, bodies, food, rules=None, health=100, hazards=(), seconds=None):
    snakes = tuple(Snake(body, Direction.RIGHT, health=health) for body in bodies)
    rules = rules or Rules.named("battle")
    state = State(board, rules, snakes, tuple(food), (0,) * len(food), snakes, hazards=tuple(hazards))
    return Planner(Random(0)).where_go_next(View(state, 0, seconds))


def test_goes_round_a_wall():
    board = Board(7, 6, frozenset((3, y) for y in range(5)))
    decision = decide(board, [ROW], [(4, 2)])
    assert decision.scores == {"a": 9999, "d": 9999, "w": 12, "s": 8}
    assert (len(decision.path), decision.path[0], decision.path[-1]) == (8, (2, 3), (4, 2))


def test_crosses_the_edge_to_the_nearest_of_several_foods():
    assert decide(Board(9, 9, wrap=True), [ROW], [(6, 3), (2, 8)]).path == [(2, 1), (2, 0), (2, 8)]


def test_follows_its_tail_unless_the_tail_is_stacked():
    ring = ((0, 0), (1, 0), (1, 1), (0, 1))
    assert decide(Board(5, 5), [ring], [(0, 3)]).path == [(0, 1), (0, 2), (0, 3)]
    assert set(decide(Board(5, 5), [(*ring, (0, 1))], [(0, 3)], BATTLESNAKE).scores.values()) == {9999}


def test_keeps_off_the_tail_of_a_rival_that_may_eat():
    rival = ((5, 2), (4, 2), (3, 2))
    assert decide(Board(8, 8), [ROW, rival], [(3, 7)]).scores["d"] < 9999
    assert decide(Board(8, 8), [ROW, rival], [(6, 2)]).scores["d"] == 9999
    assert decide(Board(8, 8), [ROW, rival], [(6, 2)], BATTLESNAKE).scores["d"] < 9999  # it grows a tick late


@pytest.mark.parametrize("seconds", [None, 0])
def test_leaves_food_in_a_dead_end_even_with_no_time(seconds):
    board = Board(6, 5, frozenset({(3, 1), (4, 1), (3, 3), (4, 3), (5, 2)}))
    decision = decide(board, [ROW], [(4, 2)], seconds=seconds)
    assert decision.scores["d"] == DEAD_END + 2
    assert decision.move != "d"


@pytest.mark.parametrize(("length", "afraid"), [(2, False), (3, True), (4, True)])
def test_avoids_only_the_head_ons_that_it_would_not_win(length, afraid):
    decision = decide(Board(9, 5), [ROW, tuple((4 + x, 2) for x in range(length))], [(3, 2)])
    assert (decision.scores["d"] == HEAD_ON) == afraid
    assert (decision.move != "d") == afraid


def test_walks_round_hazards_and_never_into_a_deadly_one():
    hazards = [(3, 2), (4, 2)]
    decision = decide(Board(7, 7), [ROW], [(5, 2)], BATTLESNAKE, hazards=hazards)
    assert len(decision.path) == 5
    assert not set(decision.path) & set(hazards)
    assert decide(Board(7, 7), [ROW], [(5, 2)], BATTLESNAKE, 15, hazards).scores["d"] == 9999


def test_crosses_a_hazard_when_there_is_no_way_round():
    decision = decide(Board(7, 7), [ROW], [(5, 2)], BATTLESNAKE, 17, [(3, y) for y in range(7)])
    assert (decision.move, decision.scores["d"]) == ("d", 17)
    assert decision.parts["d"] == {"steps": 3, "hazards": 14}
    assert decision.reason == "food for 17 health, through hazards"


def test_moves_when_there_is_no_food():
    decision = decide(Board(5, 5), [ROW], [])
    assert decision.move != "a"
    assert "no path to food" in decision.reason


@pytest.mark.parametrize(
    ("rules", "snakes"), [("battle", 4), ("sudden-death", 2), ("battlesnake", 3), ("solo", 1)]
)
def test_every_decision_is_fit_to_show(rules, snakes):
    state = new_game(Board(11, 11), snakes, replace(Rules.named(rules), food=2, max_ticks=60))
    bots = [Planner(Random(seat)) for seat in range(snakes)]
    while not state.outcome:
        moves = [None] * snakes
        for seat in (seat for seat, snake in enumerate(state.snakes) if snake.alive):
            view = View(state, seat)
            decision = bots[seat].where_go_next(view)
            assert set(decision.scores) == set(Direction)
            assert decision.scores[decision.move] == min(decision.scores.values())
            assert decision.path[0] == view.beside(decision.move)
            assert {move: sum(parts.values()) for move, parts in decision.parts.items()} == decision.scores
            assert 0 < len(decision.reason) <= 50
            moves[seat] = decision.move
        state, _ = step(state, moves)


def test_a_seed_repeats_the_game():
    one, other = (run_match(["planner", "greedy"], board=load_map("lab"), seed=4).games for _ in range(2))
    assert one == other


def test_each_score_is_spelled_out_in_parts():
    board = Board(6, 5, frozenset({(3, 1), (4, 1), (3, 3), (4, 3), (5, 2)}))
    assert decide(board, [ROW], [(2, 0)]).parts == {
        "a": {"blocked": 9999},
        "d": {"dead end": 3000, "cells short": 2},
        "w": {"steps": 2},
        "s": {"steps": 6},
    }
    rival = ((4, 2), (5, 2), (6, 2))
    parts = decide(Board(9, 5), [ROW, rival], [], BATTLESNAKE, hazards=[(3, 2), (2, 1)]).parts
    assert parts["d"] == {"head-on": 2000, "hazards": 14}
    assert parts["w"] == {"no safe food": 1000, "hazards": 14}
    assert parts["s"] == {"no safe food": 1000}


def test_leaves_food_that_has_no_way_out_after_it():
    """There is room on every side now. The trap is only at the end of the path."""
    board = Board(8, 5, frozenset({(6, 1), (7, 1), (6, 3), (7, 3)}))
    decision = decide(board, [ROW], [(7, 2)])
    assert decision.reason.startswith("food is a trap")
    assert min(decision.scores.values()) >= 1000


def test_with_no_time_it_gives_only_the_start_of_a_long_path():
    far = Board(30, 30), [ROW], [(28, 28)]
    assert len(decide(*far, seconds=60).path) == 52
    hurried = decide(*far, seconds=0)
    assert (len(hurried.path), hurried.scores[hurried.move]) == (1, 52)


def test_a_score_never_spills_into_the_next_thousand():
    plan = Plan(HEAD_ON, 1500, [], "", hazards=1500)
    assert (plan.score, plan.parts) == (2999, {"head-on": 2000, "hazards": 999})


@pytest.mark.parametrize(
    ("rivals", "left", "risks"),
    [([], 20, False), ([], 2, True), ([], 1, False), ([row(4, 2, 1, 0)], 2, False)],
)
def test_alone_it_risks_a_trap_only_at_its_last_chance_before_a_stall(rivals, left, risks):
    board = Board(6, 5, frozenset({(3, 1), (4, 1), (3, 3), (4, 3), (5, 2)}))
    state = position(ROW, *rivals, food=[(4, 2)], rules="solo", board=board)
    decision = Planner(Random(0)).where_go_next(View(state._replace(tick=4 * len(board.floor) - left)))
    assert (decision.reason == "out of time: risking the food in 2", decision.move == "d") == (risks, risks)


def test_alone_on_a_small_board_it_never_stalls():
    assert End.STALLED not in {game.end for game in run_match(["planner"], board=Board(5, 4), games=8).games}


@pytest.mark.parametrize(("health", "x", "score"), [(1, 3, 1), (1, 4, 9999), (3, 5, 3), (3, 6, 1000)])
def test_food_is_in_reach_with_the_last_of_its_health_even_on_a_hazard(health, x, score):
    assert decide(Board(9, 9), [ROW], [(x, 2)], BATTLESNAKE, health, [(x, 2)]).scores["d"] == score


def test_the_stall_is_counted_from_the_last_meal():
    board = Board(6, 5, frozenset({(3, 1), (4, 1), (3, 3), (4, 3), (5, 2)}))
    state = position(ROW, food=[(4, 2)], rules="solo", board=board)._replace(last_meal=500)
    assert Planner(Random(0)).where_go_next(View(state._replace(tick=498 + 4 * len(board.floor)))).move == "d"


def test_a_starving_snake_does_not_say_that_it_is_blocked():
    starving = decide(Board(9, 9), [ROW], [(8, 8)], BATTLESNAKE, health=1)
    trapped = decide(Board(3, 1), [((2, 0), (1, 0), (0, 0))], [], BATTLESNAKE, health=1)
    assert starving.reason == "out of health: no move can save me"
    assert trapped.reason == "trapped: every way is blocked"
