from pathlib import Path

import pytest

from snakebattle.bots.catalogue import BUILT_IN
from tests.outside import PATIENT_MS, needs_compiler, write

TEMPLATE = """
def where_go_next(view):
    (x, y), (fx, fy) = view.head, view.food[0]
    steps = dict(zip("{letters}", [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]))
    def score(move):
        x, y = steps[move]
        return abs(x - fx) + abs(y - fy) if {free} else 9999
    return min(steps, key=score)
"""


def test_list_is_the_default(cli):
    assert cli("bots") == cli("bots", "list")
    assert all(name in cli("bots")[1] for name in BUILT_IN)


@pytest.mark.parametrize("name", ["my.py", pytest.param("my.c", marks=needs_compiler)])
def test_a_starter_passes_the_check_and_is_never_overwritten(cli, tmp_path, name):
    path = tmp_path / name
    assert cli("bots", "new", path)[0] == 0
    status, out, _ = cli("bots", "check", path, "--timeout-ms", PATIENT_MS)
    assert status == 0 and "soundly" in out
    path.write_text("mine")
    status, _, error = cli("bots", "new", path)
    assert (status, Path(path).read_text()) == (1, "mine") and "exists" in error


@pytest.mark.parametrize(
    ("letters", "free", "said", "unsaid"),
    [
        ("adws", "True", "Walks into walls", "swap"),
        ("adws", "view.is_free((y, x))", "swap x and y", "bad letter"),
        ("wsad", "view.is_free((x, y))", "swap x and y", "bad letter"),
        ("adwN", "view.is_free((x, y))", "Returns a bad letter", "Walks"),
    ],
)
def test_check_names_the_mistake(cli, tmp_path, letters, free, said, unsaid):
    path = write(tmp_path, "my.py", TEMPLATE.format(letters=letters, free=free))
    status, out, _ = cli("bots", "check", path, "--timeout-ms", PATIENT_MS)
    assert status == 1 and said in out and unsaid not in out


def test_check_gives_up_on_a_slow_bot(cli, tmp_path):
    path = write(tmp_path, "my.py", "def where_go_next(view):\n    while True: pass")
    assert "Too slow, in 3 of 3 positions" in cli("bots", "check", path, "--timeout-ms", 10)[1]
