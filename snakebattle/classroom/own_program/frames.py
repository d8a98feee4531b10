"""Finding the matrices in what a program printed. Each printing of the matrix is a frame."""

import re
from collections.abc import Sequence
from typing import NamedTuple

HEAD, BODY, FOOD = "H", "X", "$"
"""These are the letters that the lab asks for."""

_STARTS_A_SCREEN = re.compile(r"\x1b(?:\[[\d;]*[HfJ]|c)")
_ESCAPE_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_TOP_WALL = re.compile(r" *(\S( ?)(\S)(?:\2\3){3,}\2\S)")
"""It is a corner, a run of one character, and a corner. There may be a space after each."""
_GAME_OVER = re.compile(r"game\s*over", re.IGNORECASE)
_MOST_ROWS = 60
_LINES_BEFORE_FIRST_FRAME = 300


class Frames(NamedTuple):
    """All the frames that a program printed."""

    cells: list[str]
    """Each string holds the cells of one frame, row after row, one character for each."""
    width: int
    unread_at_end: int
    """This many matrices follow the last frame, and are too damaged to be read."""
    ends_with_game_over: bool
    """Whether "Game Over" first appears after the last frame."""

    def rows(self, frame: str) -> tuple[str, ...]:
        """Return one of the frames as its rows."""
        return tuple(frame[start : start + self.width] for start in range(0, len(frame), self.width))


class _Layout(NamedTuple):
    """Where a matrix stands in its lines, and what its top wall looks like."""

    top_wall: str
    margin: int
    columns_per_cell: int

    def row(self, line: str) -> str:
        """Return the cells of the matrix that are in this line."""
        width = len(self.top_wall)
        return line[self.margin :: self.columns_per_cell][:width].ljust(width)

    def is_wall(self, row: str) -> bool:
        """Return whether the row is the top or bottom wall, of which the snake may hide one cell."""
        brick = self.top_wall[1]
        return row.count(brick) >= self.top_wall.count(brick) - 1


def read_frames(output: str) -> Frames | None:
    """Return every frame that is shaped like the first walled box with a head in it.

    The result is None if there is no such frame with exactly one head.
    """
    lines = _plain_lines(output)
    if not (first := _find_first_frame(lines)):
        return None
    layout, height = first
    rows = [layout.row(line) for line in lines]
    cells = []
    top = end = 0
    while top + height <= len(rows):
        frame = rows[top : top + height]
        if layout.is_wall(frame[0]) and layout.is_wall(frame[-1]) and not layout.is_wall(frame[1]):
            cells.append("".join(frame))
            top = end = top + height
        else:
            top += 1
    if not any(frame.count(HEAD) == 1 for frame in cells):
        return None
    unread = sum(HEAD in line and layout.top_wall[1] in line for line in lines[end:])
    game_over_at = next((number for number, line in enumerate(lines) if _GAME_OVER.search(line)), -1)
    return Frames(cells, len(layout.top_wall), unread, ends_with_game_over=game_over_at >= end)


def _plain_lines(output: str) -> list[str]:
    """Return the lines without their colours and control characters."""
    text = _ESCAPE_CODE.sub("", _STARTS_A_SCREEN.sub("\n", output))
    # Windows' console shows a NUL as a space, and some programs use it for the floor.
    text = text.replace("\0", " ").replace("\r", "").replace("\a", "")
    return _CONTROL_CHARACTER.sub("?", text).split("\n")


def _find_first_frame(lines: Sequence[str]) -> tuple[_Layout, int] | None:
    """Return the layout and the height of the first walled box that holds a head and no words."""
    for top, line in enumerate(lines[:_LINES_BEFORE_FIRST_FRAME]):
        if not (wall := _TOP_WALL.match(line)):
            continue
        columns_per_cell = len(wall[2]) + 1
        layout = _Layout(wall[1][::columns_per_cell], wall.start(1), columns_per_cell)
        inside: list[str] = []
        for row in map(layout.row, lines[top + 1 : top + _MOST_ROWS]):
            if layout.is_wall(row):
                if _is_a_board("".join(inside)):
                    return layout, len(inside) + 2
                break
            if row.startswith(" "):
                break
            inside.append(row)
    return None


def _is_a_board(cells: str) -> bool:
    """Return whether a box holds one head, and too few other letters to be a title or a menu."""
    other_letters = {cell for cell in cells if cell.isalpha()} - {HEAD, BODY}
    return cells.count(HEAD) == 1 and len(other_letters) <= 2
