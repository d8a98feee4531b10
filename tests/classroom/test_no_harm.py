"""Marking and tournaments change nobody's files, and no classmate or busy machine changes a mark."""

import json
import os
import signal
import sys
import textwrap
from pathlib import Path
from tempfile import gettempdir

import pytest

from snakebattle.classroom.mark_table import CSV_COLUMNS
from snakebattle.classroom.students import find_students
from snakebattle.core.errors import DiskError
from snakebattle.players.faults import BrokenBotError
from snakebattle.players.roster import check_bot
from snakebattle.storage.replay_reader import read_replay
from snakebattle.system import scratch
from snakebattle.system.processes import Process
from tests.classroom.test_students import zipped
from tests.lab_solutions import PLAIN
from tests.outside import PATIENT_MS, WINDOWS, launch, needs_compiler, needs_signals, replies, until, write

pytestmark = pytest.mark.usefixtures("open_positions_only")

CLASSIC = "from snakebattle.bots.where_go_next import Classic\nwhere_go_next = Classic().where_go_next\n"
QUICK = "--map", "4x4", "--games", 1, "--jobs", 1, "--timeout-ms", PATIENT_MS
COMMANDS = {"grade": QUICK, "tournament": (*QUICK, "--map", "lab", "--max-ticks", 3)}
needs_limits = pytest.mark.skipif(WINDOWS, reason="Windows has no limit on a file's size")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def in_c(statements, headers=""):
    """Return a C solution that runs these statements, and goes left."""
    function = f"char whereGoNext(int Hx, int Hy, int Fx, int Fy) {{ {statements} return 'a'; }}"
    return f"#include <stdio.h>\n{headers}\nchar map[12][12];\n{function}"


@pytest.fixture
def scratch_path():
    with scratch.scratch_folder() as folder:
        yield folder


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("names", [("ann.py", "bob.py"), ("ann/a.py", "bob/a.py")])
def test_what_a_student_writes_reaches_neither_the_teacher_nor_a_classmate(
    cli, tmp_path, monkeypatch, command, names
):
    folder = tmp_path / "class"
    for name in names:
        write(folder, Path(name).with_name("scores.txt"), "teacher")
        check = f"assert open('scores.txt').read() in ('teacher', {name!r})\n"
        write(folder, name, f"{check}with open('scores.txt', 'w') as file: file.write({name!r})\n{CLASSIC}")
    before = contents(folder)
    monkeypatch.chdir(folder)
    status, out, _ = cli(command, ".", *COMMANDS[command])
    assert status == 0 and "cannot play" not in out and contents(folder) == before


def test_a_classmates_file_hides_no_standard_module(cli, tmp_path):
    write(tmp_path, "class/queue.py", CLASSIC)
    write(tmp_path, "class/ann.py", f"import queue\nqueue.Queue()\n{CLASSIC}")
    rows = json.loads(cli("grade", tmp_path / "class", *QUICK, "--json")[1])["students"]
    assert [(row["name"], row["status"]) for row in rows] == [("ann", "plays"), ("queue", "plays")]


@pytest.mark.parametrize(
    ("files", "copied"),
    [
        (
            {
                "ann.py": f"import tools\n{CLASSIC}",
                "tools.py": "f'level{1}.txt'",
                "level1.txt": "",
                "a.pdf": "",
            },
            ["ann.py", "level1.txt", "tools.py"],
        ),
        ({"ann.c": PLAIN, "util.c": "int x;", "zed.c": PLAIN}, ["ann.c", "util.c"]),
        (
            {
                "ann/a.c": f'#include "../lab.h"\n{PLAIN}',
                "ann/film.mp4": "x" * 2**19,
                "ann/x.txt": "",
                "lab.h": "",
            },
            ["a.c", "lab.h", "x.txt"],
        ),
    ],
    ids=["named by the code", "helpers in C", "own folder"],
)
def test_the_copy_has_what_the_student_may_use_and_no_more(tmp_path, files, copied):
    with find_students([Path(write(tmp_path, "class.zip", zipped({**files, "zoe/a.c": PLAIN})))]) as found:
        ann = found.students[0]
        root = ann.path.parents[ann.file.count("/")]
        assert sorted(path.name for path in contents(root)) == copied


@needs_limits
@pytest.mark.parametrize(
    ("name", "source", "fault"),
    [
        ("a.py", "def where_go_next(view): open('log', 'wb').truncate(2**26)", "File too large"),
        pytest.param(
            "a.c",
            in_c('FILE *log = fopen("log", "w"); fseek(log, 1 << 26, SEEK_SET); fputc(0, log); fclose(log);'),
            "larger than 32 MB",
            marks=needs_compiler,
        ),
    ],
    ids=["Python", "C"],
)
def test_a_students_file_cannot_grow_past_the_cap(scratch_path, name, source, fault):
    [reply] = replies(write(scratch_path, name, source))
    assert fault in reply.fault and (scratch_path / "log").stat().st_size <= scratch.MAX_FILE_BYTES


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux counts the processes")
def test_a_student_cannot_run_more_processes_than_the_cap(scratch_path, tmp_path, monkeypatch):
    monkeypatch.setattr(scratch, "MAX_PROCESSES", 3)
    source = """
        import subprocess, time
        def where_go_next(view):
            children = [subprocess.Popen(["sleep", "20"], start_new_session=True) for _ in range({})]
            time.sleep({})
            return "a"
    """
    assert "more than 3 processes" in replies(write(scratch_path, "a.py", source.format(3, 20)))[0].fault
    assert replies(write(scratch_path, "b.py", source.format(2, 0.15)))[0].fault == ""
    assert replies(write(tmp_path, "free.py", source.format(3, 0.15)))[0].fault == ""
    program = Process(
        ["sh", "-c", "sleep 20 & sleep 20 & sleep 20 & wait"], 2**30, working_folder=scratch_path
    )
    assert program.wait(15) == -signal.SIGKILL and program.started_too_many


# Waiting stands for a busy machine: the clock goes on, and the bot has no CPU.
WAITS = {
    "a.py": "import time\ndef where_go_next(view): time.sleep(0.5); return 'a'",
    "a.c": in_c('if (fopen("busy", "r")) poll(0, 0, 250), poll(0, 0, 250);', "#include <poll.h>"),
}


@pytest.mark.skipif(WINDOWS, reason="Windows has no poll")
@pytest.mark.parametrize("name", ["a.py", pytest.param("a.c", marks=needs_compiler)])
def test_a_students_limit_counts_cpu_time(scratch_path, monkeypatch, name):
    monkeypatch.setattr(scratch, "CLOCK_TIME_FACTOR", 100)
    bot = write(scratch_path, name, WAITS[name])
    check_bot(bot, None)  # Building a C file tries it many times, which must not wait.
    write(scratch_path, "busy", "")
    [reply] = replies(bot, timeout_ms=100)
    assert reply.fault == "" and reply.seconds < 0.1


@pytest.mark.parametrize("waiting", ["while True: pass", "import time; time.sleep(60)"])
def test_a_student_who_loops_or_sleeps_is_still_late(scratch_path, waiting):
    [reply] = replies(write(scratch_path, "a.py", f"def where_go_next(view):\n    {waiting}"), timeout_ms=30)
    assert reply.fault.startswith("took more than 30 ms")


@needs_limits
@pytest.mark.parametrize("command", COMMANDS)
def test_a_disk_that_fills_stops_it_and_blames_no_student(cli, tmp_path, monkeypatch, command):
    import resource

    def fill_disk_and_fail(*_):
        resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, limits[1]))
        raise BrokenBotError("It does not compile.")

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    monkeypatch.setattr("snakebattle.players.roster._open_file", fill_disk_and_fail)
    try:
        status, out, error = cli(
            command, *[write(tmp_path, name, PLAIN) for name in ("a.c", "b.c")], *COMMANDS[command]
        )
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (status, out) == (1, "") and f"no room on the disk that holds {gettempdir()}" in error


@needs_limits
def test_a_zip_that_does_not_fit_is_not_called_damaged(tmp_path, monkeypatch):
    from tests.system.test_full_disk import room_for

    monkeypatch.setattr("snakebattle.classroom.disks._BYTES_NEEDED", 1)
    archive = Path(write(tmp_path, "class.zip", zipped({"ann.c": PLAIN, "bob.c": PLAIN})))
    with pytest.raises(DiskError, match="no room on the disk"), room_for(100), find_students([archive]):
        pass


@pytest.mark.parametrize(
    ("option", "path", "cause"),
    [
        ("--feedback", "class", "students' own files"),
        ("--feedback", "class/bob", "students' own files"),
        ("--feedback", "notes", "would write over"),
        ("--feedback", "games", "would write over"),
        ("--csv", "sheet.csv", "would write over"),
        ("--csv", "cut.csv", "would write over"),
        ("--csv", "extended.csv", "would write over"),
    ],
)
def test_a_file_that_is_not_ours_is_not_replaced(cli, tmp_path, monkeypatch, option, path, cause):
    monkeypatch.chdir(tmp_path)
    for name in ("class/17001.py", "class/bob/a.py", "class/17001.txt", "notes/17001.txt", "games/bob.jsonl"):
        write(tmp_path, name, CLASSIC)
    write(tmp_path, "sheet.csv", "name,mark\n17001,90\n")
    write(tmp_path, "extended.csv", ",".join([*CSV_COLUMNS, "my mark"]))
    write(tmp_path, "cut.csv", ",".join(CSV_COLUMNS[:4]))
    before = contents(tmp_path)
    status, out, error = cli("grade", "class", *QUICK, option, path)
    assert (status, out) == (1, "") and cause in error and contents(tmp_path) == before


def test_a_second_run_replaces_the_files_of_the_first_and_takes_them_for_no_student(cli, tmp_path):
    write(tmp_path, "class/ann.py", CLASSIC)
    outputs = "--csv", tmp_path / "class/marks.csv", "--feedback", tmp_path / "class/pages"
    for seed in (1, 2):
        status, out, _ = cli("grade", tmp_path / "class", *QUICK, *outputs, "--seed", seed, "--json")
        assert status == 0 and [row["name"] for row in json.loads(out)["students"]] == ["ann"]
    assert "from seed 2" in (tmp_path / "class/pages/ann.txt").read_text("utf-8")


def test_the_marks_are_printed_though_the_csv_cannot_be_written(cli, tmp_path):
    # While it is marked, a file takes the place of the CSV's folder.
    bot = write(tmp_path, "ann.py", f"open({str(tmp_path / 'out')!r}, 'w').close()\n{CLASSIC}")
    status, out, error = cli("grade", bot, *QUICK, "--csv", tmp_path / "out/marks.csv")
    assert status == 1 and "plays 1" in out and "Cannot write" in error


def test_the_replay_is_the_marked_game(cli, tmp_path):
    # It counts its games in a file, and plays one that follows a whole game differently.
    source = """
        import os
        from snakebattle.bots.where_go_next import Classic
        has_played = os.path.exists("played")
        def where_go_next(view):
            if view.me.score > 1:
                open("played", "w").close()
            return "w" if has_played else Classic().where_go_next(view)
    """
    options = *QUICK, "--json", "--feedback", tmp_path / "pages"
    [row] = json.loads(cli("grade", write(tmp_path, "ann.py", source), *options)[1])["students"]
    assert read_replay(tmp_path / "pages/ann.jsonl").last.snakes[0].score == row["mean_score"] > 1


@needs_signals
@pytest.mark.parametrize("command", COMMANDS)
def test_a_kill_leaves_no_folder_behind(tmp_path, command):
    started, temporary = tmp_path / "started", tmp_path / "temporary"
    temporary.mkdir()
    source = f"""
        import tempfile, time
        tempfile.mkdtemp()
        open({str(started)!r}, "w").close()
        time.sleep(1)
    """
    source = textwrap.dedent(source) + CLASSIC
    archive = write(tmp_path, "class.zip", zipped({"ann.py": source, "bob.py": source}))
    with launch(command, archive, "--jobs", 2, env={**os.environ, "TMPDIR": str(temporary)}) as process:
        until(started.exists)
        process.terminate()
        _, error = process.communicate()
    assert (process.returncode, error, list(temporary.iterdir())) == (143, "", [])


def test_what_a_killed_worker_leaves_is_deleted_by_the_command(home):
    with find_students([]), scratch.scratch_folder() as folder:
        assert scratch.is_in_scratch_folder(folder.parent)
        write(home, f"cache/c/{scratch.cache_prefix()}x/bot.o", "")
        kept = write(home, "cache/c/tmp-of-another-run/bot.o", "")
    assert list(contents(home)) == [Path(kept)]
    with scratch.scratch_folder() as folder:
        assert not scratch.is_in_scratch_folder(folder.parent)


@pytest.mark.skipif(WINDOWS, reason="Windows allows no such name")
def test_an_escape_in_a_name_reaches_neither_the_terminal_nor_the_csv(cli, tmp_path):
    write(tmp_path, "class/a\x1b[31m.py", CLASSIC)
    _, out, _ = cli("grade", tmp_path / "class", *QUICK, "--csv", tmp_path / "marks.csv")
    saved = (tmp_path / "marks.csv").read_text("utf-8")
    assert "\x1b" not in out + saved and r"a\x1b[31m,a\x1b[31m.py,plays" in saved
