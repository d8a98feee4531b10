"""People note down seeds and share them, so a seed gives the same map and game in every release."""

import json
from dataclasses import replace
from zlib import crc32

import pytest

from snakebattle import Board, Rules, load_map, new_game
from snakebattle.core.geometry import box


@pytest.mark.parametrize(
    ("rules", "board", "snakes", "food"),
    [
        ("solo", "lab", 1, ((8, 9),)),
        ("battle", "lab", 2, ((6, 5),)),
        ("battlesnake", "11x11", 2, ((5, 5), (0, 2), (8, 10))),
    ],
)
def test_a_seed_gives_the_same_food(rules, board, snakes, food):
    assert new_game(load_map(board), snakes, Rules.named(rules), seed=3).food == food


@pytest.mark.parametrize(
    ("arguments", "ticks"),
    [
        ("greedy rookie --map lab", [85, 74, 128, 114]),
        ("greedy greedy classic rookie --map portals --food 3 --food-life 9", [95, 126, 193, 136]),
        ("greedy rookie classic --map 9x8 --rules sudden-death", [32, 12, 61, 32]),
        ("greedy greedy --rules battlesnake", [31, 47, 22, 31]),
        ("greedy greedy --rules battlesnake --map 6x9", [45, 23, 59, 24]),
        ("rookie --map random", [196, 161, 235, 146]),
    ],
)
def test_a_seed_gives_the_same_games_of_where_go_next(cli, arguments, ticks):
    result = json.loads(cli("match", *arguments.split(), "--seed", 1, "--games", 4, "--json")[1])
    assert [game["ticks"] for game in result["games"]] == ticks


@pytest.mark.parametrize(
    ("style", "checksum"),
    [("pillars", 1832600019), ("rooms", 1653226886), ("maze", 3254520195), ("caves", 4085599734)],
)
def test_a_seed_gives_the_same_maps(cli, style, checksum):
    maps = [
        cli("maps", "generate", "--style", style, "--size", size, "--seed", seed)[1]
        for seed, size in enumerate(("26x20", "26x20", "8x8", "19x9", "20x10", "41x31", "33x24"))
    ]
    assert crc32("".join(maps).encode()) == checksum


@pytest.mark.parametrize(
    ("board", "bodies"),
    [
        (Board(9, 7), [(2, 3, 0, 3), (2, 1, 0, 1), (6, 5, 8, 5), (3, 4, 1, 4), (5, 2, 7, 2)]),
        (
            Board(13, 9, frozenset(box(2, 0, 2, 5) | box(8, 5, 3, 2))),
            [(3, 5, 1, 5), (4, 2, 4, 0), (9, 4, 11, 4), (5, 8, 3, 8), (7, 1, 5, 1)],
        ),
        (
            Board(16, 10, frozenset(box(7, 0, 2, 6)), starts=(None, (13, 1)), food=((12, 1),)),
            [(4, 5, 4, 7), (2, 1, 0, 1), (13, 1, 15, 1), (7, 9, 5, 9), (12, 7, 14, 7)],
        ),
        (
            replace(load_map("maze"), starts=()),
            [(5, 9, 5, 11), (6, 4, 4, 4), (18, 14, 20, 14), (12, 11, 14, 11), (12, 7, 10, 7)],
        ),
    ],
    ids=["open", "lopsided", "one start given", "maze"],
)
def test_starts_that_a_map_leaves_open_are_always_the_same(board, bodies):
    """Each snake is given as its head and its tail, alone and then in a game of four."""
    snakes = *new_game(board, 1).snakes, *new_game(board, 4).snakes
    assert [(*snake.head, *snake.body[-1]) for snake in snakes] == bodies
