"""The positions in docs/algorithms.md do what the page says."""

import json
import re
import shlex
from pathlib import Path

import pytest

from snakebattle import Direction, load_map, run_match
from snakebattle.core.state import End

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/algorithms.md").read_text(encoding="utf-8")
POSITIONS = sorted((ROOT / "docs/positions").iterdir())
CLAIMS = re.findall(r"^snakebattle (explain .*?) +# goes (\w+)$", PAGE, re.MULTILINE)


def test_every_explain_command_claims_a_move():
    assert len(CLAIMS) == PAGE.count("snakebattle explain") > 0


@pytest.mark.parametrize(("command", "word"), CLAIMS)
def test_the_bot_makes_the_move_whatever_the_seed(cli, monkeypatch, command, word):
    monkeypatch.chdir(ROOT)
    for seed in range(3):
        status, out, _ = cli(*shlex.split(command), "--json", "--seed", seed)
        assert (status, Direction(json.loads(out)["move"]).word) == (0, word)


@pytest.mark.parametrize("path", POSITIONS, ids=lambda path: path.stem)
def test_the_page_draws_the_position_as_its_file_does(path):
    _, grid = path.read_text(encoding="utf-8").split("\n", 1)
    assert f"```text\n{grid}```" in PAGE


@pytest.mark.parametrize(("bot", "always"), [("planner", False), ("filler", True)])
def test_only_filler_always_fills_the_corner(bot, always):
    games = run_match([bot], board=load_map(ROOT / "docs/positions/corner.txt"), games=12, seed=1).games
    assert all(game.end == End.FILLED for game in games) == always
