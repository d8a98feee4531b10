"""The editor's cursor, and the brush that it holds."""

from snakebattle.core.geometry import Cell, line
from snakebattle.mapping.editing.draft import BRUSHES, Brush, Draft, Material


class Pen:
    """A cursor that draws on a draft. While it is down, it draws wherever it moves."""

    def __init__(self, draft: Draft) -> None:
        self.brush: Brush = Material.WALL
        self.is_down = False
        self._draft = draft
        self._cell = draft.board.width // 2, draft.board.height // 2

    @property
    def cell(self) -> Cell:
        """The cell that the pen is on. It is always on the map, even after that has shrunk."""
        board = self._draft.board
        x, y = self._cell
        return max(0, min(x, board.width - 1)), max(0, min(y, board.height - 1))

    def jump_to(self, cell: Cell) -> None:
        """Move without drawing, even if the pen is down."""
        self._cell = cell

    def move_by(self, dx: int, dy: int) -> None:
        """Move, and draw on the way if the pen is down."""
        x, y = self.cell
        if self.is_down:
            self.drag_to((x + dx, y + dy), self.brush)
        else:
            self.jump_to((x + dx, y + dy))

    def press_at(self, cell: Cell, brush: Brush) -> None:
        """Move to the cell and begin a new stroke there, as a click does."""
        self.jump_to(cell)
        self.apply_brush(brush)

    def drag_to(self, cell: Cell, brush: Brush) -> None:
        """Continue the stroke in a straight line to this cell. A brush for a start draws nothing."""
        origin = self.cell
        self.jump_to(cell)
        if isinstance(brush, Material):
            self._draft.paint(line(origin, self.cell), brush, continue_stroke=True)

    def apply_brush(self, brush: Brush) -> None:
        """Use this brush once, on the pen's cell."""
        if isinstance(brush, Material):
            self._draft.paint([self.cell], brush)
        else:
            self._draft.place_start(brush, self.cell)

    def draw_or_erase(self) -> None:
        """Use the pen's own brush, or clear the cell if it already holds what the brush would put there."""
        board = self._draft.board
        wall_on_wall = self.brush is Material.WALL and self.cell in board.walls
        food_on_food = self.brush is Material.FOOD and self.cell in board.food
        self.apply_brush(Material.FLOOR if wall_on_wall or food_on_food else self.brush)

    def lift_or_lower(self) -> None:
        """Lift the pen if it is down. Otherwise lower it, which draws on its cell."""
        self.is_down = not self.is_down
        if self.is_down:
            self.apply_brush(self.brush)

    def next_brush(self, step: int = 1) -> None:
        """Take the brush that is this many places further in `BRUSHES`, going round at the ends."""
        self.brush = BRUSHES[(BRUSHES.index(self.brush) + step) % len(BRUSHES)]
