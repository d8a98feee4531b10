"""A still picture of a position, as large as its box allows."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget

from snakebattle.core.board import Board
from snakebattle.core.state import State
from snakebattle.tui.painting.grid import ScreenGrid, largest_grid
from snakebattle.tui.painting.scene import Scene
from snakebattle.tui.painting.snakes import add_position, add_snake
from snakebattle.tui.painting.tiles import Appearance, TileKind
from snakebattle.tui.widgets.board import BoardView


class Preview(Widget):
    def __init__(self) -> None:
        super().__init__()
        self._view = BoardView()
        self._shown: tuple[State | None, Appearance] | None = None

    def compose(self) -> ComposeResult:
        yield self._view

    def show(self, state: State | None, appearance: Appearance) -> None:
        self._shown = state, appearance
        self._view.display = bool(state and self.size)
        self.border_title = state and Content(
            f"{state.board.name} · {state.board.width}×{state.board.height}"
        )
        if not (state and self.size):
            return
        board, (columns, rows) = state.board, self.size
        grid = largest_grid(board, appearance, columns, rows)
        if grid and (grid.appearance.cell_size > 1 or not appearance.letters):
            scene = Scene(board, grid)
            add_position(scene, state)
        else:
            # A letter is twice as tall as it is wide, so it stands for twice as many rows.
            tall = 1 + appearance.letters
            by = max(-(-board.width // columns), -(-board.height // (2 * rows)))
            walls = frozenset((x // by, y // (by * tall)) for x, y in board.walls)
            small = Board(-(-board.width // by), -(-board.height // (by * tall)), walls)
            scene = Scene(small, ScreenGrid.bare(small, appearance._replace(cell_size=1)))
            for x, y in state.food:
                scene.put((x // by, y // (by * tall)), TileKind.FOOD, appearance.palette.food)
            for seat, snake in enumerate(state.snakes):
                body = tuple(dict.fromkeys((x // by, y // (by * tall)) for x, y in snake.body))
                add_snake(scene, seat, snake._replace(body=body), appearance.palette.snakes[seat])
        self._view.show(scene)

    def on_resize(self) -> None:
        if self._shown:
            self.show(*self._shown)
