"""How fast filler fills a board. Without a map, the two standard boards.

python -m benchmarks.filler
python -m benchmarks.filler --map blocks --games 50
"""

import secrets
from collections import Counter
from statistics import NormalDist, mean, stdev
from time import process_time
from typing import Annotated

import typer

from snakebattle import load_map, run_match

GAMES_BY_STANDARD_MAP = {"8x8": 1000, "30x30": 20}


def mean_with_interval(values, digits):
    """Return the mean and its 95% interval, by Student's t, as text."""
    z, degrees = NormalDist().inv_cdf(0.975), len(values) - 1
    # The standard library has no t distribution, so this is the start of its series in z.
    t = z + (z**3 + z) / (4 * degrees) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * degrees**2)
    middle, margin = mean(values), t * stdev(values) / len(values) ** 0.5
    return f"{middle:,.{digits}f} ({middle - margin:,.{digits}f} to {middle + margin:,.{digits}f})"


def measure(name, games, seed):
    """Play filler's games on one map, and print their steps, how full they ended, and their CPU time."""
    board = load_map(name, seed=seed)
    results, seconds = [], []
    for game in range(games):
        began = process_time()
        results += run_match(["filler"], board=board, seed=seed + game).games
        seconds.append(process_time() - began)
    print(f"{name}, {games} games, --seed {seed}: {dict(Counter(each.end.value for each in results))}")
    print(f"  steps: {mean_with_interval([each.ticks for each in results], 1)}")
    filled = [100 * each.lengths[0] / len(board.floor) for each in results]
    print(f"  % of the floor: {mean_with_interval(filled, 1)}")
    print(f"  CPU seconds a game: {mean_with_interval(seconds, 3)}, at most {max(seconds):.3f}", flush=True)


def main(
    board: Annotated[str | None, typer.Option("--map")] = None,
    games: Annotated[int | None, typer.Option(min=5)] = None,
    seed: Annotated[int | None, typer.Option(help="Fresh by default.")] = None,
):
    """Measure filler on one map, or on the two standard boards."""
    seed = secrets.randbelow(10**6) if seed is None else seed
    for name in [board] if board else GAMES_BY_STANDARD_MAP:
        measure(name, games or GAMES_BY_STANDARD_MAP.get(name, 20), seed)


if __name__ == "__main__":
    typer.run(main)
