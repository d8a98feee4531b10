import shutil
import sys

import pytest

from snakebattle import Board, Rules, SnakeBattleError, View, load_map, run_match
from snakebattle.core.state import Snake, State
from snakebattle.players.faults import BrokenBotError
from snakebattle.players.roster import check_entrant
from tests.outside import PATIENT_MS, WINDOWS, needs_compiler, opening, replies, write
from tests.positions import position

pytestmark = [needs_compiler, pytest.mark.usefixtures("shared_cache", "open_positions_only")]
HAS_LINES = sys.platform != "darwin" and shutil.which("addr2line")

FRAGMENT = """
char whereGoNext(int Hx, int Hy, int Fx, int Fy) {
    int dx[] = {-1, 1, 0, 0}, dy[] = {0, 0, -1, 1}, best = 0, lowest = 9999;
    for (int i = 0; i < 4; i++) {
        int x = Hx + dx[i], y = Hy + dy[i], distance = abs(Fx - x) + abs(Fy - y);
        if ((map[y][x] == BLANK_CELL || map[y][x] == SNAKE_FOOD) && distance < lowest)
            best = i, lowest = distance;
    }
    return "adws"[best];
}
"""
PROGRAM = f"""// 贪吃蛇 char whereGoNext(void) {{
#include <stdio.h>
#include <Windows.h>
#include <conio.h>
#define BLANK_CELL ' '
const char SNAKE_FOOD = '$';
char GameMap[13][15] = {{"************", "*XXXXH     *"}};
{FRAGMENT.replace("map", "GameMap").replace("adws", "ADWS").replace("whereGoNext", "wheregonext")}
#ifdef _WIN32 // its linker wants even what only main calls
void gotoxy(COORD at) {{}}
#endif
int random(int below) {{ return max(0, rand() % below); }}
void main() {{ COORD at = {{0, 0}}; for (;;) {{ system("cls"); gotoxy(at); getch(); Sleep(1000); }} }}
"""


@pytest.mark.parametrize(
    "source",
    [
        pytest.param(b"\xef\xbb\xbf" + FRAGMENT.encode(), id="fragment"),
        pytest.param(f"extern char map[12][12];{FRAGMENT}", id="extern"),
        pytest.param(PROGRAM.replace("\n", "\r\n").encode("gbk"), id="windows"),
    ],
)
def test_the_labs_function_plays_just_as_classic(tmp_path, source):
    options = {"board": load_map("lab"), "rules": Rules(name="battle", rounds=True, max_ticks=150)}
    result = run_match([write(tmp_path, "my.c", source), "greedy"], timeout_ms=PATIENT_MS, **options)
    assert result.games == run_match(["classic", "greedy"], **options).games
    assert result.players[0].faults == 0


def test_an_open_board_gets_a_wall_and_the_rival_is_all_x(tmp_path):
    source = """#include <stdio.h>
        char map[9][9], lastMove;
        int snakeLength;
        char whereGoNext(int Hx, int Hy, int Fx, int Fy) {
            for (int y = 0; y < 6; y++) puts(map[y]);
            printf("蛇 %d %d %d %d %c %d", Hx, Hy, Fx, Fy, lastMove, snakeLength);
            return 'W';
        }"""
    snakes = Snake(((1, 0), (0, 0)), "d"), Snake(((3, 3), (4, 3)), "a")
    state = State(Board(5, 4), Rules.named("battle"), snakes, ((4, 2), (1, 2)), (0, 0), snakes)
    [reply] = replies(write(tmp_path, "my.c", source), view=View(state))
    rows = ["*******", "*XH   *", "*     *", "* $  $*", "*   XX*", "*******"]
    assert reply.printed.split("\n") == [*rows, "蛇 2 1 2 3 D 2"]


def test_faults_name_the_students_line(tmp_path):
    source = """int deep(int n) { return deep(n + 1) + 1; }
        char whereGoNext(int Hx, int Hy, int Fx, int Fy) {
            if (Fx == 1) *(volatile int *)0 = 1;
            if (Fx == 2) scanf("%d", &Hx);
            if (Fx == 3) for (;;) fwrite(map, 1, 9999, stdout);
            if (Fx == 4) exit(0);
            if (Fx == 5) deep(0);
            if (Fx == 6 && Fy == 5) for (;;) {} // in no trial, which would wait for it
            if (Fx == 7) abort();
            return 'N';
        }"""
    path, state = write(tmp_path, "my.c", source), opening().state
    causes = [("segmentation", 3), ("keyboard", 4), ("printed", 5), ("ended", 6), ("recursion", 1)]
    for food_x, (cause, line) in enumerate(
        [*causes, ("took more", 8), ("an abort", 9), ("returned 'N'", 2)], 1
    ):
        view = View(state._replace(food=((food_x, 5),)))
        for reply in replies(path, 2, view, timeout_ms=30 if food_x == 6 else PATIENT_MS):
            assert cause in reply.fault and reply.decision.move == view.me.heading
            # On a loaded machine, a timeout may strike before the loop is reached.
            no_line = food_x == 6 or (WINDOWS and cause == "keyboard") or not HAS_LINES
            assert reply.fault.endswith(f"my.c line {line}") or no_line
    # A trapped function may give up by exiting, but a crash is still a fault.
    trapped = position([(0, 0), (1, 0), (1, 1), (0, 1), (0, 2)])
    crashed, exited = (replies(path, view=View(trapped._replace(food=((x, 5),))))[0] for x in (0, 3))
    assert crashed.fault and not exited.fault


def test_the_seed_fixes_rand_whatever_the_bot_seeds_it_with(tmp_path):
    source = 'char whereGoNext(int a, int b, int c, int d) { srand(time(0)); return "adws"[rand() % 4]; }'
    path = write(tmp_path, "my.c", source)
    first, again, other = ([each.decision.move for each in replies(path, 20, seed=seed)] for seed in "112")
    assert first == again != other and len(set(first)) > 1


def test_the_cache_follows_the_text_and_its_headers(tmp_path, monkeypatch):
    path = write(
        tmp_path, "my.c", '#include "my.h"\nchar whereGoNext(int a, int b, int c, int d) { return M; }'
    )
    for move in "aw":
        write(tmp_path, "my.h", f"char map[12][12];\n#define M '{move}'")
        assert replies(path)[0].decision.move == move
    with pytest.raises(SnakeBattleError, match=r"holds 12x12 cells.* needs 22x22.*--map lab") as caught:
        check_entrant(path, Board(20, 20))
    assert not isinstance(caught.value, BrokenBotError)  # the board's fault, so no forfeit
    with pytest.raises(SnakeBattleError, match=r"needs 13x12 with a wall.*\[12\]\[13\]"):
        check_entrant(path, Board(11, 10))
    assert "too small" in replies(path, view=opening("10x11"))[0].fault
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CC", raising=False)
    assert replies(path)[0].decision.move == "w"
    with pytest.raises(SnakeBattleError, match="needs a C compiler, and none was found"):
        replies(write(tmp_path, "new.c", FRAGMENT))


@pytest.mark.usefixtures("one_compiler")
def test_compiler_errors_have_the_students_line(tmp_path, cli):
    path = write(tmp_path, "my.c", FRAGMENT.replace("[best]", "[worst]"))
    status, _, error = cli("match", path, "greedy", "--map", "lab")
    assert status == 1 and f"{path}:9:" in error and "snakebattle-" not in error


@pytest.mark.usefixtures("one_compiler")
def test_a_long_list_of_errors_is_cut(tmp_path):
    source = FRAGMENT.replace("return", "".join(f"unknown{n}++;\n" for n in range(40)) + "return")
    with pytest.raises(BrokenBotError) as caught:
        replies(write(tmp_path, "my.c", source))
    assert str(caught.value).split("\n")[21:] == ["…"]


def test_a_map_too_small_for_the_lab_is_the_students_mistake(tmp_path):
    with pytest.raises(BrokenBotError, match=r"(?s)holds 12x11 cells.*\[12\]\[12\]"):
        check_entrant(write(tmp_path, "my.c", f"char map[11][12];{FRAGMENT}"), load_map("lab"))


def test_globals_last_until_a_crash_and_system_runs_nothing(tmp_path, monkeypatch):
    source = """int calls;
        char whereGoNext(int Hx, int Hy, int Fx, int Fy) {
            system("echo > ran");
            if (calls == 2) *(volatile int *)0 = 1;
            return calls++ ? 3 : 'W';
        }"""
    monkeypatch.chdir(tmp_path)
    faults = [reply.fault[:10] for reply in replies(write(tmp_path / "一班", "张三.c", source), 4)]
    assert faults == ["", "returned 3", "crashed wi", ""] and not (tmp_path / "ran").exists()


@pytest.mark.skipif(WINDOWS, reason="the stub is a shell script")
def test_a_compiler_that_is_only_a_stub_does_not_blame_the_student(tmp_path, monkeypatch):
    stub = write(tmp_path, "bin/cc", "#!/bin/sh\necho No developer tools were found >&2; exit 1")
    (tmp_path / "bin/cc").chmod(0o755)
    path = write(tmp_path, "never_built.c", FRAGMENT)
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(tmp_path / "bin"))
        patch.delenv("CC", raising=False)
        with pytest.raises(
            SnakeBattleError, match=r"cc does not work .*No developer tools.* Install"
        ) as caught:
            replies(path)
    assert not isinstance(caught.value, BrokenBotError)
    monkeypatch.setenv("CC", stub)
    assert not replies(path)[0].fault


def test_cc_may_have_options(tmp_path, monkeypatch):
    monkeypatch.setenv("CC", f"{'gcc' if WINDOWS else 'cc'} -DMOVE=115")
    source = "char whereGoNext(int a, int b, int c, int d) { return MOVE; }"
    assert replies(write(tmp_path, "my.c", source))[0].decision.move == "s"


@pytest.mark.parametrize(
    "source",
    [
        pytest.param(
            "typedef enum { false, true } bool; enum { BLANK_CELL = ' ' }; int getline(void) { return 0; }\n"
            f"char seen[12][12], the_map[12][12]; int steps[4][2];{FRAGMENT.replace('map', 'the_map')}",
            id="names of its own",
        ),
        pytest.param(f"char field[12][12];{FRAGMENT.replace('map', 'field')}", id="the only grid"),
        pytest.param(f"int steps[4][2]; /* char map[2][2]; */{FRAGMENT}", id="another grid"),
    ],
)
def test_the_map_is_found_among_the_files_own_names(tmp_path, source):
    view = opening()._replace(state=opening().state._replace(food=((0, 2),)))
    [reply], [classic] = replies(write(tmp_path, "my.c", source), view=view), replies("classic", view=view)
    assert (reply.fault, reply.decision.move) == ("", classic.decision.move)


def test_a_map_of_pointers_is_refused(tmp_path):
    with pytest.raises(BrokenBotError, match=r"(?s)shape that is not supported.*char map\[12\]\[12\]"):
        replies(write(tmp_path, "my.c", f"char *map[12][12];{FRAGMENT}"))
