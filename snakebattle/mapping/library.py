"""Finding a map by name, file or size."""

import os
import re
from difflib import get_close_matches
from importlib.resources import files
from pathlib import Path

from snakebattle.core.board import MAX_SIDE, MIN_SIDE, Board
from snakebattle.core.errors import MapError
from snakebattle.core.rules import Rules
from snakebattle.core.text import plain
from snakebattle.mapping.formats.reader import SIZES, read_map, read_text
from snakebattle.mapping.generator import generate
from snakebattle.system.folders import folder

DEFAULT_MAP = "crossroads"
RANDOM_MAP = "random"

_SUFFIXES = (".txt", ".nsnake")
_COMMENT = re.compile(r"^(?:;|comment *=)(.*)", re.MULTILINE)
_SIZE = re.compile(r"\s*(-?[0-9]{1,18})\s*[x×*]\s*(-?[0-9]{1,18})\s*", re.IGNORECASE)


def default_map(rules: Rules) -> str:
    return "11x11" if rules.battlesnake else DEFAULT_MAP


def user_folder() -> Path:
    return folder("data") / "maps"


def built_in_maps() -> dict[str, Path]:
    paths = _map_files(Path(str(files("snakebattle.maps"))))
    return {path.stem: path for path in sorted(paths, key=lambda path: path.stem != DEFAULT_MAP)}


def map_files() -> dict[str, Path]:
    """By name. A user's map goes by its whole file name if the short one means something else."""
    found = built_in_maps()
    for path in _map_files(user_folder()):
        taken = _is_recipe(path.stem) or path.stem.lower() in map(str.lower, found)
        found[path.name if taken else path.stem] = path
    return found


def is_reserved(name: str) -> bool:
    return _is_recipe(name) or name.lower() in built_in_maps()


def describe(path: Path) -> str:
    """A map's first comment."""
    comment = _COMMENT.search(read_text(path))
    return plain(comment[1], 100) if comment else ""


def map_names() -> list[str]:
    """Every map that has a name: the default first, then the built-in maps, then the user's."""
    return list(map_files())


def load_map(source: str | Path, *, seed: int = 0) -> Board:
    """A map by name, by file, `WxH` for an open floor, or `random`, which the seed fixes."""
    if isinstance(source, str) and _SIZE.fullmatch(source):
        width, height = parse_size(source)
        return Board(width, height, name=f"{width}x{height}")
    if isinstance(source, str) and source.lower() == RANDOM_MAP:
        return generate(seed=seed)
    return read_map(source if isinstance(source, Path) else _map_path(source))


def find_map(source: str) -> Path | None:
    """The file that a name or a path stands for. A name such as `lab` wins over a file called just that."""
    known = {name.lower(): path for name, path in map_files().items()}
    name = source.lower()
    if name in known and not name.endswith(_SUFFIXES):
        return known[name]
    if source and os.path.lexists(path := os.path.expanduser(source)):  # noqa: PTH111 (never raises)
        return Path(path)
    return known.get(name) or next((path for path in known.values() if path.name.lower() == name), None)


def _map_path(source: str) -> Path:
    if path := find_map(source):
        return path
    names = map_names()
    if close := get_close_matches(source.lower(), names, 1):
        raise MapError(f"There is no map or file called {source!r}. Did you mean {close[0]}?")
    raise MapError(
        f"There is no map or file called {source!r}. "
        f"Give a file, a size such as 20x15, {RANDOM_MAP}, or one of {', '.join(names)}."
    )


def parse_size(text: str) -> tuple[int, int]:
    if not (size := _SIZE.fullmatch(text)):
        raise MapError(f"{text!r} is not a size. Give the width and the height, as in 26x20.")
    width, height = int(size[1]), int(size[2])
    if min(width, height) < MIN_SIDE or max(width, height) > MAX_SIDE:
        raise MapError(f"A map cannot be {width}x{height}. {SIZES}")
    return width, height


def _is_recipe(name: str) -> bool:
    return name.lower() == RANDOM_MAP or bool(_SIZE.fullmatch(name))


def _map_files(where: Path) -> list[Path]:
    return sorted((path for path in where.glob("[!.]*") if path.suffix.lower() in _SUFFIXES), key=str)
