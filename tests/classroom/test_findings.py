"""What the check and whole games make of a solution. The bots here think in this process, to be quick."""

import json
import re
from itertools import count
from pathlib import Path

import pytest

from snakebattle import Decision, Direction, load_map, run_match
from snakebattle.bots.where_go_next import Classic, score
from snakebattle.classroom.checks import check_positions
from snakebattle.classroom.evidence import is_enclosed, rows_of
from snakebattle.classroom.findings import FindingKind
from snakebattle.classroom.grading import Grading
from snakebattle.classroom.marked_games import MarkedGames
from snakebattle.classroom.marks import Score
from snakebattle.classroom.pages import crash_paragraphs
from snakebattle.core.geometry import manhattan
from snakebattle.games.options import GameOptions
from snakebattle.players.player import InlinePlayer
from tests.outside import PATIENT_MS, marked, write

classic = Classic().where_go_next


@pytest.fixture
def student(tmp_path, monkeypatch):
    """Gives a file, after which every Python file plays as this function."""

    def handed_in(function):
        class StandIn(InlinePlayer):
            where_go_next = staticmethod(function)

            def __init__(self, *_):
                super().__init__(self)

            def check(self, name, board):
                pass

        monkeypatch.setattr("snakebattle.players.process.player.PythonPlayer", StandIn)
        return write(tmp_path, "class/ann.py", "def where_go_next(view): ...")

    return handed_in


@pytest.fixture
def each_move_takes(monkeypatch):
    return lambda seconds: monkeypatch.setattr(
        "snakebattle.players.player.perf_counter", count(0, seconds).__next__
    )


def headings(result):
    return [each.heading for each in result.findings if each.kind is not FindingKind.LAB_ALGORITHM]


def classic_games(games, map_name="lab"):
    return run_match(["classic"], board=load_map(map_name), games=games, seed=1).games


def blind_to_inner_walls(view):
    def cost(move):
        x, y = cell = view.beside(move)
        at_rim = x in (0, view.board.width - 1) or y in (0, view.board.height - 1)
        return at_rim or cell in view.state.occupied(), manhattan(cell, view.food[0])

    return Decision(min(Direction, key=cost))


@pytest.mark.parametrize(
    ("map_name", "status"), [("lab", "plays"), ("crossroads", "mistakes"), ("9x9", "mistakes")]
)
def test_overlooking_inner_walls_is_only_a_remark_in_a_bare_box(student, map_name, status):
    mark = marked(student(blind_to_inner_walls), 1, map_name, max_ticks=5)
    assert (mark.status, headings(mark)) == (status, ["Walks into walls inside the board"])


def test_overlooking_a_rival_is_no_mistake_alone(student):
    def sees_no_rival(view):
        return classic(view._replace(state=view.state._replace(snakes=(view.me,))))

    file = student(sees_no_rival)
    assert headings(check_positions(file, PATIENT_MS)) == ["Walks into the other snake"]
    assert marked(file, 1, max_ticks=5).status == "plays"


def test_a_route_of_its_own_may_pass_food_by(student):
    def upright_first(view):
        turns = [move for move in (Direction.UP, Direction.DOWN) if view.is_free(view.beside(move))]
        return Decision(turns[0]) if turns and view.state.tick == 0 else classic(view)

    assert headings(check_positions(student(upright_first), PATIENT_MS)) == []


@pytest.mark.parametrize(
    ("map_name", "circles", "found"),
    [("8x8", [1, 0, 1], ["Runs in circles"]), ("8x8", [1, 0], []), ("6x6", [1], [])],
    ids=["in most games", "in half", "with little room"],
)
def test_running_in_circles(student, map_name, circles, found):
    def circling(view):
        if view.board.name == map_name and view.state.tick == 0:
            plans.append(circles[len(plans)])
        if plans and plans[-1] and view.me.score:
            return Decision(way_round(view))
        return classic(view)

    def way_round(view):
        free = [
            move for move in Direction if view.is_free(cell := view.beside(move)) or cell == view.me.body[-1]
        ]
        return min(free, key=lambda move: manhattan(view.beside(move), view.me.body[-1]))

    plans = []
    mark = marked(student(circling), len(circles), map_name)
    assert (mark.status, headings(mark)) == ("mistakes" if found else "plays", found)


def test_a_slow_student_gets_the_score_of_a_quick_one(student, each_move_takes):
    each_move_takes(1 / 16)
    mark = marked(student(classic), 20, "5x5", timeout_ms=500)
    quick = Score.of([each.scores[0] for each in classic_games(20, "5x5")])
    assert (mark.status, mark.score, headings(mark)) == ("plays", quick, [])


def test_a_student_whose_time_runs_out_gets_no_score_from_fewer_games(student, each_move_takes):
    each_move_takes(1 / 4)
    mark = marked(student(classic), 20, "5x5", timeout_ms=500)
    assert (mark.status, mark.score) == ("plays", None)
    assert re.fullmatch(r"Has no score because .* after [1-9] of 20 games", mark.findings[0].heading)


def test_a_bot_that_hangs_when_trapped_is_not_waited_for_in_every_game(tmp_path):
    source = """
        from snakebattle.bots.where_go_next import Classic
        def where_go_next(view):
            while not any(view.is_free(view.beside(move)) for move in "adws"):
                pass
            return Classic().where_go_next(view)
    """
    games = MarkedGames(60, 0, hangs_when_trapped=True)
    games.play(
        [GameOptions(map="lab", seed=1).setup([write(tmp_path, "ann.py", source)])], lambda _, ticks: ticks
    )
    [result], [classics] = games.results, classic_games(1)
    assert (result.scores, result.ticks, result.faults) == (classics.scores, classics.ticks, ())


def test_check_stops_when_the_time_is_used_up_and_warns_of_a_bot_too_slow_for_a_person(
    student, each_move_takes, cli
):
    file = student(classic)
    for bot, seconds, warned in ((file, 0.09, False), ("classic", 0.125, False), (file, 0.125, True)):
        each_move_takes(seconds)
        status, out, _ = cli("bots", "check", bot, "--games", 1)
        assert (status, "too slow to play a person" in out) == (0, warned)
    assert check_positions(file, PATIENT_MS, seconds=1) == ([], 9, 0.125)


def test_any_order_of_ties_is_the_labs_algorithm_and_one_other_move_is_not(student):
    def last_of_equals(view):
        return Decision(min(reversed(Direction), key=lambda move: score(view, view.beside(move))))

    def one_detour(view):
        free = [move for move in Direction if view.is_free(view.beside(move))]
        is_time = view.state.tick == 30
        return (
            Decision(max(free, key=lambda move: score(view, view.beside(move)))) if is_time else classic(view)
        )

    for function, kinds in ((last_of_equals, [FindingKind.LAB_ALGORITHM]), (one_detour, [])):
        assert [each.kind for each in marked(student(function), 2).findings] == kinds


def test_the_page_shows_the_move_into_the_trap(student):
    game = marked(student(classic)).typical_crash
    crash, trap = crash_paragraphs(game, "ann")
    moves = int(re.search(r"came (\d+) move", trap)[1])
    before, after = (tick.state for tick in game.ticks[-moves - 2 : -moves])
    assert trap.endswith("\n    ".join(rows_of(before))) and f"chose {after.snakes[0].heading.word}" in trap
    assert not is_enclosed(before) and is_enclosed(game.ticks[-2].state) and "A typical crash" in crash


def test_planner_plays_three_games_at_most_and_classic_all():
    grading = Grading([], GameOptions(map="4x4", seed=1, max_ticks=1).setup(["classic"]), 101)
    assert len([*grading.run(1)]) == grading.total
    assert {name: score.games for name, score in grading.references.items()} == {
        "classic": 101,
        "planner": 3,
    }


def test_the_marks_and_the_pages_give_the_score_and_its_interval(student, cli, tmp_path):
    folder = Path(student(classic)).parent
    write(folder, "a b/report.txt", "")
    write(folder, "A-B/report.txt", "")
    score = Score.of([each.scores[0] for each in classic_games(3, "4x4")])
    arguments = "grade", folder, "--map", "4x4", "--games", 3, "--jobs", 1
    rows = json.loads(cli(*arguments, "--json")[1])["students"]
    figures = [[row[key] for key in ("file", "score_low", "score_high", "games")] for row in rows[1:]]
    assert figures == [[None, None, None, 0], ["ann.py", *(round(each, 2) for each in score.interval), 3]]

    out = " ".join(cli(*arguments, "--feedback", tmp_path / "pages")[1].split())
    mean, interval = f"{score.mean:.1f}", "{:.1f} to {:.1f}".format(*score.interval)
    assert f"ann plays {mean} {interval} 3" in out and "missing 2, plays 1" in out
    assert "A-B/report.txt not a bot file" in out and "unsupported" not in out
    pages = {each.stem: each.read_text("utf-8") for each in (tmp_path / "pages").glob("*.txt")}
    assert all(
        each in pages["ann"]
        for each in (f"Score: {mean}", interval, f"classic scores {mean}", "File: ann.py")
    )
    # Some file systems ignore case.
    assert pages["a-b-2"].startswith("a b: missing") and "no .c, .cpp or .py file" in pages["A-B"]


def test_a_machine_without_a_compiler_still_marks_the_python(student, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CC", raising=False)
    files = student(classic), write(tmp_path, "bob.c", "int x;")
    out = cli("grade", *files, "--map", "4x4", "--games", 1, "--jobs", 1, "--json")[1]
    assert [row["status"] for row in json.loads(out)["students"]] == ["plays", "unsupported"]
