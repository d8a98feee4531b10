"""What the tests of outside bots share."""

import shutil
import signal
import socket
import subprocess
import sys
import textwrap
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import pytest

from snakebattle import View, load_map, new_game
from snakebattle.classroom.marking import MarkingOptions, mark_bot
from snakebattle.classroom.students import Student
from snakebattle.games.options import GameOptions
from snakebattle.players.roster import open_player

WINDOWS = sys.platform == "win32"
needs_compiler = pytest.mark.skipif(not any(map(shutil.which, ["cc", "gcc"])), reason="no C compiler")
needs_cpp = pytest.mark.skipif(not any(map(shutil.which, ["c++", "g++"])), reason="no C++ compiler")
needs_signals = pytest.mark.skipif(WINDOWS, reason="Windows cannot send a signal to another process")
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


def marked(bot, games=1, map_name="lab", for_any_game=False, **choices):
    """The mark of one solution, as `grade` would give it."""
    setup = GameOptions(map=map_name, seed=1, **{"timeout_ms": PATIENT_MS, **choices}).setup(["classic"])
    return mark_bot(Student("ann"), bot, MarkingOptions(setup, games, for_any_game))


def mistakes(mark):
    return [each.heading for each in mark.mistakes]


def until(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return result


@contextmanager
def heartbeat():
    """Gives a line of Python, and a function. A process that runs the line is tied to this one.

    The function waits for the next such process, and gives another that waits for its end.
    """

    def accept():
        connection = stack.enter_context(server.accept()[0])
        connection.settimeout(30)

        def wait_for_end():
            with suppress(ConnectionResetError):
                assert connection.recv(1) == b""

        return wait_for_end

    with socket.create_server(("127.0.0.1", 0)) as server, ExitStack() as stack:
        server.settimeout(30)
        yield f"import socket; socket.tie = socket.create_connection({server.getsockname()})", accept


def launch(*arguments, **options):
    """The command in a process group of its own, as a shell would start it."""
    if not WINDOWS:
        options = {"process_group": 0, "preexec_fn": _default_signals, **options}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", **options}
    return subprocess.Popen([sys.executable, "-m", "snakebattle", *map(str, arguments)], **options)


def _default_signals():
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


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
