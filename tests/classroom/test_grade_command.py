import csv
import json

import pytest

from snakebattle import load_map, run_match
from snakebattle.classroom.marks import Score
from tests.classroom.test_students import zipped
from tests.lab_solutions import PLAIN, solution
from tests.outside import PATIENT_MS, needs_compiler, write

pytestmark = pytest.mark.usefixtures("one_compiler")

# planner fills a small board quickly.
QUICK = "--map", "4x4", "--games", 3, "--jobs", 1


@needs_compiler
def test_a_class(cli, tmp_path):
    files = {
        "张三/snake.c": solution("row first"),
        "张三/report.docx": "",
        "=1+1/snake.c": solution("never eats"),
        "007/snake.c": PLAIN.replace("lowest = away;", "lowest = away"),
        "ints/snake.c": PLAIN.replace("char map", "int map"),
        "nothing/report.docx": "",
    }
    outputs = "--json", "--csv", tmp_path / "marks.csv", "--feedback", tmp_path / "pages"
    archive = write(tmp_path, "class.zip", zipped(files))
    status, out, _ = cli("grade", archive, *QUICK, "--timeout-ms", PATIENT_MS, *outputs)
    result = json.loads(out)
    classic = [
        each.scores[0] for each in run_match(["classic"], board=load_map("4x4"), games=3, seed=1).games
    ]
    mean = round(sum(classic) / 3, 2)
    assert status == 0 and result["references"]["planner"] > result["references"]["classic"] == mean
    rows = result["students"]
    assert [(row["name"], row["status"], row["mean_score"]) for row in rows] == [
        ("007", "does-not-compile", None),
        ("=1+1", "mistakes", 0),
        ("ints", "unsupported", None),
        ("nothing", "missing", None),
        ("张三", "plays", mean),
    ]
    assert (
        rows[0]["findings"][0].startswith("007/snake.c does not compile: snake.c:1")
        and "snakebattle-" not in out
    )
    assert (rows[1]["findings"][:1], rows[4]["findings"]) == (
        ["will not step onto food"],
        ["plays the lab's algorithm"],
    )
    assert [each["file"] for each in result["skipped"]] == ["nothing/report.docx", "张三/report.docx"]

    saved = (tmp_path / "marks.csv").read_bytes()
    names = [row["name"] for row in csv.DictReader(saved.decode("utf-8-sig").splitlines())]
    assert saved.startswith(b"\xef\xbb\xbf") and names == ["'007", "'=1+1", "ints", "nothing", "张三"]

    pages = {each.stem: each.read_text("utf-8") for each in (tmp_path / "pages").glob("*.txt")}
    assert len(pages) == 5 and "error: expected" in pages["007"] and "$HXX" in pages["1-1"]
    assert "row first" in pages["张三"] and "A typical crash" in pages["张三"]
    assert cli("replay", tmp_path / "pages/张三.jsonl", "--json")[0] == 0


@needs_compiler
@pytest.mark.usefixtures("open_positions_only")
def test_what_is_said_of_a_report_is_true_of_the_report(cli, tmp_path):
    main = "```c\nint main() { play(); }\n```\n"
    reports = {
        "ann.md": f"```c\n{PLAIN}```\n{main}",
        "bob.md": f"```c\n{PLAIN}int main() {{ int lives = 1 }}\n```",
        "cy.md": f"```c\n{PLAIN.replace('9999', 'FAR')}```\n{main}",
        "dan.md": "My code:\n\nchar choose(int x, int y) {\nreturn 'a';\n}",
        "eve/report.md": "```c\nvoid move_snake(void)\n{\n}\n```",
        "fay/report.md": "I wrote no code (sorry).",
    }
    for name, text in reports.items():
        write(tmp_path, f"class/{name}", text)
    out = cli("grade", tmp_path / "class", *QUICK, "--json", "--feedback", tmp_path / "pages")[1]
    statuses = [row["status"] for row in json.loads(out)["students"]]
    assert statuses == ["plays", *["does-not-compile"] * 2, *["unsupported"] * 2, "missing"]
    pages = {each.stem: each.read_text("utf-8") for each in (tmp_path / "pages").glob("*.txt")}
    assert "we took have no main" in pages["ann"] and "(bob.md:20:" in pages["bob"]
    assert "has no main" not in pages["cy"] and "eve/report.md seems to hold code" in pages["eve"]
    assert ".md.c" not in out + "".join(pages.values())


def test_the_csv_quotes_just_the_names_that_excel_would_change(cli, tmp_path):
    kept, quoted = ["20170000001", "a-b"], ["017001", "201700000001", "+a", "-a", "@a"]
    for name in kept + quoted:
        write(tmp_path, f"class/{name}/report.docx", "")
    cli("grade", tmp_path / "class", *QUICK, "--games", 1, "--csv", tmp_path / "marks.csv")
    rows = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert {row["name"] for row in rows} == {*kept, *(f"'{name}" for name in quoted)}


@pytest.mark.usefixtures("open_positions_only")
def test_the_typical_crash_is_the_middle_one_of_the_commonest_kind(cli, tmp_path):
    source = "from snakebattle.bots.where_go_next import Classic\nwhere_go_next = Classic().where_go_next"
    options = "--map", "5x5", "--seed", 2, "--games", 4, "--jobs", 1, "--timeout-ms", PATIENT_MS
    cli("grade", write(tmp_path, "ann.py", source), *options, "--feedback", tmp_path)
    # It runs into itself with 9, 8 and 10 points, and into a wall with 11.
    assert "seed 2 and 9 points, it runs into its own body" in (tmp_path / "ann.txt").read_text("utf-8")


def test_a_slow_or_looping_student_does_not_hold_up_the_class(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("snakebattle.classroom.marking._DEADLINES_PER_GAME", 1)
    write(tmp_path, "class/loops.py", "def where_go_next(view):\n    while True: pass")
    write(tmp_path, "class/empty.c", "")
    write(tmp_path, "class/other.py", "pass")
    out = cli("grade", tmp_path / "class", "--map", "4x4", "--games", 20, "--jobs", 1, "--timeout-ms", 30)[1]
    lines = {line.split()[0]: " ".join(line.split()) for line in out.splitlines() if line}
    assert lines["loops"].startswith("loops mistakes") and "too slow; has no score" in lines["loops"]
    assert lines["empty"].startswith("empty missing") and lines["empty"].endswith("empty.c is empty")
    assert lines["other"].startswith("other unsupported") and lines["classic"].endswith(" 20")


@needs_compiler
def test_the_table_gives_the_shape_needed_once(cli, tmp_path):
    paths = [write(tmp_path, name, PLAIN.replace("char map", "int map")) for name in ("ann.c", "bob.c")]
    out = cli("grade", *paths, *QUICK)[1]
    assert (out.count("must be an array of char"), out.count("The shape needed is")) == (2, 1)


@pytest.mark.parametrize(
    ("later", "finding"),
    [
        ("1 / 0", "fails during games"),
        ("view.me.heading.opposite", "walks into its own body"),
    ],
)
def test_a_mistake_that_only_a_whole_game_shows(cli, tmp_path, later, finding):
    source = f"""
        from snakebattle.bots.where_go_next import Classic
        def where_go_next(view):
            return {later} if view.me.score else Classic().where_go_next(view)
    """
    out = cli("grade", write(tmp_path, "ann.py", source), *QUICK, "--json", "--timeout-ms", PATIENT_MS)[1]
    [row] = json.loads(out)["students"]
    assert (row["status"], row["findings"]) == ("mistakes", [finding])


def test_without_a_compiler_no_student_is_blamed(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CC", raising=False)
    status, out, error = cli("grade", write(tmp_path, "ann.c", PLAIN), *QUICK)
    assert (status, out) == (1, "") and "needs a C compiler" in error


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent"], "no file absent"),
        (["bad.zip"], "is damaged"),
        (["empty"], "holds no student"),
        (["ann.c", "--csv", "bad.zip"], "write over"),
        (["ann.c", "--feedback", "bad.zip"], "Name a folder"),
    ],
)
def test_mistakes_stop_it_before_it_starts(cli, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    for name in ("bad.zip", "ann.c", "empty/notes.txt"):
        write(tmp_path, name, PLAIN)
    status, out, error = cli("grade", *arguments)
    assert (status, out) == (1, "") and cause in error


def test_the_interval_stops_at_no_points():
    low, high = Score.of([0, 0, 9]).interval
    assert low == 0 and high > 9


@pytest.mark.parametrize(("games", "t"), [(2, 12.71), (4, 3.182), (10, 2.262), (100, 1.984)])
def test_the_interval_is_students_t(games, t):
    score = Score.of([99, 101] * (games // 2))
    assert (score.interval[1] - 100) * (games - 1) ** 0.5 == pytest.approx(t, rel=0.01)
