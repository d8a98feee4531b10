"""The pool of worker processes."""

import multiprocessing
import os
import subprocess
import sys

import pytest

from snakebattle import SnakeBattleError, run_match
from snakebattle.system.workers import map_on_cores
from tests.outside import write

METHODS_WITHOUT_FORK = [method for method in multiprocessing.get_all_start_methods() if method != "fork"]
SCRIPT = """
import multiprocessing, snakebattle
multiprocessing.set_start_method({method!r}, force=True)
class Down:
    def where_go_next(self, view):
        return snakebattle.Decision(snakebattle.Direction.DOWN)
if {condition}:
    print("started")
    print([game.scores for game in snakebattle.run_match([{bot}], games=2, jobs=2).games])
"""


@pytest.fixture
def two_cores():
    if not hasattr(os, "sched_getaffinity"):
        pytest.skip("cores cannot be chosen here")
    allowed = os.sched_getaffinity(0)
    if len(allowed) < 2:
        pytest.skip("one core")
    os.sched_setaffinity(0, sorted(allowed)[:2])
    yield os.sched_getaffinity(0)
    os.sched_setaffinity(0, allowed)


def test_workers_keep_a_core_each_only_when_they_use_them_all(two_cores):
    def cores_seen(jobs):
        return list(map_on_cores(os.sched_getaffinity, [0] * 6, jobs))

    assert all(len(cores) == 1 and cores < two_cores for cores in cores_seen(2))
    assert cores_seen(3) == [two_cores] * 6
    assert os.sched_getaffinity(0) == two_cores


def run_script(folder, method, bot, condition="True"):
    script = write(folder, "script.py", SCRIPT.format(method=method, bot=bot, condition=condition))
    return subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("method", METHODS_WITHOUT_FORK)
def test_a_script_needs_no_guard_and_runs_once(tmp_path, method):
    scores = [game.scores for game in run_match(["greedy"], games=2).games]
    done = run_script(tmp_path, method, "'greedy'")
    assert (done.stdout, done.stderr) == (f"started\n{scores}\n", "")


@pytest.mark.parametrize("method", METHODS_WITHOUT_FORK)
def test_a_script_with_a_bot_of_its_own_needs_the_guard_and_is_told_so(tmp_path, method):
    errors = run_script(tmp_path, method, "Down()").stderr
    assert 'start the games under `if __name__ == "__main__":`' in errors and "was killed" not in errors
    guarded = run_script(tmp_path, method, "Down()", "__name__ == '__main__'")
    assert (guarded.returncode, guarded.stderr) == (0, "")


def test_a_worker_that_dies_is_not_blamed_on_the_script():
    with pytest.raises(SnakeBattleError, match="was killed"):
        list(map_on_cores(os._exit, [1, 1], 2))
