"""Battlesnake's constrictor rules, under which every snake grows on every turn."""

import json
from random import Random

import pytest

from snakebattle.battlesnake import advance
from snakebattle.battlesnake.positions import read_view, write_request
from snakebattle.battlesnake.schema import Request, convert
from snakebattle.bots.catalogue import BUILT_IN, make_bot
from snakebattle.bots.hunter.duel import Duel
from snakebattle.core.state import Cause, Crash
from snakebattle.core.step import step
from snakebattle.review.mistake import find_mistake
from tests.battlesnake.test_logs import log_of
from tests.battlesnake.test_positions import cells
from tests.outside import request_json, snake_json

# Left of the head lie two cells, which only the tail closes off. To the right is the open board.
COILED = snake_json("me", (2, 0), (2, 1), (1, 1), (0, 1), (0, 1), health=100)
RIVAL = snake_json("rival", (9, 9), (8, 9), (7, 9), (6, 9), (6, 9), health=100)
FORESIGHTED = [name for name, bot in BUILT_IN.items() if bot.searches]


def pocket(rules="constrictor"):
    return request_json(COILED, RIVAL, food=[(0, 0)], rules=rules, turn=3)


def view_of(request):
    return read_view(convert(request, Request))


def test_a_snake_grows_from_its_second_move_on_and_stays_at_full_health():
    start = snake_json("a", (1, 1), (1, 1), (1, 1))
    first = advance(request_json(start, RIVAL, food=[(5, 5)], hazards=[(1, 2)], rules="constrictor"), {})
    assert (cells(first["you"]), first["you"]["health"]) == ([(1, 2), (1, 1), (1, 1)], 100)
    assert first["board"]["food"] == []
    assert cells(advance(first, {"rival": "down"})["you"]) == [(1, 3), (1, 2), (1, 1), (1, 1)]


def test_food_adds_no_length():
    after = advance(request_json(COILED, RIVAL, food=[(1, 0)], rules="constrictor"), {"me": "left"})
    assert [snake["length"] for snake in after["board"]["snakes"]] == [6, 6]


@pytest.mark.parametrize("bot", FORESIGHTED)
def test_a_bot_keeps_out_of_a_pocket_that_only_a_moving_tail_would_open(bot):
    for seed in range(8):
        decision = make_bot(bot, Random(seed)).where_go_next(view_of(pocket()))
        assert decision.move.word == "right"
        assert "food" not in decision.reason


def test_hunter_expects_the_growth_that_the_rules_give():
    view = view_of(pocket())
    duel = Duel(view)
    position, state = duel.start, view.state
    for moves in (["d", "s"], ["d", "s"], ["w", "a"]):
        state, _ = step(state, moves, new_food=())
        position = duel.tick(position, *(duel.grid.bit(snake.head) for snake in state.snakes))
        assert position.free == duel.grid.bits(state.board.floor - state.occupied())
        assert (len(position.me.trail), position.me.health) == (len(state.snakes[0].body), 100)


def test_planner_takes_the_larger_side_though_both_are_longer_than_itself():
    wall = snake_json("rival", *[(3, y) for y in range(10, 1, -1)], (3, 2))
    me = snake_json("me", (3, 0), (3, 1), (3, 1))
    request = request_json(me, wall, food=[(2, 0)], rules="constrictor")
    decision = make_bot("planner", Random(0)).where_go_next(view_of(request))
    assert (decision.move.word, decision.reason) == ("right", "keeping room: 76 cells in reach")
    assert decision.parts["a"] == {"dead end": 3000, "cells short": 76 - 32}


@pytest.mark.parametrize(
    ("rules", "move"), [("standard", "a"), ("constrictor", "d"), ("wrapped_constrictor", "s")]
)
def test_explain_plays_by_the_rules_of_the_request(cli, tmp_path, rules, move):
    request = pocket(rules)
    if rules == "wrapped_constrictor":  # Only the way down, across the edge, leads out.
        request["board"]["hazards"] = [{"x": x, "y": y} for x, y in [(3, 0), (1, 0)] * 8]
    (path := tmp_path / "move.json").write_text(json.dumps(request))
    assert json.loads(cli("explain", path, "--bot", "planner", "--json")[1])["move"] == move


@pytest.mark.parametrize("rules", ["constrictor", "wrapped_constrictor"])
def test_a_server_is_told_the_rules(rules):
    assert write_request(view_of(pocket(rules)), "game", 0, 500, 0).game.ruleset.name == rules


def test_a_log_shows_the_rules_the_growth_and_the_mistake():
    requests = [request_json(COILED, RIVAL, rules="constrictor", turn=3)]
    for mine, its in [("left", "down"), ("left", "down"), ("up", "down")]:
        requests.append(advance(requests[-1], {"me": mine, "rival": its}))
    names, opening, turns = log_of(*requests)
    states = [opening, *(state for state, _ in turns)]
    assert opening.rules.name == "constrictor"
    assert [len(state.snakes[1].body) for state in states] == [5, 6, 7, 8]
    assert step(opening, ["a", "s"], new_food=())[0].snakes == states[1].snakes
    assert turns[-1][1] == [Crash(6, 0, (0, 9), Cause.SELF)]
    mistake = find_mistake(states, turns[-1][1][0], names)
    assert mistake.sentence == "Left led into a dead end of 2 cells. Right was safe."
