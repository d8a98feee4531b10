"""Dropping frames when the terminal falls behind."""

import pytest

from snakebattle.tui import terminal_lag
from snakebattle.tui.terminal_lag import GIVE_UP_SECONDS, TerminalLag
from tests.terminal import WHERE_IS_THE_CURSOR, Terminal

GAME = ("watch", "greedy", "greedy", "--seed", 1, "--overlay", "territory")


@pytest.mark.parametrize(
    ("round_trip", "waited", "is_behind"),
    [(0, 0.02, False), (0, 0.1, True), (0.3, 0.32, False), (0.3, 0.4, True), (0, GIVE_UP_SECONDS + 1, False)],
)
def test_an_answer_is_late_once_it_takes_longer_than_the_quickest(monkeypatch, round_trip, waited, is_behind):
    times = iter([0, round_trip, 10, 10 + waited])
    monkeypatch.setattr(terminal_lag, "monotonic", lambda: next(times))
    lag = TerminalLag()
    lag.note_question()
    lag.note_answer()
    lag.note_question()
    assert lag.is_behind() == is_behind


def test_frames_wait_for_a_late_answer_and_then_the_screen_is_whole():
    with Terminal(*GAME) as terminal:
        terminal.expect("tick")
        terminal.answers = False
        start = len(terminal.output)
        terminal.run_for(0.7)
        terminal.type(" ")
        terminal.run_for(0.3)
        assert "paused" not in terminal.text
        terminal.answers = True
        terminal.type("\x1b[1;1R" * terminal.output[start:].count(WHERE_IS_THE_CURSOR))
        terminal.expect("paused")
        terminal.run_for(0.5)
        caught_up = terminal.text
        terminal.type("?")
        terminal.expect("Help")
        terminal.type("q")
        terminal.expect(caught_up)


def test_no_answer_is_left_for_the_shell_to_read():
    with Terminal(*GAME, emulate=False) as terminal:
        terminal.expect("tick")
        terminal.bytes_a_second = 20_000
        terminal.run_for(0.3)
        terminal.type("q")
        assert terminal.exit_status() == 0
        assert b"1;1R" not in terminal.output  # the terminal echoes again by now
