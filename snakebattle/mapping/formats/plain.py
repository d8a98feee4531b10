"""Finding a grid that is drawn as plain text, among its header, titles, comments and padding."""

from collections import Counter
from collections.abc import Iterable
from itertools import takewhile

from snakebattle.mapping.formats.problems import MapProblem
from snakebattle.mapping.formats.source import (
    HEADER_LINE,
    WALL_SYMBOLS,
    MapSource,
    SourceLine,
    has_visible_edges,
    is_comment,
    looks_like_grid_row,
    most_common_length,
    row_length_error,
    share_of_grid_symbols,
)

_USE_DOTS = "Write . for floor at the edge."


def find_plain_grid(lines: list[SourceLine]) -> MapSource:
    """Return the lines with their grid, which has no rows if no line looks like one."""
    source = MapSource(lines)
    likely_rows = [line for line in lines if looks_like_grid_row(line.text)]
    if not likely_rows:
        return source
    first = _outermost_row(lines, likely_rows[0], step=-1).number
    last = _outermost_row(lines, likely_rows[-1], step=1).number
    rows = [
        line
        for line in lines[first - 1 : last]
        if not is_comment(line.text) or _is_mistyped_row(line, likely_rows[0])
    ]
    width = most_common_length(likely_rows)
    spaces_above = _leading_rows_of_spaces(reversed(lines[: first - 1]), width)[::-1]
    spaces_below = _leading_rows_of_spaces(lines[last:], width)
    has_rows_of_spaces = bool(spaces_above or spaces_below)

    if _outer_spaces_are_padding(rows, width, has_rows_of_spaces):
        rows_with_span = Counter(row.visible_span for row in rows)
        left, right = max(rows[0].visible_span, rows[-1].visible_span, key=lambda span: rows_with_span[span])
    else:
        left, right = 0, width
        rows = spaces_above + rows + spaces_below
        if has_rows_of_spaces or all(row.visible_span[1] < width for row in rows):
            warning = f"The spaces round this grid count as floor, which makes it {width}x{len(rows)}."
            source.warnings.append(rows[0].problem_at(width - 1, f"{warning} {_USE_DOTS}"))

    for row in rows:
        if "\t" in row.text:
            # A tab gets an error of its own later, and leaves its row's length unknown.
            source.grid_rows.append(row)
            continue
        if error := _alignment_error(row, left, right):
            source.errors.append(error)
        cells = row.text[left:right].ljust(right - left)
        source.grid_rows.append(SourceLine(cells, row.number, row.column + left))
    return source


def _outermost_row(lines: list[SourceLine], row: SourceLine, step: int) -> SourceLine:
    """Return the line above (-1) or below (1) this row if that is a mistyped row, and else the row itself."""
    index = row.number - 1 + step
    # Beyond a solid wall no row is missing, so what stands there is a title.
    is_solid_wall = set(row.text.strip()) <= set(WALL_SYMBOLS)
    if not is_solid_wall and 0 <= index < len(lines) and _is_mistyped_row(lines[index], row):
        return lines[index]
    return row


def _is_mistyped_row(line: SourceLine, real_row: SourceLine) -> bool:
    """Return whether a line that reads as a title or a comment is so like a real row that it must be one."""
    text = line.text.strip()
    ends_alike = len(line.text) == len(real_row.text) or line.visible_span[1] == real_row.visible_span[1]
    if not text or not ends_alike:
        return False
    if is_comment(text):
        return looks_like_grid_row(text[1:]) and text[1] != " "
    return not HEADER_LINE.match(line.text) and share_of_grid_symbols(line.text) >= 0.5


def _leading_rows_of_spaces(lines: Iterable[SourceLine], width: int) -> list[SourceLine]:
    """Return the first lines, for as long as each is exactly `width` spaces."""
    return list(takewhile(lambda line: line.text == " " * width, lines))


def _outer_spaces_are_padding(rows: list[SourceLine], width: int, has_rows_of_spaces: bool) -> bool:
    """Return whether the spaces round the visible characters are an indent or a margin, and not floor."""
    if not has_visible_edges(rows):
        return False
    spans = {row.visible_span for row in rows}
    is_rectangle = all(len(row.text) == width for row in rows)
    if len(spans) == 1 or not is_rectangle:
        return True
    top_start, top_end = rows[0].visible_span
    sticks_out = any(start < top_start or end > top_end for start, end in spans if end)
    return not sticks_out and not has_rows_of_spaces


def _alignment_error(row: SourceLine, left: int, right: int) -> MapProblem | None:
    """Return the error for a row that does not run from index `left` to `right`, or None if it does."""
    start, end = row.visible_span
    if not end and len(row.text) != right:
        return row.problem_at(
            0, "There is a blank line inside the grid. Remove it, or write . for its floor."
        )
    if left and start != left:
        return row.problem_at(start, f"This row is indented unlike the others. Line it up. {_USE_DOTS}")
    if end < right < len(row.text):
        return row.problem_at(end, f"These spaces could be floor or padding. {_USE_DOTS}")
    unindented = SourceLine(row.text[left:], row.number, row.column + left)
    end_without_padding = max(end, min(len(row.text), right))
    return row_length_error(unindented, end_without_padding - left, right - left)
