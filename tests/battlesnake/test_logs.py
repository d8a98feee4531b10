"""The logs of `battlesnake play --output`, opened as replays."""

import json
from itertools import islice

import pytest

from snakebattle import SnakeBattleError
from snakebattle.battlesnake import advance
from snakebattle.battlesnake.game_log import is_game_log, read_game_log
from snakebattle.core.state import Cause, Crash, End, Meal, Outcome
from snakebattle.games.game import Game
from snakebattle.games.narration import verdict_line
from snakebattle.games.seats import Seat
from snakebattle.games.setup import Setup
from snakebattle.modes.practice import FromPosition
from snakebattle.review.mistake import find_mistake
from snakebattle.storage.recorder import Recorder
from snakebattle.storage.replay_reader import read_replay, replay_summary
from tests.battlesnake.test_positions import A, B
from tests.outside import request_json, snake_json


def log_lines(last_moves=None):
    first = request_json(snake_json("b", (7, 3), (8, 3), (9, 3)), A, food=[(6, 3)], turn=0)
    second = advance(first, {})
    third = advance(second, last_moves or {})
    entries = first["game"], first, second, third, {"winnerId": "b", "winnerName": "b", "isDraw": False}
    return [json.dumps(entry).encode() + b"\n" for entry in entries]


def second_turn(**board):
    request = json.loads(log_lines()[2])
    return json.dumps(request | {"board": request["board"] | board}).encode() + b"\n"


def log_of(*requests):
    entries = requests[0]["game"], *requests, {"isDraw": True}
    return read_game_log(json.dumps(entry).encode() for entry in entries)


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
    ("line", "cause"),
    [
        (b"{oops\n", "malformed"),
        (log_lines()[3], "turn 2 follows turn 0"),
        (second_turn(width=12), "changed its size"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_log_names_the_line(line, cause):
    lines = log_lines()
    lines[2] = line
    with pytest.raises(SnakeBattleError, match=f"Line 3 .*{cause}"):
        read_game_log(lines)


def test_a_log_opens_as_a_replay(cli, tmp_path):
    (path := tmp_path / "game.jsonl").write_bytes(b"".join(log_lines()))
    result = json.loads(cli("replay", path, "--json")[1])
    assert (result["ticks"], result["winner"], result["scores"], result["lengths"]) == (2, 0, [1, 0], [4, 3])


def test_a_log_in_which_all_die_is_a_draw():
    first = request_json(A, snake_json("b", (5, 3), (6, 3), (7, 3)), turn=0)
    [(last, events)] = log_of(first, advance(first, {})).turns
    assert (last.outcome, [event.cause for event in events]) == (Outcome(End.ALL_CRASHED), ["head-on"] * 2)


def test_a_log_keeps_headings_foods_age_and_hazards_and_makes_walls_of_deadly_ones():
    first = request_json(A, B, food=[(0, 0)], hazards=[(9, 9), (9, 9), (8, 8)], damage=50, turn=0)
    second = advance(first, {"a": "up", "b": "down"})
    second["board"]["food"].append({"x": 1, "y": 0})
    [(state, _)] = log_of(first, second).turns
    assert (state.board.walls, state.hazards, state.food_since) == ({(9, 1)}, ((8, 2),), (0, 1))
    assert [snake.heading.word for snake in state.snakes] == ["up", "down"]


def test_a_rivals_death_gets_the_likeliest_cause():
    first = request_json(A, snake_json("b", (7, 10), (8, 10), (9, 10)), turn=0)
    assert log_of(first, advance(first, {"b": "up"})).turns[0][1] == [Crash(1, 1, (7, -1), Cause.WALL)]


@pytest.mark.parametrize(
    ("requests", "cause"),
    [
        ([request_json(*(snake_json(f"s{x}", (x, 0)) for x in range(5)))], "5 snakes"),
        ([request_json(A), request_json(A, B, turn=6)], "not alive the turn before"),
        ([request_json(A), {"isDraw": True}], "after the game's result"),
    ],
)
def test_a_log_that_cannot_be_a_game_is_refused(requests, cause):
    with pytest.raises(SnakeBattleError, match=cause):
        log_of(*requests)


def test_only_the_last_line_of_a_log_may_be_cut_short():
    lines = log_lines()
    with pytest.raises(SnakeBattleError, match="Line 3"):
        read_game_log([*lines[:2], lines[2][:50], *lines[3:]])
    with pytest.raises(SnakeBattleError, match="before its first turn"):
        read_game_log(lines[:1])


def test_a_snake_in_a_log_dies_only_once():
    first = request_json(A, snake_json("b", (7, 10), (7, 9)), snake_json("c", (0, 5), (0, 4)), turn=0)
    second = advance(first, {})
    assert [len(events) for _, events in log_of(first, second, advance(second, {})).turns] == [1, 0]


def test_a_log_is_listed_and_has_no_thoughts_and_its_damage_names_the_file(tmp_path):
    (path := tmp_path / "game.jsonl").write_bytes(b"".join(log_lines()))
    assert replay_summary(path) == (("b", "a"), "11x11", "b won 1-0", 2)
    replay = read_replay(path)
    assert (replay.has_decisions, replay.state_at(1).tick, replay.last.last_meal) == (False, 1, 1)
    path.write_bytes(b"".join(log_lines()[:3]) + b"{oops")
    with pytest.raises(SnakeBattleError, match=r"game\.jsonl: Line 4"):
        read_replay(path)


def test_a_log_whose_only_snake_lives_is_unfinished_and_a_snake_with_no_name_goes_by_its_id():
    first = request_json(snake_json("a\x1bb", (3, 3), (2, 3)) | {"name": ""})
    names, _, [(last, _)] = log_of(first, advance(first, {}))
    assert (names, last.outcome) == (("a b",), None)


def test_a_deadly_hazard_that_a_snake_starts_on_is_no_wall():
    assert log_of(request_json(A, hazards=[(3, 3), (0, 0)], damage=99)).opening.board.walls == {(0, 10)}


@pytest.mark.parametrize(
    ("body", "health", "move", "crash"),
    [
        ([(10, 10), (10, 9)], 90, "up", ((10, -1), "wall")),
        ([(6, 4), (7, 4)], 1, "left", ((5, 6), "starved")),
        ([(4, 2), (3, 2)], 90, "up", ((4, 7), "head-on")),
        ([(3, 2), (4, 2)], 90, "up", ((3, 7), "snake")),
    ],
    ids=["straight on", "hunger", "head-on", "body"],
)
def test_of_the_ways_to_die_it_takes_the_likeliest(body, health, move, crash):
    first = request_json(A, snake_json("b", *body, health=health))
    [(last, [event])] = log_of(first, advance(first, {"b": move})).turns
    assert ((event.cell, event.cause), last.snakes[1].heading.word) == (crash, move)


def test_a_death_that_no_move_explains_has_no_cause():
    first = request_json(A, snake_json("b", (8, 8)))
    second = advance(first, {})
    del second["board"]["snakes"][1]
    assert log_of(first, second).turns[0][1] == [Crash(6, 1, (8, 2), Cause.UNKNOWN)]


def with_hazards(request, *cells):
    return request | {"board": request["board"] | {"hazards": [{"x": x, "y": y} for x, y in cells]}}


def test_a_death_in_a_hazard_that_came_during_the_game_is_told_as_one(cli, tmp_path):
    first = request_json(A | {"health": 20}, snake_json("b", (8, 8), (8, 9)), turn=0)
    second = with_hazards(advance(first, {}), (5, 3), (6, 3))
    third = advance(second, {})
    entries = first["game"], first, second, third, advance(third, {}), {"isDraw": False}
    (path := tmp_path / "game.jsonl").write_text("\n".join(map(json.dumps, entries)))
    [crash] = json.loads(cli("replay", path, "--json")[1])["crashes"]
    assert crash == {"player": 0, "tick": 3, "cell": [6, 7], "cause": "hazard"}
    replay = read_replay(path)
    assert "a died in a hazard at (6,7)" in verdict_line(replay.last, replay.seats, with_cells=True)
    assert find_mistake(replay.states_before_crash(3, 9), replay.events[-1], ["a", "b"]).sentence.startswith(
        "Right led to death in a hazard 1 tick later"
    )


def test_walls_come_and_go_with_the_deadly_hazards():
    first = request_json(A, hazards=[(0, 0), (5, 3)], damage=100, turn=0)
    second = with_hazards(advance(first, {}), (9, 9), (2, 3))
    third = advance(second, {})
    _, opening, turns = log_of(first, second, third, advance(third, {}))
    assert opening.board.walls == {(0, 10), (5, 7)}
    # The hazard under the tail is a wall only once the tail has left it.
    assert (turns[0][0].board.walls, turns[0][0].hazards) == ({(9, 1)}, ((2, 7),))
    assert (turns[1][0].board.walls, turns[1][0].hazards) == ({(9, 1), (2, 7)}, ())


def test_a_snake_that_the_map_moves_after_its_meal_has_still_eaten():
    first = request_json(A, food=[(4, 3)], turn=0)
    second = request_json(snake_json("a", (3, 4), (4, 4), (4, 4), (4, 4)), food=[(9, 9)], turn=1)
    [(state, events)] = log_of(first, second).turns
    assert (events, state.snakes[0].score, state.snakes[0].heading.word) == ([Meal(1, 0, (4, 7))], 1, "left")


@pytest.mark.parametrize("rules", ["standard", "constrictor"])
def test_a_game_taken_over_after_the_walls_changed_can_be_opened_again(tmp_path, rules):
    doomed = snake_json("c", (7, 10), (7, 9))
    first = request_json(A, snake_json("b", (8, 5), (8, 4)), doomed, damage=100, rules=rules, turn=0)
    # Walls rise where the dead snake lies, and where a living one began.
    second = with_hazards(advance(first, {}), (7, 9), (1, 3), (8, 4))
    state = log_of(first, second).turns[0][0]
    with Game(Setup(state.board, state.rules, ("planner",) * 3, 1, mode=FromPosition(state))) as game:
        recorder = Recorder(tmp_path / "game.jsonl", game.state, [Seat("planner", "planner")] * 3)
        for turn in islice(game.play(), 20):
            recorder.record(turn)
    recorder.close()
    again = read_replay(recorder.path).last
    assert (again.board, again.rules, again.snakes) == (state.board, state.rules, turn.state.snakes)
