"""Reading a map's header: the `key: value` lines above or below its grid."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from snakebattle.core.geometry import Direction
from snakebattle.core.text import plain
from snakebattle.mapping.formats.source import HEADER_LINE, MapSource

MAX_MAP_NAME_LENGTH = 60
HEADER_KEYS = ("name", "author", "wrap", "heading")

_UNDECODED_BYTE = re.compile("[\ufffd\udc80-\udcff]")
_YES_WORDS = ("yes", "true", "on", "1")
_NO_WORDS = ("no", "false", "off", "0")


@dataclass
class MapHeader:
    """The values that a map's header gives. A key that it leaves out has its default."""

    name: str = ""
    author: str = ""
    wrap: bool = False
    heading: Direction | None = None


def header_key(line: str) -> str | None:
    """Return the key of a `key: value` line in lower case, or None for any other line."""
    match = HEADER_LINE.match(line)
    return match["key"].lower() if match else None


def read_header(source: MapSource) -> MapHeader:
    """Return the header's values, and add what is wrong with them to the source's errors and warnings."""
    header = MapHeader()
    first_values: dict[str, str] = {}
    for line in source.lines_outside_grid():
        if not (match := HEADER_LINE.match(line.text)):
            continue
        key = match["key"].lower()
        text = plain(match["value"].strip(), MAX_MAP_NAME_LENGTH)
        word = text.partition(";")[0].strip().lower()
        error = None
        if key in ("name", "author"):
            # Text in another encoding would show as a row of marks.
            setattr(header, key, "" if _UNDECODED_BYTE.search(match["value"]) else text)
        elif key not in HEADER_KEYS:
            if similar := get_close_matches(key, HEADER_KEYS, n=1, cutoff=0.7):
                source.warnings.append(
                    line.problem_at(0, f"`{key}` is ignored. Did you mean `{similar[0]}`?")
                )
        elif first_values.setdefault(key, word) != word:
            error = f"`{key}` is set twice. Keep one."
        elif key == "wrap":
            header.wrap = word in _YES_WORDS
            if word not in _YES_WORDS + _NO_WORDS:
                error = f"`wrap` is yes or no, not {text!r}."
        else:
            try:
                header.heading = Direction(word)
            except ValueError:
                error = f"`heading` is left, right, up or down, not {text!r}."
        if error:
            value_index = len(line.text) - len(match["value"].lstrip())
            source.errors.append(line.problem_at(value_index, error))
    return header
