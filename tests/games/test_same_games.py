"""A seed gives the game that it always gave: students compare runs, and the benchmarks' figures hold.

A change that is meant to alter a bot's play needs the benchmarks run again, and new checksums here.
"""

from dataclasses import replace
from functools import partial
from random import Random
from zlib import crc32

import pytest

from snakebattle import Board, Direction, Rules, View, new_game, step
from snakebattle.bots.filler import Filler
from snakebattle.bots.hunter import Hunter
from snakebattle.bots.planner import Planner

BOTS = {"hunter": Hunter, "quick hunter": partial(Hunter, nodes=60), "planner": Planner, "filler": Filler}
PILLARS = Board(10, 8, frozenset({(2, 2), (3, 2), (6, 4), (6, 5), (7, 5)}))
DIVIDED = Board(50, 40, frozenset((25, y) for y in range(32)))
HAZARDS = tuple((x, y) for x in range(8) for y in (0, 3, 3))


def game(board, snakes, rules, ticks, hazards=(), **changes):
    state = new_game(board, snakes, replace(Rules.named(rules), max_ticks=ticks, **changes), seed=2)
    return state._replace(hazards=hazards)


GAMES = {
    "battle": game(PILLARS, 2, "battle", 70, food_life=9),
    "short battle": game(Board(6, 6), 2, "battle", 60, target=8),
    "battle of three": game(Board(7, 6), 3, "battle", 50, food=2),
    "sudden death": game(Board(7, 6, wrap=True), 2, "sudden-death", 60),
    "hazards": game(Board(8, 8), 2, "battlesnake", 60, HAZARDS, hazard_damage=9, health=45),
    "battlesnake of four": game(Board(7, 7), 4, "battlesnake", 30),
    "large": game(DIVIDED, 2, "battle", 50),
    "alone": game(PILLARS, 1, "solo", 300),
    "even floor": game(Board(8, 7), 1, "solo", 900),
    "odd floor": game(Board(5, 5), 1, "solo", 200),
}
CHECKSUMS = [
    ("hunter", "short battle", "622f97d1"),
    ("quick hunter", "battle", "5fe31a9e"),
    ("quick hunter", "short battle", "411dc983"),
    ("quick hunter", "battle of three", "f26ee48c"),
    ("quick hunter", "sudden death", "6de9c65b"),
    ("quick hunter", "hazards", "812b3b1d"),
    ("quick hunter", "battlesnake of four", "aabd736b"),
    ("quick hunter", "large", "a38e010f"),
    ("quick hunter", "alone", "fae2f207"),
    ("planner", "battle", "c3c375db"),
    ("planner", "battle of three", "1d2ba09e"),
    ("planner", "sudden death", "1b72d052"),
    ("planner", "hazards", "0142666d"),
    ("planner", "battlesnake of four", "785be4f5"),
    ("planner", "large", "c3ae5f54"),
    ("planner", "alone", "60e98917"),
    ("planner", "even floor", "ec15bca2"),
    ("filler", "alone", "d790e0db"),
    ("filler", "even floor", "67bfc1d4"),
    ("filler", "odd floor", "e0357aff"),
]


def checksum(bot, state):
    """Of every move, score and expected path in the game."""
    bots, total = [bot(Random(seat)) for seat in range(len(state.snakes))], 0
    while not state.outcome:
        moves = [None] * len(bots)
        for seat in (seat for seat, snake in enumerate(state.snakes) if snake.alive):
            decision = bots[seat].where_go_next(View(state, seat))
            moves[seat] = decision.move
            scores = [round(100 * decision.scores[move]) for move in Direction]
            thought = decision.move.value, scores, list(decision.path), list(decision.rival_path)
            total = crc32(repr(thought).encode(), total)
        state, _ = step(state, moves)
    return f"{total:08x}"


@pytest.mark.parametrize(("bot", "name", "expected"), CHECKSUMS)
def test_a_seed_gives_the_same_game_as_ever(bot, name, expected):
    assert checksum(BOTS[bot], GAMES[name]) == expected
