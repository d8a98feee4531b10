"""What the tests of outside bots share."""

import shutil
import signal
import subprocess
import sys
import textwrap
import time
from contextlib import closing
from pathlib import Path

import pytest

from snakebattle import View, load_map, new_game
from snakebattle.players.roster import open_player

needs_compiler = pytest.mark.skipif(not shutil.which("cc"), reason="no C compiler")
needs_ps = pytest.mark.skipif(not shutil.which("ps"), reason="no ps")
PATIENT_MS = 20_000
"""A deadline that no working bot misses, however loaded the machine."""


def write(folder, name, text):
    path = Path(folder, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())
    return str(path)


def opening(map_name="lab"):
    return View(new_game(load_map(map_name), seed=1))


def replies(bot, count=1, view=None, timeout_ms=PATIENT_MS, seed="1"):
    view = view or opening()
    with closing(open_player(bot, view.board, seed=seed, timeout_ms=timeout_ms)) as player:
        return [player.ask(view) or player.answer() for _ in range(count)]


def until(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return result


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


def launch(*arguments):
    """The command in a process group of its own, as a shell would start it."""
    return subprocess.Popen(
        [sys.executable, "-m", "snakebattle", *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def snake_json(name, *cells, health=90):
    body = [{"x": x, "y": y} for x, y in cells]
    return {"id": name, "name": name, "health": health, "body": body, "head": body[0], "length": len(body)}


def request_json(*snakes, food=(), hazards=(), damage=14, rules="standard", turn=5, game="g", timeout=500):
    ruleset = {"name": rules, "settings": {"hazardDamagePerTurn": damage}}
    points = {"food": food, "hazards": hazards}
    board = {key: [{"x": x, "y": y} for x, y in cells] for key, cells in points.items()}
    return {
        "game": {"id": game, "ruleset": ruleset, "timeout": timeout},
        "turn": turn,
        "board": {"width": 11, "height": 11, "snakes": list(snakes), **board},
        "you": snakes[0],
    }
