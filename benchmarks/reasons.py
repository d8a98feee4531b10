"""Checks hunter's reason on every tick of many games against planner, and counts each kind.

python -m benchmarks.reasons --games 50
"""

from collections import Counter
from itertools import cycle, islice
from random import Random, randrange
from textwrap import wrap
from typing import Annotated

import typer

from benchmarks.reason_facts import Claim
from snakebattle import View, step
from snakebattle.bots.hunter import Hunter
from snakebattle.bots.hunter.bot import DEFAULT_NODES
from snakebattle.bots.hunter.reason_kinds import Kind
from snakebattle.bots.planner import Planner
from snakebattle.games.options import GameOptions

GAMES = [
    (2, {}),
    (2, {"rules": "gold-rush"}),
    (2, {"rules": "battlesnake"}),
    (4, {}),
    (2, {"rules": "sudden-death", "map": "14x14", "food_life": 11, "max_ticks": 180}),
    (2, {"map": "portals", "food": 3}),
    (3, {"rules": "gold-rush", "map": "arena"}),
    (4, {"rules": "battlesnake"}),
    (2, {"map": "8x8"}),
    (1, {"map": "8x8"}),
]
"""The number of snakes and the options of each kind of game, which are played in turn."""


def checked_reasons(state, nodes=DEFAULT_NODES):
    """Play hunter in the first seat, and yield each of its positions, its reason, and whether that holds."""
    bots = [Planner(Random(f"{state.seed}/{seat}")) for seat in range(len(state.snakes))]
    hunter = Hunter(Random(state.seed), nodes=nodes)
    while not state.outcome:
        moves = [None] * len(state.snakes)
        for seat, snake in enumerate(state.snakes):
            if seat > 0 and snake.alive:
                moves[seat] = bots[seat].where_go_next(View(state, seat)).move
        if state.snakes[0].alive:
            *_, result = hunter.search(View(state))
            decision, reason = result.decision(), result.reason()
            fits = len(wrap(reason.text, 28)) <= 2
            yield state, reason, fits and Claim(state, decision).holds(reason.kind)
            moves[0] = decision.move
        state, _ = step(state, moves)


def main(games: Annotated[int, typer.Option(min=1)] = 50, seed: int | None = None):
    """Seeds are fresh unless --seed is given."""
    seed = randrange(1_000_000) if seed is None else seed
    said, untrue = Counter(), Counter()
    for number, (snakes, options) in enumerate(islice(cycle(GAMES), games)):
        opening = GameOptions(seed=seed + number, **options).setup(["planner"] * snakes).opening()
        for state, reason, holds in checked_reasons(opening):
            said[reason.kind] += 1
            if not holds:
                untrue[reason.kind] += 1
                print(f"Game {number}, tick {state.tick}: {reason.text}", flush=True)
    for kind in Kind:
        print(f"  {kind.name}: {said[kind]} said, {untrue[kind]} untrue")
    print(f"{untrue.total()} of {said.total()} reasons were untrue; --seed {seed}")


if __name__ == "__main__":
    typer.run(main)
