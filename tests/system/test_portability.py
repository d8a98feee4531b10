"""What differs between systems, and outputs that cannot be written."""

import os
import signal
import sys
from pathlib import Path

import pytest

from snakebattle import system
from snakebattle.system import command_line
from snakebattle.system.signals import on_stop_signals
from tests.outside import WINDOWS, launch, needs_signals, write


def test_on_windows_wildcards_are_expanded(tmp_path, monkeypatch):
    for name in ("[1]班/b.py", "[1]班/a.py", "[1]班/c.txt"):
        write(tmp_path, name, "")
    monkeypatch.chdir(tmp_path)
    typed = ["[1]班/*.py", "none/*.c", "http://localhost/?token=1", "--seed"]
    monkeypatch.setattr(sys, "argv", ["snakebattle", *typed])
    monkeypatch.setattr(system, "NAME", "windows")
    first, second, *rest = command_line.arguments()
    assert (Path(first), Path(second), rest) == (Path("[1]班/a.py"), Path("[1]班/b.py"), typed[1:])
    monkeypatch.setattr(system, "NAME", "linux")
    assert command_line.arguments() == typed


@pytest.mark.parametrize(
    ("name", "word", "typed"),
    [
        ("windows", r"C:\一班\my.py", r"C:\一班\my.py"),
        ("windows", r"C:\My bots\my.py", r'"C:\My bots\my.py"'),
        ("windows", r"C:\O'Neil\my.py", r'''"C:\O'Neil\my.py"'''),
        ("linux", "my $bot.py", "'my $bot.py'"),
    ],
)
def test_words_are_quoted_as_the_shell_reads_them(monkeypatch, name, word, typed):
    monkeypatch.setattr(system, "NAME", name)
    assert command_line.quote(word) == typed and command_line.split(f"{typed} more") == [word, "more"]


def test_stop_signals_are_handled_until_that_is_undone():
    before, seen = signal.getsignal(signal.SIGTERM), []
    undo = on_stop_signals(seen.append)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.raise_signal(number)
    undo()
    assert seen == [signal.SIGINT, signal.SIGTERM] and signal.getsignal(signal.SIGTERM) == before


@needs_signals
@pytest.mark.parametrize(("before", "heard"), [(signal.SIG_IGN, 0), (signal.default_int_handler, 1)])
def test_a_hang_up_counts_unless_under_nohup(before, heard):
    original, seen = signal.signal(signal.SIGHUP, before), []
    undo = on_stop_signals(seen.append)
    signal.raise_signal(signal.SIGHUP)
    undo()
    signal.signal(signal.SIGHUP, original)
    assert len(seen) == heard


@pytest.mark.skipif(sys.platform != "linux", reason="no /dev/full")
@pytest.mark.parametrize("command", ["maps list", "match greedy --json"])
def test_a_full_disk_under_the_output_gets_one_line(command):
    with Path("/dev/full").open("w") as full, launch(*command.split(), stdout=full) as process:
        error = process.communicate()[1]
    assert (process.returncode, error) == (
        1,
        "snakebattle: Cannot write the output: No space left on device.\n",
    )


@pytest.mark.skipif(WINDOWS, reason="its shells cannot close a stream")
def test_closed_streams(tmp_path):
    def without(*streams):
        arguments = "match", write(tmp_path, "my.py", "def where_go_next(view): return 'w'"), "--json"
        with launch(*arguments, preexec_fn=lambda: [os.close(each) for each in streams]) as process:
            return *process.communicate(), process.returncode

    assert without(1) == ("", "snakebattle: Cannot write the output: it is closed.\n", 1)
    out, _, status = without(0, 2)
    assert '"faults": 0' in out and status == 0
