"""Students' shapes play as they were meant, and no reading hides a mistake."""

from functools import cache

import pytest

from snakebattle import SnakeBattleError, load_map, run_match
from snakebattle.players.c.hosting.prelude import missing_globals
from snakebattle.players.c.reading.conventions import describe_call, possible_conventions
from snakebattle.players.c.reading.declarations import read_outline
from snakebattle.players.c.reading.shapes import find_shape
from tests.lab_solutions import PLAIN, solution
from tests.outside import PATIENT_MS, marked, needs_compiler, needs_cpp, write

pytestmark = pytest.mark.usefixtures("one_compiler")
LAB_START = 'char map[12][13] = {"************", "*XXXXH     *", "*", "*", "*"};'


def written(folder, traits):
    return write(folder, "my.cpp" if "C++" in traits else "my.c", solution(*traits))


@cache
def game(bot):
    """In this one the snake grows past every array of the solutions, and ends trapped."""
    result = run_match([bot], board=load_map("lab"), seed=1, timeout_ms=PATIENT_MS)
    return result.games[0].scores, result.games[0].ticks, result.players[0].faults


@needs_compiler
@pytest.mark.parametrize(
    "traits",
    [
        ("row first", "head first", "sleeps"),
        ("head first", "food by row", "gives up"),
        ("row first", "body, head last", "other name"),
        ("body, head first", "food in globals", "gives up"),
        ("head last", "GameMap", "alone"),
        ("table left out", "food in globals", "alone"),
        ("map parameter", "food array", "numbers"),
        ("own letters", "row first", "numbers"),
        ("other name", "head first", "alone"),
        ("food array", "own letters", "gives up"),
        ("GameMap", "head last", "structs"),
        pytest.param(("C++", "head last", "own letters"), marks=needs_cpp),
    ],
    ids=" + ".join,
)
def test_three_shapes_at_once_play_just_as_classic(tmp_path, traits):
    assert game(written(tmp_path, traits)) == game("classic") and game("classic")[0][0] > 6


@needs_compiler
@pytest.mark.parametrize(
    ("traits", "said"),
    [
        (("never eats", "row first", "head first"), ["Will not step onto food"]),
        (("ignores walls", "numbers", "map parameter"), ["Walks into walls", "Looks for '#' in the map"]),
        (("ignores its body", "row first", "own letters"), ["Walks into its own body"]),
        (("head last", "turns the map"), ["Walks into its own body", "Walks into walls inside the board"]),
        (("swaps up and down", "row first", "head first"), ["Its letters are not the lab's"]),
        (("food in globals", "turns the food"), ["Does not reach the food from some positions"]),
        (("flees", "food array", "alone"), ["Does not reach the food from some positions"]),
        (("forgets the letter",), ["Does not always return a move"]),
    ],
    ids=" + ".join,
)
def test_a_mistake_is_named_in_any_shape(tmp_path, traits, said):
    mark = marked(written(tmp_path, traits), max_ticks=100)
    assert mark.status == "mistakes" and [each.heading for each in mark.findings][: len(said)] == said
    assert ("the game adds map" in mark.reading) == ("alone" in traits)


@needs_compiler
def test_check_says_the_reading_and_forgives_giving_up(tmp_path, cli):
    path = written(tmp_path, ("row first", "body, head last", "gives up"))
    status, out, _ = cli("bots", "check", path, "--timeout-ms", PATIENT_MS, "--games", 1)
    assert status == 0 and "body in snake_x and snake_y, row first, head last" in out
    assert "all 48 positions" in out  # its arrays have no place for a rival


@needs_compiler
def test_arrays_that_cannot_grow_get_the_cells_nearest_the_head(tmp_path):
    source = solution("head last").replace("[MAX_LENGTH]", "[4]")
    source = source.replace("abs(food_x", "size(food_x") + "long size(long n) { return labs(n); }"
    path = write(tmp_path, "my.c", source)
    assert game(path) == game("classic")
    assert "only the 4 cells nearest the head" in marked(path, max_ticks=1).reading


@needs_compiler
def test_where_no_reading_fits_it_says_what_was_tried(tmp_path):
    path = write(
        tmp_path, "my.c", solution("head last").replace("snake_", "worm_") + "int main() { worm_len = 5; }"
    )
    with pytest.raises(SnakeBattleError, match=r"(?s)reads worm_len.*shape needed.*tried.*row first"):
        game(path)


@needs_compiler
def test_a_lost_brace_is_a_compile_error(tmp_path):
    with pytest.raises(SnakeBattleError, match="does not compile"):
        game(write(tmp_path, "my.c", PLAIN.replace("    }", "")))


@needs_cpp
def test_a_cpp_file_gets_only_its_own_errors(tmp_path):
    with pytest.raises(SnakeBattleError, match=r"does not compile: my\.cpp"):
        game(write(tmp_path, "my.cpp", PLAIN.replace("lowest = away;", "lowest = away")))


@needs_compiler
@pytest.mark.usefixtures("open_positions_only")
def test_a_helper_is_taken_from_the_students_own_files_only(tmp_path):
    own = solution("other name")
    source = own.replace("#include <stdlib.h>", '#include "util.h"').replace("abs(", "size(")
    write(tmp_path, "util.h", "struct point { int x, y; };\nint size(int);")
    for classmate, theirs in (("ann.c", PLAIN), ("bob.c", own), ("cat.c", "int main() {}")):
        write(tmp_path, classmate, theirs + "int size(int n) { return 0; }")
    write(tmp_path, "util.c", '#include "util.h"\nint size(int n) { return n < 0 ? -n : n; }')
    assert game(write(tmp_path, "main.c", source)) == game("classic")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("int main() {}", "has no whereGoNext"),
        ("char keys() { return getchar() == 'a' || 'd' || 'w' || 's'; }", "has no whereGoNext"),
        (PLAIN.replace("char map", "int map"), "array of char"),
        (PLAIN.replace("char map[12][13]", "char *map[12]"), "array of char"),
        (solution("map parameter").replace("char map", "int map"), "array of char"),
        (solution("GameMap").replace("char GameMap[12][13]", "vector<string> GameMap"), "array of char"),
        (PLAIN.replace("char where", "char *where"), "returns a pointer"),
        (PLAIN.replace("char where", "void where"), "returns nothing"),
        (PLAIN.replace("int Fy", "int Fy, int score"), "which of Hx, Hy, Fx, Fy, score"),
        (PLAIN.replace("int Hx, int Hy", "struct node *snake"), "parameter snake"),
        ("int auto_eat(int *size) {}", "has no whereGoNext, so we tried auto_eat in its place"),
    ],
    ids=lambda text: text[:20],
)
def test_shapes_that_are_not_supported(source, cause):
    with pytest.raises(SnakeBattleError, match=f"(?s){cause}.*shape needed"):
        find_shape("my.c", read_outline(source))


def tried(source):
    shape = find_shape("my.c", read_outline(source))
    return ["; ".join(describe_call(shape, reading)) for reading in possible_conventions(shape)]


def test_a_programs_own_start_rules_out_the_readings_that_it_contradicts():
    source = solution("head first").replace("x[MAX_LENGTH]", "x[MAX_LENGTH] = {1, 2, 3, 4, 5}")
    assert len(tried(source)) == 4
    [only] = tried(source.replace("char map[12][13];", LAB_START))
    assert only.endswith("body in snake_x and snake_y, head last")


def test_a_global_that_the_function_sets_itself_is_left_alone_first():
    remembers = PLAIN.replace("/* globals */", "int foodX;").replace("/* end */", "foodX = Fx;")
    assert ["foodX" in each for each in tried(remembers)] == [False, False, True, True]


def test_the_snake_of_a_game_against_the_computer_is_filled():
    source = solution("head last").replace("snake_", "snakeAI_")
    assert tried(source)[0].endswith("body in snakeAI_x and snakeAI_y, head last; length in snakeAI_len")


def test_letters_that_the_map_never_holds_are_noticed():
    assert find_shape("my.c", read_outline(PLAIN.replace("'*'", "'#'"))).cell_letters == "#X"


def test_the_function_that_is_called_is_not_its_helper():
    source = solution("other name") + "char next(int a, int b, int c, int d) { return think(b, a, c, d); }"
    assert tried(source)[0].startswith("the function is next")


def test_a_slip_of_the_hand_is_not_supplied():
    alone = solution("food in globals", "alone").replace("Hy + dy", "hy + movable")
    alone += "int twice(int food_x) { return 2 * food_x; }"
    assert list(missing_globals(read_outline(alone), is_excerpt=True)) == [
        "food_x",
        "food_y",
        "map",
        "movable",
    ]
    assert list(missing_globals(read_outline(alone), is_excerpt=False)) == ["map"]
