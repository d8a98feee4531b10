"""A function is weighed against its own program, and is accused of nothing that may be our doing."""

import csv
import json

import pytest

from snakebattle.classroom.findings import FindingKind
from tests.lab_solutions import MAIN, PLAIN, solution
from tests.outside import PATIENT_MS, marked, mistakes, needs_compiler, needs_cpp, write

pytestmark = [needs_compiler, pytest.mark.usefixtures("one_compiler")]

BLIND = PLAIN.replace("!blocked && ", "")
DODGES = MAIN.replace(
    "/* main's turn */", "for (int n = 0; n < 4 && !is_open(way); n++) way = (way + 1) % 4;"
)
SHOW = '{ for (int x = 0; x < 12; x++) putchar(map[y][x]); puts(""); }'
DRAWS_O = "void grow(int x, int y) { map[y][x] = 'o'; }"
WIDE = "[20][21] = {" + f'"{"*" * 20}",' * 20 + "}"
WAITS = MAIN.replace("/* main's turn */", "way = getchar();").replace("way == 4", "way > 3")


def mark_of(folder, source):
    return marked(write(folder, "my.c", source), 2, max_ticks=100)


def kinds(mark):
    return [each.kind for each in mark.findings]


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (BLIND + DODGES, [FindingKind.WORSE_ALONE]),
        ((PLAIN + MAIN).replace('"adws"', '"wsda"'), [FindingKind.OTHER_LETTERS]),
        ((PLAIN + MAIN).replace("char map", "int map").replace("puts(map[y]);", SHOW), []),
    ],
    ids=["main dodges", "its own letters", "we cannot call it"],
)
def test_a_program_that_plays_well_is_marked_by_that_and_accused_of_nothing(tmp_path, source, said):
    mark = mark_of(tmp_path, source)
    assert (mark.status, mark.score, kinds(mark)) == ("plays", None, [*said, FindingKind.MARKED_BY_PROGRAM])
    assert mark.own_program.food > 7


@needs_cpp
@pytest.mark.usefixtures("open_positions_only")
def test_a_void_main_in_cpp_is_run(tmp_path):
    path = write(tmp_path, "my.cpp", PLAIN + MAIN.replace("int main", "void main"))
    assert marked(path, max_ticks=5).own_program.food > 7


def test_mistakes_stand_when_its_own_program_makes_them_too(tmp_path):
    mark = mark_of(tmp_path, BLIND + MAIN)
    assert mark.status == "mistakes" and "Walks into its own body" in mistakes(mark)
    assert mark.own_program.food > 2 * mark.score.mean + 2  # Its own start is kinder than the lab's.


@pytest.mark.parametrize(
    ("main", "kind"),
    [
        (MAIN.replace('"adws"', '"ADWS"'), FindingKind.PROGRAM_NEVER_MOVES),
        (MAIN.replace('"adws"', '"adsw"'), FindingKind.PROGRAM_ENDS_EARLY),
        (MAIN.replace("/* main's turn */", "if (size > 4) break;"), FindingKind.PROGRAM_EATS_LITTLE),
    ],
    ids=["never moves", "ends early", "eats little"],
)
@pytest.mark.usefixtures("open_positions_only")
def test_a_sound_function_in_a_broken_program_is_a_finding(tmp_path, main, kind):
    mark = mark_of(tmp_path, PLAIN + main)
    assert (mark.status, kinds(mark)) == ("mistakes", [kind, FindingKind.LAB_ALGORITHM])
    assert mark.score.mean > 7 and "H" in "".join(mark.findings[0].position)


@pytest.mark.usefixtures("open_positions_only")
def test_an_overrun_in_main_is_a_mistake_and_a_hang_is_a_remark(tmp_path):
    turn = "int copy = dx[size]; if (size == 12) continue;"
    source = PLAIN + MAIN.replace("/* main's turn */", turn)
    mark = mark_of(tmp_path, source)
    line = source[: source.index(turn)].count("\n") + 1
    assert (mark.status, mistakes(mark)) == ("mistakes", ["Its own program goes outside an array"])
    assert str(mark.findings[0]).endswith(f"in 5 of 5 runs. It used index 4, at my.c line {line}.")
    assert mark.findings[1].kind is FindingKind.PROGRAM_HANGS
    assert "".join(mark.findings[1].position).count("X") == 11


@pytest.mark.usefixtures("open_positions_only")
def test_a_sound_function_does_not_vouch_for_a_main_that_gave_no_result(tmp_path):
    mark = mark_of(tmp_path, PLAIN + "int main() {}")
    assert (mark.status, kinds(mark)[0]) == ("plays", FindingKind.PROGRAM_NOT_READ)


@pytest.mark.parametrize(
    ("source", "doubt"),
    [
        (solution("steps set by main"), "nothing sets dx, dy"),
        (solution("ignores its body").replace("|| 0", "|| cell == 'o'") + DRAWS_O, "'o'"),
        (PLAIN.replace("cell == '*'", "x > 18 || y > 18").replace("[12][13]", WIDE), "20x20"),
        (PLAIN.replace("[y][x]", "[x][y]") + "int hx, hy; int main() { map[hx][hy] = 'H'; }", "[x][y]"),
        (solution("swaps up and down") + WAITS, "in another way"),
    ],
    ids=["unset tables", "its own cells", "a larger board", "a transposed map", "an unread main"],
)
def test_with_a_reason_to_doubt_our_call_nothing_is_claimed(tmp_path, source, doubt):
    mark = mark_of(tmp_path, source)
    assert (mark.status, mistakes(mark)) == ("unsupported", [])
    assert doubt in str(mark.findings[0]) and mark.unconfirmed


@pytest.mark.usefixtures("open_positions_only")
def test_check_shows_what_a_function_does_without_its_main(tmp_path, cli):
    status, out, _ = cli(
        "bots", "check", write(tmp_path, "my.c", solution("steps set by main")), "--games", 1
    )
    assert status == 1 and "Always goes left" in out and "main is not called" in out


def test_a_function_that_counts_its_moves_is_judged_on_games_alone(tmp_path):
    source = PLAIN.replace("/* start */", "static int calls; if (!calls++) return 'd';")
    mark = marked(write(tmp_path, "my.c", source), max_ticks=100)
    assert (mark.status, mistakes(mark)) == ("plays", []) and mark.score.mean > 0


@pytest.mark.usefixtures("open_positions_only")
def test_the_program_is_in_the_json_the_csv_the_table_and_the_page(tmp_path, cli):
    write(tmp_path, "class/ann/snake.c", PLAIN)
    declared = "#include <stdlib.h>\nextern char map[12][13]; extern int dx[], dy[];"
    declared += "char whereGoNext(int, int, int, int);"
    write(tmp_path, "class/ann/main.c", declared + MAIN)
    write(tmp_path, "class/bob/snake.c", PLAIN)
    arguments = (
        "grade",
        tmp_path / "class",
        "--map",
        "4x4",
        "--games",
        1,
        "--jobs",
        1,
        "--timeout-ms",
        PATIENT_MS,
    )
    ann, bob = json.loads(cli(*arguments, "--json", "--csv", tmp_path / "marks.csv")[1])["students"]
    food = ann["own_program"]["food"]
    assert food > 7 and ann["own_program"]["games"] == 5 and bob["own_program"] is None
    rows = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert [row["own_program_food"] for row in rows] == [str(food), ""]
    assert f" {food}" in cli(*arguments, "--feedback", tmp_path / "pages")[1]
    assert f"{food} a game, in 5 runs" in (tmp_path / "pages/ann.txt").read_text("utf-8")
