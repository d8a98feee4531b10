"""The widget that shows the editor's drawing, and reports where the mouse points."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.message import Message

from snakebattle.core.board import Board
from snakebattle.core.geometry import Cell
from snakebattle.core.state import Snake
from snakebattle.mapping.checks import BoardReport
from snakebattle.tui.painting.grid import ScreenGrid
from snakebattle.tui.painting.palette import blend
from snakebattle.tui.painting.scene import Scene
from snakebattle.tui.painting.snakes import add_snake
from snakebattle.tui.painting.tiles import Appearance, Label, Tile, TileKind
from snakebattle.tui.widgets.board import BoardView

_LEFT_BUTTON = 1


class EditorCanvas(BoardView):
    """Shows the map that is being edited, and posts `CellPointedAt` for the mouse."""

    @dataclass
    class CellPointedAt(Message):
        """The mouse has moved to a cell, or a button was pressed on one."""

        cell: Cell
        button: int
        """This is the number of the button that is held, or 0 if none is."""
        is_press: bool

        @property
        def erases(self) -> bool:
            """Whether the middle or the right button is held, either of which erases."""
            return self.button > _LEFT_BUTTON

    _held_button = 0

    def draw(
        self, board: Board, report: BoardReport, cursors: Sequence[Cell], pen_down: bool, grid: ScreenGrid
    ) -> None:
        """Show the board, its snakes and its problems. `cursors` is the pen, then its mirror images."""
        scene, appearance = Scene(board, grid), grid.appearance
        # Hatched, because without colour a tint would pass for a wall.
        for cell in board.floor & {cell for problem in report.problems for cell in problem.area}:
            scene.put(cell, TileKind.HAZARD, blend(appearance.palette.floor, appearance.palette.danger, 0.6))
        _add_snakes(scene, report.snakes)
        for cell in board.food:
            scene.put(cell, TileKind.FOOD, appearance.palette.food)
        _add_cursors(scene, cursors, pen_down)
        self.show(scene)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Begin a stroke, which keeps the mouse until the button is let go."""
        self._held_button = event.button
        self.capture_mouse()
        self._post_pointed_cell(event, is_press=True)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """Report the cell under the mouse, and end the stroke if no button is held any more."""
        if not event.button:  # It may have been let go outside the terminal.
            self.on_mouse_up()
        self._post_pointed_cell(event, is_press=False)

    def on_mouse_up(self) -> None:
        """End the stroke, if there is one."""
        if self._held_button:
            self._held_button = 0
            self.release_mouse()

    def _post_pointed_cell(self, event: events.MouseEvent, is_press: bool) -> None:
        """Post `CellPointedAt` for the cell under the mouse, which may lie off the board."""
        assert self.scene
        self.post_message(
            self.CellPointedAt(self.scene.grid.cell_at(event.x, event.y), self._held_button, is_press)
        )


def _add_snakes(scene: Scene, snakes: Sequence[Snake]) -> None:
    """Draw and number the starting snakes. Those whose start the map does not fix are faint."""
    board, palette = scene.board, scene.appearance.palette
    starts = dict(enumerate(board.starts))
    number_cells = {seat: head for seat, head in starts.items() if head}
    for seat, snake in enumerate(snakes):
        if seat == 0 and len(board.body) > 1:
            snake = Snake(board.body, board.heading or snake.heading)
        # The report lags a moment behind the drawing, so a snake may no longer fit it.
        if starts.get(seat) in (None, snake.head) and board.floor.issuperset(snake.body):
            faintness = 0 if starts.get(seat) else 0.7
            add_snake(scene, seat, snake, blend(palette.snakes[seat], palette.floor, faintness))
            number_cells[seat] = snake.body[1]
    for seat, cell in number_cells.items():
        scene.set_label(
            cell, _seat_number_label(seat, bool(starts.get(seat)), scene.tile(cell), scene.appearance)
        )


def _add_cursors(scene: Scene, cursors: Sequence[Cell], pen_down: bool) -> None:
    """Mark the pen's cell, which is the first, with brackets, and its empty mirror images with dots."""
    palette = scene.appearance.palette
    pen_cell, *mirror_images = cursors
    for cell in mirror_images:
        if cell not in scene.objects:
            scene.set_label(cell, Label("::", palette.accent))
    under = scene.tile(pen_cell)
    background = palette.accent if pen_down else blend(under.colour, palette.accent, 0.25)
    foreground = palette.background if pen_down or under.kind == TileKind.SNAKE else palette.accent
    brackets = "[".ljust(scene.appearance.cell_size - 1) + "]"
    scene.set_label(pen_cell, Label(brackets, foreground, background))


def _seat_number_label(seat: int, is_fixed: bool, under: Tile, appearance: Appearance) -> Label:
    """Return a snake's number, from 1, in colours that show on `under` and say if its start is fixed."""
    palette, text = appearance.palette, str(seat + 1)
    if appearance.letters:
        return Label(f"{text} ", palette.snakes[seat] if is_fixed else palette.muted)
    # A start with no room for its snake has no body to write on.
    background = None if under.kind == TileKind.SNAKE else palette.snakes[seat]
    return Label(text, palette.floor if is_fixed else palette.text, background)
