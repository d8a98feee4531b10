"""`grade` with no options on a zip of C files like students', on two cores.

The target for 30 students is under a minute, compiling included. On Linux the run is pinned to its cores.

    python -m benchmarks.class_grading [STUDENTS]
"""

import json
import os
import shutil
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.class_tournament import write_class
from benchmarks.outside_bots import children_cpu_seconds, run_command


def main(size=30):
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    with TemporaryDirectory() as folder:
        Path(folder, "class").mkdir()
        write_class(Path(folder, "class"), size)
        shutil.make_archive(Path(folder, "class"), "zip", folder, "class")
        began, cpu_before = time.perf_counter(), children_cpu_seconds()
        students = json.loads(run_command(folder, "grade", "class.zip", "--jobs", 2, "--json"))["students"]
        seconds, cpu = time.perf_counter() - began, children_cpu_seconds() - cpu_before
    games, statuses = sum(each["games"] for each in students), Counter(each["status"] for each in students)
    print(f"{len(students)} students, {games:,} games: {seconds:.1f} s, {cpu:.1f} s of CPU. {dict(statuses)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
