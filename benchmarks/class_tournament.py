"""A class's tournament: C files like students', 10 games a pair on `lab`, on two cores and then on one.

The targets for 30 files are under 5 minutes on two cores, and 1.7 times as fast as on one.
Compiling is included. On Linux each run is pinned to its cores.

    python -m benchmarks.class_tournament [FILES]
"""

import json
import os
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.outside_bots import run_command

PROGRAM = """\
/* Student {number} */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <windows.h>

char map[12][12];
const int dx[4] = {{-1, 1, 0, 0}}, dy[4] = {{0, 0, -1, 1}};

int is_free(int x, int y) {{ return map[y][x] != '*' && map[y][x] != 'X' && map[y][x] != 'H'; }}

int room(int x, int y, int depth, char seen[12][12]) {{
    if (!depth || seen[y][x] || !is_free(x, y)) return 0;
    int cells = seen[y][x] = 1;
    for (int i = 0; i < 4; i++) cells += room(x + dx[i], y + dy[i], depth - 1, seen);
    return cells;
}}

char whereGoNext(int Hx, int Hy, int Fx, int Fy) {{
    int best = 0, lowest = 9999;
    for (int turn = 0; turn < 4; turn++) {{
        int i = (turn + {first}) % 4, x = Hx + dx[i], y = Hy + dy[i];
        char seen[12][12] = {{0}};
        if (!is_free(x, y)) continue;
        int score = 10 * (abs(Fx - x) + abs(Fy - y)) + rand() % {noise};
        if (room(x, y, {depth}, seen) < {depth}) score += 1000;
        if (score < lowest) best = i, lowest = score;
    }}
    return "{letters}"[best];
}}

int main(void) {{
    srand(time(0));
    for (;;) putchar(whereGoNext(5, 1, 8, 8)), Sleep(1000);
}}
"""


def write_class(folder, size):
    random = Random(1)
    for number in range(size):
        habits = {
            "first": random.randrange(4),
            "noise": random.choice([1, 1, 5, 30]),
            "depth": random.choice([0, 0, 3, 6, 12]),
            "letters": random.choice(["adws", "ADWS"]),
        }
        Path(folder, f"student{number:02}.c").write_text(PROGRAM.format(number=number, **habits))


def run(size, cores):
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])
    with TemporaryDirectory() as folder:
        write_class(folder, size)
        began = time.perf_counter()
        options = "--map", "lab", "--games", 10, "--seed", 1, "--jobs", cores, "--json"
        result = json.loads(run_command(folder, "tournament", ".", *options))
        seconds = time.perf_counter() - began
    faults = sum(row["faults"] for row in result["standings"])
    print(f"--jobs {cores}: {result['played']:,} games, {faults} faults, {seconds:.1f} s")
    return seconds, result


def main(size=30):
    (on_two, first), (on_one, second) = run(size, 2), run(size, 1)
    print(f"{on_one / on_two:.2f} times as fast on two cores; the same results: {first == second}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
