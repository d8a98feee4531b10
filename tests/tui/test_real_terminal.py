"""The game in a real pseudo-terminal."""

import json
import os
import shlex
import signal
import sys

import pytest

from tests.terminal import ENTER, SNAKEBATTLE, UP, Terminal

SIGHUP = getattr(signal, "SIGHUP", None)  # Windows has none
BROKEN = """
from snakebattle.cli.main import main
from snakebattle.tui.screens.game import GameScreen
GameScreen.action_step = lambda self: 1 / 0
main(["play"])
"""
BROKEN_INPUT = """
from snakebattle.cli.main import main
from snakebattle.tui import terminal_lag
from textual.driver import Driver
terminal_lag.GIVE_UP_SECONDS = 0.1  # With nothing to read them, the terminal's answers never arrive.
usual = Driver.process_message
Driver.process_message = lambda self, event: 1 / 0 if getattr(event, "key", "") == "x" else usual(self, event)
main(["play"])
"""
DEAF = """
import signal
from snakebattle.cli.main import main
signal.signal(signal.SIGHUP, signal.SIG_IGN)
main()
"""


def test_a_game_from_the_menu_to_game_over(cli):
    with Terminal("--seed", 1, "--target", 3, "--speed", 30) as terminal:
        terminal.expect("The original lab")
        terminal.type(ENTER)
        terminal.expect("press a direction key")
        terminal.type(UP)
        terminal.expect("Game Over!!!")
        terminal.expect("greedy wins")
        terminal.type("q")
        assert (terminal.exit_status(), terminal.restored) == (0, True)
    assert json.loads(cli("replay", "--json")[1])["scores"] == [0, 3]


@pytest.mark.parametrize(("how", "status"), [("\x03", 0), (signal.SIGTERM, 143), (SIGHUP, 129)])
def test_the_terminal_is_restored(how, status):
    with Terminal("watch", "greedy", "greedy", "--ascii") as terminal:
        terminal.expect("* * * *")
        terminal.type(how) if isinstance(how, str) else terminal.process.send_signal(how)
        assert (terminal.exit_status(), terminal.restored) == (status, True)


def test_the_terminal_is_restored_after_an_exception():
    with Terminal(program=(sys.executable, "-c", BROKEN)) as terminal:
        terminal.expect("Score")
        terminal.type(".")
        assert (terminal.exit_status(), terminal.restored) == (1, True)


def test_closing_the_window_ends_the_game_even_with_no_signal(cli):
    arguments = ("watch", "greedy", "greedy", "--speed", 60, "--overlay", "distance,territory")
    with Terminal(*arguments, program=(sys.executable, "-c", DEAF)) as terminal:
        terminal.expect("Cells reached first")
        terminal.expect("took the lead")
        terminal.hang_up()
        assert terminal.process.wait(20) is not None
    assert json.loads(cli("replay", "--json")[1])["ticks"] > 0


@pytest.mark.parametrize("garbage", [b"\xc4\xe3\xba\xc3", b"\x1b[M#\x85%"])
def test_bytes_that_are_not_utf8_are_ignored(garbage):
    with Terminal("play") as terminal:
        terminal.expect("quit")
        os.write(terminal.master, garbage + b"o")
        terminal.expect("9999")


def test_a_failure_in_reading_keys_is_no_success():
    with Terminal(program=(sys.executable, "-c", BROKEN_INPUT)) as terminal:
        terminal.expect("Score")
        terminal.type("x")
        assert terminal.exit_status() == 1


def test_after_kill_9_the_replay_opens(cli):
    with Terminal("watch", "greedy", "greedy", "--speed", 60, "--seed", 1) as terminal:
        terminal.expect("took the lead")
    result = json.loads(cli("replay", "--json")[1])
    assert (result["end"], sum(result["scores"]) > 0) == ("unfinished", True)


@pytest.mark.parametrize("letter", "сψㅊ", ids=["Russian and Ukrainian", "Greek", "Korean"])
def test_ctrl_c_quits_in_other_layouts_under_the_kitty_protocol(letter):
    with Terminal("play") as terminal:
        terminal.expect("Score")
        terminal.type(f"\x1b[{ord(letter)};5u")
        assert (terminal.exit_status(), terminal.restored) == (0, True)


def test_one_ctrl_z_gives_the_prompt_back_under_a_wrapper_script():
    wrapped = shlex.join(["sh", "-c", shlex.join([*SNAKEBATTLE, "play"]) + "; exit"])
    with Terminal(program=("sh", "-i"), PS1="ready> ", ENV="") as terminal:
        terminal.expect("ready>")
        terminal.type(wrapped + "\n")
        terminal.expect("Score")
        terminal.type("\x1a")
        terminal.expect("ready>")
        assert b"\x1b[?1049l" in terminal.output
        terminal.type("fg\n")
        terminal.screen.reset()
        terminal.expect("Score")
        terminal.type("o")
        terminal.expect("9999")


def test_ctrl_z_does_not_freeze_a_game_that_no_shell_could_wake():
    with Terminal("play") as terminal:
        terminal.expect("Score")
        terminal.screen.reset()
        terminal.type("\x1a")
        while terminal.output.count(b"\x1b[?1049h") < 2:
            assert terminal.read(20), "The game did not come back."
        terminal.type("o")
        terminal.expect("9999")


@pytest.mark.parametrize("encoding", ["ascii", "cp437", "gbk"])
def test_the_board_is_drawn_in_letters_where_the_encoding_lacks_our_glyphs(encoding):
    with Terminal("play", PYTHONIOENCODING=encoding) as terminal:
        terminal.expect("* * * *")
        terminal.expect("quit")
        assert terminal.output.isascii()
        assert "?" not in terminal.text.replace("? help", "")
