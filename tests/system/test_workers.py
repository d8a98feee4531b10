import os

import pytest

from snakebattle.system.workers import map_on_cores

pytestmark = pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="cores cannot be chosen here")


@pytest.fixture
def two_cores():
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
