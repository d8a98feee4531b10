"""Reviews of whole games between bots, and the `review` command."""

import json
import pickle
from functools import partial
from pathlib import Path
from textwrap import wrap

import pytest

from snakebattle import step
from snakebattle.core.state import Crash, Meal
from snakebattle.games.background import run_in_background
from snakebattle.review.moment import MomentKind
from snakebattle.review.reviewer import game_statistics, review_game, review_in_steps
from snakebattle.review.tips import Weakness, choose_tip
from tests.positions import position, row
from tests.review.games import YOU, played_by, scripted

SAMPLES = sorted(Path(__file__).parent.parent.glob("samples/v*/replay.jsonl"))
GAMES = [
    partial(played_by, "greedy", "planner", seed=16, target=12),
    partial(played_by, "mole", "barge", "greedy", seed=3, rules="gold-rush", map="duel", max_ticks=150),
    partial(played_by, "planner", "greedy", "greedy", "mouse", seed=15, rules="battlesnake", max_ticks=100),
    partial(played_by, "greedy", seed=8),
]


@pytest.mark.parametrize("game", GAMES)
def test_every_moment_fits_the_panel_and_its_better_line_plays_out(game):
    replay = game()
    players = review_game(replay).players
    assert any(player.moments for player in players)
    for seat, player in enumerate(players):
        costs = [moment.cost or 0 for moment in player.moments]
        assert (len(costs) <= 3, costs) == (True, sorted(costs, reverse=True))
        for moment in player.moments:
            assert len(wrap(moment.text, 28)) <= 3
            assert moment.better != moment.played
            state = replay.state_at(moment.tick)
            for moves in moment.to_json()["better_line"]:
                state, events = step(state, moves, new_food=())
                assert not any(isinstance(event, Crash) and event.player == seat for event in events)
            assert state == moment.better_line.end


def test_the_graph_comes_first_and_then_the_moments_of_the_seat_asked_for():
    replay = GAMES[0]()
    steps = list(review_in_steps(replay, first_seat=1))
    reviews = [each.review for each in steps if each.review]
    done = [each.done for each in steps]
    assert (done, done[-1]) == (sorted(done), 1)
    finished = [[player.is_complete for player in review.players] for review in reviews]
    assert finished == [[False, False], [False, True], [True, True]]
    assert len(reviews[0].chances) == replay.last.tick + 1
    assert [player.statistics for player in reviews[0].players] == game_statistics(replay)
    assert reviews[-1] == review_game(pickle.loads(pickle.dumps(replay)))


async def test_another_process_gives_the_same_review():
    replay = GAMES[1]()
    steps = [each async for each in run_in_background(partial(review_in_steps, replay))]
    assert steps[-1].review == review_game(replay)


def test_the_food_counts_agree_with_the_meals():
    replay = GAMES[0]()
    first, second = (each.food for each in game_statistics(replay))
    meals = sum(isinstance(event, Meal) and event.player == 1 for event in replay.events)
    assert (first.nearer, first.farther) == (second.farther, second.nearer)
    assert 0 < second.nearer_and_ate + second.farther_and_ate <= meals


def test_the_reaction_time_is_that_of_a_slow_bot_and_none_for_a_quick_one():
    sloth, planner = review_game(played_by("sloth", "planner", seed=1, target=14)).players
    assert (sloth.statistics.reaction.ticks, planner.statistics.reaction.ticks) == (3, 0)
    assert "Reaction time: 3 ticks" in sloth.facts
    assert not any("Reaction" in fact for fact in planner.facts)


def test_a_crash_weighs_as_three_foods_and_gets_the_tip():
    replay = scripted(position(row(4, 5, 4, 3), food=[(6, 4)], rules="solo"), "dddd", player=YOU)
    [statistics] = game_statistics(replay)
    assert statistics.accuracy == 1 / 4
    assert statistics.tip == "Crashed once with a way out. Watch the cell ahead, and turn in time."


def test_every_tip_and_heading_fits_the_panel():
    tips = [choose_tip({weakness: [1] * 100}, is_alone=False) for weakness in Weakness]
    assert max(len(wrap(tip, 28)) for tip in [*tips, choose_tip({}, is_alone=False)]) <= 3
    assert max(len(kind.heading) for kind in MomentKind) <= 11


def test_the_command_prints_a_review_as_json(cli, home):
    cli("match", "greedy", "planner", "--seed", 16, "--target", 8, "--games", 1, "--record", home / "games")
    [path] = (home / "games").iterdir()
    status, out, _ = cli("review", path, "--json")
    review = json.loads(out)
    assert status == 0
    assert [player["name"] for player in review["players"]] == ["greedy", "planner"]
    assert {"nearer", "nearer_and_ate", "farther_and_ate"} <= set(review["players"][0]["food"])
    assert {"tick", "player", "kind", "played", "better", "cost", "text"} <= set(review["moments"][0])
    assert review["chances"][-1] == [0, 1]
    assert cli("review", path, "--json")[1] == out


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.parent.name)
def test_a_replay_of_every_version_is_reviewed(cli, path):
    review = json.loads(cli("review", path, "--json")[1])
    ticks = len(path.read_text(encoding="utf-8").splitlines()) - 1
    assert len(review["chances"]) == ticks + 1
    assert all(0 <= player["accuracy"] <= 1 for player in review["players"])


def test_a_damaged_replay_gets_an_error_that_names_the_line(cli, tmp_path):
    lines = SAMPLES[0].read_text(encoding="utf-8").splitlines()
    (path := tmp_path / "game.jsonl").write_text("\n".join([*lines[:3], "{}", *lines[4:]]), encoding="utf-8")
    status, out, error = cli("review", path, "--json")
    assert (status, out) == (1, "")
    assert "line 4 is damaged" in error
