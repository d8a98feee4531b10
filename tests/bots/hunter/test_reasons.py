"""What hunter says is true: each kind of reason on a drawn position, and the races in real games."""

import re
from collections import Counter
from math import inf
from random import Random

import pytest

from snakebattle import Board, Rules, View, load_map, new_game, step
from snakebattle.bots.hunter import Hunter
from snakebattle.bots.planner import Planner
from tests.positions import position, row


def drawn(picture, rules="battle", health=100, **more):
    """H and X are hunter, A and O its rival, B and N a second. No body may touch itself."""
    rows = picture.split()
    cells = {(x, y): char for y, row in enumerate(rows) for x, char in enumerate(row)}

    def find(char):
        return [cell for cell in cells if cells[cell] == char]

    board = Board(len(rows[0]), len(rows), frozenset(find("*")))
    bodies = []
    for head, rest in ("HX", "AO", "BN"):
        if body := find(head):
            while onward := set(board.around(body[-1])).intersection(find(rest)).difference(body):
                body += onward
            bodies.append(body)
    state = position(*bodies, food=find("$"), rules=rules, board=board, **more)
    return state._replace(snakes=tuple(snake._replace(health=health) for snake in state.snakes))


def case(reason, moves, picture, **more):
    return pytest.param(drawn(picture, **more), moves, reason, id=reason)


RACE = """
    ...........
    XXH..$.....
    ...........
    ...........
    .......AOO.
    ...........
"""
LOST = """
    ...........
    XXH........
    ...........
    ...........
    ...........
    .....OOA..$
"""
ALONE = """
    .......
    XXH..$.
    .......
"""
CORNER = """
    ......H.B
    A.....X.N
    O.....X.N
    O.....X.N
    ......X..
    ......X.$
"""
# fmt: off
CASES = [
    case("first to the food, by 2 steps", "d", RACE),
    case("hungry: 12 health, food in 3 steps", "d", RACE, rules="battlesnake", health=12),
    case("I see a win in 3 ticks", "d", RACE, scores=(19, 0)),
    case("heading for a draw on points, in 2 ticks", "dws", RACE, max_ticks=2),
    case("I may starve in 2 ticks", "dws", RACE, rules="battlesnake", health=2),
    case("giving this food up, to be nearer the next", "ds", LOST),
    case("last chance: hoping that the rival goes wrong", "dws", LOST, scores=(0, 19)),
    case("heading for a loss on points, in 2 ticks", "dws", LOST, scores=(0, 9), max_ticks=2),
    case("food in 3 steps", "d", ALONE, rules="solo"),
    case("taking the food", "d", "....... XXH$... .......", rules="solo"),
    case("no food in reach", "dws", ".....*. XXH..*$ .....*.", rules="solo"),
    case("the only way that is open", "s", "XXH*... ....... .....$.", rules="solo"),
    case("trapped: every way is blocked", "d", "XXH*... ..*.... .....$.", rules="solo"),
    case("cornered: I may crash in 3 ticks", "ds", "*****. XXH..* **.*** **.*.$", rules="solo"),
    case("avoiding a trap: going right could be fatal", "ws", "...** XXH$* ...**", rules="solo"),
    case("first to the food, 3 steps away", "d", """
        ......*...
        XXH..$*.A.
        ......*.O.
        ......*.O.
    """),
    case("level in the race for food, and I am longer", "d", """
        ..............
        ..............
        XXXH...$...AOO
        ..............
        ..............
    """),
    case("avoiding a head-on that I would not win", "ws", """
        .........
        .........
        .........
        .XXH$AOOO
        .........
        .........
        .........
    """),
    case("risking a head-on in 1 tick: nothing is better", "d", """
        ****.....
        .XXH.AOOO
        ****....$
    """),
    case("closing a trap: the rival will crash", "w", """
        *****....
        OOA......
        *****H..$
        *****X...
        *****X...
    """),
    case("cutting the rival off: 5 cells left", "a", """
        .........
        .........
        .........
        ........$
        ......HXX
        ......AOO
    """),
    case("short of room: 8 cells left", "s", """
        .........
        ......$..
        AOOO.....
        .........
        HXX......
        .........
    """, rules="battlesnake"),
    # The rival is first to only 7 cells, but will walk out of them.
    case("first to the food, by 6 steps", "d", """
        ****....*......
        .OOA...........
        ********H......
        ********X......
        ********X.....$
    """),
    case("chasing the food, 1 step behind", "a", """
        .........
        ........H
        ........X
        ...A....X
        ...O..$..
        ...O.....
    """, rules="battlesnake"),
    case("level in the race for food", "w", """
        ..A.....$
        ..O......
        ..O......
        .........
        ....XXH..
        .........
    """, rules="battlesnake"),
    case("the food can wait: holding 61% of the floor", "d", """
        ....X.AOO
        ....X....
        ....X....
        ....H....
        $........
        .........
    """),
    case("beaten to the food: holding 31% of the floor", "a", """
        .........
        .........
        ...$.....
        ..NNB....
        ..HXXX...
        ......OOA
    """),
    case("a detour from the food: holding 54% of the floor", "a", """
        ........$
        ....H....
        ....X....
        ....X.BNN
        .........
        ....OOA..
    """),
    case("closing a trap: the rival may crash", "d", CORNER),
    case("a win in 1 tick, if the others let me", "d", CORNER, scores=(19, 0, 0)),
]
# fmt: on


@pytest.mark.parametrize(("state", "moves", "reason"), CASES)
def test_the_reason_on_a_drawn_position(state, moves, reason):
    decision = Hunter(Random(0)).where_go_next(View(state))
    assert decision.reason == reason
    assert decision.move in moves


@pytest.mark.parametrize(
    ("food", "reason"), [([(45, 5)], "heading for food at least 40 steps away"), ([], "no food nearby")]
)
def test_the_reason_on_a_board_too_large_to_see_across(food, reason):
    state = position(row(5, 5, 4, 3), food=food, rules="solo", board=Board(60, 50))
    assert Hunter(Random(0)).where_go_next(View(state)).reason == reason


def steps_to_food(state, first_cells):
    """Counted cell by cell, with none of hunter's code."""
    free_at = {cell: tick for snake in state.snakes for tick, cell in enumerate(reversed(snake.body), 1)}
    seen, cells, steps = set(), set(first_cells), 1
    while cells := {cell for cell in cells & state.board.floor - seen if free_at.get(cell, 0) <= steps}:
        if state.food[0] in cells:
            return steps
        seen |= cells
        cells, steps = {near for cell in cells for near in state.board.around(cell)}, steps + 1
    return inf


CLAIMS = {
    r"first to the food, by (\d+)": lambda mine, by_move, its, lead: by_move == mine == its - lead,
    r"chasing the food, (\d+)": lambda mine, by_move, its, lag: by_move == mine == its + lag,
    "taking the food": lambda mine, by_move, its: by_move == 1 < its,
    "level in the race": lambda mine, by_move, its: by_move == its,
    "the food can wait": lambda mine, by_move, its: mine < by_move < its,
    "giving this food up": lambda mine, by_move, its: by_move > its,
    "beaten to the food": lambda mine, by_move, its: mine > its,
}


def test_what_it_says_of_the_race_holds_in_real_games():
    said = Counter()
    for seed in range(2):
        state = new_game(load_map("crossroads"), 2, Rules.named("battle"), seed=seed)
        hunter, planner = Hunter(Random(seed), nodes=30), Planner(Random(seed))
        while state.tick < 200:
            view = View(state)
            decision = hunter.where_go_next(view)
            mine, its = (steps_to_food(state, state.board.around(snake.head)) for snake in state.snakes)
            by_move = steps_to_food(state, [view.beside(decision.move)])
            for claim, holds in CLAIMS.items():
                if found := re.match(claim, decision.reason):
                    assert holds(min(mine, by_move), by_move, its, *map(int, found.groups())), claim
                    said[claim] += 1
            state, _ = step(state, [decision.move, planner.where_go_next(View(state, 1)).move])
    assert said.keys() == CLAIMS.keys()
