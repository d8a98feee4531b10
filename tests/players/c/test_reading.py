"""What is made of a C file's text, and of its answers, without a compiler."""

import subprocess
import sys

import pytest

from snakebattle import View
from snakebattle.bots.where_go_next import Classic
from snakebattle.players.c.hosting.prelude import missing_globals, write_prelude
from snakebattle.players.c.hosting.wrapper import with_room_to_grow
from snakebattle.players.c.reading.conventions import (
    Convention,
    best_fit,
    describe_call,
    possible_conventions,
)
from snakebattle.players.c.reading.declarations import read_outline
from snakebattle.players.c.reading.shapes import LAB_LETTERS, find_function, find_shape
from snakebattle.players.c.reading.sources import own_headers, with_helpers
from snakebattle.players.faults import UnsupportedBotError
from tests.lab_solutions import PLAIN, solution
from tests.outside import write

MOVES = 'return "adws"[0];'


def shape_of(source):
    return find_shape("my.c", read_outline(source))


def fed(declared="", parameters="", body=""):
    shape = shape_of(f"{declared} char whereGoNext({parameters}) {{ {body}; }}")
    return "; ".join(describe_call(shape, possible_conventions(shape)[0]))


@pytest.mark.parametrize(
    ("parameters", "reading"),
    [
        ("int a, int b", "head in a and b"),
        ("int fx, int fy, int a, int b", "head in a and b; food in fx and fy"),
        ("int hy, int hx, int fx, int fy", "head in hy and hx, row first; food in fx and fy"),
        ("int row, int col", "head in row and col, row first"),
        ("int a, int b, int c, int len", "head in a and b; food in c and len"),
        (
            "int a, int b, int len, char lastMove",
            "head in a and b; length in len; the last move's letter in lastMove",
        ),
        ("int head[2], int *money", "head in head; food in money"),
        ("char (*m)[12]", "board in m[row][column]"),
    ],
)
def test_what_the_parameters_stand_for(parameters, reading):
    assert fed(parameters=parameters) == reading


@pytest.mark.parametrize(
    ("declared", "body", "reading"),
    [
        (
            "int xHead, yHead, apple_x, apple_y;",
            "xHead + yHead + apple_x + apple_y",
            "head in xHead and yHead; food in apple_x and apple_y",
        ),
        ("int headX, foodX;", "int foodX = headX", "head in headX"),
        ("const int foodX; int *snakeX;", "foodX + snakeX[0]", ""),
        ("int length, snakeLength;", "length + snakeLength", "length in snakeLength"),
        ("int length, bodyX[100];", "bodyX[length]", "body in bodyX, head last; length in length"),
        ("int dir; char lastKey;", "dir + lastKey", "the last move's letter in lastKey"),
        ("char seen[9][9], board[9][9];", "seen[0][0] + board[0][0]", "board in board[row][column]"),
        ("char board[9][9], map[9][9];", "board[0][0] + map[0][0]", "board in map[row][column]"),
        ("char a[9][9], b[9][9]; const char c[2][2];", "b[0][0] + c[0][0]", "board in b[row][column]"),
        ("char a[9][9], grid[9][9];", "", "board in grid[row][column]"),
        ("typedef char Row[9]; Row a[9];", "", "board in a[row][column]"),
        ("using Cell = char; Cell a[9][9]{};", "", "board in a[row][column]"),
        ("struct P {}; bool operator<(P a, P b) { return 1; } int foodX;", "foodX", "food in foodX"),
        ("int foodX;", "if (0) { int foodX = 0; } return foodX", "food in foodX"),
        ("struct { struct { int x; } head; } snake;", "snake.head.x", "head in snake.head.x"),
        ("char a[9][9];", "", "board in a[row][column]"),
        ("char a[9][9], b[9][9];", "", ""),
    ],
)
def test_which_globals_are_filled(declared, body, reading):
    assert fed(declared, body=body) == reading


@pytest.mark.parametrize(
    ("declared", "cause"),
    [("char a[9][9], b[9][9];", "which of a, b"), ("const char map[9][9];", "not const")],
)
def test_a_board_that_cannot_be_drawn_is_refused(declared, cause):
    with pytest.raises(UnsupportedBotError, match=cause):
        fed(declared, body="a[0][0] + b[0][0] + map[0][0]")


@pytest.mark.parametrize(
    "others",
    [
        f"char autoMove() {{ {MOVES} }} char g() {{ {MOVES} }} int main() {{ g(); }}",
        f"char f() {{ {MOVES} }} int gNext() {{ return 0; }}",
        f"int next() {{ return 0; }} char gNext() {{ {MOVES} }}",
        f"void next() {{}} char *autoMove() {{}} char f() {{ 'a'; 'd'; 'w'; }} char g() {{ {MOVES} }}",
    ],
    ids=["main calls it", "its name", "its letters", "it returns a move"],
)
def test_without_the_labs_name_the_likeliest_function_is_called(others):
    assert find_function(read_outline(others)).name.startswith("g")


@pytest.mark.parametrize(
    ("defined", "letters"),
    [
        ("#define MONEY '@'\n#define HEAD 'O'\nchar EMPTY = '.';", "*@XO."),
        ("#define FOOD ' '", LAB_LETTERS),
        ("#define FOOD '*'", LAB_LETTERS),
        ("#define WALL ' '", LAB_LETTERS),
    ],
)
def test_its_own_letters_never_hide_the_food_or_the_floor(defined, letters):
    assert shape_of(f"{defined}\n{PLAIN}").letters == letters


@pytest.mark.parametrize(("body", "capitals"), [("'W'", True), ("'W' + 'w'", False), ("0", False)])
def test_the_last_move_is_a_capital_only_for_a_file_that_has_no_other(body, capitals):
    assert shape_of(f"char whereGoNext() {{ return {body}; }}").spells_moves_in_capitals == capitals


@pytest.mark.parametrize(
    ("declared", "grown"),
    [
        ("#define MAX 20\nint snakeX[MAX];", "#define MAX 256\nint snakeX[MAX];"),
        ("int snakeX[20], other[9];", "int snakeX[256], other[9];"),
        ("#define SIDE 20\nint snakeX[SIDE];", None),
        ("int snakeX[20], copy[20];", None),
        ("int snakeX[100];", None),
    ],
)
def test_the_bodys_arrays_grow_only_where_that_is_safe(declared, grown):
    function = " char whereGoNext() { return snakeX[0]; }"
    expanded = (declared + function).replace("[MAX]", "[20]").replace("[SIDE]", "[20]")
    roomier = with_room_to_grow((declared + function).encode(), read_outline(expanded), shape_of(expanded))
    assert roomier.decode() == (grown or declared) + function


@pytest.mark.parametrize(
    ("body", "supplied"),
    [
        ("movable[0] == 'w'", ["char movable[4] = {'a', 'd', 'w', 's'};"]),
        ("movable[0]", ["char movable[4] = {0, 1, 2, 3};"]),
        ("distance[0] + snakeX[0]", ["int distance[4];", "int snakeX[256];"]),
        ("gameOver = 1", ["int gameOver;"]),
        ("gameOver + distance + direction", []),
    ],
)
def test_a_function_alone_is_given_only_what_is_safe_to_guess(body, supplied):
    assert [
        *missing_globals(read_outline(f"char whereGoNext() {{ {body}; }}"), is_excerpt=True).values()
    ] == supplied


def test_a_helper_that_is_called_early_is_declared_if_its_types_are_known():
    source = "char whereGoNext() { a(1); b(0); } int a(int n) {} int b(cell c) {} int unused() {}"
    lines = write_prelude(read_outline(source), {}, is_cpp=False).splitlines()
    assert [line for line in lines if not line.startswith("#")] == ["int a(int n);"]


def test_headers_are_found_in_include_folders_and_through_each_other(tmp_path):
    for name, text in {"src/include/a.h": '#include "b.h"', "include/b.h": '#include "a.h"'}.items():
        write(tmp_path, name, text)
    assert [each.name for each in own_headers(tmp_path / "src/my.c", b'#include "a.h"')] == ["a.h", "b.h"]


def test_only_the_files_that_the_function_needs_are_compiled_in(tmp_path):
    files = {"a.c": "int b(void); int a() { b(); }", "b.c": "int b() {}", "c.c": "int c() {}"}
    for name, text in files.items():
        write(tmp_path, name, text)
    source = b"int a(void); int c(void); char whereGoNext() { a(); }"
    assert [each.name for each in with_helpers(tmp_path / "my.c", source)[1]] == ["a.c", "b.c"]


def test_a_heading_that_is_a_number_is_not_guessed():
    with pytest.raises(UnsupportedBotError, match="which numbers its parameter direction takes"):
        fed(parameters="int Hx, int Hy, int food[2], int direction", body="return direction == 1")


def test_the_parser_is_imported_only_when_c_is_read():
    imports = "import sys, snakebattle.cli.grade; sys.exit('tree_sitter' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", imports]).returncode == 0


def classic(trial):
    return Classic().where_go_next(View(trial.state)).move


@pytest.mark.parametrize("numbers", [(4, 1, 3, 2), (75, 77, 72, 80)])
def test_numbers_from_one_and_the_arrow_keys_codes_are_understood(numbers):
    shape = shape_of(solution("numbers"))
    fit = best_fit(shape, lambda _, trial: numbers["adws".index(classic(trial))])
    assert (
        fit.convention == Convention(numbers=numbers)
        and f"{numbers[0]} for left" in describe_call(shape, fit.convention)[-1]
    )


def test_a_reading_under_which_it_only_fails_does_not_replace_the_likeliest():
    def ask(reading, trial):
        return classic(trial) if not reading.row_first and trial.towards_food == "a" else None

    assert best_fit(shape_of(PLAIN), ask).convention == Convention()


def test_trying_ends_at_the_third_timeout():
    def ask(reading, _):
        asked.append(reading)
        raise TimeoutError

    asked = []
    best_fit(shape := shape_of(solution("head first")), ask)
    assert asked == possible_conventions(shape)[:3] != possible_conventions(shape)
