"""The learner, and `learn` with no screen."""

import json
import re
import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

import snakebattle
from snakebattle import Board, Direction, Rules, View, run_match
from snakebattle.bots.learner.bot import FEATURES, FEATURES_ALONE, Learner
from snakebattle.bots.learner.search import GENERATION_SIZE, WeightDistribution
from snakebattle.games.options import GameOptions
from snakebattle.modes.learning import Learning
from snakebattle.storage.bot_file import BotFile
from tests.outside import PATIENT_MS, write
from tests.positions import position, row

QUICK = "learn", "--json", "--map", "6x6", "--seed", 1, "--max-ticks", 40, "--games", 30
SPAWNING = """
import multiprocessing
from snakebattle.cli.main import main
multiprocessing.set_start_method("spawn")
main()
"""


def facts(state, move):
    """With every weight 1, the parts are the features."""
    return Learner(dict.fromkeys(FEATURES, 1)).where_go_next(View(state)).parts[move]


def test_the_features_say_what_their_names_do():
    state = position(row(1, 2, 1, 0), row(1, 4, 5, 6), food=[(2, 0)], board=Board(8, 4))._replace(tick=16)
    roomy = {"room after it": 1, "a way out": 1}
    assert facts(state, "a") == {"a crash": 1}
    assert facts(state, "w") == {
        **{"nearer the food": 1, "nearer if hungry": 0.5, "eats": 1, "beside a wall": 1 / 3},
        **roomy,
    }
    assert facts(state, "d") == {
        **{"nearer the food": -1, "nearer if hungry": -0.5, "straight on": 1},
        **{"beside a body": 1 / 3, "a head-on risk": 1, **roomy},
    }
    assert facts(state._replace(food=((4, 3),)), "s")["a lost race"] == 1


def test_a_dead_end_has_little_room_and_no_way_out():
    board = Board(6, 5, frozenset({(3, 1), (4, 1), (3, 3), (4, 3), (5, 2)}))
    parts = facts(position(row(2, 2, 1, 0), board=board), "d")
    assert (parts["room after it"], "a way out" in parts) == (2 / 6, False)


def test_of_all_the_cells_of_snakes_only_its_own_tail_is_no_crash():
    state = position([(2, 2), (2, 3), (1, 3), (1, 2)], row(2, 5, 4, 3), row(1, 3, 2, 1))
    assert [move for move in "adws" if "a crash" not in facts(state, move)] == ["a"]


def test_the_best_sum_wins_and_the_reason_names_what_decided():
    weights = {"a crash": -5, "nearer the food": 1, "straight on": 0.5}
    decision = Learner(weights).where_go_next(View(position(row(4, 4, 3, 2), food=[(4, 0)])))
    assert decision.scores == {"a": -5, "d": -0.5, "w": 1, "s": -1}
    assert {move: sum(terms.values()) for move, terms in decision.parts.items()} == decision.scores
    assert (decision.move, decision.reason) == (Direction.UP, '"nearer the food" decides')


def test_the_weights_move_to_the_best_few_and_keep_some_spread():
    distribution = WeightDistribution.untrained(["x"]).updated(
        [{"x": 2}] * 5 + [{"x": -9}] * (GENERATION_SIZE - 5)
    )
    assert distribution == WeightDistribution({"x": 2}, {"x": pytest.approx(0.2)})


def test_it_starts_knowing_nothing_and_learns(cli):
    assert set(Learning.begin(GameOptions().setup(["classic"])).weights.values()) == {0}
    learnt = json.loads(cli(*QUICK, "--games", 90, "--jobs", 1)[1])
    first, *_, last = generations = learnt["generations"]
    assert [each["games"] for each in generations] == [20, 40, 60, 80, 90]
    assert last["mean"] > 3 * first["mean"]
    assert learnt["weights"]["a crash"] < 0 < learnt["weights"]["nearer the food"]
    assert (list(learnt["weights"]), list(learnt["references"])) == (
        [*FEATURES_ALONE],
        ["classic", "planner"],
    )


def test_a_seed_repeats_a_run_on_any_number_of_spawned_workers(cli):
    command = [sys.executable, "-c", SPAWNING, *map(str, QUICK), "greedy", "--jobs", "2"]
    alone = cli(*QUICK, "greedy", "--jobs", 1)[1]
    assert subprocess.check_output(command, text=True) == alone.replace("\r", "")
    assert (
        json.loads(cli(*QUICK, "greedy", "--jobs", 1, "--seed", 2)[1])["weights"]
        != json.loads(alone)["weights"]
    )


def test_it_learns_against_a_file_and_reports_its_faults(cli, tmp_path):
    rival = write(tmp_path, "my.py", "def where_go_next(view): return 1 / 0")
    status, out, errors = cli(*QUICK, rival, "--games", 2, "--max-ticks", 3, "--jobs", 1)
    assert (status, list(json.loads(out)["weights"])) == (0, list(FEATURES))
    assert "my raised ZeroDivisionError" in errors


def test_the_file_is_short_and_public_and_holds_the_weights(cli, tmp_path):
    learnt = json.loads(cli(*QUICK, "greedy", "--jobs", 1, "--output", tmp_path / "my.py")[1])
    source, names = (tmp_path / "my.py").read_text(), {}
    exec(source, names)
    assert names["WEIGHTS"] == learnt["weights"]
    assert (len(source.splitlines()) < 100, source.index("WEIGHTS") < source.index("def ")) == (True, True)
    [(module, imported)] = re.findall(r"(?:from|import) (snakebattle\S*)(?: import (.*))?$", source, re.M)
    assert (module, set(imported.split(", ")) <= set(snakebattle.__all__)) == ("snakebattle", True)


@pytest.mark.parametrize("rivals", [[], ["greedy"]])
def test_the_file_plays_as_the_learner_does(tmp_path, rivals):
    learning = Learning.begin(
        GameOptions().setup(["classic", *rivals], board=Board(7, 7, name='"""\nexit()'))
    )
    weights = learning.distribution.sample(Random(1)) | {"a crash": -9, "nearer if hungry": 3}
    learning = replace(learning, distribution=WeightDistribution(weights, {}))
    path = BotFile(tmp_path / "my.py").save(learning.to_python())
    how = {
        "board": Board(7, 7),
        "rules": replace(Rules.named("battle"), max_ticks=150),
        "timeout_ms": PATIENT_MS,
    }
    [own], [filed] = (run_match([bot, *rivals], **how).games for bot in (Learner(weights), str(path)))
    assert (filed, filed.faults, own.scores[0] > 2) == (own, (), True)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--output", "my.py"], "it exists already"),
        (["--output", "my.c"], "ends in .py"),
        (["--output", "my.py/new.py"], "Cannot write"),
        (["human"], "A person cannot"),
        (["nobody"], "There is no bot"),
    ],
)
def test_bad_input_is_refused_before_any_game(cli, tmp_path, monkeypatch, arguments, complaint):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr("snakebattle.cli.learn.keep_learning")
    (tmp_path / "my.py").write_text("mine")
    status, out, errors = cli(*QUICK, *arguments)
    assert (status, out, complaint in errors) == (1, "", True)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("my.py", "mine")]


@pytest.mark.parametrize(
    ("rivals", "story"), [([], "alone on Lab"), (["mole"], "against mole on Crossroads")]
)
def test_the_usual_map_depends_on_having_a_rival(cli, tmp_path, rivals, story):
    cli(
        "learn", *rivals, "--json", "--games", 1, "--max-ticks", 1, "--jobs", 1, "--output", tmp_path / "a.py"
    )
    assert story in (tmp_path / "a.py").read_text()


def test_a_file_that_appears_meanwhile_is_kept(tmp_path):
    file = BotFile(tmp_path / "my.py")
    (tmp_path / "my.py").write_text("mine")
    assert file.save("learnt") == file.save("learnt") == tmp_path / "my-2.py"
    assert sorted(path.read_text() for path in tmp_path.iterdir()) == ["learnt", "mine"]
