"""A bot runs in the folder of its file, wherever the game was started."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from snakebattle.players.process.player import PythonPlayer
from tests.outside import PATIENT_MS, WINDOWS, needs_compiler, opening, replies, write

PYTHON = "move = open('move.txt').read()\ndef where_go_next(view): return move"
C = """
    #include <stdio.h>
    char whereGoNext(int Hx, int Hy, int Fx, int Fy) {
        FILE *file = fopen("move.txt", "r");
        char move = fgetc(file);
        fclose(file);
        return move;
    }"""


@pytest.mark.parametrize(
    ("name", "source"), [("my.py", PYTHON), pytest.param("my.c", C, marks=needs_compiler)]
)
def test_a_bot_given_by_a_relative_path_reads_the_file_beside_it(tmp_path, monkeypatch, cli, name, source):
    write(tmp_path, f"my bots/{name}", source)
    write(tmp_path, "my bots/move.txt", "s")
    write(tmp_path, "elsewhere/move.txt", "?")
    monkeypatch.chdir(tmp_path / "elsewhere")
    path = f"../my bots/{name}"
    assert [(reply.decision.move, reply.fault) for reply in replies(path)] == [("s", "")]
    _, out, _ = cli("match", path, "--games", 2, "--jobs", 2, "--timeout-ms", PATIENT_MS, "--json")
    assert json.loads(out)["players"][0]["faults"] == 0


def test_a_bot_can_be_given_another_folder(tmp_path):
    path = Path(write(tmp_path, "my.py", PYTHON))
    for move in "ws":
        write(tmp_path, f"{move}/move.txt", move)
        with closing(PythonPlayer(path, "1", PATIENT_MS, 0, tmp_path / move)) as player:
            player.ask(opening())
            assert player.answer().decision.move == move


def test_a_relative_pythonpath_starts_from_the_games_folder(tmp_path, monkeypatch):
    write(tmp_path, "lib/moves.py", "best = 's'")
    write(tmp_path, "bots/my.py", "import moves\ndef where_go_next(view): return moves.best")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", "lib")
    assert replies("bots/my.py")[0].fault == ""


@pytest.mark.skipif(WINDOWS, reason="the process may not have left the folder yet")
def test_a_folder_that_is_replaced_between_games_is_entered_again(tmp_path):
    for move in "ws":
        write(tmp_path, "bot/move.txt", move)
        assert replies(write(tmp_path, "bot/my.py", PYTHON))[0].decision.move == move
        shutil.rmtree(tmp_path / "bot")
