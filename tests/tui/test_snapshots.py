"""How the screens look. After a change that is meant: pytest tests/tui/test_snapshots.py --snapshot-update"""

import pytest

from snakebattle.storage.replay_reader import read_replay
from snakebattle.tui.screens.viewer import ViewerScreen
from tests.driving import make_app, press, step, until
from tests.storage.test_stored_samples import V1


def test_menu(snap_compare):
    assert snap_compare(make_app())


@pytest.mark.parametrize(
    ("flags", "size"),
    [
        ({"overlays": ["scores", "distance"]}, (80, 24)),
        ({"overlays": ["territory"], "theme": "daylight"}, (80, 24)),
        ({"overlays": ["scores"], "ascii": True}, (80, 24)),
        ({"theme": "colorblind"}, (50, 16)),
    ],
    ids=["scores", "territory", "ascii", "half-blocks"],
)
def test_game(snap_compare, flags, size):
    app = make_app("human", "greedy", flags=flags)
    assert snap_compare(app, terminal_size=size, run_before=lambda pilot: step(pilot, 5))


def test_game_over(snap_compare):
    async def crash(pilot):
        await press(pilot, "up")
        await until(pilot, "enter play again  m")
        await pilot.app.workers.wait_for_complete()

    app = make_app("human", "greedy", rules="sudden-death", flags={"speed": 60})
    assert snap_compare(app, run_before=crash)


def test_a_moment_of_a_review(snap_compare):
    async def first_moment(pilot):
        await until(pilot, "see the first moment")
        await press(pilot, "down")
        await until(pilot, "space watch")

    app = make_app(screen=lambda: ViewerScreen(read_replay(V1 / "replay.jsonl"), None, first_action="review"))
    assert snap_compare(app, run_before=first_moment)
