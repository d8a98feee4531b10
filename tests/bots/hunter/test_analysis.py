"""An analysis gives each move an exact value, a chance, and a line that the game's rules can play."""

from random import Random

import pytest

from snakebattle import Board, Direction, View, new_game, step
from snakebattle.bots.hunter import Hunter, analyse, win_chances
from snakebattle.core.rules import CONSTRICTOR, RULE_SETS
from snakebattle.core.state import Cause, Crash, End, Outcome
from tests.bots.hunter.test_play import play
from tests.bots.hunter.test_reasons import RACE, drawn
from tests.positions import DOWN, LEFT, RIGHT, UP

GAMES = [
    pytest.param(rules, snakes, id=f"{rules.name}-{snakes}")
    for rules in (*RULE_SETS.values(), CONSTRICTOR)
    for snakes in (1, 2, 4)
    if rules.name != "solo" or snakes == 1
]


@pytest.mark.parametrize(("rules", "snakes"), GAMES)
def test_every_line_plays_through_step_to_its_end(rules, snakes):
    states = [state for state, _ in play(new_game(Board(8, 8), snakes, rules, seed=2), 30, nodes=0)]
    for start in states[:-1:7]:
        seat = max(seat for seat, snake in enumerate(start.snakes) if snake.alive)
        analysis = analyse(start, seat, nodes=100)
        assert set(analysis.moves) == set(Direction)
        for move, found in analysis.moves.items():
            state, crashes = start, []
            for moves in found.line:
                assert [each is not None for each in moves] == [snake.alive for snake in state.snakes]
                state, events = step(state, moves, new_food=())
                crashes += [event for event in events if isinstance(event, Crash)]
            assert (found.line[0][seat], found.end, list(found.crashes)) == (move, state, crashes)
            assert found.chance == (win_chances(state)[seat] if snakes > 1 else None)


def test_it_repeats_and_knows_nothing_of_the_food_to_come():
    first, other_seed = (analyse(drawn(RACE)._replace(seed=seed), 0, nodes=2000) for seed in (1, 2))
    for move, found in first.moves.items():
        assert found._replace(end=found.end._replace(seed=2)) == other_seed.moves[move]
    assert first.best == RIGHT and first.moves[RIGHT].end.food == ()


def test_its_values_are_exact_where_the_bot_has_only_bounds():
    state = new_game(Board(9, 9), seed=6)
    analysis = analyse(state, 0, nodes=600)
    decision = Hunter(Random(0), nodes=10**5, depth=analysis.depth).where_go_next(View(state))
    assert analysis.moves[decision.move].value == pytest.approx(decision.scores[decision.move], abs=0.005)
    assert all(analysis.moves[move].value <= decision.scores[move] + 0.005 for move in decision.bounds)
    assert any(analysis.moves[move].value < decision.scores[move] - 0.005 for move in decision.bounds)


def test_more_nodes_search_deeper_and_the_budget_holds():
    analyses = [analyse(drawn(RACE), 1, nodes) for nodes in (0, 300, 3000)]
    assert 1 == analyses[0].depth < analyses[1].depth < analyses[2].depth
    assert analyses[1].nodes <= 301 and analyses[2].nodes <= 3001


def test_a_move_into_a_wall_or_its_own_neck_is_a_crash_that_costs_chance():
    moves = analyse(drawn("XXH..$... ......... ......AOO", scores=(9, 9)), 0).moves
    assert [moves[move].crashes[0].cause for move in (UP, LEFT)] == [Cause.WALL, Cause.SELF]
    assert moves[UP].chance < moves[RIGHT].chance - 0.2 and moves[UP].value < moves[DOWN].value


def test_the_line_into_a_dead_end_goes_on_to_the_crash():
    state = drawn("XXXXXXXXH.....* ********.****** AOO............ ...............", "sudden-death")
    analysis = analyse(state, 0, nodes=0)
    into_dead_end = analysis.moves[RIGHT]
    assert (analysis.best, analysis.depth) == (DOWN, 1)
    assert (len(into_dead_end.line), into_dead_end.chance) == (6, 0)


def test_a_finished_game_has_no_moves_but_an_unfinished_one_has():
    state = drawn(RACE)
    assert analyse(state._replace(outcome=Outcome(End.UNFINISHED)), 0) == analyse(state, 0)
    with pytest.raises(ValueError, match="over"):
        analyse(state._replace(outcome=Outcome(End.TARGET, 1)), 0)
