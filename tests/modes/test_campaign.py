import json
from dataclasses import replace
from random import Random

import pytest

from benchmarks.campaign import play_stage
from benchmarks.person import Person, Skill
from snakebattle import View, load_map
from snakebattle.bots.catalogue import LADDER
from snakebattle.core.geometry import manhattan
from snakebattle.core.state import Cause, Crash, End, Meal, Outcome
from snakebattle.games.game import Game
from snakebattle.modes.campaign import Goal, is_open, measure_game, stages
from snakebattle.storage.keymap import ACTIONS
from snakebattle.storage.records import add_game
from snakebattle.tui.current_settings import OVERLAYS
from tests.positions import RIGHT, UP, position, row

FIRST = stages()[0]
SOLO = next(stage for stage in stages() if not stage.opponents)
CELL = (0, 0)


def ended(stage, scores, winner=0, end=End.TARGET, tick=100):
    state = stage.setup(1).opening()
    snakes = tuple(snake._replace(score=score) for snake, score in zip(state.snakes, scores, strict=True))
    return state._replace(snakes=snakes, tick=tick, outcome=Outcome(end, winner))


@pytest.mark.parametrize("stage", stages(), ids=lambda stage: stage.name)
def test_a_stage_can_start_and_its_words_fit_the_screen(stage):
    setup = stage.setup(7)
    setup.check()
    assert (setup.entrants, setup.mode.title(setup), setup.seed) == (
        ("human", *stage.opponents),
        stage.name,
        7,
    )
    assert (setup.rules.name, setup.rules.target) == (stage.rules, stage.target)
    assert (setup.board, setup.rules.food) == (load_map(stage.map), stage.food or 1)
    assert len(stage.name) <= 18 and len(stage.lesson) <= 90
    assert "{" not in stage.lesson.format(**dict.fromkeys(ACTIONS, "key"))
    assert set(stage.overlays) <= set(OVERLAYS)
    assert len(stage.goals) == 3 and all(len(goal.text) <= 24 for goal in stage.goals)
    # These two are worded without their number.
    assert all(
        goal.number == {"crashes": 0, "knockouts": 1}.get(goal.measure, goal.number) for goal in stage.goals
    )


def test_the_campaign_meets_every_opponent_and_every_kind_of_game():
    assert len({stage.name for stage in stages()}) == len(stages()) >= 12
    assert {name for stage in stages() for name in stage.opponents} == set(LADDER)
    assert {stage.rules for stage in stages()} == {"battle", "gold-rush", "solo", "sudden-death"}
    assert {len(stage.opponents) for stage in stages()} >= {0, 1, 3}
    assert any(stage.setup(1).board.wrap for stage in stages())


def test_what_the_person_did_is_told_from_what_the_rival_did():
    eaters = {5: 0, 10: 1, 11: 1, 12: 1, 13: 1, 45: 0, 50: 0, 60: 0}
    events = [Meal(tick, seat, CELL, 3 if tick in (10, 50) else 1) for tick, seat in eaters.items()]
    events += [
        Crash(61, 1, CELL, Cause.SNAKE, 0),
        Crash(62, 1, CELL, Cause.WALL),
        Crash(63, 0, CELL, Cause.HEAD_ON, 1),
        Crash(63, 1, CELL, Cause.HEAD_ON, 0),
    ]
    assert measure_game(ended(FIRST, (12, 7), tick=70), events) == {
        "wins": 1, "lead": 5, "food": 4, "gold": 1, "streak": 3,
        "knockouts": 1, "crashes": 1, "ticks": 70, "hunger": 40,
    }  # fmt: skip


@pytest.mark.parametrize(("meals", "hunger"), [([], 100), ([60, 90], 60), ([10, 30], 70)])
def test_the_waits_before_the_first_meal_and_after_the_last_count(meals, hunger):
    assert measure_game(ended(FIRST, (0, 0)), [Meal(tick, 0, CELL) for tick in meals])["hunger"] == hunger


def test_in_a_crowd_the_lead_is_over_the_best_rival_and_their_collisions_are_no_knockouts():
    crowd = next(stage for stage in stages() if len(stage.opponents) == 3)
    measures = measure_game(ended(crowd, (20, 3, 15, 9)), [Crash(5, 1, CELL, Cause.SNAKE, 2)])
    assert (measures["lead"], measures["knockouts"], measures["streak"]) == (5, 0, 0)


def test_a_streak_is_the_longest_run_and_a_knockout_needs_no_clean_sheet():
    meals = [Meal(tick, seat, CELL) for tick, seat in enumerate([0, 1, 0, 0, 0, 1, 0, 0])]
    crashes = [
        Crash(20, 0, CELL, Cause.WALL),
        Crash(30, 0, CELL, Cause.WALL),
        Crash(40, 1, CELL, Cause.HEAD_ON, 0),
    ]
    measures = measure_game(ended(FIRST, (9, 8)), meals + crashes)
    assert (measures["streak"], measures["crashes"], measures["knockouts"]) == (3, 2, 1)


@pytest.mark.parametrize(("winner", "won"), [(0, True), (None, False)])
def test_against_a_rival_a_win_on_time_counts_and_a_draw_does_not(winner, won):
    assert FIRST.goals_met(ended(FIRST, (5, 5), winner, End.TICK_LIMIT), [])[0] is won


@pytest.mark.parametrize(
    ("measure", "met"),
    [(measure, [False, True, True]) for measure in ("lead", "food", "gold", "streak", "knockouts")]
    + [(measure, [True, True, False]) for measure in ("crashes", "ticks", "hunger")],
)
def test_a_goal_is_to_be_reached_or_stayed_within(measure, met):
    assert [Goal("", measure, 5).is_met({measure: done}) for done in (4, 5, 6)] == met


def test_a_star_for_each_goal_but_none_without_the_win():
    assert [goal.text for goal in FIRST.goals] == ["Win", "Win by 8 points", "Never crash"]
    crash = Crash(9, 0, CELL, Cause.WALL)
    assert FIRST.goals_met(ended(FIRST, (15, 7)), []) == [True, True, True]
    assert FIRST.goals_met(ended(FIRST, (15, 8)), []) == [True, False, True]
    assert FIRST.goals_met(ended(FIRST, (15, 7)), [crash]) == [True, True, False]
    assert FIRST.goals_met(ended(FIRST, (7, 15), winner=1), []) == [False, False, False]
    assert FIRST.goals_met(ended(FIRST, (14, 0))._replace(outcome=None), []) == [False, False, False]


@pytest.mark.parametrize(("end", "won"), [(End.TARGET, True), (End.ALL_CRASHED, False), (End.STALLED, False)])
def test_alone_the_win_is_to_reach_the_target(end, won):
    assert SOLO.goals_met(ended(SOLO, [SOLO.target], None, end), [])[0] is won
    assert SOLO.goals[0].text == f"Reach {SOLO.target} points"


def test_a_win_opens_the_next_stage_and_the_best_stars_stay(cli):
    def progress():
        rows = json.loads(cli("campaign", "--json")[1])["stages"]
        assert rows[0].items() >= {"name": "First bite", "map": "meadow", "opponents": ["mole"]}.items()
        assert (rows[0]["rules"], rows[0]["speed"], rows[0]["goals"][2]) == ("battle", 5, "Never crash")
        return [(each["stars"], each["open"]) for each in rows[:3]]

    add_game(FIRST.setup(1), ended(FIRST, (0, 15), winner=1), [], FIRST.speed)
    assert progress() == [(0, True), (0, False), (0, False)]
    crash = Crash(1, 0, (0, 0), Cause.WALL)
    for scores in ((15, 0), (15, 14)):
        add_game(FIRST.setup(1), ended(FIRST, scores), [crash], FIRST.speed)
    assert progress() == [(2, True), (0, True), (0, False)]


def test_a_stage_that_has_been_won_stays_open_and_opens_only_the_next():
    assert [place for place, stage in enumerate(stages()) if is_open(stage, {stages()[5].name: 1})] == [
        0,
        5,
        6,
    ]


def test_a_won_stage_leads_to_the_next_and_the_last_to_none():
    def after(stage):
        won = ended(stage, (stage.target, *[0] * len(stage.opponents)))
        following = stage.next_game(stage.setup(1), won, {}).setup
        return following and following.mode

    assert [after(stage) for stage in stages()] == [*stages()[1:], None]
    assert FIRST.next_game(FIRST.setup(1), ended(FIRST, (0, 15), winner=1), {}) is None


def test_the_flawless_model_earns_the_first_three_stars():
    assert play_stage(FIRST, "flawless", seed=1).goals_met == [True, True, True]


@pytest.mark.parametrize(
    ("skill", "moves"),
    [(Skill(0, 0, 0), [UP, UP]), (Skill(1, 0, 0), [RIGHT, UP]), (Skill(0, 0, 1), [RIGHT, UP])],
)
def test_the_model_is_a_tick_late_to_see_or_to_turn(skill, moves):
    state = position(row(4, 4, 3, 2), food=[(4, 1)])._replace(food_since=(9,))
    person = Person(skill, Random(0))
    assert [person.where_go_next(View(state._replace(tick=tick))).move for tick in (9, 10)] == moves


def test_in_mind_reader_the_opponent_takes_its_lowest_score_which_is_its_steps_to_food():
    [stage] = [stage for stage in stages() if stage.name == "Mind reader"]
    is_distance = []
    with Game(replace(stage.setup(1), entrants=("mole", *stage.opponents))) as game:
        before = game.state
        for played in game.play():
            if decision := played.decisions[1]:
                score, cell = decision.scores[decision.move], played.state.snakes[1].head
                assert score == min(decision.scores.values())
                is_distance.append(score in [manhattan(cell, food) for food in before.food])
            before = played.state
    assert sum(is_distance) > 0.8 * len(is_distance)
