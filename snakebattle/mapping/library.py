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
from snakebattle.mapping.formats.reader import SIZE_LIMITS_HINT, read_map, read_map_text
from snakebattle.mapping.generator import generate
from snakebattle.system.folders import folder

DEFAULT_MAP = "crossroads"
RANDOM_MAP = "random"

_MAP_SUFFIXES = (".txt", ".nsnake")
_COMMENT_PATTERN = re.compile(r"^(?:;|comment *=)(.*)", re.MULTILINE)
_SIZE_PATTERN = re.compile(r"\s*(-?[0-9]{1,18})\s*[x×*]\s*(-?[0-9]{1,18})\s*", re.IGNORECASE)


def default_map(rules: Rules) -> str:
    """Return the name of the map that these rules are played on when the user names none."""
    return "11x11" if rules.battlesnake else DEFAULT_MAP


def user_maps_folder() -> Path:
    """Return the folder of the user's own maps, whether or not it exists yet."""
    return folder("data") / "maps"


def built_in_maps() -> dict[str, Path]:
    """Return the file of each shipped map by its name, with the default map first."""
    paths = _map_files_in(Path(str(files("snakebattle.maps"))))
    return {path.stem: path for path in sorted(paths, key=lambda path: path.stem != DEFAULT_MAP)}


def map_files() -> dict[str, Path]:
    """Return every map's file by its name. A user's map keeps its suffix if the bare name is taken."""
    found = built_in_maps()
    for path in _map_files_in(user_maps_folder()):
        taken = _is_size_or_random(path.stem) or path.stem.lower() in map(str.lower, found)
        found[path.name if taken else path.stem] = path
    return found


def is_reserved_name(name: str) -> bool:
    """Return whether the name already means a shipped map, a size, or a random map."""
    return _is_size_or_random(name) or name.lower() in built_in_maps()


def map_description(path: Path) -> str:
    """Return the first comment in a map's file, or "" if it has none.

    Raise `MapFileError` if the file cannot be read.
    """
    comment = _COMMENT_PATTERN.search(read_map_text(path))
    return plain(comment[1], 100) if comment else ""


def map_names() -> list[str]:
    """Return the names of all maps: the default first, then the other built-in maps, then the user's."""
    return list(map_files())


def load_map(source: str | Path, *, seed: int = 0) -> Board:
    """Return the board for a map's name, a file, `WxH` (an open floor) or `random` (fixed by the seed)."""
    if isinstance(source, str) and _SIZE_PATTERN.fullmatch(source):
        width, height = parse_size(source)
        return Board(width, height, name=f"{width}x{height}")
    if isinstance(source, str) and source.lower() == RANDOM_MAP:
        return generate(seed=seed)
    return read_map(source if isinstance(source, Path) else _find_map_or_raise(source))


def find_map(source: str) -> Path | None:
    """Return the file for a map's name or a path, or None. The map `lab` wins over a file called `lab`."""
    known = {name.lower(): path for name, path in map_files().items()}
    name = source.lower()
    if name in known and not name.endswith(_MAP_SUFFIXES):
        return known[name]
    if source and os.path.lexists(path := os.path.expanduser(source)):  # noqa: PTH111 (never raises)
        return Path(path)
    return known.get(name) or next((path for path in known.values() if path.name.lower() == name), None)


def _find_map_or_raise(source: str) -> Path:
    """Return the map's file, or raise `MapError` with the nearest name or a list of them all."""
    if path := find_map(source):
        return path
    names = map_names()
    if close := get_close_matches(source.lower(), names, n=1):
        raise MapError(f"There is no map or file called {source!r}. Did you mean {close[0]}?")
    raise MapError(
        f"There is no map or file called {source!r}. "
        f"Give a file, a size such as 20x15, {RANDOM_MAP}, or one of {', '.join(names)}."
    )


def parse_size(text: str) -> tuple[int, int]:
    """Return the width and height in a text such as "26x20", or raise `MapError` if no map can have them."""
    if not (size := _SIZE_PATTERN.fullmatch(text)):
        raise MapError(f"{text!r} is not a size. Give the width and the height, as in 26x20.")
    width, height = int(size[1]), int(size[2])
    if min(width, height) < MIN_SIDE or max(width, height) > MAX_SIDE:
        raise MapError(f"A map cannot be {width}x{height}. {SIZE_LIMITS_HINT}")
    return width, height


def _is_size_or_random(name: str) -> bool:
    """Return whether the name is a size such as `20x15`, or `random`. Neither stands for a file."""
    return name.lower() == RANDOM_MAP or bool(_SIZE_PATTERN.fullmatch(name))


def _map_files_in(directory: Path) -> list[Path]:
    """Return the folder's .txt and .nsnake files in order, without hidden ones."""
    return sorted((path for path in directory.glob("[!.]*") if path.suffix.lower() in _MAP_SUFFIXES), key=str)
