"""Where a board's cells lie among a terminal's columns and rows."""

from typing import NamedTuple, Self

from textual.geometry import Region

from snakebattle.core.board import Board
from snakebattle.core.geometry import Cell
from snakebattle.tui.painting.tiles import Appearance

MAX_CELL_SIZE = 10


class ScreenGrid(NamedTuple):
    """Converts between a board's cells and the columns and rows of the widget that shows them."""

    appearance: Appearance
    columns: range
    rows: range
    """These cells are drawn whole. Those around them are the frame, which is one pixel thick."""
    left: int = 0
    top: int = 0
    """This many pixels lie before the first whole cell."""

    @classmethod
    def bare(cls, board: Board, appearance: Appearance) -> Self:
        """Return a grid that draws every cell whole, with no frame."""
        return cls(appearance, range(board.width), range(board.height))

    @classmethod
    def framed(cls, board: Board, appearance: Appearance) -> Self:
        """Return a grid with a thin frame. An outer wall becomes that frame, except in letters."""
        walled = board.is_walled_in and min(board.width, board.height) > 2
        if walled and appearance.letters:
            return cls.bare(board, appearance)
        inset = 1 if walled else 0
        # Cells of an even height keep to whole rows, as characters need.
        top = 2 - appearance.cell_height % 2
        return cls(appearance, range(inset, board.width - inset), range(inset, board.height - inset), 1, top)

    @property
    def size(self) -> tuple[int, int]:
        """The columns and rows that the whole board takes."""
        height = len(self.rows) * self.appearance.cell_height + 2 * self.top
        return len(self.columns) * self.appearance.cell_size + 2 * self.left, (height + 1) // 2

    def region(self, cell: Cell) -> Region:
        """Return the characters that show any part of the cell."""
        x, y = self._corner(cell)
        return Region(
            x, y // 2, self.appearance.cell_size, (y + self.appearance.cell_height + 1) // 2 - y // 2
        )

    def text_row(self, cell: Cell) -> int:
        """Return the row in the middle of the cell, on which its label is written."""
        return (self._corner(cell)[1] + (self.appearance.cell_height - 1) // 2) // 2

    def cell_at(self, column: int, row: int) -> Cell:
        """Return the cell that shows in the upper half of this character."""
        return self.columns.start + (column - self.left) // self.appearance.cell_size, self.locate(2 * row)[0]

    def cells_in(self, line: Region) -> list[Cell]:
        """Return the cells that show in this stretch of one row."""
        first, last = (self.cell_at(column, line.y)[0] for column in (line.x, line.right - 1))
        rows = {self.locate(2 * line.y + half)[0] for half in (0, 1)}
        return [(x, y) for x in range(first, last + 1) for y in rows]

    def locate(self, pixel_row: int) -> tuple[int, int]:
        """Return the row of cells that holds this line of pixels, and how far down in it the line lies."""
        row, within = divmod(pixel_row - self.top, self.appearance.cell_height)
        return self.rows.start + row, within

    def _corner(self, cell: Cell) -> tuple[int, int]:
        """Return the cell's top left corner in pixels, which are a column wide and half a row high."""
        x, y = cell[0] - self.columns.start, cell[1] - self.rows.start
        return self.left + x * self.appearance.cell_size, self.top + y * self.appearance.cell_height


def largest_grid(
    board: Board, appearance: Appearance, columns: int, rows: int, framed: bool = True
) -> ScreenGrid | None:
    """Return the grid with the largest cells that fits these columns and rows, or None if none does."""
    make_grid = ScreenGrid.framed if framed else ScreenGrid.bare
    for cell_size in range(2 if appearance.letters else MAX_CELL_SIZE, 0, -1):
        grid = make_grid(board, appearance._replace(cell_size=cell_size))
        # One row short, as under tmux, the frame lies on the floor's edge before the cells shrink.
        if grid.size[1] > rows and cell_size > 2:
            grid = grid._replace(top=0)
        if grid.size[0] <= columns and grid.size[1] <= rows:
            return grid
    return None
