"""Golden food: in the rules, in words, in replays, and as outside bots see it."""

import json
from dataclasses import replace

import pytest

from snakebattle import Board, Rules, SnakeBattleError, View, new_game, run_match, step
from snakebattle.battlesnake.positions import write_request
from snakebattle.core.rules import RULE_SETS
from snakebattle.core.state import Meal
from snakebattle.games.game import Game
from snakebattle.games.narration import cell_contents, rules_summary
from snakebattle.games.options import GameOptions
from snakebattle.games.seats import Seat
from snakebattle.modes.practice import FromPosition
from snakebattle.players.c.hosting.player import draw_map
from snakebattle.storage.recorder import Recorder
from snakebattle.storage.replay_reader import read_replay
from tests.positions import DOWN, RIGHT, UP, position, row

FOOD = (8, 8)


def with_gold(cell, **changes):
    changes = {"gold_chance": 0.0} | changes
    state = position(row(1, 2, 1, 0), row(5, 2, 1, 0), food=[FOOD, cell], rules="gold-rush", **changes)
    return state._replace(gold=cell)


def states(setup):
    with Game(setup) as game:
        return [game.state, *(turn.state for turn in game.play())]


def test_gold_is_worth_three_points_and_one_cell_of_growth():
    before = with_gold((3, 1))
    assert [View(before).worth(cell) for cell in ((3, 1), FOOD, (0, 0))] == [3, 1, 0]
    after, events = step(before, [RIGHT, RIGHT])
    assert events == [Meal(1, 0, (3, 1), 3)]
    assert (after.snakes[0].score, len(after.snakes[0].body)) == (3, 4)
    assert (after.gold, after.food) == (None, (FOOD,))


@pytest.mark.parametrize(("life", "score"), [(3, 3), (2, 0)])
def test_time_left_is_the_most_steps_in_which_it_can_be_eaten(life, score):
    state = with_gold((5, 1), gold_life=life)
    state, _ = step(state, [RIGHT, RIGHT])
    assert [View(state).time_left(cell) for cell in ((5, 1), FOOD, (0, 0))] == [life - 1, 99, None]
    for _ in range(2):
        state, _ = step(state, [RIGHT, RIGHT])
    assert (state.snakes[0].score, state.gold, state.food) == (score, None, (FOOD,))


def test_gold_vanishes_even_where_food_stays():
    state = with_gold((5, 1), food_life=None, gold_life=1)
    assert state.time_left(FOOD) is None
    assert step(state, [RIGHT, RIGHT])[0].food == (FOOD,)


def test_a_new_round_clears_the_gold():
    state, _ = step(with_gold((5, 1)), [UP, DOWN])
    state, _ = step(state, [UP, DOWN])
    assert (state.round, state.gold, len(state.food)) == (2, None, 1)


def test_gold_comes_and_goes_on_top_of_the_food_and_the_seed_fixes_it():
    setup = GameOptions(rules="gold-rush", seed=3, food=2, target=60).setup(["greedy", "greedy"])
    played = states(setup)
    assert played == states(setup)
    assert len({state.gold for state in played}) > 3
    for state in played[:-1]:
        assert sorted(map(state.worth, set(state.food))) == [1, 1, 3][: 2 + bool(state.gold)]
        assert state.occupied().isdisjoint(state.food)


def test_gold_takes_a_cell_of_its_own_on_a_crowded_board():
    rules = replace(Rules.named("gold-rush"), gold_chance=1.0, food=40)
    for seed in range(5):
        state, _ = step(new_game(Board(7, 7), 2, rules, seed=seed), [None, None])
        assert state.gold and len(set(state.food) - state.occupied()) == 41


def test_looking_ahead_with_no_new_food_adds_no_gold():
    state = new_game(Board(9, 9), 2, replace(Rules.named("gold-rush"), gold_chance=1.0))
    assert step(state, [None, None])[0].gold
    assert not step(state, [None, None], new_food=())[0].gold


def test_gold_in_words_and_in_print(cli):
    assert [cell_contents(View(with_gold((3, 1))), cell, "ab") for cell in ((3, 1), FOOD)] == ["gold", "food"]
    frames = cli("match", "greedy", "greedy", "--rules", "gold-rush", "--seed", 3, "--print")[1].split("\n\n")
    assert {(frame.count("$"), frame.count("G")) for frame in frames} >= {(1, 0), (1, 1)}


def test_c_bots_and_url_bots_see_gold_as_food():
    view = View(with_gold((3, 1)))
    assert draw_map(view).count(b"$") == len(write_request(view, "game", 0, 500, 0).board.food) == 2


def test_a_users_file_reads_worth_and_time(tmp_path):
    bot = tmp_path / "miser.py"
    bot.write_text(
        "def where_go_next(view):\n"
        "    assert not view.state.gold, sorted((view.worth(c), view.time_left(c)) for c in view.food)\n"
        "    return view.me.heading\n"
    )
    rules = replace(Rules.named("gold-rush"), gold_chance=1.0, gold_life=7, max_ticks=2)
    [game] = run_match([str(bot), "greedy"], rules=rules, seed=1).games
    assert "[(1, 99), (3, 7)]" in game.faults[0].text


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_summary_fits_the_menu_and_follows_the_target(name):
    summary = rules_summary(replace(RULE_SETS[name], target=12345))
    assert len(summary) <= 90
    assert "12345" in summary
    assert ("gold" in summary) == (name == "gold-rush")
    assert "None" not in rules_summary(replace(RULE_SETS[name], target=None))


@pytest.fixture
def taken_over(tmp_path):
    """A replay that opens with gold on the board, and its positions."""
    setup = GameOptions(rules="gold-rush", seed=3, target=40).setup(["greedy", "greedy"])
    with Game(
        replace(setup, mode=FromPosition(next(state for state in states(setup) if state.gold)))
    ) as game:
        opening = game.state
        writer = Recorder(tmp_path / "game.jsonl", opening, [Seat("greedy", "greedy")] * 2)
        played = [opening, *(turn.state for turn in game.play() if writer.record(turn))]
    writer.close()
    return writer.path, played


def test_a_replay_keeps_the_gold(taken_over):
    path, played = taken_over
    replay = read_replay(path)
    assert [state[1:] for state in replay.states(played[0].tick, played[-1].tick)] == [s[1:] for s in played]
    assert any(isinstance(event, Meal) and event.worth == 3 for event in replay.events)


@pytest.mark.parametrize(("line", "words"), [(0, "not among its food"), (1, "off the floor")])
def test_gold_in_a_wall_is_damage(taken_over, line, words):
    path, _ = taken_over
    lines = [json.loads(each) for each in path.read_text().splitlines()]
    lines[line].get("opening", lines[line])["gold"] = [0, 0]
    path.write_text("".join(json.dumps(each) + "\n" for each in lines))
    with pytest.raises(SnakeBattleError, match=f"line {line + 1} is damaged.*{words}"):
        read_replay(path)


def test_gold_comes_as_often_as_the_rules_say_and_never_where_food_has_just_gone():
    before = position(row(1, 1, 0), food=[(3, 3)], board=Board(4, 4), food_life=1, gold_chance=0.75)
    golds = [step(before._replace(seed=seed), [None])[0].gold for seed in range(200)]
    assert golds.count(None) == pytest.approx(50, abs=15)
    assert before.board.floor - set(golds) == {(3, 3), (2, 1), (1, 1)}


def test_there_is_one_gold_at_a_time():
    state, _ = step(with_gold((5, 1), gold_chance=1.0), [RIGHT, RIGHT])
    assert (state.gold, state.food) == ((5, 1), (FOOD, (5, 1)))
