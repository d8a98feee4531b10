"""How honest hunter's chances of winning are, and the fit that gives their coefficients.

python -m benchmarks.chances check planner --games 600
python -m benchmarks.chances fit planner hunter --snakes 4

hunter plays here on a small budget, because both need many games.
"""

from dataclasses import replace
from random import Random
from typing import Annotated

import numpy as np
import typer

from snakebattle.bots.hunter import Hunter, win_chances
from snakebattle.bots.hunter.chance_model import Terms, terms_of
from snakebattle.bots.hunter.chances import standings
from snakebattle.cli.options import GameFlags, with_option_groups
from snakebattle.games.game import Game

TICKS_BETWEEN_SAMPLES = 5
RIDGE = 1e-4
"""This pulls a coefficient towards 0, which settles those that the games say nothing about."""
NEWTON_STEPS = 15

app = typer.Typer()
Games = Annotated[int, typer.Option(min=1)]
Snakes = Annotated[int, typer.Option(min=2, max=4)]
Nodes = Annotated[int, typer.Option(min=0, help="hunter's budget for a move.")]


def self_play(setup, games, nodes):
    """Yield the positions of each game. Every game has a seed of its own."""
    for seed in range(setup.seed, setup.seed + games):
        entrants = tuple(
            Hunter(Random(f"{seed}/{seat}"), nodes=nodes) if name == "hunter" else name
            for seat, name in enumerate(setup.entrants)
        )
        with Game(replace(setup, entrants=entrants, seed=seed)) as game:
            yield [game.state, *(turn.state for turn in game.play())]


def samples(games):
    """Yield some positions of each game, each with the share of the win that every seat got in the end."""
    for states in games:
        result = win_chances(states[-1])
        # Counting from the end takes in the last tick of every game, when most is at stake.
        for state in states[-2::-TICKS_BETWEEN_SAMPLES]:
            yield state, result


def to_arrays(positions):
    """Return the terms by position and seat, which seats are still in the game, and the results."""
    terms, playing, results = [], [], []
    for state, result in positions:
        by_seat = terms_of(state, standings(state))
        terms.append([each or [0] * len(Terms._fields) for each in by_seat])
        playing.append([each is not None for each in by_seat])
        results.append(result)
    return np.array(terms, dtype=float), np.array(playing), np.array(results)


def predict(terms, playing, coefficients):
    strengths = np.where(playing, terms @ coefficients, -np.inf)
    odds = np.exp(strengths - strengths.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def best_coefficients(batches):
    """Return the coefficients that make the results likeliest, by Newton's method. Batches count equally."""
    size = batches[0][0].shape[2]
    coefficients = np.zeros(size)
    for _ in range(NEWTON_STEPS):
        slope, curvature = RIDGE * coefficients, RIDGE * np.eye(size)
        for terms, playing, results in batches:
            chances = predict(terms, playing, coefficients)
            centred = terms - np.einsum("ps,pst->pt", chances, terms)[:, None, :]
            slope += np.einsum("ps,pst->t", chances - results, terms) / len(terms)
            curvature += np.einsum("ps,pst,psu->tu", chances, centred, centred) / len(terms)
        coefficients -= np.linalg.solve(curvature, slope)
    return coefficients


def report(positions):
    """Print how often a snake won in each tenth of the chances, and the Brier scores."""
    terms, playing, results = to_arrays(positions)
    chances = np.array([win_chances(state) for state, _ in positions])
    tenths = np.minimum(9, (chances * 10).astype(int))
    gaps = []
    for tenth in np.unique(tenths[playing]):
        chosen = playing & (tenths == tenth)
        given, won = chances[chosen].mean(), results[chosen].mean()
        gaps.append(abs(given - won))
        print(f"  given {given:.1%}, won {won:.1%}, of {chosen.sum()} positions")
    # The score alone gets the best coefficient for these very games, which flatters it.
    scores = terms[:, :, :1]
    by_score = predict(scores, playing, best_coefficients([(scores, playing, results)]))
    print(f"  The widest gap is {100 * max(gaps):.1f} points.")
    print(f"  Brier score {np.mean((chances - results) ** 2):.4f}", end=", ")
    print(f"and {np.mean((by_score - results) ** 2):.4f} from the score alone.")


@app.command()
@with_option_groups
def check(options: GameFlags, bot: str, snakes: Snakes = 2, games: Games = 400, nodes: Nodes = 40):
    """Compare the chances with the results of a bot's games against itself."""
    setup = options.setup([bot] * snakes)
    print(f"--seed {setup.seed}")
    report(list(samples(self_play(setup, games, nodes))))


@app.command()
@with_option_groups
def fit(options: GameFlags, bots: list[str], snakes: Snakes = 2, games: Games = 400, nodes: Nodes = 40):
    """Print coefficients for chance_model.py, from each bot's games against itself."""
    batches = [to_arrays(samples(self_play(options.setup([bot] * snakes), games, nodes))) for bot in bots]
    print(Terms(*(round(float(each), 2) for each in best_coefficients(batches))))


if __name__ == "__main__":
    app()
