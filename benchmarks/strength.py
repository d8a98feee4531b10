"""How often one bot beats another. Without bots, it measures four standard pairs.

python -m benchmarks.strength
python -m benchmarks.strength hunter http://127.0.0.1:8000 --rules sudden-death --map 14x14 --think-ms 40
"""

from collections import Counter
from statistics import NormalDist, mean
from typing import Annotated

import typer

from snakebattle.cli.options import GameFlags, with_option_groups
from snakebattle.games.match import play_games, schedule
from snakebattle.games.results import MatchResult

DEFAULT_PAIRS = [("greedy", "rookie"), ("planner", "greedy"), ("hunter", "greedy"), ("hunter", "planner")]


def wilson_interval(wins, games):
    """Return the lowest and the highest share of wins in Wilson's 95% interval."""
    z = NormalDist().inv_cdf(0.975)
    middle = wins + z * z / 2
    margin = z * (wins * (games - wins) / games + z * z / 4) ** 0.5
    return (middle - margin) / (games + z * z), (middle + margin) / (games + z * z)


def measure(setup, games, jobs):
    """Play a match, and print how often the first bot won and how each bot played."""
    setup.check(on_screen=False)
    result = MatchResult.of(setup.names, list(play_games(schedule(setup, games), jobs)))
    first, *others = result.players
    low, high = wilson_interval(first.wins, games)
    print(
        f"{first.name} over {', '.join(other.name for other in others)}: {first.wins / games:.1%} "
        f"({low:.1%} to {high:.1%}); won {first.wins}, drew {first.draws}, lost {first.losses}; "
        f"--seed {setup.seed}"
    )
    ends = Counter(game.end.value for game in result.games if game.winner != 0)
    print(f"  {mean(game.ticks for game in result.games):.0f} ticks a game; not won: {dict(ends)}")
    for seat, player in enumerate(result.players):
        points = mean(game.scores[seat] for game in result.games)
        crashes = sum(crash.player == seat for game in result.games for crash in game.crashes)
        print(
            f"  {player.name}: {points:.1f} points a game, {crashes} crashes, {player.faults} faults, "
            f"{player.mean_think_ms:.2f} ms a move (at most {player.max_think_ms:.0f})",
            flush=True,
        )


def main(
    options: GameFlags,
    bots: Annotated[list[str] | None, typer.Argument(help="The bot to measure, then its rivals.")] = None,
    games: Annotated[int, typer.Option(min=1)] = 200,
    jobs: Annotated[int, typer.Option(min=1)] = 1,
):
    """Seats rotate, seeds are fresh unless --seed is given, and a draw counts as not won."""
    if bots and len(bots) < 2:
        raise typer.BadParameter("Name at least two bots, or none for the standard pairs.")
    for entrants in [bots] if bots else DEFAULT_PAIRS:
        measure(options.setup(entrants), games, jobs)


if __name__ == "__main__":
    typer.run(with_option_groups(main))
