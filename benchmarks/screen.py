"""The cost and the feel of the game in a real terminal: python -m benchmarks.screen [PART...]

Linux only, because it reads /proc.
"""

import compileall
import os
import re
import sys
import tempfile
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import monotonic

import snakebattle
from snakebattle.games.clock import WRECK_SECONDS
from tests.terminal import CURSOR_HOME, Terminal

ENDLESS = ("--target", 1_000_000, "--max-ticks", 0, "--seed", 1)
COSTS = [
    ((80, 24), "none", ""),
    ((80, 24), "full", ""),
    ((120, 30), "full", ""),
    ((120, 30), "full", "scores,distance,path,territory"),
    ((200, 55), "full", ""),
]
SLOW_LINKS = [
    ((80, 24), "", True),
    ((120, 30), "", True),
    ((120, 30), "scores,distance,path,territory", True),
    ((120, 30), "", False),
]
"""The last column says whether the terminal answers when it is asked where its cursor is."""
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self): yield Static("q quit")
Empty().run()
"""


def cpu_seconds(terminal):
    user, system = Path(f"/proc/{terminal.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def megabytes(terminal, field="VmRSS"):
    return (
        int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{terminal.process.pid}/status").read_text())[1])
        / 1024
    )


def last_tick(output):
    return int(re.findall(rb"tick (\d+)", output[-500_000:])[-1])


def measure(terminal, seconds):
    """Ticks, bytes and CPU seconds over this long."""
    before = last_tick(terminal.output), len(terminal.output), cpu_seconds(terminal)
    terminal.run_for(seconds)
    after = last_tick(terminal.output), len(terminal.output), cpu_seconds(terminal)
    return [end - start for start, end in zip(before, after, strict=True)]


def cost():
    for size, motion, overlays in COSTS:
        arguments = ("watch", "greedy", "greedy", *ENDLESS, *(("--overlay", overlays) if overlays else ()))
        with Terminal(*arguments, size=size, emulate=False, TEXTUAL_ANIMATIONS=motion) as terminal:
            terminal.expect("tick 8")
            start = len(terminal.output)
            ticks, written, cpu = measure(terminal, 20)
            per_tick = [each.count(CURSOR_HOME) for each in re.split(rb"tick \d+", terminal.output[start:])]
            print(
                f"{size[0]}x{size[1]}, motion {motion}, {overlays or 'no overlay'}: "
                f"{8 * median(per_tick):.0f} frames/s, {cpu / 20:.1%} of a core, "
                f"{written / ticks:,.0f} bytes a tick, {megabytes(terminal):.0f} MB"
            )
            terminal.type(" ")
            terminal.run_for(1)
            _, written, cpu = measure(terminal, 3)
            print(f"    paused: {cpu / 3:.1%} of a core, {written} bytes")


def large():
    for bots, overlays in (2, ()), (1, ()), (2, ("--overlay", "distance,territory")):
        arguments = ("watch", *["greedy"] * bots, "--map", "100x50", "--speed", 60, *overlays, *ENDLESS)
        with Terminal(*arguments, size=(230, 56), emulate=False) as terminal:
            terminal.expect("tick 3")
            start = len(terminal.output)
            ticks, _, cpu = measure(terminal, 10)
            frames = len(set(re.findall(rb"tick (\d+)", terminal.output[start:])))
            print(
                f"100x50, {bots} greedy {' '.join(overlays)}: {ticks / 10:.1f} ticks/s, "
                f"{frames / 10:.1f} drawn, {cpu / 10:.0%} of a core"
            )


def first_frame():
    # As after an install, and like the Textual that it is compared with.
    compileall.compile_dir(Path(snakebattle.__file__).parent, quiet=1)

    def seconds(*arguments, **how):
        began = monotonic()
        with Terminal(*arguments, emulate=False, **how) as terminal:
            terminal.expect("quit")
            return monotonic() - began

    runs = [
        (seconds(program=(sys.executable, "-c", EMPTY_APP)), seconds(), seconds("play")) for _ in range(51)
    ]
    empty, menu, game = map(median, zip(*runs, strict=True))
    print(
        f"first frame: empty app {empty:.3f} s, menu {menu:.3f} s ({menu / empty:.2f}x), "
        f"game {game:.3f} s ({game / empty:.2f}x)"
    )


def feel():
    """A person's game on a wrapping board, where going straight on meets no wall."""
    for bot in ("greedy", "hunter"):
        with Terminal("play", bot, "--map", "26x20", "--wrap", *ENDLESS, emulate=False) as terminal:
            terminal.expect("direction key")
            delays, ticks, random = [], {}, Random(1)
            for _ in range(200):
                # `d` starts each round. `2` shows the path overlay's caption, and then hides it.
                press(terminal, "d", random.uniform(0.1, 0.15), ticks)
                delays.append(press(terminal, "2", random.uniform(0.1, 0.15), ticks, b"path of"))
                press(terminal, "2", random.uniform(0.1, 0.15), ticks)
            report(f"{bot}: key to screen", delays)
            report(f"{bot}: tick jitter, overlay being switched", jitter(ticks))
            for overlay in ("off", "on"):
                ticks = {}
                for _ in range(400):
                    press(terminal, "d", random.uniform(0.1, 0.15), ticks)
                report(f"{bot}: tick jitter, overlay {overlay}", jitter(ticks))
                terminal.type("2")


def jitter(ticks):
    gaps = [ticks[b] - ticks[a] for a, b in pairwise(ticks)]
    return [abs(gap - 1 / 8) for gap in gaps if gap < WRECK_SECONDS]


def report(name, seconds):
    print(
        f"{name}: p50 {1000 * median(seconds):.1f} ms, "
        f"p95 {1000 * quantiles(seconds, n=20)[-1]:.1f} ms, n {len(seconds)}"
    )


def press(terminal, key, seconds, ticks, answer=b""):
    """Press a key and watch for this long, noting when each tick shows. Returns the answer's delay."""
    terminal.output.clear()
    pressed, delay = monotonic(), None
    terminal.type(key)
    # On a busy machine the answer may come late, so that is waited for too.
    while (left := pressed + (1 if delay is None and answer else seconds) - monotonic()) > 0:
        terminal.read(left)
        if delay is None and answer in terminal.output:
            delay = monotonic() - pressed
        for tick in re.findall(rb"tick (\d+) ", terminal.output):
            ticks.setdefault(int(tick), monotonic())
    return delay


def slow_link():
    """How long after its key a pause shows, when the terminal reads 7 kB a second."""
    for size, overlays, answers in SLOW_LINKS:
        arguments = ("watch", "greedy", "greedy", *ENDLESS, *(("--overlay", overlays) if overlays else ()))
        with Terminal(*arguments, size=size, emulate=False) as terminal:
            terminal.answers = answers
            terminal.expect("tick 8")
            terminal.bytes_a_second = 7000
            delays, random = [], Random(1)
            for _ in range(8):
                terminal.run_for(random.uniform(3, 4))
                terminal.output.clear()
                pressed = monotonic()
                terminal.type("x ")  # the first key ends a slow motion, if one is playing
                terminal.expect("paused")
                delays.append(monotonic() - pressed)
                terminal.type(" ")
            print(
                f"{size[0]}x{size[1]}, {overlays or 'no overlay'}, {'answers' if answers else 'silent'}: "
                f"a pause shows after {median(delays):.2f} s, and {max(delays):.2f} s at worst"
            )


def memory():
    """100,000 ticks take half an hour at 60 a second, so this lifts the limit on speed."""
    program = (sys.executable, "-c", UNLIMITED)
    with Terminal("watch", "greedy", "greedy", *ENDLESS, program=program, emulate=False) as terminal:
        terminal.expect("tick")
        for goal in (10_000, 25_000, 50_000, 75_000, 100_000):
            while last_tick(terminal.output) < goal:
                del terminal.output[:-500_000]
                terminal.run_for(0.5)
            print(f"tick {goal:7,}: {megabytes(terminal):.1f} MB")


UNLIMITED = """
from snakebattle.cli.main import main
from snakebattle.tui.play.live import LiveGame
LiveGame.pace = 1000
from snakebattle.tui.play import slow_motion
slow_motion.TICKS_A_SECOND = 1000
import snakebattle.games.clock
snakebattle.games.clock.WRECK_SECONDS = 0.01
main()
"""
PARTS = {part.__name__: part for part in (cost, large, first_frame, feel, slow_link, memory)}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SNAKEBATTLE_HOME"] = home
        for name in sys.argv[1:] or PARTS:
            PARTS[name]()
