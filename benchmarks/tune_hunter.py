"""Tune hunter's weights by self-play, for the rules and the map that the options give.

python -m benchmarks.tune_hunter --rules battlesnake --rounds 2000
python -m benchmarks.tune_hunter --rules gold-rush --against planner

Each round nudges every weight up or down at random, plays that hunter against its opposite from
both seats, and moves the weights towards the one that did better (SPSA). With --against, both
play that bot instead, and start from the weights for a predictable rival. A last match, on other
seeds, shows whether the result beats the weights in snakebattle/bots/hunter/weights.py.
"""

from dataclasses import replace
from math import tanh
from random import Random
from typing import Annotated

import typer

from benchmarks.strength import wilson_interval
from snakebattle.bots.hunter import Hunter
from snakebattle.bots.hunter.weights import Weights, weights_for
from snakebattle.cli.options import GameFlags, with_option_groups
from snakebattle.core.state import End
from snakebattle.games.match import play_game

# A meal is the unit of the rest, wherever it is a point.
NUDGES = Weights(
    meal=0,
    meal_discount_when_longer=0.06,
    meal_decay=2,
    rival_meal_extra=0.25,
    first_to_food=0.15,
    delay_cost=0.03,
    rival_delay_cost=0.03,
    food_in_territory=0.1,
    territory=0.2,
    territory_growth=1.5,
    territory_share=0.3,
    wall_discount=0.2,
    open_space=0.3,
    next_food=0.2,
    longer=0.2,
    length_lead=0.08,
    room_needed=0.3,
    danger=1.2,
    centre=0.15,
    closeness=0.02,
    territory_steps=3,
    gold=0.3,
    lost_food_distance=0.02,
    surprise=0.4,
)
SIGNED = {"centre"}
RATE = 0.02


def moved(weights, signs, by):
    values = (weight + by * sign * nudge for weight, sign, nudge in zip(weights, signs, NUDGES, strict=True))
    named = zip(Weights._fields, values, strict=True)
    return Weights(*(value if name in SIGNED else max(0, value) for name, value in named))


def both_seats(setup, seed, pair, nodes):
    for rotation in range(2):
        bots = tuple(Hunter(Random(f"{seed}/{seat}"), each, nodes) for seat, each in enumerate(pair))
        yield play_game(replace(setup, entrants=bots, seed=seed, rotation=rotation))


def lead_of_first(setup, seed, pair, nodes, rival):
    """Return by how much the first weights of the pair did better than the second, in two games."""
    if not rival:
        return sum(map(margin, both_seats(setup, seed, pair, nodes)))
    first, second = (
        play_game(replace(setup, entrants=(Hunter(Random(seed), each, nodes), rival), seed=seed))
        for each in pair
    )
    return margin(first) - margin(second)


def margin(game):
    """From -1 to 1. Where points decide, their gap says more than the winner alone."""
    if game.end in (End.TARGET, End.TICK_LIMIT):
        return tanh((game.scores[0] - game.scores[1]) / 5)
    return {0: 1, 1: -1, None: 0}[game.winner]


def main(
    options: GameFlags,
    rounds: Annotated[int, typer.Option(min=1, help="Of two games each.")] = 1000,
    nodes: Annotated[int, typer.Option(min=0, help="The search's budget for a move.")] = 100,
    check: Annotated[int, typer.Option(min=1, help="Pairs of games in the last match.")] = 100,
    against: Annotated[str | None, typer.Option(help="A bot to play, in place of self-play.")] = None,
):
    setup = options.setup(["hunter", "hunter"])
    random = Random(setup.seed)
    weights = shipped = weights_for(setup.rules, rivals=1, is_predictable=against is not None)
    for done in range(rounds):
        signs = [random.choice((-1, 1)) for _ in weights]
        pair = moved(weights, signs, 1), moved(weights, signs, -1)
        lead = lead_of_first(setup, setup.seed + done, pair, nodes, against)
        weights = moved(weights, signs, RATE * lead * (1.2 - done / rounds))
        if (done + 1) % 50 == 0 or done + 1 == rounds:
            print(f"{done + 1}: {Weights(*(round(each, 3) for each in weights))}", flush=True)
    seeds = range(setup.seed + rounds, setup.seed + rounds + check)
    winners = [game.winner for seed in seeds for game in both_seats(setup, seed, (weights, shipped), nodes)]
    won, lost = winners.count(0), winners.count(1)
    low, high = wilson_interval(won, won + lost or 1)
    print(f"Against the shipped weights: won {won}, lost {lost} ({low:.0%} to {high:.0%} of those decided)")


if __name__ == "__main__":
    typer.run(with_option_groups(main))
