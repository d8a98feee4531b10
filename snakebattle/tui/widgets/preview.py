"""A still picture of a position, as large as its box allows."""

from math import ceil

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget

from snakebattle.core.board import Board
from snakebattle.core.geometry import Cell
from snakebattle.core.state import State
from snakebattle.tui.painting.grid import ScreenGrid, largest_grid
from snakebattle.tui.painting.scene import Scene
from snakebattle.tui.painting.snakes import add_position, add_snake
from snakebattle.tui.painting.tiles import Appearance, TileKind
from snakebattle.tui.widgets.board import BoardView


class Preview(Widget):
    """Shows one position in a box, under the map's name and size."""

    def __init__(self) -> None:
        super().__init__()
        self._view = BoardView()
        self._shown: tuple[State | None, Appearance] | None = None

    def compose(self) -> ComposeResult:
        yield self._view

    def show(self, state: State | None, appearance: Appearance) -> None:
        """Show this position under the map's name and size, or nothing for None.

        A map that does not fit is shrunk.
        """
        self._shown = state, appearance
        self._view.display = bool(state and self.size)
        self.border_title = None
        if state:
            self.border_title = Content(f"{state.board.name} · {state.board.width}×{state.board.height}")
        if not (state and self.size):
            return
        board, (columns, rows) = state.board, self.size
        grid = largest_grid(board, appearance, columns, rows)
        if grid and (grid.appearance.cell_size > 1 or not appearance.letters):
            scene = Scene(board, grid)
            add_position(scene, state)
        else:
            scene = _shrunken_scene(state, appearance, columns, rows)
        self._view.show(scene)

    def on_resize(self) -> None:
        """Draw the position again at the new size."""
        if self._shown:
            self.show(*self._shown)


def _shrunken_scene(state: State, appearance: Appearance, columns: int, rows: int) -> Scene:
    """Return a scene that fits, in which each pixel or letter stands for a block of cells."""
    board, palette = state.board, appearance.palette
    block_width = ceil(max(board.width / columns, board.height / (2 * rows)))
    # A letter is twice as tall as it is wide, so it stands for twice as many rows.
    block_height = 2 * block_width if appearance.letters else block_width

    def shrink(cell: Cell) -> Cell:
        """Return the cell of the small board that stands for this cell's block."""
        return cell[0] // block_width, cell[1] // block_height

    walls = frozenset(map(shrink, board.walls))
    small = Board(ceil(board.width / block_width), ceil(board.height / block_height), walls)
    scene = Scene(small, ScreenGrid.bare(small, appearance._replace(cell_size=1)))
    for food in state.food:
        scene.put(shrink(food), TileKind.FOOD, palette.food)
    for seat, snake in enumerate(state.snakes):
        body = tuple(dict.fromkeys(map(shrink, snake.body)))
        add_snake(scene, seat, snake._replace(body=body), palette.snakes[seat])
    return scene
