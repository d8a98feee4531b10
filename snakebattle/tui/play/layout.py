"""Sharing the terminal between the board and the panel."""

from typing import Literal, NamedTuple

from snakebattle.core.board import Board
from snakebattle.mapping.fit import terminal_size
from snakebattle.tui.painting.grid import ScreenGrid, largest_grid
from snakebattle.tui.painting.tiles import Appearance

_TOP_AND_FOOTER = 2
_SIDE_COLUMNS = range(22, 61)
_SIDE_ROWS = 28
_BELOW_ROWS = range(6, 11)


class Arrangement(NamedTuple):
    grid: ScreenGrid
    panel: Literal["side", "below", "none"]
    panel_size: tuple[int, int]
    size: tuple[int, int]
    """Of the board and the panel together."""


def size_needed(board: Board, appearance: Appearance) -> tuple[int, int]:
    columns, rows = terminal_size(board, half_blocks=True)
    return columns, terminal_size(board, half_blocks=False)[1] if appearance.letters else rows


def arrange(board: Board, appearance: Appearance, columns: int, rows: int) -> Arrangement | None:
    """Cells that can hold characters come first, then the panel, then size. None if nothing fits."""
    least_columns, least_rows = size_needed(board, appearance)
    if columns < least_columns or rows < least_rows:
        return None
    rows -= _TOP_AND_FOOTER
    ways: list[Arrangement] = []
    if grid := largest_grid(board, appearance, columns - _SIDE_COLUMNS[0], rows):
        width, height = grid.size
        panel = min(columns - width, _SIDE_COLUMNS[-1]), max(height, min(rows, _SIDE_ROWS))
        ways.append(Arrangement(grid, "side", panel, (width + panel[0], panel[1])))
    if grid := largest_grid(board, appearance, columns, rows - _BELOW_ROWS[0]):
        width, height = grid.size
        panel = max(width, min(columns, 80)), min(rows - height, _BELOW_ROWS[-1])
        ways.append(Arrangement(grid, "below", panel, (panel[0], height + panel[1])))
    if grid := largest_grid(board, appearance, columns, rows):
        ways.append(Arrangement(grid, "none", (0, 0), grid.size))

    def merit(way: Arrangement) -> tuple[bool, bool, int]:
        return way.grid.appearance.cell_size > 1, way.panel != "none", way.grid.appearance.cell_size

    return max(ways, key=merit, default=None)
