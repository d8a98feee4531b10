import pickle

import pytest


@pytest.fixture(autouse=True)
def reviews_in_this_process(monkeypatch):
    """Spare each review a child process. The tests in a real terminal have one."""

    async def run_here(job):
        for item in pickle.loads(pickle.dumps(job))():
            yield pickle.loads(pickle.dumps(item))

    for module in ("screens.viewer", "play.ending"):
        monkeypatch.setattr(f"snakebattle.tui.{module}.run_in_background", run_here)
