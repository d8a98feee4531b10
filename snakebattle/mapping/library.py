"""Finding a map by name, file or size."""

import re
from importlib.resources import files

from snakebattle.core.board import Board
from snakebattle.core.rules import Rules
from snakebattle.mapping.reader import parse_map

DEFAULT_MAP = "crossroads"


def default_map(rules: Rules) -> str:
    return "11x11" if rules.battlesnake else DEFAULT_MAP


def map_names() -> list[str]:
    """Every name that `load_map` knows: the default first, then the built-in maps, then the user's."""
    return sorted(
        each.name[:-4] for each in files("snakebattle.maps").iterdir() if each.name.endswith(".txt")
    )


def load_map(source: str, *, seed: int = 0) -> Board:
    """A map by name, by file, `WxH` for an open floor, or `random`, which the seed fixes."""
    if size := re.fullmatch(r"(\d+)x(\d+)", source):
        return Board(int(size[1]), int(size[2]), name=source)
    return parse_map((files("snakebattle.maps") / f"{source}.txt").read_text(), source)
