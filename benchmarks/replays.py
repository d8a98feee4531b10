"""Opening and seeking in a 50,000-tick replay, in a real terminal: python -m benchmarks.replays"""

import os
import tempfile
from pathlib import Path
from random import Random
from statistics import median
from time import monotonic

from benchmarks.screen import megabytes
from snakebattle.games.match import play_game
from snakebattle.games.options import GameOptions
from snakebattle.storage.recorder import record_into
from tests.terminal import Terminal

TICKS = 50_000
TIMELINE_ROW = 1


def measure(folder, *bots):
    """Record a long game of these bots, and print how quickly its replay opens and seeks."""
    setup = GameOptions(seed=1, target=10**6, max_ticks=TICKS).setup(bots)
    assert play_game(setup, [record_into(folder)]).ticks == TICKS
    [path] = folder.iterdir()
    began = monotonic()
    with Terminal("replay", path, "--overlay", "scores,distance,path,territory", emulate=False) as terminal:
        terminal.expect(f"/{TICKS}")
        opened, seeks = monotonic() - began, []
        for column in Random(1).sample(range(13, 53), 40):
            terminal.run_for(0.2)
            terminal.output.clear()
            began = monotonic()
            terminal.type(f"\x1b[<0;{column};{TIMELINE_ROW}M\x1b[<0;{column};{TIMELINE_ROW}m")
            terminal.expect(f"/{TICKS}")
            seeks.append(1000 * (monotonic() - began))
        print(
            f"{' vs '.join(bots)}, {path.stat().st_size / 2**20:.0f} MB: opens in {opened:.2f} s; "
            f"click to frame {median(seeks):.0f} ms, at most {max(seeks):.0f}; "
            f"peak {megabytes(terminal, 'VmHWM'):.0f} MB"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SNAKEBATTLE_HOME"] = home
        measure(Path(home, "simple"), "greedy", "greedy")
        measure(Path(home, "paths"), "planner", "greedy")
