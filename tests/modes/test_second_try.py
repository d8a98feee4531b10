from dataclasses import replace

import pytest

from snakebattle import Decision
from snakebattle.games.game import Game
from snakebattle.games.match import play_game
from snakebattle.games.options import GameOptions
from snakebattle.modes.second_try import second_try_setup
from snakebattle.review.goals import GoalStatus
from snakebattle.review.reviewer import review_game
from snakebattle.storage.recorder import record_into
from snakebattle.storage.replay_reader import read_replay


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    play_game(GameOptions(seed=2).setup(["greedy", "planner"]), [record_into(folder)])
    [path] = folder.iterdir()
    replay = read_replay(path)
    return replay, review_game(replay).players[0].moments


class Copier:
    """Makes the moves that led to these positions, and then goes straight on."""

    def __init__(self, positions):
        self._after = {position.tick - 1: position for position in positions}

    def where_go_next(self, view):
        return Decision(self._after.get(view.state.tick, view.state).snakes[view.seat].heading)


def result_of_copying(line, moment, replay):
    setup = second_try_setup(replay, moment, "You", game_speed=8)
    copier = Copier([*replay.states(moment.goal.start.tick, moment.tick), *line.positions[1:]])
    events = []
    with Game(replace(setup, entrants=(copier, *setup.entrants[1:]))) as game:
        for played in game.play():
            events += played.events
            if (status := moment.goal.status(played.state, events)) is not GoalStatus.OPEN:
                return status
    return GoalStatus.OPEN


def test_the_same_mistake_misses_the_goal_and_the_answer_meets_it(reviewed):
    replay, moments = reviewed
    results = [
        [result_of_copying(line, moment, replay) for line in (moment.played_line, moment.better_line)]
        for moment in moments
    ]
    assert results == [[GoalStatus.FAILED, GoalStatus.MET]] * 3


@pytest.mark.parametrize(("game_speed", "speed"), [(1, 1), (6, 3), (8, 4), (60, 4)])
def test_a_try_is_slower_than_the_game_and_sets_no_record(reviewed, game_speed, speed):
    replay, moments = reviewed
    mode = second_try_setup(replay, moments[0], "You", game_speed).mode
    assert (mode.speed, mode.record_entry(replay.last, [], speed)) == (speed, None)
