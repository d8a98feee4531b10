"""Finding the students in what a teacher has."""

import io
import os
import struct
import zlib
from pathlib import Path
from zipfile import ZIP_LZMA, ZipFile, ZipInfo

import pytest

from snakebattle import SnakeBattleError
from snakebattle.classroom import hand_ins, zips
from snakebattle.classroom.students import find_students
from tests.lab_solutions import PLAIN, solution
from tests.outside import WINDOWS, write

HELPER = "int twice(int n) { return 2 * n; }"
SOLVER = "def where_go_next(view): ..."


def zipped(files, encoding=None):
    """With an `encoding`, the names are in it and not marked, as on Chinese Windows."""
    spelt = {name: name.encode(encoding) for name in files if encoding}
    stand_ins = {name: f"~{number}".ljust(len(spelt[name]), "~") for number, name in enumerate(spelt)}
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, text in files.items():
            archive.writestr(stand_ins.get(name, name), text)
    content = content.getvalue()
    for name, stand_in in stand_ins.items():
        content = content.replace(stand_in.encode(), spelt[name])
    return content


def found(*paths):
    with find_students([*map(Path, paths)]) as class_list:
        return {each.name: each.file for each in class_list.students}, dict(class_list.skipped)


@pytest.mark.parametrize(
    ("files", "given", "students"),
    [
        (["c/ann.c", "c/bob.cpp", "c/util.c", "c/notes.txt"], "c", {"ann": "ann.c", "bob": "bob.cpp"}),
        (["c/v1.c", "c/v2.c"], "c", {"v1": "v1.c", "v2": "v2.c"}),
        (["c/ann.c", "c/ann.cpp"], "c", {"ann.c": "ann.c", "ann.cpp": "ann.cpp"}),
        (["c/17001.c", "c/17001.txt", "c/17002.txt"], "c", {"17001": "17001.c", "17002": ""}),
        (
            ["c/17001.c", "c/17001(1)-old.c", "c/17002_v1.c"],
            "c",
            {"17001": "17001.c", "17002_v1": "17002_v1.c"},
        ),
        (["c/17001_1.c", "c/17001_2.c"], "c", {"17001_1": "17001_1.c", "17001_2": "17001_2.c"}),
        (["c/a.c", "c/a(1).c"], "c", {"a": "a.c", "a(1)": "a(1).c"}),
        (
            ["c/1/17001/a.c", "c/1/17002.c", "c/17003/20171220.c", "c/17003/20171221-old.c"],
            "c",
            {"17001": "1/17001/a.c", "17002": "1/17002.c", "17003": "17003/20171220.c"},
        ),
        (
            ["c/ann.c", "c/bob.c", "c/list.txt", "c/room12.txt", "c/.cy.c"],
            "c",
            {"ann": "ann.c", "bob": "bob.c"},
        ),
        (
            ["c/17001_ann.c", "c/report_17001.txt", "c/17002.c"],
            "c",
            {"17001_ann": "17001_ann.c", "17002": "17002.c"},
        ),
        (["c/ann.c", "c/ann.rar", "c/BOB.C"], "c", {"ann": "ann.c", "BOB": "BOB.C"}),
        (["c/ann.c", "c/tools.c"], "c", {"ann": "ann.c", "tools": "tools.c"}),
        (["c/ann.c", "c/my_util.c", "c/futil.c"], "c", {"ann": "ann.c", "futil": "futil.c"}),
        (["c/ann.c", "c/util2.c", "c/util2.h"], "c", {"ann": "ann.c"}),
        (["c/main.c", "c/17002/a.txt"], "c", {"main": "main.c", "17002": ""}),
        (["c/ann.v2/a.c", "c/bob/a.c"], "c", {"ann.v2": "ann.v2/a.c", "bob": "bob/a.c"}),
        (["c/all/ann.c", "c/all/bob.c", "c/notes.txt"], "c", {"ann": "all/ann.c", "bob": "all/bob.c"}),
        (["c/ann/17001.c", "c/ann/17001-old.c", "c/bob/a.c"], "c", {"ann": "ann/17001.c", "bob": "bob/a.c"}),
        (["c/ann/v1.c", "c/ann/v2-old.c", "c/bob/hw.c"], "c/*", {"ann": "ann/v1.c", "bob": "bob/hw.c"}),
        (
            ["c/mon/ann.c", "c/mon/bob.c", "c/tue/cy.c", "c/tue/dan.c"],
            "c",
            {"ann": "mon/ann.c", "bob": "mon/bob.c", "cy": "tue/cy.c", "dan": "tue/dan.c"},
        ),
        (
            ["c/20231/1700001.c", "c/20231/1700002.c", "c/20232/1700003.c"],
            "c",
            {"1700001": "20231/1700001.c", "1700002": "20231/1700002.c", "1700003": "20232/1700003.c"},
        ),
        (
            ["c/mon/ann/a.c", "c/mon/bob/a.c", "c/tue/cy/a.c", "c/tue/dan/a.c"],
            "c",
            {"ann": "mon/ann/a.c", "bob": "mon/bob/a.c", "cy": "tue/cy/a.c", "dan": "tue/dan/a.c"},
        ),
        (
            ["c/20240915_amy.c", "c/20240915_a.c", "c/20240915_my.c", "c/20240915_bob.docx"],
            "c",
            {f"20240915_{name}": f"20240915_{name}.c" for name in ("amy", "a", "my")} | {"20240915_bob": ""},
        ),
        (
            ["c/ann/she.c", "c/ann/tan.c", "c/ann/tan_old.c", "c/bob/she.c", "c/bob/tan.c"],
            "c",
            {"ann": "ann/tan.c", "bob": "bob/tan.c"},
        ),
        (
            ["c/g/Ai.c", "c/g/Mai.c", "c/h/Li.c", "c/h/Wu.c"],
            "c",
            {"Ai": "g/Ai.c", "Mai": "g/Mai.c", "Li": "h/Li.c", "Wu": "h/Wu.c"},
        ),
        (["c/170012.c", "c/17001.docx"], "c", {"170012": "170012.c", "17001": ""}),
        (["c/ann.c", "c/bob.rar"], "c", {"ann": "ann.c", "bob": ""}),
        (["c/ann/main.c", "c/ann/util.c", "c/bob/a.txt"], "c", {"ann": "ann/main.c", "bob": ""}),
        (["c/ann/main.c", "c/ann/util.c", "c/bob/a.txt"], "c/*", {"ann": "ann/main.c", "bob": ""}),
        (["c/ann/src/hw.c", "c/bob/util.c"], "c/*", {"ann": "ann/src/hw.c", "bob": "bob/util.c"}),
        (["c/ann/src/hw.c", "c/ann/util.c"], "c/ann", {"ann": "src/hw.c"}),
        (["c/ann/a.c", "c/ann/a-old.c", "c/bob/hw.c"], "c/*", {"ann": "ann/a.c", "bob": "bob/hw.c"}),
        (["c/ann/src/hw.c"], "c", {"ann": "ann/src/hw.c"}),
        (["c/all/ann/a.c", "c/all/bob/a.c"], "c", {"ann": "all/ann/a.c", "bob": "all/bob/a.c"}),
        (["c/all/ann/a.c", "c/all/bob/a.txt"], "c", {"ann": "all/ann/a.c", "bob": ""}),
        (["c/ann_1_assignsubmission_file_/a.c"], "c", {"ann_1": "ann_1_assignsubmission_file_/a.c"}),
        (["c/1/ann.c", "c/1/bob.c", "c/2/cy.c"], "c/*", {"ann": "1/ann.c", "bob": "1/bob.c", "cy": "2/cy.c"}),
        (
            ["c/ann/main.c", "c/bob/main.c"],
            "c/*/*.c",
            {"ann/main": "c/ann/main.c", "bob/main": "c/bob/main.c"},
        ),
    ],
)
def test_layouts(tmp_path, monkeypatch, files, given, students):
    monkeypatch.chdir(tmp_path)
    for moment, name in enumerate(files):
        os.utime(write(tmp_path, name, HELPER if "util" in name else PLAIN), (1e9 + 10 * moment,) * 2)
    names, skipped = found(*Path().glob(given))
    assert names == students
    assert len([*filter(None, names.values()), *skipped]) == len(files)


@pytest.mark.parametrize("encoding", [None, "utf-8", "gbk"])
def test_a_course_sites_zip(tmp_path, encoding):
    files = {
        "一班/张三/贪吃蛇.c": PLAIN,
        "一班/张三/报告.docx": "",
        "一班/郑伟.zip": zipped({"src/main.cpp": PLAIN, "CMakeFiles/id.c": PLAIN}),
        "一班/李四.zip": "cut short",
        "一班/王五/": "",
        "__MACOSX/一班/._贪吃蛇.c": "",
    }
    students, skipped = found(write(tmp_path, "class.zip", zipped(files, encoding)))
    assert students == {
        "张三": "一班/张三/贪吃蛇.c",
        "郑伟": "一班/郑伟.zip/src/main.cpp",
        "李四": "",
        "王五": "",
    }
    assert skipped == {
        "__MACOSX": hand_ins.LEFTOVER,
        "一班/郑伟.zip/CMakeFiles": hand_ins.LEFTOVER,
        "一班/张三/报告.docx": "not a bot file",
        "一班/李四.zip": "is damaged, or is no zip",
    }


def test_the_choice_among_candidates_is_named(tmp_path):
    sources = {"b.c": PLAIN, "a.c": PLAIN, "old/c.c": PLAIN, "d.c": solution("other name"), "e.c": HELPER}
    for moment, (name, source) in enumerate(sources.items()):
        os.utime(write(tmp_path, f"class/ann/{name}", source), (1e9 + 10 * moment,) * 2)
    write(tmp_path, "class/bob/a.c", PLAIN)
    with find_students([tmp_path / "class"]) as class_list:
        assert [each.note for each in class_list.students] == [
            "chose ann/a.c over ann/b.c, ann/d.c, ann/old/c.c",
            "",
        ]
        assert dict(class_list.skipped)["ann/b.c"] == "ann/a.c was chosen"


@pytest.mark.parametrize(
    ("older", "newer", "chosen"),
    [
        (("z.c", PLAIN), ("a.c", PLAIN), "a.c"),
        (("a.c", PLAIN), ("gold.c", PLAIN), "gold.c"),
        (("a.c", PLAIN), ("test.c", PLAIN), "a.c"),
        (("a.c", PLAIN), ("a - 副本.c", PLAIN), "a.c"),
        (("old.c", PLAIN), ("a.c", HELPER), "old.c"),
        (("a.c", solution("other name")), ("old.c", PLAIN), "a.c"),
        (("a.c", PLAIN.replace("    }", "")), ("b.c", solution("other name")), "a.c"),
        (("a.py", SOLVER), ("b.py", "from a import where_go_next"), "a.py"),
    ],
    ids=lambda each: each[0],
)
def test_which_of_two_files_in_a_zip_is_the_solution(tmp_path, older, newer, chosen):
    with ZipFile(tmp_path / "class.zip", "w") as archive:
        for year, (name, source) in ((2021, newer), (2020, older)):
            archive.writestr(ZipInfo(f"ann/{name}", (year, 1, 1, 0, 0, 0)), source)
        archive.writestr("bob/a.c", PLAIN)
    assert found(tmp_path / "class.zip")[0]["ann"] == f"ann/{chosen}"


def test_what_is_left_out_has_its_reason(tmp_path, monkeypatch):
    monkeypatch.setattr(zips, "LARGEST_FILE", len(SOLVER))
    files = {
        "ann.zip": zipped({"2.zip": zipped({"a.py": SOLVER, "4.zip": zipped({"b.py": SOLVER})})}),
        "bob/large.py": SOLVER + " ",
        "bob/a.h": "",
        "bob/a.RAR": "",
        "cy/a?.py": SOLVER,
        "cy/a*.py": SOLVER,
    }
    students, skipped = found(write(tmp_path, "class.zip", zipped(files)))
    assert students == {"ann": "ann.zip/2.zip/a.py", "bob": "", "cy": "cy/a_.py"}
    reasons = {
        "ann.zip/2.zip/4.zip": "3 zips deep",
        "bob/large.py": "larger than",
        "bob/a.h": "may use it",
        "bob/a.RAR": "unpack it",
        "cy/a*.py": "name that is taken",
    }
    assert skipped.keys() == reasons.keys() and all(reasons[file] in skipped[file] for file in reasons)


@pytest.mark.skipif(WINDOWS, reason="links need a privilege")
def test_a_link_to_a_folder_is_not_followed(tmp_path):
    write(tmp_path, "class/ann/a.c", PLAIN)
    (tmp_path / "class/bob").symlink_to("ann")
    students, skipped = found(tmp_path / "class")
    assert students == {"ann": "ann/a.c", "bob": ""} and "not followed" in skipped["bob"]


def test_a_zip_writes_only_into_its_own_folder_and_leaves_nothing(tmp_path, monkeypatch):
    (tmp_path / "temp").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temp"))
    strays = ["../../../up.c", "a/../../../../up.c", f"/{tmp_path.as_posix()}/up.c"]
    students, skipped = found(write(tmp_path, "class.zip", zipped(dict.fromkeys(["ann.c", *strays], PLAIN))))
    assert students == {"ann": "ann.c"} and list(skipped.values()) == [zips.OUTSIDE] * 3
    assert sorted(each.name for each in tmp_path.rglob("*")) == ["class.zip", "temp"]


@pytest.mark.parametrize(("limit", "value"), [("MAX_FILES", 3), ("MAX_BYTES", 4000)])
def test_a_zip_past_a_limit_is_refused_but_stops_no_class(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(zips, limit, value)
    large = write(tmp_path, "class/bob.zip", zipped({f"{number}.c": " " * 1001 for number in range(4)}))
    with pytest.raises(SnakeBattleError, match="past the limit"):
        found(large)
    write(tmp_path, "class/ann.c", PLAIN)
    assert found(tmp_path / "class")[0] == {"ann": "ann.c", "bob": ""}


@pytest.mark.parametrize(("limit", "value"), [("MAX_FILES", 2), ("MAX_BYTES", 2 * len(PLAIN))])
def test_the_limits_are_for_all_the_zips_together(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(zips, limit, value)
    for name in "abc":
        write(tmp_path, f"class/{name}.zip", zipped({"main.c": PLAIN}))
    assert found(tmp_path / "class")[0] == {"a": "a.zip/main.c", "b": "b.zip/main.c", "c": ""}


def test_a_damaged_member_is_one_students_trouble(tmp_path):
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_LZMA) as archive:
        for name in ("ann.c", "bob.c"):
            archive.writestr(name, PLAIN)
    damaged = content.getvalue()[:60] + b"\xff" * 20 + content.getvalue()[80:]
    students, skipped = found(write(tmp_path, "class.zip", damaged))
    assert students == {"ann": "", "bob": "bob.c"} and "is damaged" in skipped["ann.c"]


def test_a_name_is_taken_from_its_unicode_path_field(tmp_path):
    member = ZipInfo("____.c")
    field = struct.pack("<BL", 1, zlib.crc32(b"____.c")) + "Иван.c".encode()
    member.extra = struct.pack("<HHB", 0x5455, 1, 0) + struct.pack("<HH", 0x7075, len(field)) + field
    with ZipFile(tmp_path / "class.zip", "w") as archive:
        archive.writestr(member, PLAIN)
    assert found(tmp_path / "class.zip")[0] == {"Иван": "Иван.c"}


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_huge_header_is_one_students_trouble(tmp_path, is_zipped):
    files = {"ann.c": f'#include "big.h"\n{PLAIN}', "big.h": "/" * (2**22 + 1), "bob.c": PLAIN}
    for name, text in files.items():
        write(tmp_path / "class", name, text)
    path = write(tmp_path, "class.zip", zipped(files)) if is_zipped else tmp_path / "class"
    with find_students([Path(path)]) as class_list:
        ann, bob = class_list.students
    assert ann.refusal == "ann.c cannot be tried. The header big.h is larger than 4 MB."
    assert bob.path and not bob.refusal


@pytest.mark.parametrize(
    ("files", "note", "others"),
    [
        (
            ["monday/alice.c", "monday/bob.c", "tuesday/carol.c", "tuesday/dave.c"],
            "Read as several students each: monday, tuesday. If that is wrong, add --student-depth 1.",
            ["monday", "tuesday"],
        ),
        (
            ["ann/main.c", "bob/snake.c", "cy/dan.c", "cy/eve.c"],
            "Read as one student each: cy. If that is wrong, add --student-depth 2.",
            ["dan", "eve", "main", "snake"],
        ),
        (
            ["17001.c", "17001_v2.c"],
            "Read as one student's versions: 17001.c, 17001_v2.c. If that is wrong, add --student-depth 1.",
            ["17001", "17001_v2"],
        ),
    ],
)
def test_a_doubtful_layout_is_named_with_the_option_for_the_other(tmp_path, files, note, others):
    path = Path(write(tmp_path, "class.zip", zipped(dict.fromkeys(files, PLAIN))))
    with find_students([path]) as class_list:
        assert class_list.notes == [note]
    with find_students([path], student_depth=int(note[-2])) as class_list:
        assert ([each.name for each in class_list.students], class_list.notes) == (others, [])


@pytest.mark.parametrize("folder", ["Old Li", "Test", "copy"])
def test_a_students_name_marks_no_version_as_old(tmp_path, folder):
    files = {f"{folder}/snake.c": PLAIN, f"{folder}/snake_old.c": PLAIN, "bob/a.c": PLAIN}
    for moment, (name, source) in enumerate(files.items()):
        os.utime(write(tmp_path / "class", name, source), (1e9 + 10 * moment,) * 2)
    assert found(tmp_path / "class")[0][folder] == f"{folder}/snake.c"


REPORT = f"# Report\n\n```\nmake\n```\n\n```c\n{PLAIN.strip()}\n```\n"


def test_a_report_is_marked_only_for_a_student_without_a_source(tmp_path):
    reports = ["ann/report.md", "bob/report.md", "cy.md", "dan_report.md", "README.md"]
    files = {**dict.fromkeys(reports, REPORT), "bob/a.c": PLAIN, "dan.c": PLAIN, "eve/report.md": "No code."}
    students, _ = found(write(tmp_path, "class.zip", zipped(files)))
    assert students == {"ann": "ann/report.md", "bob": "bob/a.c", "cy": "cy.md", "dan": "dan.c", "eve": ""}


@pytest.mark.parametrize("saved", [REPORT, "\ufeff" + REPORT.replace("\n", "\r\n")], ids=["clean", "Windows"])
def test_code_from_a_report_keeps_its_line_numbers(tmp_path, saved):
    with find_students([Path(write(tmp_path, "ann.md", saved.encode()))]) as class_list:
        [ann] = class_list.students
        assert ann.path.read_text() == "\n" * 7 + PLAIN.strip() + "\n"
    assert ann.note.startswith("marked from a code block in")
