"""Dropping frames when the terminal falls behind."""

import pytest
from rich.console import Console
from rich.segment import Segment
from textual._compositor import ChopsUpdate
from textual.geometry import Region
from textual.strip import Strip

from snakebattle.tui import terminal_lag
from snakebattle.tui.frames import FrameTrimmer
from snakebattle.tui.terminal_lag import ALLOWED_LAG_SECONDS, GIVE_UP_SECONDS, TerminalLag
from tests.driving import running, until
from tests.terminal import WHERE_IS_THE_CURSOR, Terminal

GAME = ("watch", "greedy", "greedy", "--seed", 1, "--overlay", "territory")


@pytest.mark.parametrize(
    ("round_trip", "waited", "is_behind"),
    [(0, 0.02, False), (0, 0.2, True), (0.3, 0.32, False), (0.3, 0.5, True)],
)
def test_an_answer_is_late_once_it_takes_longer_than_the_quickest(monkeypatch, round_trip, waited, is_behind):
    times = iter([0, round_trip, 10, 10 + waited])
    monkeypatch.setattr(terminal_lag, "monotonic", lambda: next(times))
    lag = TerminalLag()
    lag.note_question(10)
    lag.note_answer()
    lag.note_question(10)
    assert (lag.room() == 0) == is_behind


def test_the_room_is_what_the_link_carries_in_the_allowed_lag_and_a_lost_answer_is_given_up(monkeypatch):
    times = iter([0, 0, 1, 2, 3, 3, 3, 4 + GIVE_UP_SECONDS, 4 + GIVE_UP_SECONDS])
    monkeypatch.setattr(terminal_lag, "monotonic", lambda: next(times))
    lag, capacity = TerminalLag(), 7000 * ALLOWED_LAG_SECONDS
    for characters in (0, 7000):
        lag.note_question(characters)
        lag.note_answer()
    assert lag.room() == capacity
    lag.note_question(500)
    assert [lag.room(), lag.room(), lag.room()] == [capacity - 500, 0, capacity]


def test_after_a_stall_there_is_room_for_a_frame_that_finds_the_link_quick_again(monkeypatch):
    times = iter([0, 0, 1, 5, 5, 5, 5.001, 6])
    monkeypatch.setattr(terminal_lag, "monotonic", lambda: next(times))
    lag = TerminalLag()
    for characters in (0, 400):
        lag.note_question(characters)
        lag.note_answer()
    lag.note_question(lag.room())
    lag.note_answer()
    assert lag.room() > 20_000


def test_a_frame_has_only_the_changed_segments_and_rows_take_turns_after_the_top_one():
    row = Strip([Segment("a蛇"), Segment("蛇b"), Segment("c")])
    update = ChopsUpdate([{0: row}] * 3, [(y, 4, 5) for y in range(3)], [[7]] * 3)
    trimmer = FrameTrimmer()
    frames = [trimmer.trim(update, Console(), room=10).text for _ in range(2)]
    assert frames == ["\x1b[1;4H蛇b\x1b[2;4H蛇b", "\x1b[1;4H蛇b\x1b[3;4H蛇b"]
    assert trimmer.left_out == {Region(4, 1, 1, 1), Region(4, 2, 1, 1)}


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
        while terminal.read(1):
            pass
        caught_up = terminal.text
        terminal.type("?")
        terminal.expect("Help")
        terminal.type("q")
        terminal.expect(caught_up)


async def test_catching_up_loses_no_change_that_is_waiting_to_be_painted(monkeypatch):
    async with running() as pilot:
        app, spans = pilot.app, []
        summary = app.screen.query_one("#summary")
        monkeypatch.setattr(app, "_display", lambda _, frame: spans.extend(getattr(frame, "spans", ())))
        summary.update("changed", layout=False)
        app._trimmer.left_out.add(Region(0, 20, 5, 1))
        app._repaint_left_out()
        await until(pilot, lambda: {20, summary.region.y} <= {y for y, _, _ in spans})


def test_no_answer_is_left_for_the_shell_to_read():
    with Terminal(*GAME, emulate=False) as terminal:
        terminal.expect("tick")
        terminal.bytes_a_second = 20_000
        terminal.run_for(0.3)
        terminal.type("q")
        assert terminal.exit_status() == 0
        assert b"1;1R" not in terminal.output  # the terminal echoes again by now
