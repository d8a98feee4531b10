import csv
import json
import os
import shutil
import signal
import sys

import pytest

from snakebattle.classroom.contestants import find_contestants
from snakebattle.games.options import GameOptions
from snakebattle.games.ratings import fit_ratings
from snakebattle.games.tournament import Contestant, Tournament
from snakebattle.players.roster import Alias
from tests.outside import PATIENT_MS, launch, needs_signals, until, write

DICE = "import random\ndef where_go_next(view): return random.choice('adws')"
QUICK = "--map", "lab", "--seed", 1, "--max-ticks", 30, "--timeout-ms", PATIENT_MS


def test_three_wins_in_four_is_191_elo():
    strong, weak = fit_ratings([[0, 7500], [2500, 0]])
    assert strong.elo - weak.elo == pytest.approx(191, abs=1) and strong.elo + weak.elo == 3000
    # The gap's standard error is 4.0 Elo, and each rating carries half of the gap.
    assert strong.high - strong.low == pytest.approx(7.9, abs=1)


def test_an_unbeaten_bot_is_finite_and_no_games_say_nothing():
    best, middle, worst = fit_ratings([[0, 10, 10], [0, 0, 10], [0, 0, 0]])
    assert 3000 > best.elo > middle.elo == 1500 > worst.elo
    # 1.96 times the 500 points believed beforehand, less the quarter of its variance that all four share.
    assert fit_ratings([[0] * 4] * 4) == [(1500, 1500 - 849, 1500 + 849)] * 4


def league(names, games):
    contestants = [Contestant(Alias("greedy", name)) for name in names]
    return Tournament(contestants, GameOptions(seed=5, max_ticks=1).setup(["greedy"] * 2), games)


def test_every_pair_plays_once_before_any_plays_again_from_the_other_start():
    def noted(game, turns):
        games.append(("".join(game.setup.names), game.setup.seed, game.setup.rotation))
        return turns

    games = []
    list(league("cab", 3).play(1, [noted]))
    assert games == [(pair, *seating) for seating in [(5, 0), (5, 1), (6, 0)] for pair in ("ab", "ac", "bc")]


def test_the_rank_after_a_shared_one_is_skipped():
    loser, *winners = (tournament := league("abc", 1)).contestants
    for winner in winners:
        winner.add_result(loser, 1)
    assert [(rank, each.bot.name) for rank, each, _ in tournament.standings()] == [
        (1, "b"),
        (1, "c"),
        (3, "a"),
    ]


def test_a_student_does_not_take_a_built_in_bots_name(tmp_path):
    with find_contestants([write(tmp_path, "greedy.py", DICE), "greedy"]) as (contestants, _):
        assert [each.bot.name for each in contestants] == ["greedy", "greedy.py"]


def test_a_narrow_terminal_gets_the_cross_table_in_blocks(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "34")
    monkeypatch.setenv("TTY_COMPATIBLE", "0")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    out = cli("tournament", *["greedy"] * 5, "--max-ticks", 1, "--games", 2, "--jobs", 1)[1]
    lines = [line.split() for line in out.partition("Points against each")[2].splitlines()]
    assert [line[1:] for line in lines if line[:1] == ["bot"]] == [["1", "2", "3", "4"], ["5"]]
    assert lines[-1] == ["5", "greedy", "#5", "-"]


def test_a_class_with_a_forfeit(cli, tmp_path):
    for name in ("a/bot.py", "b/bot.py", "a/=1+1.py"):
        write(tmp_path, name, DICE)
    write(tmp_path, "b/broken.py", "def")
    write(tmp_path, "b/notes.txt", "")
    bots = [tmp_path / "a", tmp_path / "b", "greedy"]
    files = "--csv", tmp_path / "out.csv", "--record", tmp_path / "games"
    status, out, error = cli("tournament", *bots, *QUICK, "--games", 2, "--jobs", 1, "--json", *files)
    assert status == 0 and "broken forfeits" in error
    standings = json.loads(out)["standings"]
    assert {row["name"] for row in standings} == {"a/bot", "b/bot", "=1+1", "broken", "greedy"}
    assert (standings[0]["name"], standings[-1]["name"], standings[-1]["losses"]) == ("greedy", "broken", 0)
    assert all(row["wins"] + row["draws"] + row["losses"] == 6 for row in standings[:-1])
    assert len(list((tmp_path / "games").glob("*.jsonl"))) == 12
    saved = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [row["name"] for row in saved] == [row["name"].replace("=", "'=") for row in standings]
    with launch("tournament", *bots[::-1], *QUICK, "--games", 2, "--jobs", 2, "--json") as process:
        assert process.communicate()[0] == out


def test_the_tables(cli):
    status, out, _ = cli("tournament", "greedy", "greedy", "rookie", *QUICK, "--jobs", 1)
    assert status == 0 and "30 games on Lab, seed 1" in out and out.count("greedy #2") == 2


def test_those_who_share_a_rank_have_a_column_each(cli):
    out = cli("tournament", "greedy", "greedy", "--max-ticks", 1, "--games", 2, "--jobs", 1)[1]
    starts = [" ".join(line.split()[:3]) for line in out.splitlines()]
    assert {"1 greedy 1500", "1 greedy #2", "bot 1 2", "2 greedy #2"} <= set(starts)


def endless_tournament(folder, **streams):
    options = "--games", 100_000, "--jobs", 2, "--json", "--record", folder, "--csv", folder / "marks.csv"
    process = launch("tournament", "greedy", "rookie", *options, **streams)
    try:
        until(lambda: len(list(folder.glob("*.jsonl"))) > 4)
    except AssertionError:
        process.kill()
        raise
    return process


def saved_names(folder):
    return {row["name"] for row in csv.DictReader((folder / "marks.csv").read_text("utf-8-sig").splitlines())}


@needs_signals
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143)])
def test_a_stop_signal_gives_the_standings_so_far(tmp_path, name, status):
    with endless_tournament(tmp_path) as process:
        os.killpg(process.pid, signal.Signals[name])
        out, error = process.communicate()
    result = json.loads(out)
    assert process.returncode == status and error.count("\n") == 1 and "so far" in error
    assert result["played"] < result["planned"] and len(result["standings"]) == 2
    assert saved_names(tmp_path) == {"greedy", "rookie"}


@needs_signals
def test_the_standings_are_saved_when_the_terminal_closes(tmp_path):
    window, terminal = os.openpty()
    with endless_tournament(tmp_path, stdout=terminal, stderr=terminal) as process:
        os.close(terminal)
        os.close(window)
        os.killpg(process.pid, signal.SIGHUP)
    assert process.returncode != 0 and saved_names(tmp_path) == {"greedy", "rookie"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["greedy"], "2 to 200 bots"),
        (["greedy"] * 201, "this one has 201"),
        (["greedy", "gredy"], "no bot called 'gredy'"),
        (["greedy", "missing.c"], "no file missing.c"),
        (["greedy", "human"], "snakebattle play"),
        (["greedy", "rookie", "--csv", "my.c"], "write over"),
        (["greedy", "rookie", "--csv", "CLASS.ZIP"], "write over"),
        (["greedy", "rookie", "--csv", "."], "Cannot write"),
        (["greedy", "rookie", "--csv", "folder"], "Cannot write"),
        (["greedy", "rookie", "--csv", "folder/file/marks.csv"], "Cannot write"),
    ],
)
def test_mistakes_stop_it_before_it_starts(cli, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "folder/file", "")
    status, out, error = cli("tournament", *arguments)
    assert (status, out) == (1, "") and cause in error


def test_a_draw_is_half_a_point_each(cli):
    out = cli(
        "tournament", "greedy", "rookie", "--max-ticks", 1, "--seed", 1, "--games", 4, "--jobs", 1, "--json"
    )[1]
    rows = json.loads(out)["standings"]
    assert [(row["wins"], row["draws"], row["losses"], row["rating"]) for row in rows] == [
        (0, 4, 0, 1500)
    ] * 2
    assert [(row["rank"], row["points"]) for row in rows] == [(1, [None, 2]), (1, [2, None])]


def test_faults_are_counted_against_the_bot_that_made_them(cli, tmp_path):
    bot = write(tmp_path, "shaky.py", "def where_go_next(view): raise ValueError(f'tick {view.state.tick}')")
    arguments = "tournament", bot, "greedy", *QUICK, "--max-ticks", 2, "--games", 1, "--jobs", 1
    rows = json.loads(cli(*arguments, "--json")[1])["standings"]
    assert {row["name"]: row["faults"] for row in rows} == {"greedy": 0, "shaky": 2}
    first_faults = cli(*arguments)[1].partition("first fault")[2]
    assert "tick 0" in first_faults and "greedy" not in first_faults


def test_the_tables_and_the_csv_agree_with_the_json(cli, tmp_path):
    arguments = (
        "tournament",
        write(tmp_path, "broken.py", "def"),
        "greedy",
        "rookie",
        *QUICK,
        "--games",
        2,
        "--jobs",
        1,
    )
    rows = json.loads(cli(*arguments, "--json")[1])["standings"]
    lines = [
        " ".join(line.split()) for line in cli(*arguments, "--csv", tmp_path / "out.csv")[1].splitlines()
    ]
    saved = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert [bool(row["forfeit"]) for row in rows] == [False, False, True]
    assert [row["rank"] for row in rows] == [1, 2, None]
    for row in rows[:2]:
        figures = "{rating} {rating_low} to {rating_high} {wins} {draws} {losses} {faults}".format(**row)
        points = " ".join("-" if each is None else f"{each:g}" for each in row["points"][:2])
        assert all(f"{row['rank']} {row['name']} {each}" in lines for each in (figures, points))
    assert "syntax error" in lines[lines.index("Forfeits") + 3]
    for row, saved_row in zip(rows, saved, strict=True):
        del row["points"]
        assert saved_row == {key: "" if value is None else str(value) for key, value in row.items()}


def test_a_folder_needs_a_bot_that_can_play(cli, tmp_path):
    for name in ("class/.hidden.py", "class/__init__.py"):
        write(tmp_path, name, DICE)
    assert "holds no .py, .c" in cli("tournament", tmp_path / "class", "greedy")[2]
    for name in ("class/one.py", "class/TWO.PY"):
        write(tmp_path, name, "def")
    archive = shutil.make_archive(tmp_path / "all", "zip", tmp_path / "class")
    assert "None of the bots can play. TWO.PY cannot play" in cli("tournament", archive)[2]


def test_a_forfeit_changes_no_game_between_the_others(cli, tmp_path):
    def points(*more):
        out = cli("tournament", "greedy", "rookie", *more, *QUICK, "--games", 4, "--jobs", 1, "--json")[1]
        return [(row["name"], row["faults"], row["points"][:2]) for row in json.loads(out)["standings"][:2]]

    assert points(write(tmp_path, "broken.py", "def")) == points()


def test_students_are_named_after_their_folders(cli, tmp_path):
    for name in ("ann/main.py", "bob/src/hw.py"):
        write(tmp_path / "class", name, DICE)
    for name in ("ann/util.py", "cy/report.txt"):
        write(tmp_path / "class", name, "")
    for bots in (
        (tmp_path / "class").iterdir(),
        [shutil.make_archive(tmp_path / "all", "zip", tmp_path, "class")],
    ):
        result = json.loads(cli("tournament", *bots, *QUICK, "--games", 1, "--jobs", 1, "--json")[1])
        forfeits = {row["name"]: row["forfeit"] for row in result["standings"]}
        assert forfeits == {"ann": None, "bob": None, "cy": "no .c, .cpp or .py file"}
        assert (result["played"], result["planned"], result["seed"], len(result["skipped"])) == (1, 1, 1, 2)
