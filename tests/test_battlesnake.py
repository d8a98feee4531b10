import copy
import json

import pytest

from snakebattle import SnakeBattleError
from snakebattle.battlesnake import advance
from snakebattle.battlesnake.game_log import is_game_log, read_game_log
from snakebattle.core.state import Cause, Crash, End, Meal, Outcome
from tests.outside import request_json, snake_json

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
        (request_json(A, rules="constrictor"), "constrictor"),
    ],
)
def test_bad_requests_are_named(request_body, cause):
    with pytest.raises(SnakeBattleError, match=cause):
        advance(request_body, {})


def log_lines(last_moves=None):
    first = request_json(snake_json("b", (7, 3), (8, 3), (9, 3)), A, food=[(6, 3)], turn=0)
    second = advance(first, {})
    third = advance(second, last_moves or {})
    entries = first["game"], first, second, third, {"winnerId": "b", "winnerName": "b", "isDraw": False}
    return [json.dumps(entry).encode() + b"\n" for entry in entries]


def test_a_log_gives_fixed_seats_meals_crashes_and_the_winner():
    names, opening, turns = read_game_log(log_lines())
    assert (names, opening.snakes[1].head) == (("b", "a"), (3, 7))
    assert [events for _, events in turns] == [[Meal(1, 0, (6, 7))], [Crash(2, 1, (5, 7), Cause.HEAD_ON, 0)]]
    last = turns[-1][0]
    assert [(snake.score, snake.alive) for snake in last.snakes] == [(1, True), (0, False)]
    assert last.outcome == Outcome(End.LAST_ALIVE, 0)


def test_a_dead_you_tells_its_own_cause():
    assert read_game_log(log_lines({"b": "right"})).turns[-1][1] == [Crash(2, 0, (7, 7), Cause.SELF)]


def test_a_log_as_an_editor_saves_it():
    lines = [line.replace(b"\n", b"\r\n") for line in log_lines()]
    lines = [b"\xef\xbb\xbf" + lines[0], b"\r\n", *lines[1:], b"\r\n"]
    assert is_game_log(lines[0]) and not is_game_log(lines[2]) and not is_game_log(b"\xff")
    assert read_game_log(lines) == read_game_log(log_lines())


def test_a_log_cut_short_is_unfinished():
    lines = log_lines()
    turns = read_game_log([*lines[:3], lines[3][:50]]).turns
    assert [(state.tick, state.outcome) for state, _ in turns] == [(1, None)]


@pytest.mark.parametrize(
    ("line", "cause"), [(b"{oops\n", "malformed"), (log_lines()[3], "turn 2 follows turn 0")]
)
def test_a_damaged_log_names_the_line(line, cause):
    lines = log_lines()
    lines[2] = line
    with pytest.raises(SnakeBattleError, match=f"Line 3 .*{cause}"):
        read_game_log(lines)
