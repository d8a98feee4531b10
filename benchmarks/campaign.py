"""How often each model of a person wins each stage, and who can earn its other two stars.

python -m benchmarks.campaign
python -m benchmarks.campaign 3 4 --games 100
"""

from random import randrange
from statistics import mean, median
from typing import Annotated, NamedTuple

import typer

from benchmarks.person import SKILLS, with_first_player
from snakebattle.games.game import Game
from snakebattle.modes.campaign import stages


class Attempt(NamedTuple):
    """One game of a stage: whether each goal was met, and how long the game took."""

    goals_met: list[bool]
    ticks: int


def play_stage(stage, player, seed):
    """Return the Attempt of a model of a person, or of a bot, at this stage."""
    with Game(with_first_player(player, stage.setup(seed))) as game:
        events = [event for played in game.play() for event in played.events]
    return Attempt(stage.goals_met(game.state, events), game.state.tick)


def weakest_with_three_stars(stage, attempts, seeds):
    """Return the least skilled player that met all three goals in one game. hunter tries if none did."""
    for skill, tries in attempts.items():
        if any(all(each.goals_met) for each in tries):
            return skill
    for number, seed in enumerate(seeds, 1):
        if all(play_stage(stage, "hunter", seed).goals_met):
            return f"hunter, in game {number}"
    return "nobody"


def main(
    numbers: Annotated[list[int] | None, typer.Argument(help="The stages. Default: all.")] = None,
    games: Annotated[int, typer.Option(min=1)] = 50,
    seed: int | None = None,
):
    """Seeds are fresh unless --seed is given. The seconds are the median game's, at the stage's speed."""
    seed = randrange(1_000_000) if seed is None else seed
    seeds = range(seed, seed + games)
    print(f"--games {games} --seed {seed}\n")
    print("| Stage |", " | ".join(SKILLS), "| Mean | Seconds | Three stars by |")
    for number in numbers or range(1, len(stages()) + 1):
        stage = stages()[number - 1]
        attempts = {skill: [play_stage(stage, skill, seed) for seed in seeds] for skill in SKILLS}
        shares = [mean(each.goals_met[0] for each in tries) for tries in attempts.values()]
        ticks = median(each.ticks for tries in attempts.values() for each in tries)
        cells = [f"{number} {stage.name}", *(f"{share:.0%}" for share in (*shares, mean(shares)))]
        cells += [f"{ticks / stage.speed:.0f}", weakest_with_three_stars(stage, attempts, seeds)]
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    typer.run(main)
