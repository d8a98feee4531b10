"""Finding the grid in a file, among its header, titles, comments, C punctuation and padding."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from snakebattle.core.board import MIN_SIDE
from snakebattle.mapping.problems import Problem

WALLS = "*#"
FLOORS = " ."
SYMBOLS = frozenset(WALLS + FLOORS + "1234HhXx$")
SETTING = re.compile(r"\s*([A-Za-z]+)\s*[:=：](.*)")

_WORD = re.compile(r"[^\W\d_]{2,}")
# Comments are matched too, so that quotes inside them are passed over.
_C_STRING = re.compile(r'//.*|/\*.*?(?:\*/|$)|"([^"]*)"')
_USE_DOTS = "Write . for floor at the edge."


class Row(NamedTuple):
    text: str
    line: int
    column: int = 1

    @property
    def extent(self) -> tuple[int, int]:
        """Where its visible characters begin and end."""
        return len(self.text) - len(self.text.lstrip(" ")), len(self.text.rstrip(" "))

    def problem(self, x: int, message: str) -> Problem:
        return Problem(self.line, self.column + x, message)


@dataclass
class Layout:
    lines: list[str]
    rows: list[Row] = field(default_factory=list)
    """The grid, without padding."""
    dialect: str = "plain"
    """Or `c`, or `nsnake`."""
    errors: list[Problem] = field(default_factory=list)
    doubts: list[Problem] = field(default_factory=list)

    def outside(self) -> list[Row]:
        """The lines that hold no part of the grid."""
        inside = {row.line for row in self.rows}
        return [row for row in _numbered(self.lines) if row.line not in inside]


def find_grid(text: str) -> Layout:
    # A web page's spaces are often no-break ones.
    layout = Layout(re.split(r"\r{0,2}\n|\r", text.removeprefix("\ufeff").replace("\xa0", " ")))
    lines = _numbered(layout.lines)
    if start := next((row for row in lines if row.text.strip() == "start"), None):
        _take_nsnake(layout, start, lines[start.line :])
    elif len(quoted := [row for line in lines for row in _strings(line) if _is_c_row(row.text)]) > 1:
        _take_quoted(layout, lines, quoted)
    elif bare := [row for row in lines if _is_row(row.text)]:
        _take_bare(layout, lines, bare)
    return layout


def _numbered(lines: list[str]) -> list[Row]:
    return [Row(text, number) for number, text in enumerate(lines, 1)]


def _commonest(values: Iterable[int]) -> int:
    return Counter(values).most_common(1)[0][0]


def _is_comment(text: str) -> bool:
    return text.lstrip().startswith((";", "//", "/*")) or text.strip() in ("#", "##")


def _symbol_share(text: str) -> float:
    return sum(char in SYMBOLS or char == "\t" for char in text) / len(text)


def _is_row(text: str) -> bool:
    """A row of a grid, perhaps with a typo in it, as against words for people."""
    if not text.strip() or _is_comment(text) or SETTING.match(text):
        return False
    if any(not SYMBOLS.issuperset(word) for word in _WORD.findall(text)):
        return False
    return _symbol_share(text.strip()) > 0.6


def _is_c_row(text: str) -> bool:
    return len(text) >= MIN_SIDE and (text.isspace() or _is_row(text))


def _is_mistyped(line: Row, beside: Row) -> bool:
    """Whether a line that reads as a title or a comment has too much the shape of the row beside it."""
    widths = (len(line.text), line.extent[1])
    if not line.text.strip() or (widths[0] != len(beside.text) and widths[1] != beside.extent[1]):
        return False
    if _is_comment(line.text):
        return _is_row(line.text.strip()[1:]) and line.text.strip()[1] != " "
    return not SETTING.match(line.text) and _symbol_share(line.text) >= 0.5


def _strings(line: Row) -> list[Row]:
    is_prose = line.text.lstrip().startswith((";", "name:", "author:"))
    matches = () if is_prose else _C_STRING.finditer(line.text)
    return [Row(each[1], line.line, each.start(1) + 1) for each in matches if each[1] is not None]


def _take_nsnake(layout: Layout, start: Row, rest: list[Row]) -> None:
    layout.dialect = "nsnake"
    end = next((index for index, row in enumerate(rest) if row.text.strip() == "end"), None)
    if end is None:
        layout.errors.append(start.problem(0, "This `start` has no `end`. Add that line under the grid."))
    rows = [row for row in rest[:end] if row.text and not row.text.startswith(";")]
    visible = [row for row in rows if row.text.strip()]
    if visible and _has_frame(visible):
        rows = [row._replace(text=row.text.rstrip()) for row in visible]
    # There anything but a wall is floor, and so is what a short row lacks.
    width = max((len(row.text) for row in rows), default=0)
    layout.rows = [row._replace(text=row.text.ljust(width)) for row in rows]


def _take_quoted(layout: Layout, lines: list[Row], quoted: list[Row]) -> None:
    layout.dialect = "c"
    width = _commonest(len(row.text) for row in quoted)
    first, last = quoted[0].line, quoted[-1].line
    for line in lines[max(first - 2, 0) : last + 1]:
        strings = _strings(line)
        if first <= line.line <= last or any(len(row.text) == width for row in strings):
            layout.rows += strings
        rest = _C_STRING.sub("", line.text).strip(' \t{},;"')
        if len(rest) >= width - 1 and _is_row(rest):
            layout.errors.append(line.problem(0, "This row lacks a quote. Put one at each end."))
    layout.errors += filter(None, (_length_problem(row, len(row.text), width) for row in layout.rows))


def _take_bare(layout: Layout, lines: list[Row], bare: list[Row]) -> None:
    top, bottom = bare[0], bare[-1]
    # Beyond a solid wall no row is missing, so what stands there is a title.
    if top.line > 1 and top.text.strip().strip(WALLS) and _is_mistyped(lines[top.line - 2], top):
        top = lines[top.line - 2]
    if bottom.text.strip().strip(WALLS) and lines[bottom.line :] and _is_mistyped(lines[bottom.line], bottom):
        bottom = lines[bottom.line]
    inside = lines[top.line - 1 : bottom.line]
    rows = [row for row in inside if not _is_comment(row.text) or _is_mistyped(row, bare[0])]
    width = _commonest(len(row.text) for row in bare)
    blank = " " * width
    above = _leading(lines[: top.line - 1][::-1], blank)[::-1]
    below = _leading(lines[bottom.line :], blank)

    extents = {row.extent for row in rows}
    left, right = rows[0].extent
    juts_out = any(begin < left or end > right for begin, end in extents if end)
    rectangle = all(len(row.text) == width for row in rows)
    if _has_frame(rows) and (len(extents) == 1 or not (rectangle and (juts_out or above or below))):
        tally = Counter(row.extent for row in rows)
        left, right = max(rows[0].extent, rows[-1].extent, key=tally.__getitem__)
    else:
        left, right, rows = 0, width, above + rows + below
        if above or below or all(end < width for _, end in extents):
            doubt = f"The spaces round this grid count as floor, which makes it {width}x{len(rows)}."
            layout.doubts.append(rows[0].problem(width - 1, f"{doubt} {_USE_DOTS}"))
    # A tab has a message of its own, and leaves its row's length unknown.
    layout.errors += filter(None, (_edge_problem(row, left, right) for row in rows if "\t" not in row.text))
    layout.rows = [_cropped(row, left, right) for row in rows]


def _leading(lines: list[Row], text: str) -> list[Row]:
    return lines[: next((index for index, line in enumerate(lines) if line.text != text), None)]


def _has_frame(rows: list[Row]) -> bool:
    """Whether the top and bottom rows show where the grid ends, so that spaces beyond are padding."""
    return all(
        len(text) >= MIN_SIDE and {text[0], text[-1]} <= {*WALLS, "."} and 2 * text.count(" ") <= len(text)
        for text in (rows[0].text.strip(), rows[-1].text.strip())
    )


def _cropped(row: Row, left: int, right: int) -> Row:
    if "\t" in row.text:
        return row
    return Row(row.text[left:right].ljust(right - left), row.line, row.column + left)


def _edge_problem(row: Row, left: int, right: int) -> Problem | None:
    begin, end = row.extent
    if not end and len(row.text) != right:
        return row.problem(0, "There is a blank line inside the grid. Remove it, or write . for its floor.")
    if left and begin != left:
        return row.problem(begin, f"This row is indented unlike the others. Line it up. {_USE_DOTS}")
    if end < right < len(row.text):
        return row.problem(end, f"These spaces could be floor or padding. {_USE_DOTS}")
    inner = Row(row.text[left:], row.line, row.column + left)
    return _length_problem(inner, max(end, min(len(row.text), right)) - left, right - left)


def _length_problem(row: Row, length: int, width: int) -> Problem | None:
    if length == width:
        return None
    fault, cure = ("short", "Fill it up, with . for floor") if length < width else ("long", "Shorten it")
    message = f"This row is too {fault}: it has {length} cells, and the others have {width}. {cure}."
    return row.problem(min(length, width), message)
