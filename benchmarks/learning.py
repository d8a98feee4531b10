"""How well the learner plays after 400 games, and how long they take. Seeds are fresh unless --seed is given.

python -m benchmarks.learning
python -m benchmarks.learning lab crossroads:greedy --jobs 2 --runs 1 --tests 0
"""

import os
from dataclasses import replace
from random import randrange
from statistics import fmean, median
from time import perf_counter
from typing import Annotated

import typer

from snakebattle.bots.learner.bot import Learner
from snakebattle.games.match import play_games, schedule
from snakebattle.games.options import GameOptions
from snakebattle.modes.learning import Learning, keep_learning

CASES = ["lab", "crossroads:greedy"]


def cpu_seconds():
    """Return the CPU time so far of this process and of its finished children."""
    times = os.times()
    return times.user + times.system + times.children_user + times.children_system


def train_and_test(board, rivals, seed, jobs, tests):
    """Train one learner, and return its strength, the seconds of training, and their seconds of CPU.

    Its strength is its points a game alone, or else the percentage of games that it wins.
    """
    began, cpu_before = perf_counter(), cpu_seconds()
    setup = GameOptions(map=board, seed=seed).setup(["classic", *rivals])
    *_, learning = keep_learning(Learning.begin(setup), jobs)
    seconds, cpu = perf_counter() - began, cpu_seconds() - cpu_before
    # The usual rules, with no limit of learning's own, and seeds that it never draws.
    test = replace(setup, entrants=(Learner(learning.weights), *rivals), seed=1000 * seed % 999_000)
    games = play_games(schedule(test, tests), jobs)
    if rivals:
        results = [100 if game.winner == 0 else 0 for game in games]
    else:
        results = [game.scores[0] for game in games]
    return fmean(results or [0]), seconds, cpu


def main(
    cases: Annotated[list[str] | None, typer.Argument(help="MAP to learn alone, or MAP:BOT.")] = None,
    runs: Annotated[int, typer.Option(min=1)] = 5,
    tests: Annotated[int, typer.Option(min=0, help="Games that measure each run.")] = 100,
    jobs: Annotated[int, typer.Option(min=1)] = 1,
    seed: int | None = None,
):
    """Print for each case the median strength of several learners, and the time that they took."""
    seed = randrange(1_000_000) if seed is None else seed
    for case in cases or CASES:
        board, *rivals = case.split(":", 1)
        measured = [train_and_test(board, rivals, seed + each, jobs, tests) for each in range(runs)]
        figures, seconds, cpu = map(sorted, zip(*measured, strict=True))
        all_figures = " ".join(f"{figure:.1f}" for figure in figures)
        unit = "% won" if rivals else " points"
        result = f"{median(figures):.1f}{unit} ({all_figures}), " if tests else ""
        times = f"{median(seconds):.1f} s, at most {seconds[-1]:.1f}; {median(cpu):.1f} s of CPU"
        print(f"{case}: {result}{times}; --seed {seed}", flush=True)


if __name__ == "__main__":
    typer.run(main)
