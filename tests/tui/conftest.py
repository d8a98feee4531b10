import pickle
from functools import cache

import pytest


@cache
def results_of(pickled_job):
    """Many tests review the same game, which always gives the same review."""
    return [pickle.dumps(item) for item in pickle.loads(pickled_job)()]


@pytest.fixture(autouse=True)
def reviews_in_this_process(monkeypatch):
    """Spare each review a child process. The tests in a real terminal have one."""

    async def run_here(job):
        for item in results_of(pickle.dumps(job)):
            yield pickle.loads(item)

    for module in ("screens.viewer", "play.ending"):
        monkeypatch.setattr(f"snakebattle.tui.{module}.run_in_background", run_here)
