"""Which events the log keeps, and in what words."""

from snakebattle import Direction, step
from snakebattle.games.seats import Seat
from snakebattle.storage.replay import Replay
from snakebattle.tui.play.highlights import Highlights
from tests.positions import position, row

NAMES = ["Ann", "Bob", "Cat"]


def log_of(state, *moves_by_seat, with_cells=False):
    """Play each seat's letters, and return the log's entries."""
    replay = Replay(state, [Seat(name, "outside") for name in NAMES[: len(state.snakes)]])
    for moves in zip(*moves_by_seat, strict=True):
        state, events = step(state, [Direction(move) for move in moves], new_food=())
        replay.append(state, events)
    highlights = Highlights(replay, NAMES, with_cells).among(replay.events)
    return [f"{each.tick} {NAMES[each.seat]} {each.phrase} {each.points}".strip() for each in highlights]


def test_a_plain_meal_is_left_out_unless_it_changes_the_lead():
    food = [*row(0, 3, 6), *row(8, 4, 5, 7, 8)]
    state = position(row(0, 2, 1, 0), row(8, 2, 1, 0), food=food, rules="battle")
    assert log_of(state, "dddddd", "dddddd") == ["1 Ann took the lead", "3 Bob took the lead"]


def test_points_make_no_lead_under_battlesnakes_rules():
    assert (
        log_of(
            position(row(0, 2, 1, 0), row(8, 2, 1, 0), food=[(3, 0)], rules="battlesnake", health=None),
            "d",
            "d",
        )
        == []
    )


def test_gold_is_told():
    state = position(row(0, 2, 1, 0), row(8, 2, 1, 0), food=[(3, 0)], scores=(1, 0), rules="gold-rush")
    assert log_of(state._replace(gold=(3, 0)), "d", "d") == ["1 Ann ate the gold: +3"]


def test_food_is_stolen_only_from_a_rival_that_was_nearer_and_stayed_close():
    def log(bob, moves):
        return log_of(position(row(4, 2, 1, 0), bob, food=[(6, 4)], scores=(5, 0)), "dddd", moves)

    nearer, farther = [(6, 6), (6, 7), (6, 8)], [(7, 8), (6, 8), (5, 8)]
    assert log(nearer, "dwdw") == ["4 Ann stole food from Bob"]
    assert log(nearer, "aaaa") == []
    assert log(farther, "wwww") == []


def test_a_crash_says_who_scored_and_gives_its_cell_only_in_the_lab():
    state = position(row(0, 2, 1, 0), row(8, 2, 1, 0), scores=(0, 1), rules="battle")
    assert log_of(state, "w", "d") == ["1 Ann hit a wall +3 to Bob"]
    assert log_of(state, "w", "d", with_cells=True) == ["1 Ann hit a wall at (2,-1) +3 to Bob"]


def test_a_trap_names_the_snake_that_closed_it():
    state = position(row(0, 3, 2, 1), row(1, 4, 3, 2, 1, 0))
    assert log_of(state, "d", "w") == ["1 Bob trapped Ann"]


def test_a_snake_alone_has_every_tenth_point_told():
    state = position(row(0, 2, 1, 0), food=row(0, 3, 4, 5), scores=(8,), rules="solo")
    assert log_of(state, "ddd") == ["2 Ann reached 10 points"]
