"""The editor's cursor, and the brush that it holds."""

from snakebattle.core.geometry import Cell, line
from snakebattle.mapping.editing.draft import BRUSHES, Brush, Draft, Tool


class Pen:
    def __init__(self, draft: Draft) -> None:
        self.brush: Brush = Tool.WALL
        self.is_down = False
        """Whether moving draws."""
        self._draft = draft
        self._at = draft.board.width // 2, draft.board.height // 2

    @property
    def at(self) -> Cell:
        """Always on the map, even when that has shrunk."""
        board, (x, y) = self._draft.board, self._at
        return max(0, min(x, board.width - 1)), max(0, min(y, board.height - 1))

    def jump(self, cell: Cell) -> None:
        self._at = cell

    def move_by(self, dx: int, dy: int) -> None:
        cell = self.at[0] + dx, self.at[1] + dy
        if self.is_down:
            self.drag(cell, self.brush)
        else:
            self.jump(cell)

    def press(self, cell: Cell, brush: Brush) -> None:
        self.jump(cell)
        self.stamp(brush)

    def drag(self, cell: Cell, brush: Brush) -> None:
        """A quick mouse skips cells, so the whole way there is drawn."""
        origin = self.at
        self.jump(cell)
        if isinstance(brush, Tool):
            self._draft.paint(line(origin, self.at), brush, carry_on=True)

    def stamp(self, brush: Brush) -> None:
        if isinstance(brush, Tool):
            self._draft.paint([self.at], brush)
        else:
            self._draft.place_start(brush, self.at)

    def toggle(self) -> None:
        """Use the brush, or clear a cell that already has its mark."""
        board = self._draft.board
        marked = {Tool.WALL: board.walls, Tool.FOOD: board.food}
        is_marked = isinstance(self.brush, Tool) and self.at in marked.get(self.brush, ())
        self.stamp(Tool.FLOOR if is_marked else self.brush)

    def lift_or_lower(self) -> None:
        self.is_down = not self.is_down
        if self.is_down:
            self.stamp(self.brush)

    def next_brush(self, step: int = 1) -> None:
        self.brush = BRUSHES[(BRUSHES.index(self.brush) + step) % len(BRUSHES)]
