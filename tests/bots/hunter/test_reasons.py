"""What hunter says is true: each kind of reason on a drawn position, and every reason in real games."""

from dataclasses import replace
from random import Random

import pytest

from benchmarks.reason_facts import FACTS, Claim
from benchmarks.reasons import checked_reasons
from snakebattle import Board, Rules, View, new_game
from snakebattle.bots.hunter import Hunter
from snakebattle.bots.hunter.reason_kinds import Kind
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
    case("cornered: I may starve in 2 ticks", "dws", ALONE, rules="battlesnake", health=2),
    case("we may both crash in 1 tick: nothing is better", "d", "******* .XXH.AO ******O"),
    case("giving this food up, to be ready for the next", "ds", LOST),
    case("last chance: hoping the rival goes wrong", "dws", LOST, scores=(0, 19)),
    case("heading for a loss on points, in 2 ticks", "dws", LOST, scores=(0, 9), max_ticks=2),
    case("food in 3 steps", "d", ALONE, rules="solo"),
    case("food in 1 step", "d", "....... XXH$... .......", rules="solo"),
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
    case("cornered: I may crash in 1 tick", "d", """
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
    case("beaten to the food: holding 31% of the floor", "a", """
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
    case("hunting the rival: the food can wait", "d", """
        ....X.AOO
        ....X....
        ....X....
        ....H....
        $........
        .........
    """),
    case("closing a trap: the rival may crash", "d", CORNER),
    case("a win in 1 tick, if the others let me", "d", CORNER, scores=(19, 0, 0)),
]
# fmt: on


@pytest.mark.parametrize(("state", "moves", "reason"), CASES)
def test_the_reason_on_a_drawn_position(state, moves, reason):
    *_, result = Hunter(Random(0)).search(View(state))
    decision = result.decision()
    assert decision.reason == reason
    assert decision.move in moves
    assert Claim(state, decision).holds(result.reason().kind)


@pytest.mark.parametrize(
    ("food", "reason"), [([(45, 5)], "heading for food at least 40 steps away"), ([], "no food nearby")]
)
def test_the_reason_on_a_board_too_large_to_see_across(food, reason):
    state = position(row(5, 5, 4, 3), food=food, rules="solo", board=Board(60, 50))
    assert Hunter(Random(0)).where_go_next(View(state)).reason == reason


def test_every_kind_of_reason_has_a_fact_to_check():
    assert FACTS.keys() == set(Kind)


@pytest.mark.parametrize("kind", [Kind.CORNERED, Kind.TRAP, Kind.HUNTING, Kind.LEVEL, Kind.NO_FOOD])
def test_the_check_refuses_a_reason_of_the_wrong_kind(kind):
    state = drawn(RACE)
    assert not Claim(state, Hunter(Random(0), depth=2).where_go_next(View(state))).holds(kind)


@pytest.mark.parametrize(("snakes", "rules"), [(2, "gold-rush"), (3, "battle"), (2, "battlesnake")])
def test_every_reason_holds_in_a_real_game(snakes, rules):
    opening = new_game(Board(11, 11), snakes, replace(Rules.named(rules), max_ticks=120), seed=1)
    checked = list(checked_reasons(opening, nodes=30))
    assert [(state.tick, reason.text) for state, reason, holds in checked if not holds] == []
    assert len({reason.kind for _, reason, _ in checked}) >= 5


def test_it_claims_no_trap_that_rests_on_where_a_third_snake_will_lie():
    state = position(
        [*row(8, 8, 7, 6), (6, 7), (6, 6), (6, 5)],
        [(10, y) for y in range(10, 4, -1)],
        [*row(9, 7, 6, 5, 4, 3, 2), (2, 8)],
        [*row(10, 4, 3, 2, 1, 0), (0, 9)],
        food=[(4, 8)],
        rules="battlesnake",
        board=Board(11, 11),
    )
    state = state._replace(snakes=tuple(snake._replace(health=90) for snake in state.snakes))
    decision = Hunter(Random(0), nodes=3000, depth=4).where_go_next(View(state))
    assert "trap" in decision.parts[decision.move] and "closing a trap" not in decision.reason
