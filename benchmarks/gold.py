"""What becomes of the golden food in `gold-rush`.

python -m benchmarks.gold planner greedy
"""

from collections import Counter
from typing import Annotated

import typer

from snakebattle.core.state import Meal, NewRound
from snakebattle.games.game import Game
from snakebattle.games.match import schedule
from snakebattle.games.options import GameOptions


def gold_outcomes(setup):
    """Play a game, and yield for each golden food who ate it, or how else it went."""
    with Game(setup) as game:
        gold = None
        for played in game.play():
            if gold and played.state.gold != gold:
                eaters = [
                    each.player for each in played.events if isinstance(each, Meal) and each.cell == gold
                ]
                if eaters:
                    yield f"eaten by {setup.names[eaters[0]]}"
                elif any(isinstance(each, NewRound) for each in played.events):
                    yield "went with the round"
                else:
                    yield "vanished"
            gold = played.state.gold


def main(bots: list[str], games: Annotated[int, typer.Option(min=1)] = 100, seed: int | None = None):
    """Seats rotate, and seeds are fresh unless --seed is given."""
    setup = GameOptions(rules="gold-rush", seed=seed).setup(bots)
    setup.check(on_screen=False)
    counts = Counter(outcome for each in schedule(setup, games) for outcome in gold_outcomes(each))
    print(f"{counts.total() / games:.1f} golden foods a game; --seed {setup.seed}")
    for outcome, count in counts.most_common():
        print(f"  {outcome}: {count / counts.total():.0%}")


if __name__ == "__main__":
    typer.run(main)
