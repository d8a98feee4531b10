"""Finding a grid that is written as the lab writes it: an array of C strings, with any code round it."""

import re

from snakebattle.core.board import MIN_SIDE
from snakebattle.mapping.formats.source import (
    MapSource,
    SourceLine,
    looks_like_grid_row,
    most_common_length,
    row_length_error,
)

# Comments are matched too, so that quotes inside them are passed over.
_C_STRING_OR_COMMENT = re.compile(r'//.*|/\*.*?(?:\*/|$)|"(?P<string>[^"]*)"')


def find_c_grid(lines: list[SourceLine]) -> MapSource | None:
    """Return the lines with their grid, or None if fewer than two of their strings look like rows."""
    likely_rows = [string for line in lines for string in _strings_in(line) if _could_be_row(string.text)]
    if len(likely_rows) < 2:
        return None
    source = MapSource(lines, format="c")
    width = most_common_length(likely_rows)
    first, last = likely_rows[0].number, likely_rows[-1].number
    # The lines just before and just after may hold rows that a typo has disguised.
    for line in lines[max(first - 2, 0) : last + 1]:
        strings = _strings_in(line)
        if first <= line.number <= last or any(len(string.text) == width for string in strings):
            source.grid_rows += strings
        unquoted = _C_STRING_OR_COMMENT.sub("", line.text).strip(' \t{},;"')
        if len(unquoted) >= width - 1 and looks_like_grid_row(unquoted):
            source.errors.append(line.problem_at(0, "This row lacks a quote. Put one at each end."))
    for row in source.grid_rows:
        if error := row_length_error(row, len(row.text), width):
            source.errors.append(error)
    return source


def _strings_in(line: SourceLine) -> list[SourceLine]:
    """Return what stands between quotes on this line. A map's own comments and header have no strings."""
    if line.text.lstrip().startswith((";", "name:", "author:")):
        return []
    return [
        SourceLine(match["string"], line.number, match.start("string") + 1)
        for match in _C_STRING_OR_COMMENT.finditer(line.text)
        if match["string"] is not None
    ]


def _could_be_row(text: str) -> bool:
    """Return whether a C string is long enough for a row, and is blank or looks like one."""
    return len(text) >= MIN_SIDE and (text.isspace() or looks_like_grid_row(text))
