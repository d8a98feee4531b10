"""`bots list`, `bots new` and `bots check`."""

from pathlib import Path

import pytest

from snakebattle import load_map, run_match
from snakebattle.bots.catalogue import BUILT_IN
from snakebattle.system.command_line import quote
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
    status, out, _ = cli("bots", "check", path, "--timeout-ms", PATIENT_MS, "--games", 1)
    assert status == 0 and "soundly" in out
    [points] = run_match(["classic"], board=load_map("lab"), seed=1).games[0].scores
    assert f"classic scores {points}.0 in the same games" in out and "Score: " in out and "Next: " in out
    path.write_text("mine")
    status, _, error = cli("bots", "new", path)
    assert (status, Path(path).read_text()) == (1, "mine") and "exists" in error


@pytest.mark.parametrize(
    ("name", "typed"), [("new/MY.PY", "MY.PY"), ("-x.c", "./-x.c"), ("a b.py", quote("a b.py"))]
)
def test_a_starter_goes_anywhere_and_the_next_command_can_be_typed(cli, tmp_path, monkeypatch, name, typed):
    monkeypatch.chdir(tmp_path)
    assert f"{typed} greedy" in cli("bots", "new", "--", name)[1] and Path(name).stat().st_size


@pytest.mark.parametrize(
    ("letters", "free", "said", "unsaid"),
    [
        ("adws", "True", "Walks into its own body, in", "letters"),
        ("adws", "view.is_free((x, y)) and (x, y) != (fx, fy)", "Will not step onto food", "Walks"),
        ("adws", "0 < x < 11 > y > 0 and (x, y) not in view.state.occupied()", "inside the board", "body"),
        ("ssss", "True", "Always goes down", "Walks"),
        ("adws", "view.is_free((y, x))", "Walks into", "letters"),
        ("wsad", "view.is_free((x, y))", "w for left, s for right, a for up, d for down", "Walks"),
        ("adwN", "view.is_free((x, y))", "Does not always return a move", "Walks"),
        ("adsw", "view.is_free((x, y))", "were s for up, w for down.", "Walks"),
        ("daws", "True", "Walks into", "letters"),
        ("adws", "(x, y) not in view.board.walls", "into its own body", "into walls"),
        ("adws", "(x, y) not in {*view.board.walls, *view.me.body}", "into the other snake", "own body"),
        (
            "adws",
            "view.is_free((x, y)) or 0 / any(map(view.is_free, steps.values()))",
            "Fails when it is trapped, in 4 of 52",
            "Walks",
        ),
    ],
)
def test_check_names_the_mistake(cli, tmp_path, letters, free, said, unsaid):
    path = write(tmp_path, "my.py", TEMPLATE.format(letters=letters, free=free))
    status, out, _ = cli("bots", "check", path, "--timeout-ms", PATIENT_MS, "--games", 1)
    assert status == 1 and said in out and unsaid not in out


def test_check_gives_up_on_a_slow_bot(cli, tmp_path):
    path = write(tmp_path, "my.py", "def where_go_next(view):\n    while True: pass")
    assert "Too slow, in 3 of 3 positions" in cli("bots", "check", path, "--timeout-ms", 10)[1]


def test_check_goes_by_the_kind_of_a_fault_and_draws_the_position(cli, tmp_path):
    source = "class returned(Exception): pass\ndef where_go_next(view): raise returned('took more than')"
    out = cli("bots", "check", write(tmp_path, "my.py", source), "--timeout-ms", PATIENT_MS, "--games", 1)[1]
    assert out.startswith("Fails, in 52 of 52 positions. Here it raised") and "    *  $   HXX *\n" in out
