"""Every program that a bot starts ends with the bot's game."""

import sys
from contextlib import closing

import pytest

from snakebattle.players.roster import open_player
from snakebattle.system.processes import Process
from tests.outside import PATIENT_MS, WINDOWS, heartbeat, launch, opening, replies, write

# On macOS, a program that leaves its process group is not found.
DETACH = {
    "linux": "start_new_session=True, env={}",
    "win32": "creationflags=subprocess.DETACHED_PROCESS",
}.get(sys.platform, "")
PROCESSES = 3
"""The bot, its child and its grandchild each connect to the test."""


def starting_programs(folder, tie, then):
    """Return a bot that starts a child, and a detached grandchild whose parent exits at once."""
    sleeper = write(folder, "sleeper.py", f"{tie}; import time; print(flush=True); time.sleep(99)")
    start = f"subprocess.Popen([sys.executable, {sleeper!r}], stdout=subprocess.PIPE"
    write(folder, "detach.py", f"import subprocess, sys; {start}, {DETACH}).stdout.readline()")
    source = f"""
        import os, subprocess, sys
        def where_go_next(view):
            {start}).stdout.readline()
            subprocess.run([sys.executable, "detach.py"], check=True)
            {tie}
            {then}"""
    return write(folder, "my.py", source)


@pytest.mark.parametrize(("then", "fault_kind"), [("return 'w'", None), ("os._exit(0)", "exit")])
def test_they_end_with_the_game_or_with_the_bot(tmp_path, then, fault_kind):
    with heartbeat() as (tie, accept):
        assert replies(starting_programs(tmp_path, tie, then))[0].fault_kind == fault_kind
        for _ in range(PROCESSES):
            wait_for_end = accept()
            wait_for_end()


@pytest.mark.parametrize("jobs", [1, 2])
def test_nothing_outlives_kill_9(tmp_path, jobs):
    options = "--games", 2, "--jobs", jobs, "--timeout-ms", 600_000
    with heartbeat() as (tie, accept):
        path = starting_programs(tmp_path, tie, "sum(range(10**12))")
        with launch("match", path, "greedy", *options) as process:
            try:
                ends = [accept() for _ in range(PROCESSES * jobs)]
            finally:
                process.kill()
            process.communicate(timeout=30)  # a worker would hold the pipes open
        for wait_for_end in ends:
            wait_for_end()


def test_they_end_with_a_child_of_ours_that_plays_games_itself(tmp_path):
    with heartbeat() as (tie, accept):
        path = starting_programs(tmp_path, tie, "sum(range(10**12))")
        child = Process([sys.executable, "-m", "snakebattle", "match", path, "--timeout-ms=600000"], 2**31)
        try:
            ends = [accept() for _ in range(PROCESSES)]
        finally:
            child.kill()
        for wait_for_end in ends:
            wait_for_end()


@pytest.mark.skipif(WINDOWS, reason="no sessions")
def test_the_programs_of_another_bot_live_on(tmp_path):
    source = """
        import subprocess
        cat = subprocess.Popen("cat", stdin=-1, stdout=-1, bufsize=0, start_new_session=True)
        def where_go_next(view):
            cat.stdin.write(b"w")
            return cat.stdout.read(1).decode()"""
    path, view = write(tmp_path, "my.py", source), opening()
    with closing(open_player(path, view.board, seed="1", timeout_ms=PATIENT_MS)) as survivor:
        survivor.check("my", view.board)
        assert not replies(path)[0].fault
        survivor.ask(view)
        assert not survivor.answer().fault
