"""Where a board's cells lie among a terminal's columns and rows."""

from typing import NamedTuple, Self

from textual.geometry import Region

from snakebattle.core.board import Board
from snakebattle.core.geometry import Cell
from snakebattle.tui.painting.tiles import Appearance

MAX_CELL_SIZE = 10


class ScreenGrid(NamedTuple):
    appearance: Appearance
    columns: range
    rows: range
    """The cells that are drawn whole. Those around them are the frame, which is one pixel thick."""
    left: int = 0
    top: int = 0
    """The pixels before the first whole cell."""

    @classmethod
    def bare(cls, board: Board, appearance: Appearance) -> Self:
        return cls(appearance, range(board.width), range(board.height))

    @classmethod
    def framed(cls, board: Board, appearance: Appearance) -> Self:
        """A wall all round becomes the frame, except in the lab's matrix."""
        walled = board.is_walled_in and min(board.width, board.height) > 2
        if walled and appearance.letters:
            return cls.bare(board, appearance)
        # Cells of an even height keep to whole rows, as characters need.
        top = 2 - appearance.cell_height % 2
        return cls(
            appearance, range(walled, board.width - walled), range(walled, board.height - walled), 1, top
        )

    @property
    def size(self) -> tuple[int, int]:
        """In columns and rows."""
        height = len(self.rows) * self.appearance.cell_height + 2 * self.top
        return len(self.columns) * self.appearance.cell_size + 2 * self.left, (height + 1) // 2

    def region(self, cell: Cell) -> Region:
        """The characters that show any of the cell."""
        x, y = self._corner(cell)
        return Region(
            x, y // 2, self.appearance.cell_size, (y + self.appearance.cell_height + 1) // 2 - y // 2
        )

    def text_row(self, cell: Cell) -> int:
        """The row in the middle of the cell."""
        return (self._corner(cell)[1] + (self.appearance.cell_height - 1) // 2) // 2

    def cell_at(self, column: int, row: int) -> Cell:
        return self.columns.start + (column - self.left) // self.appearance.cell_size, self.locate(2 * row)[0]

    def cells_in(self, line: Region) -> list[Cell]:
        """Those that show in this stretch of one row."""
        first, last = (self.cell_at(column, line.y)[0] for column in (line.x, line.right - 1))
        rows = {self.locate(2 * line.y + half)[0] for half in (0, 1)}
        return [(x, y) for x in range(first, last + 1) for y in rows]

    def locate(self, pixel_row: int) -> tuple[int, int]:
        """The row of cells, and how far down in it."""
        row, within = divmod(pixel_row - self.top, self.appearance.cell_height)
        return self.rows.start + row, within

    def _corner(self, cell: Cell) -> tuple[int, int]:
        x, y = cell[0] - self.columns.start, cell[1] - self.rows.start
        return self.left + x * self.appearance.cell_size, self.top + y * self.appearance.cell_height


def largest_grid(
    board: Board, appearance: Appearance, columns: int, rows: int, framed: bool = True
) -> ScreenGrid | None:
    """The largest cells at which the board fits this room."""
    for cell_size in range(2 if appearance.letters else MAX_CELL_SIZE, 0, -1):
        grid = (ScreenGrid.framed if framed else ScreenGrid.bare)(
            board, appearance._replace(cell_size=cell_size)
        )
        # One row short, as under tmux, the frame lies on the floor's edge before the cells shrink.
        for way in (grid, *[grid._replace(top=0)] * (cell_size > 2)):
            if way.size[0] <= columns and way.size[1] <= rows:
                return way
    return None
