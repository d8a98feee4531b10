"""Battlesnake's requests as our positions and back, and `advance`."""

import copy
from dataclasses import replace

import pytest

from snakebattle import Board, Rules, SnakeBattleError, View, new_game
from snakebattle.battlesnake import advance
from snakebattle.battlesnake.positions import read_view, write_request
from snakebattle.battlesnake.schema import Point, Request, convert
from snakebattle.core.geometry import border
from snakebattle.core.state import Cause, Crash
from tests.outside import request_json, snake_json
from tests.positions import position, row

A = snake_json("a", (3, 3), (2, 3), (1, 3))
B = snake_json("b", (5, 3), (6, 3), (7, 3), (8, 3))


def cells(snake):
    return [(point["x"], point["y"]) for point in snake["body"]]


def test_eating_fills_health_and_doubles_the_new_tail():
    request = request_json(A, B, food=[(3, 4), (9, 9)])
    untouched = copy.deepcopy(request)
    after = advance(request, {"a": "up", "b": "down"})
    assert after["you"] == snake_json("a", (3, 4), (3, 3), (2, 3), (2, 3), health=100)
    assert after["board"]["snakes"] == [
        after["you"],
        snake_json("b", (5, 2), (5, 3), (6, 3), (7, 3), health=89),
    ]
    assert (after["turn"], after["board"]["food"]) == (6, [{"x": 9, "y": 9}])
    assert request == untouched


def test_a_dead_you_leaves_the_board_and_keeps_its_last_move():
    after = advance(request_json(A, B), {"a": "right", "b": "nonsense"})
    assert [snake["id"] for snake in after["board"]["snakes"]] == ["b"]
    assert cells(after["you"]) == [(4, 3), (3, 3), (2, 3)]


@pytest.mark.parametrize(("rules", "survivors"), [("standard", 0), ("wrapped", 1)])
def test_the_edge(rules, survivors):
    after = advance(request_json(snake_json("a", (0, 10), (0, 9)), rules=rules), {"a": "up"})
    assert len(after["board"]["snakes"]) == survivors
    assert cells(after["you"])[0] == (0, 0 if survivors else 11)


def test_stacked_hazards_each_do_damage():
    assert advance(request_json(A, hazards=[(4, 3)] * 2), {"a": "right"})["you"]["health"] == 90 - 1 - 28


@pytest.mark.parametrize(
    ("request_body", "cause"),
    [
        ({"turn": 1}, "game"),
        (request_json(A, A), "same id"),
        (request_json(A, food=[(11, 0)]), "off the 11x11 board"),
        (request_json(A, food=[(0, 11)]), "off the 11x11 board"),
        (request_json(A, rules="squad"), "squad"),
        (request_json(snake_json("a", (0, 0), (0, -1))), "off the 11x11 board"),
        (request_json(A | {"body": []}), "body"),
        (request_json(A) | {"board": {"width": 257, "height": 11}}, "width"),
    ],
)
def test_bad_requests_are_named(request_body, cause):
    with pytest.raises(SnakeBattleError, match=cause):
        advance(request_body, {})


def test_food_cancels_a_hazard():
    assert (
        advance(request_json(A | {"health": 2}, hazards=[(4, 3)], food=[(4, 3)]), {})["you"]["health"] == 100
    )


@pytest.mark.parametrize(
    ("snakes", "wrap", "rules", "name", "health", "chance"),
    [
        (2, False, "battlesnake", "standard", 37, 15),
        (2, True, "battle", "wrapped", 100, 0),
        (1, False, "solo", "solo", 100, 0),
    ],
)
def test_our_rules_as_a_server_is_told_them(snakes, wrap, rules, name, health, chance):
    state = new_game(Board(9, 9, wrap=wrap), snakes, Rules.named(rules))
    state = state._replace(snakes=tuple(snake._replace(health=37) for snake in state.snakes))
    request = write_request(View(state, snakes - 1), "game", 3, 250, 0)
    ruleset = request.game.ruleset
    assert (ruleset.name, request.you.health, ruleset.settings.food_spawn_chance) == (name, health, chance)
    assert (request.you, request.turn, request.game.timeout) == (request.board.snakes[-1], 3, 250)


def test_a_server_is_shown_no_dead_snake_and_walls_deep_enough_to_kill():
    state = new_game(
        Board(9, 9, frozenset({(4, 4)})), 3, replace(Rules.named("battlesnake"), hazard_damage=40)
    )
    dead = state.snakes[1]._replace(crash=Crash(1, 1, (0, 0), Cause.WALL))
    state = state._replace(snakes=(state.snakes[0], dead, state.snakes[2]), hazards=((0, 0),))
    board = write_request(View(state), "game", 0, 500, 0).board
    assert [snake.id for snake in board.snakes] == ["snake-1", "snake-3"]
    assert [(point.x, point.y) for point in board.hazards] == [(4, 4)] * 3 + [(0, 8)]


def test_what_a_served_bot_sees():
    far = [snake_json(f"far{x}", (x, 9), (x, 8)) for x in (10, 9, 8)]
    hazards = [(0, 0), (0, 0), (0, 1), (0, 2), (0, 2), (-1, 0)]
    request = request_json(*far, A, B, food=[(0, 2), (0, 2)], hazards=hazards, damage=50) | {"you": A}
    view = read_view(convert(request, Request))
    assert (view.head, view.me.heading, view.me.health, view.food) == ((3, 7), "d", 90, ((0, 8),))
    assert [rival.head for rival in view.rivals] == [(5, 7), (8, 1), (9, 1)]
    assert view.board.walls == {(0, 10), (10, 1), (10, 2)}
    assert view.state.hazards == ((0, 9), (0, 8), (0, 8)) and view.state.tick == 5


@pytest.mark.parametrize(("health", "after"), [(50, 69), (90, 100)])
def test_a_hazard_that_heals_stops_at_full_health(health, after):
    assert (
        advance(request_json(A | {"health": health}, hazards=[(4, 3)], damage=-20), {})["you"]["health"]
        == after
    )


def test_a_stacked_snake_with_no_move_goes_up_and_you_need_not_be_first():
    stacked = snake_json("c", (8, 8), (8, 8), (8, 8))
    after = advance(request_json(A, stacked, B) | {"you": stacked}, {})
    assert cells(after["you"]) == [(8, 9), (8, 8), (8, 8)]


def test_a_hazard_does_14_damage_unless_the_request_says():
    request = request_json(A, hazards=[(4, 3)]) | {"game": {}}
    assert advance(request, {})["you"]["health"] == 90 - 1 - 14


@pytest.mark.parametrize(("damage", "walls"), [(98, {(4, 7)}), (99, {(4, 7), (0, 10)})])
def test_a_far_hazard_is_a_wall_only_if_it_kills_at_full_health_and_never_under_a_head(damage, walls):
    request = request_json(A, B, hazards=[(0, 0), (3, 3), (4, 3), (5, 3)], damage=damage)
    assert read_view(convert(request, Request)).board.walls == walls


@pytest.mark.parametrize("door", [None, (0, 3), (8, 3), (3, 0), (3, 6)])
def test_only_a_wall_all_round_is_sent_as_the_edge(door):
    board = Board(9, 7, border(9, 7) - {door} | {(2, 1)}, wrap=True)
    state = position(row(3, 3, 2, 1), row(5, 3, 2, 1), board=board, food=[(7, 1)])
    request = write_request(View(state._replace(rules=replace(state.rules, food=3))), "game", 0, 500, 42)
    arena, ruleset = request.board, request.game.ruleset
    sent = ruleset.name, arena.width, arena.height, arena.food, len(arena.hazards)
    assert sent == (("wrapped", 9, 7, [Point(7, 5)], 28) if door else ("standard", 7, 5, [Point(6, 4)], 1))
    assert (ruleset.settings.minimum_food, ruleset.settings.hazard_damage_per_turn) == (3, 100)
    assert [snake.latency for snake in arena.snakes] == ["42", "0"]
