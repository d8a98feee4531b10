"""A map's text as numbered lines, and the tests by which every format tells the grid from other lines."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from snakebattle.core.board import MIN_SIDE
from snakebattle.core.geometry import Cell
from snakebattle.mapping.formats.problems import MapProblem

WALL_SYMBOLS = "*#"
FLOOR_SYMBOLS = " ."
GRID_SYMBOLS = frozenset(WALL_SYMBOLS + FLOOR_SYMBOLS + "1234HhXx$")
HEADER_LINE = re.compile(r"\s*(?P<key>[A-Za-z]+)\s*[:=：](?P<value>.*)")

_WORD = re.compile(r"[^\W\d_]{2,}")


class SourceLine(NamedTuple):
    """A line of the file, or a part of one, with the line number and the column at which it begins."""

    text: str
    number: int
    column: int = 1

    @property
    def visible_span(self) -> tuple[int, int]:
        """The start and the end of the slice of the text that is left without the spaces round it."""
        return len(self.text) - len(self.text.lstrip(" ")), len(self.text.rstrip(" "))

    def problem_at(self, index: int, message: str) -> MapProblem:
        """Return a problem that points at this index of the text."""
        return MapProblem(self.number, self.column + index, message)


@dataclass
class MapSource:
    """The lines of a map's file, the grid that was found in them, and the problems found so far."""

    lines: list[SourceLine]
    grid_rows: list[SourceLine] = field(default_factory=list)
    """The rows have one character for each cell, without any indent or quotes."""
    format: Literal["plain", "c", "nsnake"] = "plain"
    errors: list[MapProblem] = field(default_factory=list)
    warnings: list[MapProblem] = field(default_factory=list)

    def lines_outside_grid(self) -> list[SourceLine]:
        grid_numbers = {row.number for row in self.grid_rows}
        return [line for line in self.lines if line.number not in grid_numbers]

    def problem_at(self, cell: Cell, message: str) -> MapProblem:
        """Return a problem that points at the character which draws this cell."""
        x, y = cell
        return self.grid_rows[y].problem_at(x, message)


def split_lines(text: str) -> list[SourceLine]:
    """Return the numbered lines of a text, whichever system's line ends it has."""
    # A web page's spaces are often no-break ones.
    lines = re.split(r"\r{0,2}\n|\r", text.removeprefix("\ufeff").replace("\xa0", " "))
    return [SourceLine(line, number) for number, line in enumerate(lines, 1)]


def most_common_length(lines: Iterable[SourceLine]) -> int:
    """Return the length that most of these lines have. There must be at least one line."""
    [(length, _)] = Counter(len(line.text) for line in lines).most_common(1)
    return length


def is_comment(text: str) -> bool:
    """Return whether the line is a comment. A `#` may be a wall, so only a lone `#` or `##` counts."""
    return text.lstrip().startswith((";", "//", "/*")) or text.strip() in ("#", "##")


def share_of_grid_symbols(text: str) -> float:
    """Return the share of the characters, from 0 to 1, that are symbols of a grid or tabs."""
    return sum(char in GRID_SYMBOLS or char == "\t" for char in text) / len(text)


def looks_like_grid_row(text: str) -> bool:
    """Return whether this is a row of a grid, perhaps with a typo in it, and not words for people."""
    if not text.strip() or is_comment(text) or HEADER_LINE.match(text):
        return False
    if any(not GRID_SYMBOLS.issuperset(word) for word in _WORD.findall(text)):
        return False
    return share_of_grid_symbols(text.strip()) > 0.6


def has_visible_edges(rows: list[SourceLine]) -> bool:
    """Return whether the top and bottom rows show where the grid ends, so that spaces beyond are padding."""
    return _is_visible_edge(rows[0].text.strip()) and _is_visible_edge(rows[-1].text.strip())


def _is_visible_edge(text: str) -> bool:
    """Return whether a row ends in a wall or a dot on both sides, and is at most half spaces."""
    if len(text) < MIN_SIDE:
        return False
    has_corners = {text[0], text[-1]} <= {*WALL_SYMBOLS, "."}
    return has_corners and text.count(" ") <= len(text) / 2


def row_length_error(row: SourceLine, length: int, width: int) -> MapProblem | None:
    """Return the error for a row of `length` cells in a grid of this width, or None if they agree."""
    if length == width:
        return None
    if length < width:
        too, advice = "short", "Fill it up, with . for floor"
    else:
        too, advice = "long", "Shorten it"
    message = f"This row is too {too}: it has {length} cells, and the others have {width}. {advice}."
    return row.problem_at(min(length, width), message)
