"""Which crashes are traps that a rival closed."""

from snakebattle import Board, Direction, step
from snakebattle.core.state import Crash
from snakebattle.review.traps import Trap, find_trap
from tests.positions import position, row


def trap_after(state, *moves_by_seat):
    """Play each seat's letters, which end in one crash, and look for the trap behind it."""
    states = [state]
    for moves in zip(*moves_by_seat, strict=True):
        state, events = step(state, [Direction(move) for move in moves], new_food=())
        states.append(state)
    [crash] = [event for event in events if isinstance(event, Crash)]
    return find_trap(states, crash)


def test_a_rival_that_cuts_across_the_way_along_a_wall_traps_the_snake():
    state = position(row(0, 3, 2, 1), row(1, 6, 5, 4, 3, 2, 1, 0) + row(2, 0, 1, 2))
    assert trap_after(state, "ddd", "wdd") == Trap(0, 1, 1, (6, 0), frozenset({(5, 0)}))


def test_a_head_on_is_a_trap_only_where_there_was_no_other_move():
    cornered = position(row(0, 3, 2, 1), row(1, 4, 3, 2, 1, 0))
    assert trap_after(cornered, "d", "w") == Trap(0, 1, 1, (4, 0), frozenset())
    free_to_turn = position(row(0, 3, 2, 1), row(0, 5, 6, 7, 8))
    assert trap_after(free_to_turn, "d", "a") is None


def test_a_snake_that_crashes_with_a_way_out_was_not_trapped():
    state = position(row(0, 3, 2, 1), row(1, 6, 5, 4, 3, 2, 1, 0))
    assert trap_after(state, "dw", "dd") is None


def test_a_snake_that_walks_into_a_dead_end_was_not_trapped():
    dead_end = Board(9, 9, frozenset({(4, 1), (5, 1), (6, 0)}))
    state = position(row(0, 3, 2, 1), row(5, 3, 2, 1), board=dead_end)
    assert trap_after(state, "ddd", "ddd") is None
