"""How often each model of a person, and the level above, beats each of the ten opponents.

python -m benchmarks.ladder
python -m benchmarks.ladder sloth mouse --games 40
"""

from random import randrange
from typing import Annotated

import typer

from benchmarks.person import SKILLS, with_first_player
from snakebattle.bots.catalogue import BUILT_IN, LADDER
from snakebattle.games.match import play_games, schedule
from snakebattle.games.options import GameOptions


def share_won(player, opponent, games, seed, jobs):
    """Return as a percentage how often a model of a person, or a bot, beats the opponent."""
    setups = schedule(GameOptions(seed=seed).setup([player, opponent]), games)
    results = play_games([with_first_player(player, setup) for setup in setups], jobs)
    return f"{sum(result.winner == 0 for result in results) / games:.0%}"


def main(
    opponents: Annotated[list[str] | None, typer.Argument(help="Default: all ten.")] = None,
    games: Annotated[int, typer.Option(min=1)] = 100,
    seed: int | None = None,
    jobs: Annotated[int, typer.Option(min=1)] = 1,
):
    """Default battles. Seats rotate, seeds are fresh unless --seed is given, and a draw counts as not won."""
    seed = randrange(1_000_000) if seed is None else seed
    print(f"--games {games} --seed {seed}\n")
    print("| Level | Opponent |", " | ".join(SKILLS), "| It beats the level below |")
    below = dict(zip(LADDER[1:], LADDER, strict=False))
    for name in opponents or LADDER:
        shares = [share_won(skill, name, games, seed, jobs) for skill in SKILLS]
        shares.append(share_won(name, below[name], games, seed, jobs) if name in below else "")
        print(f"| {BUILT_IN[name].level} | {name} |", " | ".join(shares), "|", flush=True)


if __name__ == "__main__":
    typer.run(main)
