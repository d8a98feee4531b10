"""A file is refused as not compiling only if that is true, and its function plays whenever it can."""

import shutil

import pytest

from snakebattle.classroom.findings import FindingKind
from snakebattle.players.faults import BrokenBotError, UnsupportedBotError
from tests.lab_solutions import PLAIN, solution
from tests.outside import marked, needs_compiler, needs_cpp, opening, replies, write

pytestmark = [needs_compiler, pytest.mark.usefixtures("shared_cache", "open_positions_only")]
EXCERPT = solution("alone")


def plays_as_classic(path):
    views = [opening()._replace(state=opening().state._replace(food=(food,))) for food in ((0, 9), (9, 1))]
    theirs, classics = ([replies(bot, view=each)[0] for each in views] for bot in (path, "classic"))
    return [(each.decision.move, each.fault) for each in theirs] == [
        (each.decision.move, "") for each in classics
    ]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("bool.c", PLAIN.replace("int blocked", "bool blocked") + "int main() { return true; }"),
        (
            "inline.c",
            PLAIN.replace("/* function */", "inline int one() { return 1; }").replace("i++", "i += one()"),
        ),
        pytest.param("sleep.cpp", PLAIN.replace("/* end */", "Sleep(900);"), marks=needs_cpp),
        ("keywords.c", PLAIN.replace("best", "new").replace("lowest", "class")),
        pytest.param("really_cpp.c", PLAIN.replace("char cell", "auto &cell"), marks=needs_cpp),
        pytest.param(
            "clamp.cpp",
            "#include <algorithm>\n" + PLAIN.replace("[best]", "[std::clamp(best, 0, 3)]"),
            marks=needs_cpp,
        ),
        pytest.param(
            "namespace.cpp", PLAIN.replace("char map", "namespace lab { char map") + "}", marks=needs_cpp
        ),
    ],
    ids=lambda text: text[:13],
)
def test_what_a_students_compiler_builds_plays(tmp_path, name, source):
    assert plays_as_classic(write(tmp_path, name, source))


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_each_compiler_takes_a_late_helper_and_names_the_line_of_an_overrun(tmp_path, monkeypatch, compiler):
    if not shutil.which(compiler):
        pytest.skip(f"no {compiler}")
    monkeypatch.setenv("CC", compiler)
    monkeypatch.setattr(
        "shutil.which", lambda name, which=shutil.which: which(name) if name == compiler else None
    )
    source = PLAIN.replace("/* end */", "int copy = dx[best + 2];")
    mark = marked(
        write(tmp_path, f"{compiler}.c", source + "int main() { show(); } void show() {}"), max_ticks=5
    )
    assert [each.kind for each in mark.mistakes] == [FindingKind.OVERRUN]
    assert f"index 4, at {compiler}.c line 15" in str(mark.findings[0])


@pytest.mark.usefixtures("one_compiler")
@pytest.mark.parametrize(
    ("rest", "status", "said"),
    [
        ("int lives = 1; \\\\ a comment\nint other;", "does-not-compile", "my.c:19"),
        ("int main() { int lives = 1 }", "does-not-compile", "my.c:19"),
        ("int main() { late(); } char late() {}", "does-not-compile", "conflicting types"),
        ("int main() { while (playing) rows[0]++; }", "plays", "incomplete (it uses playing, rows without"),
        ("#include <graphics.h>\nint main() { initgraph(); }", "plays", "graphics.h, which is not here"),
        ("#include <windows.h>\nint main() { INPUT_RECORD key; }", "plays", "not build on this machine"),
    ],
    ids=["a typo", "in main", "no prototype", "an excerpt", "a missing header", "more of Windows"],
)
def test_an_intact_function_is_scored_whatever_the_rest_of_the_file(tmp_path, rest, status, said):
    mark = marked(write(tmp_path, "my.c", PLAIN + rest), max_ticks=30)
    assert (mark.status, mark.score) == (status, marked("classic", max_ticks=30).score)
    assert said in mark.findings[0].heading


@pytest.mark.usefixtures("one_compiler")
def test_an_excerpt_is_told_every_name_that_it_lacks(tmp_path):
    source = EXCERPT.replace("9999", "FAR").replace("'*'", "ROCK").replace("abs(Fx", "size(Fx")
    with pytest.raises(BrokenBotError, match=r"uses FAR, size, ROCK without declaring them.*like an excerpt"):
        replies(write(tmp_path, "my.c", source))


@pytest.mark.usefixtures("one_compiler")
def test_a_function_that_needs_a_missing_header_may_compile_elsewhere(tmp_path):
    with pytest.raises(UnsupportedBotError, match=r"not be built on this machine: it includes lab\.h"):
        replies(write(tmp_path, "my.c", '#include "lab.h"\n' + PLAIN.replace("9999", "FAR")))


@needs_cpp
def test_a_c_file_with_a_header_of_cpp_is_told_its_real_error(tmp_path):
    with pytest.raises(BrokenBotError, match=r"does not compile: my\.c:\d+:\d+: error: expected"):
        replies(write(tmp_path, "my.c", "#include <climits>\n" + PLAIN.replace("= away;", "= away")))


@pytest.mark.usefixtures("one_compiler")
@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_a_full_width_semicolon_is_named(tmp_path, encoding):
    source = "// 注释，不算\n" + PLAIN.replace("map[y][x];", 'map[y][x]； puts("好，");')
    with pytest.raises(BrokenBotError, match=r"line 12 has a full-width semicolon \(；\), where C needs ;"):
        replies(write(tmp_path, "my.c", source.encode(encoding)))


def test_a_small_map_moves_the_game_to_lab_unless_a_map_was_named(tmp_path, cli):
    path = write(tmp_path, "class/my.c", PLAIN)
    short = "--games", 1, "--max-ticks", 5
    assert " on Lab" in cli("match", path, *short)[1]
    assert " on Lab" in cli("tournament", tmp_path / "class", "greedy", *short, "--jobs", 1)[1]
    assert "does not fit" in cli("match", path, *short, "--map", "20x20")[2]
    assert "needs a terminal" in cli("watch", path)[2]
