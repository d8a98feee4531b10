"""A process plays a second game only if that game cannot tell."""

import os
import signal
import time
from contextlib import closing

import pytest

from snakebattle.players.process import bot_process
from snakebattle.players.roster import open_player
from tests.outside import heartbeat, opening, replies, until, write


def bot(folder, first="pass", name="my.py"):
    """It prints its process's number."""
    return write(
        folder, name, f"import os, sys\n{first}\ndef where_go_next(_): print(os.getpid()); return 'w'"
    )


def process_of(path):
    return int(replies(path)[0].printed.split()[-1])


def test_the_next_game_has_the_same_process_and_nothing_of_the_last(tmp_path):
    first = """\
        import csv, os, sys
        print(os.getpid(), "calls" in globals(), len(sys.path), sys.getrecursionlimit(), os.getcwd())
        calls = sys.path.append("more"), sys.setrecursionlimit(5000), os.chdir("..")
        sys.stdout = None
        def where_go_next(view): return "w"
        """
    path = write(tmp_path, "my.py", first)
    assert replies(path)[0].printed == replies(path)[0].printed != ""


def test_another_file_never_gets_it(tmp_path):
    assert process_of(bot(tmp_path)) != process_of(bot(tmp_path, name="other.py"))


@pytest.mark.parametrize(
    "side_effect",
    [
        "import helper",
        "import colorsys",  # a neighbour with the name of a standard module
        "import threading; threading.Timer(99, print).start()",
        "os.environ['MOOD'] = 'bad'",
    ],
)
def test_a_process_with_a_side_effect_plays_no_more(tmp_path, side_effect):
    for name in ("helper.py", "colorsys.py"):
        write(tmp_path, name, "")
    path = bot(tmp_path, side_effect)
    assert process_of(path) != process_of(path)


def test_a_bot_that_is_still_thinking_is_ended(tmp_path):
    with heartbeat() as (tie, accept):
        path = write(tmp_path, "my.py", f"def where_go_next(_):\n    {tie}\n    while True: pass")
        with closing(open_player(path, opening().board, seed="", timeout_ms=600_000)) as player:
            player.ask(opening())
            wait_for_end = accept()
        wait_for_end()


def test_an_idle_process_that_has_died_is_passed_over(tmp_path):
    path = bot(tmp_path)
    os.kill(dead := process_of(path), signal.SIGTERM)
    until(lambda: not bot_process.idle_processes._processes[-1].is_running())
    assert process_of(path) != dead


def test_only_so_many_wait(tmp_path, monkeypatch):
    bot_process.idle_processes.close_all()
    monkeypatch.setattr(bot_process, "_MAX_IDLE", 1)
    with heartbeat() as (tie, accept):
        replies(bot(tmp_path, tie))
        wait_for_end = accept()
        other = bot(tmp_path, name="other.py")
        assert process_of(other) == process_of(other)
        wait_for_end()


def test_what_a_search_said_in_its_last_game_is_not_heard_in_the_next():
    def play(view, finish):
        with closing(open_player("hunter", view.board, seed="1", on_screen=True)) as player:
            player.ask(view)
            if finish:
                return player.answer().decision
            until(player.intention)
            time.sleep(0.05)
        return None

    view = opening()
    alone = play(view, finish=True)
    play(view._replace(seat=1, seconds=600), finish=False)
    assert play(view, finish=True) == alone
