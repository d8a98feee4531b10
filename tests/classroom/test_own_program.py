"""A student's whole program is run, and a figure is given only where its matrices show it."""

import sys

import pytest

from snakebattle.classroom.own_program.follow import Trail
from snakebattle.classroom.own_program.frames import read_frames
from snakebattle.classroom.own_program.results import NoResult
from snakebattle.classroom.own_program.run import run_own_program
from tests.outside import needs_compiler

pytestmark = pytest.mark.usefixtures("one_compiler")

PROGRAM = r"""
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <windows.h>
#include <conio.h>
char map[12][13];
int xs[100] = {5, 4, 3, 2, 1}, ys[100] = {1, 1, 1, 1, 1}, length = 5, food_x, food_y;
const int dx[] = {1, -1, 0, 0}, dy[] = {0, 0, -1, 1};
int is_free(int way) {
    char cell = map[ys[0] + dy[way]][xs[0] + dx[way]];
    return cell == ' ' || cell == '$';
}
void draw(void) {
    for (int y = 0; y < 12; y++)
        for (int x = 0; x < 12; x++) map[y][x] = x % 11 && y % 11 ? ' ' : '*';
    if (food_x) map[food_y][food_x] = '$';
    for (int n = length - 1; n >= 0; n--) map[ys[n]][xs[n]] = n ? 'X' : 'H';
}
void put_food(void) {
    draw();
    srand(time(NULL));
    do food_x = 1 + 10 * rand() / (RAND_MAX + 1), food_y = 1 + rand() % 10;
    while (map[food_y][food_x] != ' ');
    draw();
}
int choose(void) {
    int best = 0, least = 99;
    for (int way = 0; way < 4; way++) {
        int distance = abs(xs[0] + dx[way] - food_x) + abs(ys[0] + dy[way] - food_y);
        if (is_free(way) && distance < least) least = distance, best = way;
    }
    return best;
}
int main(void) {
    put_food();
    while (1) {
        system("cls");
        for (int y = 0; y < 12; y++) puts(map[y]);
        Sleep(1000);
        int way = choose();
        /* each move */
        if (!is_free(way)) break;
        for (int n = length; n > 0; n--) xs[n] = xs[n - 1], ys[n] = ys[n - 1];
        xs[0] += dx[way], ys[0] += dy[way];
        if (xs[0] == food_x && ys[0] == food_y) length++, put_food();
        draw();
    }
    puts("Game Over!!!");
    /* the end */
}
"""


def run(tmp_path, each_move="", at_end="", games=2, seed=1):
    path = tmp_path / "snake.c"
    path.write_text(PROGRAM.replace("/* each move */", each_move).replace("/* the end */", at_end))
    return run_own_program(path, games=games, seed=seed)


@needs_compiler
def test_the_food_is_what_the_program_itself_counted(tmp_path):
    log = tmp_path / "log"
    result = run(
        tmp_path, at_end=f'fprintf(fopen("{log.as_posix()}", "a"), "%d ", length - 5); fflush(NULL);', games=5
    )
    counted = [int(word) for word in log.read_text().split()]
    assert [game.food for game in result.games] == counted
    assert len(set(counted)) > 1
    assert result.as_json() == {"games": 5, "food": sum(counted) / 5, "at_least": False}
    assert not result.never_moves and not any(game.hangs or game.overrun for game in result.games)
    assert "".join(result.position).count("X") == min(counted) + 4
    assert run(tmp_path, seed=4).games == result.games[3:]


@needs_compiler
def test_a_snake_that_runs_into_a_wall_had_a_way_out_and_a_trapped_one_had_none(tmp_path):
    (game,) = run(tmp_path, "way = 0;", games=1).games
    assert game.had_way_out
    assert game.last_frame[1].endswith("XXXXH*")
    assert not any(game.had_way_out for game in run(tmp_path).games)


@needs_compiler
def test_a_snake_that_never_moves_is_shown_where_it_stands(tmp_path):
    result = run(tmp_path, "continue;", games=1)
    assert result.never_moves
    assert result.position[1].startswith("*XXXXH")


@needs_compiler
@pytest.mark.parametrize(
    ("each_move", "food", "is_lower_bound"),
    [
        ("if (length == 20) break;", 15, True),
        ("if (length == 20) { ys[0] = 11 - ys[0], xs[0] = 11 - xs[0]; draw(); continue; }", 15, True),
        ("if (length == 9) abort();", 4, True),
        ("if (length == 9 && map[ys[0] + dy[way]][xs[0] + dx[way]] == '$') break;", 4, True),
        ("getch(); if (length == 9) while (getch() != 'q');", 4, True),
        ('if (length == 9) { puts("GAME OVER"); while (1); }', 4, False),
    ],
)
def test_a_game_is_counted_up_to_its_end(tmp_path, each_move, food, is_lower_bound):
    result = run(tmp_path, each_move, games=1)
    assert (result.food, result.is_lower_bound) == (food, is_lower_bound)


@needs_compiler
@pytest.mark.parametrize(
    ("each_move", "reason"),
    [
        ("if (getchar() != 'd') continue;", NoResult.ASKS_FOR_KEYS),
        ("way = kbhit() ? getch() % 4 : 0;", NoResult.ASKS_FOR_KEYS),
        ("way = GetAsyncKeyState(VK_DOWN) ? 3 : 0;", NoResult.ASKS_FOR_KEYS),
        ("if (length == 9) for (long n = 0; n < 1e9; n++);", NoResult.OVER_LIMIT),
        ("break;", NoResult.CANNOT_FOLLOW),
        (
            "if (length == 9) { ys[0] = 11 - ys[0], xs[0] = 11 - xs[0]; draw(); continue; }",
            NoResult.CANNOT_FOLLOW,
        ),
        ("not_defined();", NoResult.DOES_NOT_BUILD),
    ],
)
def test_no_figure_is_given_for_a_game_that_was_not_seen(tmp_path, each_move, reason):
    assert run(tmp_path, each_move, games=1) is reason


@needs_compiler
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no alarm.")
def test_a_snake_that_waits_for_a_timer_is_not_said_never_to_move(tmp_path):
    assert run(tmp_path, "unsigned alarm(unsigned); alarm(60); continue;", games=1) is NoResult.CONCURRENT


@needs_compiler
def test_a_program_may_have_several_files_and_gets_a_copy_of_its_data(tmp_path):
    main, helper = tmp_path / "main.c", tmp_path / "helper.c"
    main.write_text(PROGRAM.replace("/* each move */", "save();"))
    helper.write_text(
        '#include <stdio.h>\nvoid save(void) { FILE *f = fopen("best.txt", "r+"); putc(49, f); fclose(f);  }'
    )
    (tmp_path / "best.txt").write_text("0")
    assert run_own_program(main, [helper], games=1).food > 5
    assert run_own_program(helper) is NoResult.NO_MAIN
    assert (tmp_path / "best.txt").read_text() == "0"


def printed(*rows):
    """Return the output of a program whose board has one row, with a frame for each of these rows."""
    return "".join(f"**********\n*{row:8}*\n*        *\n**********\n" for row in rows)


TWO_MEALS = printed("XH $", " XH$", " XXH $", "  XXH$", "  XXXH $")


@pytest.mark.parametrize(
    "output",
    [
        TWO_MEALS,
        TWO_MEALS.replace("\n", "\r\n"),
        TWO_MEALS.replace(" ", "\0"),
        TWO_MEALS.replace("$", "O"),
        TWO_MEALS.replace("H", "\x1b[31mH\x1b[0m"),
        "\n".join("    " + " ".join(line) for line in TWO_MEALS.split("\n")),
        "********\n* Hello *\n* SNAKE *\n********\n" + TWO_MEALS + "Game Over!!!",
        printed("XH$", "XXH", "XXXH  $"),
        printed("XH$", " XXH$", "  XXXH $"),
    ],
    ids=["plain", "crlf", "nul", "own food", "colour", "spaced", "title", "unseen food", "leaps"],
)
def test_meals_are_counted_however_they_are_printed(output):
    trail = Trail(read_frames(output))
    assert (trail.food, trail.is_lost, trail.is_food_confirmed) == (2, False, True)


@pytest.mark.parametrize(
    "output",
    [
        printed("XH     $", "   XH  $"),
        printed("XH     $", "XXH    $"),
        printed("XH", "XXH", "XXXH"),
        printed("XH     $", *["XHH    $"] * 4),
        printed("XH     $") + printed(*[" XH    $"] * 4).replace("**********", "**??**??**"),
        printed("XH*    $", " XH    $", "  XH   $"),
    ],
    ids=["jumps", "keeps its tail", "no food", "two heads", "damaged walls", "passes through a wall"],
)
def test_what_no_snake_does_is_not_followed(output):
    assert Trail(read_frames(output)).is_lost


def test_a_matrix_that_never_has_just_one_head_is_not_read():
    assert read_frames("******\n*    *\n* H $*\n**H***\n") is None


def test_a_last_move_onto_the_tail_may_have_been_a_collision():
    wall = "**********\n"
    output = f"{wall}*XX     $*\n*XH      *\n{wall}{wall}*XH     $*\n*XX      *\n{wall}"
    trail = Trail(read_frames(output))
    assert (trail.moves, trail.is_dead, trail.had_way_out) == (1, False, False)


def test_passing_over_food_is_not_a_meal():
    assert not Trail(read_frames(printed("XH$", " XH", "  XH", "  $XH"))).is_food_confirmed


def test_only_a_long_time_without_food_finishes_a_game_that_runs_on():
    back_and_forth = ["H      $", " H     $"]
    assert not Trail(read_frames(printed(*back_and_forth * 10))).is_finished
    assert Trail(read_frames(printed(*back_and_forth * 50))).is_finished
