from snakebattle import Board, Direction, step
from snakebattle.games.post_mortem import find_mistake
from tests.positions import position, row

CORRIDOR = frozenset((x, y) for x in range(6, 10) for y in (2, 4)) | {(9, 3)}


def mistake(state, *moves):
    states = [state]
    for turn in zip(*moves, strict=True):
        states.append(step(states[-1], [Direction(move) for move in turn])[0])
    return find_mistake(states, states[-1].snakes[0].crash, ["me", "greedy"])


def test_a_plain_crash_is_its_own_mistake():
    assert mistake(position(row(4, 7, 6, 5)), "dd").sentence == "tick 1: right hit a wall; up was safe"


def test_a_trap_is_traced_to_the_way_in():
    found = mistake(position(row(3, 4, 3, 2, 1, 0), board=Board(12, 9, CORRIDOR)), "ddddd")
    assert found.sentence == "tick 1: right led into 3 cells and the snake was 5 long; up was safe"
    assert (found.tick, found.played, found.safe) == (1, "d", "w")


def test_a_way_into_another_trap_is_not_called_safe():
    walls = CORRIDOR | {(4, 2), (5, 1)}
    assert mistake(position(row(3, 4, 3, 2, 1, 0), board=Board(12, 9, walls)), "ddddd").safe == "s"


def test_rivals_move_as_they_did():
    found = mistake(position(row(0, 3, 2, 1), row(0, 5, 6, 7, 8)), "d", "a")
    assert found.sentence == "tick 0: right met greedy head-on; down was safe"


def test_there_may_be_none():
    assert mistake(position(row(3, 7, 6, 5), board=Board(12, 9, CORRIDOR)), "dd") is None
