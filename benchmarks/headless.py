"""Ticks a second of `greedy` against `greedy`, on one core: python -m benchmarks.headless"""

from time import process_time

from snakebattle import load_map, run_match

ROUNDS = 5
GAMES = {"crossroads": 100, "20x20": 100, "100x100": 20}


def ticks_a_second(name, games):
    board = load_map(name)
    began = process_time()
    result = run_match(["greedy", "greedy"], board=board, games=games, seed=1)
    return sum(game.ticks for game in result.games) / (process_time() - began)


if __name__ == "__main__":
    runs = [{name: ticks_a_second(name, games) for name, games in GAMES.items()} for _ in range(ROUNDS)]
    median = {name: sorted(run[name] for run in runs)[ROUNDS // 2] for name in GAMES}
    for name, rate in median.items():
        print(f"{name:12} {rate:8,.0f} ticks/s")
    print(f"a tick on 100x100 costs {median['20x20'] / median['100x100']:.2f}x one on 20x20")
