"""Ticks a second of `greedy` against `greedy`, on one core: python -m benchmarks.headless"""

from statistics import median
from time import process_time

from snakebattle import load_map, run_match

ROUNDS = 5
GAMES_BY_MAP = {"crossroads": 100, "20x20": 100, "100x100": 20}


def ticks_a_second(name, games):
    """Play games on the map of this name, and return the ticks for each second of CPU."""
    board = load_map(name)
    began = process_time()
    result = run_match(["greedy", "greedy"], board=board, games=games, seed=1)
    return sum(game.ticks for game in result.games) / (process_time() - began)


if __name__ == "__main__":
    runs = [
        {name: ticks_a_second(name, games) for name, games in GAMES_BY_MAP.items()} for _ in range(ROUNDS)
    ]
    rates = {name: median(run[name] for run in runs) for name in GAMES_BY_MAP}
    for name, rate in rates.items():
        print(f"{name:12} {rate:8,.0f} ticks/s")
    print(f"a tick on 100x100 costs {rates['20x20'] / rates['100x100']:.2f}x one on 20x20")
