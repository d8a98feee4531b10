"""Ticks a second for a trivial Python bot and a trivial C bot against greedy. The target is 3,000.

The whole `snakebattle match` command is timed, with every process's start and the C compiler.

    python -m benchmarks.outside_bots [GAMES]
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory


def run_command(folder, *arguments):
    """Run `snakebattle` in this folder, with a data folder inside it, and return what it prints."""
    command = [sys.executable, "-m", "snakebattle", *map(str, arguments)]
    environment = {**os.environ, "SNAKEBATTLE_HOME": str(Path(folder, "home"))}
    return subprocess.run(command, cwd=folder, env=environment, check=True, stdout=subprocess.PIPE).stdout


def children_cpu_seconds():
    """Return the CPU time so far of the commands that have finished."""
    times = os.times()
    return times.children_user + times.children_system


def main(games=100):
    """Time a match of each starter bot against greedy, and print its speed."""
    for bot in ("starter.py", "starter.c"):
        with TemporaryDirectory() as folder:
            run_command(folder, "bots", "new", bot)
            began, cpu_before = time.perf_counter(), children_cpu_seconds()
            result = json.loads(
                run_command(folder, "match", bot, "greedy", "--games", games, "--seed", 1, "--json")
            )
            seconds, cpu = time.perf_counter() - began, children_cpu_seconds() - cpu_before
        ticks = sum(game["ticks"] for game in result["games"])
        print(
            f"{bot}: {ticks:,} ticks in {games} games, {result['players'][0]['faults']} faults: "
            f"{ticks / seconds:,.0f} ticks/s by the clock, {ticks / cpu:,.0f} for each second of CPU"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
