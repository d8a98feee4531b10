"""Shares the terminal between the board and the panel."""

from typing import Literal, NamedTuple

from snakebattle.core.board import Board
from snakebattle.mapping.fit import terminal_size
from snakebattle.tui.painting.grid import ScreenGrid, largest_grid
from snakebattle.tui.painting.tiles import Appearance

_TOP_AND_FOOTER_ROWS = 2
_MIN_SIDE_COLUMNS, _MAX_SIDE_COLUMNS = 22, 60
_SIDE_ROWS = 28
_MIN_BELOW_ROWS, _MAX_BELOW_ROWS = 6, 10
_BELOW_COLUMNS = 80


class Arrangement(NamedTuple):
    """How large the board's cells are, and where the panel goes. Sizes are in columns and rows."""

    grid: ScreenGrid
    panel: Literal["side", "below", "none"]
    panel_size: tuple[int, int]
    size: tuple[int, int]
    """This is the size of the board and the panel together."""


def size_needed(board: Board, appearance: Appearance) -> tuple[int, int]:
    """Return the columns and rows of the smallest terminal that can show this board."""
    columns, rows = terminal_size(board, half_blocks=True)
    if appearance.letters:
        _, rows = terminal_size(board, half_blocks=False)
    return columns, rows


def arrange(
    board: Board, appearance: Appearance, columns: int, rows: int, needs_panel: bool = False
) -> Arrangement | None:
    """Return the best arrangement for a terminal of this size, or None if the board does not fit.

    With `needs_panel`, the cells shrink as far as it takes to make room for a panel.
    """
    min_columns, min_rows = size_needed(board, appearance)
    if columns < min_columns or rows < min_rows:
        return None
    rows -= _TOP_AND_FOOTER_ROWS
    options: list[Arrangement] = []
    if grid := largest_grid(board, appearance, columns - _MIN_SIDE_COLUMNS, rows):
        width, height = grid.size
        panel = min(columns - width, _MAX_SIDE_COLUMNS), max(height, min(rows, _SIDE_ROWS))
        options.append(Arrangement(grid, "side", panel, (width + panel[0], panel[1])))
    if grid := largest_grid(board, appearance, columns, rows - _MIN_BELOW_ROWS):
        width, height = grid.size
        panel = max(width, min(columns, _BELOW_COLUMNS)), min(rows - height, _MAX_BELOW_ROWS)
        options.append(Arrangement(grid, "below", panel, (panel[0], height + panel[1])))
    if not (needs_panel and options) and (grid := largest_grid(board, appearance, columns, rows)):
        options.append(Arrangement(grid, "none", (0, 0), grid.size))
    return max(options, key=_preference, default=None)


def _preference(option: Arrangement) -> tuple[bool, bool, int]:
    """Rank cells that can hold characters first, then having a panel, and then the size of a cell."""
    pixels = option.grid.appearance.cell_size
    return pixels > 1, option.panel != "none", pixels
