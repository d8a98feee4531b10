"""`explain`: the thinking in JSON and in words, and Battlesnake's /move bodies."""

import json
from pathlib import Path

import pytest

from snakebattle import Decision, Direction
from snakebattle.bots.where_go_next import Classic

POSITIONS = Path(__file__).parents[2] / "docs/positions"


def points(*cells):
    return [{"x": x, "y": y} for x, y in cells]


def body(food=((1, 6),), hazards=(), health=90, **ruleset):
    """`you` heads right along the second row from the bottom, and is listed after its rival."""
    you = {"id": "you", "health": health, "body": points((1, 1), (0, 1), (0, 2))}
    rival = {"id": "rival", "health": 90, "body": points((6, 2), (6, 3), (6, 4))}
    board = {
        "width": 7,
        "height": 7,
        "snakes": [rival, you],
        "food": points(*food),
        "hazards": points(*hazards),
    }
    return {"game": {"ruleset": ruleset}, "turn": 12, "board": board, "you": you}


@pytest.fixture
def explain(cli, tmp_path):
    def run(content, *options, name="move.json", encoding="utf-8"):
        text = content if isinstance(content, str) else json.dumps(content, indent=2)
        (tmp_path / name).write_text(text, encoding=encoding)
        return cli("explain", tmp_path / name, "--bot", "planner", *options)

    return run


@pytest.mark.parametrize("bot", ["planner", "hunter"])
def test_json_has_the_reason_and_parts_that_add_up(cli, bot):
    told = json.loads(cli("explain", POSITIONS / "open.txt", "--bot", bot, "--json")[1])
    assert told["reason"].startswith("food in 4")
    assert {move: round(sum(parts.values()), 2) for move, parts in told["parts"].items()} == told["scores"]


def test_parts_are_null_for_a_bot_that_gives_none(cli):
    assert json.loads(cli("explain", POSITIONS / "open.txt", "--json")[1])["parts"] is None
    out = cli("explain", POSITIONS / "open.txt")[1]
    assert not any(words in out for words in ("made of", "bound", "ahead"))


def test_words_show_parts_bounds_and_depth(cli):
    out = cli(
        "explain", POSITIONS / "doorway.txt", "--bot", "hunter", "--rules", "sudden-death", "--seed", 1
    )[1]
    rows = {line.split()[1]: " ".join(line.split()) for line in out.splitlines() if line.startswith(" ")}
    assert rows["up"] == "w up 99 <- chosen win 99"
    assert rows["left"] == "a left -99 wall blocked -99"
    assert rows["right"].startswith("d right ≤") and " length 1.37, food 1.15, " in rows["right"]
    assert "≤ marks a bound" in out and "hunter read 3 ticks ahead, through" in out


@pytest.mark.parametrize(("name", "encoding"), [("move.json", "utf-8"), ("move.txt", "utf-8-sig")])
def test_a_move_body_has_its_y_axis_pointing_up(explain, name, encoding):
    told = json.loads(explain(body(), "--json", name=name, encoding=encoding)[1])
    assert (told["move"], told["scores"]["w"], told["scores"]["a"]) == ("w", 5, 9999)


def test_a_move_body_is_drawn_with_you_as_h(explain):
    assert ".$.....\n.......\n......O\n......O\nX.....A\nXH.....\n.......\n" in explain(body())[1]


def test_a_move_body_brings_its_own_rules(explain):
    def parts(request):
        return json.loads(explain(request, "--json", "--rules", "battlesnake")[1])["parts"]

    assert parts(body(name="wrapped"))["s"] == {"steps": 2}
    assert parts(body(hazards=[(1, 2)], settings={"hazardDamagePerTurn": 7}))["w"] == {
        "steps": 5,
        "hazards": 7,
    }
    assert parts(body(health=4))["w"] == {"no safe food": 1000}
    assert parts(body(food=()))["w"] == {"no safe food": 1000}


@pytest.mark.parametrize(
    ("content", "options", "words"),
    [
        ({"move": "up"}, [], "not the body of a Battlesnake /move request: Object missing required field"),
        ([1, 2], [], "not the body of a Battlesnake /move request"),
        ('{"game": {', [], "not the body of a Battlesnake /move request"),
        (body(food=[(7, 0)]), [], "(7, 0) lies off the 7x7 board"),
        (body(name="squad"), [], "squad rules"),
        (body() | {"you": body()["you"] | {"id": "dead"}}, [], "not among the board's snakes"),
        (body(), ["--rules", "battle"], "Leave out --rules"),
        (body(), ["--food-life", "9"], "Leave out --food-life"),
        (body(), ["--max-ticks", "0"], "Leave out --max-ticks"),
        *(
            (body(), [option, "9"], f"Leave out {option}.")
            for option in ("--target", "--max-ticks", "--food")
        ),
        (body(), ["--wrap"], "Leave out --wrap"),
    ],
)
def test_json_that_cannot_be_explained_is_refused_with_the_cause(explain, content, options, words):
    status, out, error = explain(content, *options)
    assert (status, out) == (1, "")
    assert "move.json" in error and words in error


def test_a_body_saved_as_utf_16_is_told_so(explain):
    assert "UTF-16" in explain(body(), encoding="utf-16")[2]


def test_a_map_in_braces_is_still_a_map(explain):
    rows = '{"******",\n"*XXH$*",\n"*    *",\n"*    *",\n"******"}'
    assert "planner goes right" in explain(rows)[1]


@pytest.mark.parametrize(
    ("text", "options", "seen"),
    [
        ("XXH$..\n" + "......\n" * 3, [], ("solo", False, None)),
        ("wrap: yes\nXXH$..\n..2...\n" + "......\n" * 2, ["--think-ms", 40], ("battle", True, 0.04)),
    ],
)
def test_a_bot_is_shown_the_rules_for_that_many_snakes_the_maps_wrap_and_its_time(
    explain, monkeypatch, text, options, seen
):
    views = []
    monkeypatch.setattr(
        Classic, "where_go_next", lambda _, view: views.append(view) or Decision(Direction.UP)
    )
    out = explain(text, "--bot", "classic", *options, name="map.txt")[1]
    assert (views[0].state.rules.name, views[0].board.wrap, views[0].seconds) == seen
    assert "no scores given" in out and out.endswith("classic goes up\n\n")


def test_where_low_is_better_a_bound_is_from_below_and_the_largest_part_comes_first(explain, monkeypatch):
    decision = Decision(
        Direction.UP, {"w": 0, "d": 4}, parts={"w": {"a": 1, "b": -3, "c": 2}}, bounds=["d"], depth=1
    )
    monkeypatch.setattr(Classic, "where_go_next", lambda *_: decision)
    out = explain("******\n*XXH$*\n*    *\n******", "--bot", "classic", name="map.txt")[1]
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert {"a left - own body", "d right ≥4 food", "w up 0 wall <- chosen b -3, c 2, a 1"} <= set(lines)
    assert "classic read 1 tick ahead." in lines and "\n*    *\n" in out
