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

STANDARD = {"8x8": 1000, "30x30": 20}


def interval(values, digits):
    """A mean with its 95% interval, by Student's t."""
    z, freedom = NormalDist().inv_cdf(0.975), len(values) - 1
    t = z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    middle, margin = mean(values), t * stdev(values) / len(values) ** 0.5
    return f"{middle:,.{digits}f} ({middle - margin:,.{digits}f} to {middle + margin:,.{digits}f})"


def measure(name, games, seed):
    board = load_map(name, seed=seed)
    results, seconds = [], []
    for game in range(games):
        began = process_time()
        results += run_match(["filler"], board=board, seed=seed + game).games
        seconds.append(process_time() - began)
    print(f"{name}, {games} games, --seed {seed}: {dict(Counter(each.end.value for each in results))}")
    print(f"  steps: {interval([each.ticks for each in results], 1)}")
    print(f"  % of the floor: {interval([100 * each.lengths[0] / len(board.floor) for each in results], 1)}")
    print(f"  CPU seconds a game: {interval(seconds, 3)}, at most {max(seconds):.3f}", flush=True)


def main(
    board: Annotated[str | None, typer.Option("--map")] = None,
    games: Annotated[int | None, typer.Option(min=5)] = None,
    seed: Annotated[int | None, typer.Option(help="Fresh by default.")] = None,
):
    seed = secrets.randbelow(10**6) if seed is None else seed
    for name in [board] if board else STANDARD:
        measure(name, games or STANDARD.get(name, 20), seed)


if __name__ == "__main__":
    typer.run(main)
