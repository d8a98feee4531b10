"""What `maps check` and the editor find wrong with a map."""

import json
from dataclasses import replace

import pytest

from snakebattle.core.board import Board
from snakebattle.core.geometry import Direction, border, box
from snakebattle.mapping.checks import board_report, check_board, check_file
from snakebattle.mapping.fit import terminal_size
from snakebattle.mapping.formats.reader import parse_map
from tests.mapping.test_library import FLAWED


def test_the_check_finds_each_flaw_and_all_its_cells():
    problems = {each.summary: each for each in check_board(parse_map(FLAWED, ""))}
    assert list(problems) == ["Unfair starts", "Sealed room", "Dead end"]
    assert set(problems["Sealed room"].area) == {(1, 5), (2, 5)}
    assert (problems["Dead end"].cell, set(problems["Dead end"].area)) == ((10, 4), {(10, 3), (10, 4)})


def test_the_check_finds_starts_that_cannot_play():
    split = Board(11, 6, border(11, 6) | box(5, 0, 1, 6), starts=((2, 2), (8, 2)))
    assert [each.summary for each in check_board(split)] == ["Snake 2 is walled off"]
    facing = replace(split, walls=border(11, 6), starts=((8, 2), (2, 3)), heading=Direction.RIGHT)
    assert [each.summary for each in check_board(facing)] == ["Snake 1 faces a wall"]
    assert check_board(Board(4, 4, border(4, 4)))[0].summary == "No room for snake 2"


@pytest.mark.parametrize(
    ("third", "walls", "summaries"),
    [
        ((4, 2), set(), ["Unfair starts"]),
        ((10, 13), box(0, 12, 20, 1), ["Snake 3 is walled off", "Unfair starts"]),
    ],
)
def test_the_check_looks_past_the_first_two_starts(third, walls, summaries):
    duel = Board(20, 12, starts=((4, 3), (15, 8)))
    assert check_board(duel) == []
    crowd = replace(duel, height=15 if walls else 12, walls=frozenset(walls), starts=(*duel.starts, third))
    assert [each.summary for each in check_board(crowd)] == summaries


def test_the_terminal_size_allows_for_the_frame_and_has_a_minimum():
    assert terminal_size(Board(26, 20), half_blocks=False) == (54, 24)
    assert terminal_size(Board(78, 21), half_blocks=True) == (80, 15)
    assert terminal_size(Board(4, 4), half_blocks=False) == (40, 12)


def test_check_reports_every_file_and_every_error(cli, tmp_path):
    (tmp_path / "flawed.txt").write_text(FLAWED)
    (tmp_path / "bad.txt").write_text(FLAWED.replace("1", "?").replace("2 ", "2"))
    files = ["lab", tmp_path / "bad.txt", tmp_path / "missing.txt", tmp_path / "flawed.txt"]
    status, out, _ = cli("maps", "check", *files, "--json")
    lab, bad, missing, flawed = map(json.loads, out.splitlines())
    assert status == 1
    assert lab | {"ok": True, "width": 12, "height": 12, "walls": 44, "errors": [], "warnings": []} == lab
    assert [(each["line"], each["column"]) for each in bad["errors"]] == [(3, 4), (3, 14)]
    assert (bad["ok"], missing["ok"], flawed["ok"]) == (False, False, True)
    assert [(each["line"], each["column"]) for each in flawed["warnings"]] == [(3, 4), (6, 11), (7, 2)]
    status, out, _ = cli("maps", "check", files[-1])
    assert status == 0
    assert "warning, line 7, column 2: A sealed room of 2 cells" in out
    assert "terminal of 40x12" in out


@pytest.mark.parametrize(("food", "status"), [("$", 0), (" ", 1)])
def test_show_and_check_agree_on_a_lone_walled_in_head(cli, tmp_path, food, status):
    """With food it is a position, which may be hopeless. Without, it is a start."""
    path = tmp_path / "cell.txt"
    path.write_text(f"********\n*H*    *\n***  {food} *\n********\n")
    assert cli("maps", "check", path)[0] == status
    assert bool(cli("maps", "show", path)[0]) == bool(status)


def test_check_sums_up_each_file_and_the_terminal_that_it_needs(cli, tmp_path):
    (wide := tmp_path / "wide.txt").write_text("warp: yes\n" + ("." * 50 + "\n") * 20)
    (bad := tmp_path / "bad.txt").write_text(FLAWED.replace("1", "?").replace("2", "!"))
    assert cli("maps", "check", wide)[1].splitlines() == [
        f"{wide}: ok, 1 warning",
        "  warning, line 1, column 1: `warp` is ignored. Did you mean `wrap`?",
        "  50x20 cells, 0 walls. It needs a terminal of 102x24, or 52x14 in half-blocks.",
    ]
    assert json.loads(cli("maps", "check", wide, "--json")[1])["terminal"] == {"columns": 52, "rows": 14}
    assert cli("maps", "check", bad)[1].startswith(f"{bad}: 2 errors\n")
    assert "lists 1 more error" in cli("maps", "show", bad)[2]


def problem_summaries(board):
    return [each.summary for each in check_board(board)]


@pytest.mark.parametrize(("width", "found"), [(18, []), (19, ["Unfair starts"])])
def test_starts_are_fair_down_to_four_fifths(width, found):
    """The first snake reaches eight columns first, and the second all the rest."""
    assert problem_summaries(Board(width, 4, starts=((3, 1), (12, 1)))) == found


def test_food_beside_a_start_that_was_picked_for_the_map_is_unfair():
    corner = box(15, 10, 4, 1) | box(18, 10, 1, 4)
    [problem] = check_board(Board(26, 20, border(26, 20) | corner, food=((16, 13),)))
    assert problem.cell == (16, 13)
    assert "snake 2 has its nearest food within 1 step, and snake 1 within 18." in problem.message


@pytest.mark.parametrize(
    ("columns", "found"),
    [
        ([15], []),
        ([16], []),
        ([17], ["Unfair food"]),
        ([6, 24], []),
        ([6, 24, 23], ["Unfair food"]),
    ],
    ids=["middle", "one step off", "two steps off", "one each", "two for one"],
)
def test_drawn_food_must_be_about_as_near_to_every_snake(columns, found):
    assert (
        problem_summaries(Board(31, 4, starts=((4, 1), (26, 1)), food=tuple((x, 1) for x in columns)))
        == found
    )


def test_food_that_a_snake_lies_on_never_appears_and_favours_nobody():
    doorposts = frozenset({(4, 0), (4, 2), (26, 0), (26, 2)})
    board = Board(31, 4, doorposts, starts=((4, 1), (26, 1)), heading=Direction.RIGHT, food=((3, 1),))
    assert problem_summaries(board) == []


def test_unfair_starts_are_told_once_at_the_snake_that_loses_most_in_a_duel():
    board = Board(30, 4, starts=((12, 1), (3, 1), (27, 1)))
    [problem] = check_board(board)
    assert problem.cell == (3, 1)
    assert "of 2 snakes, snake 2 reaches 32 cells first, and snake 1 reaches 88." in problem.message


@pytest.mark.parametrize(("x", "found"), [(2, []), (1, ["Snake 1 faces a wall"])])
def test_a_run_of_two_cells_is_enough(x, found):
    assert problem_summaries(Board(12, 4, starts=((x, 1), (11 - x, 2)), heading=Direction.LEFT)) == found


def test_a_start_with_no_room_is_an_error_and_a_rival_with_none_only_a_warning():
    [cramped] = check_board(Board(8, 4, frozenset({(6, 0), (7, 1)}), starts=((2, 2), (7, 0))))
    assert (cramped.cell, cramped.is_error) == ((7, 0), True)
    problems, snakes = board_report(Board(4, 4, border(4, 4)))
    assert (problems[0].is_error, len(snakes)) == (False, 1)


def test_the_report_lays_every_snake_that_the_map_has_a_start_for():
    starts = ((3, 3), (16, 8), (16, 3))
    assert tuple(snake.head for snake in board_report(Board(20, 12, starts=starts)).snakes) == starts


def test_each_sealed_room_and_each_dead_end_is_a_problem_from_the_top_down():
    rows = ["*********.", "**.*******", "**...*****", *["." * 10] * 4, "*.********", "**.*******"]
    problems = [each for each in check_board(parse_map("\n".join(rows), "")) if each.area]
    assert [(each.summary, each.cell) for each in problems] == [
        ("Sealed room", (9, 0)),
        ("Sealed room", (2, 8)),
        ("Dead end", (2, 1)),
        ("Dead end", (1, 7)),
    ]


def test_errors_are_listed_by_their_place(tmp_path):
    (tmp_path / "bad.txt").write_text(FLAWED.replace("1", "?") + "wrap: maybe")
    assert [each.line for each in check_file(tmp_path / "bad.txt").errors] == [3, 9]
