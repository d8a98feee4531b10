"""The editor's board. It reports where the mouse points."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.message import Message

from snakebattle.core.board import Board
from snakebattle.core.geometry import Cell
from snakebattle.core.state import Snake
from snakebattle.mapping.checks import Review
from snakebattle.tui.painting.grid import Grid
from snakebattle.tui.painting.palette import blend
from snakebattle.tui.painting.scene import Scene
from snakebattle.tui.painting.snakes import add_snake
from snakebattle.tui.painting.tiles import Label, Look, Tile, TileKind
from snakebattle.tui.widgets.board import BoardView

_LEFT_BUTTON = 1


class EditorCanvas(BoardView):
    @dataclass
    class Pointed(Message):
        cell: Cell
        button: int
        """The one that is held, or 0."""
        is_press: bool

        @property
        def erases(self) -> bool:
            return self.button > _LEFT_BUTTON

    _held = 0

    def draw(self, board: Board, review: Review, cursors: Sequence[Cell], pen_down: bool, grid: Grid) -> None:
        """The first cursor is the pen, and the others are its mirror images."""
        scene, look = Scene(board, grid), grid.look
        # Hatched, because without colour a tint would pass for a wall.
        for cell in board.floor & {cell for finding in review.findings for cell in finding.cells}:
            scene.put(cell, TileKind.HAZARD, blend(look.palette.floor, look.palette.danger, 0.6))
        _add_snakes(scene, review.snakes)
        for cell in board.food:
            scene.put(cell, TileKind.FOOD, look.palette.food)
        _add_cursors(scene, cursors, pen_down)
        self.show(scene)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._held = event.button
        self.capture_mouse()
        self._point(event, is_press=True)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if not event.button:  # It may have been let go outside the terminal.
            self.on_mouse_up()
        self._point(event, is_press=False)

    def on_mouse_up(self) -> None:
        if self._held:
            self._held = 0
            self.release_mouse()

    def _point(self, event: events.MouseEvent, is_press: bool) -> None:
        assert self.scene
        self.post_message(self.Pointed(self.scene.grid.cell_at(event.x, event.y), self._held, is_press))


def _add_snakes(scene: Scene, snakes: Sequence[Snake]) -> None:
    """As a game would lay them. Those that the map does not place are faint."""
    board, palette = scene.board, scene.look.palette
    starts = dict(enumerate(board.starts))
    numbered = {seat: head for seat, head in starts.items() if head}
    for seat, snake in enumerate(snakes):
        if seat == 0 and len(board.body) > 1:
            snake = Snake(board.body, board.heading or snake.heading)
        # The review lags a moment behind the drawing.
        if starts.get(seat) in (None, snake.head) and board.floor.issuperset(snake.body):
            add_snake(
                scene, seat, snake, blend(palette.snakes[seat], palette.floor, 0 if starts.get(seat) else 0.7)
            )
            numbered[seat] = snake.body[1]
    for seat, cell in numbered.items():
        scene.label(cell, _number(seat, bool(starts.get(seat)), scene.tile(cell), scene.look))


def _add_cursors(scene: Scene, cursors: Sequence[Cell], pen_down: bool) -> None:
    palette = scene.look.palette
    own, *twins = cursors
    for cell in twins:
        if cell not in scene.things:
            scene.label(cell, Label("::", palette.accent))
    under = scene.tile(own)
    paper = palette.accent if pen_down else blend(under.colour, palette.accent, 0.25)
    ink = palette.background if pen_down or under.sort == TileKind.SNAKE else palette.accent
    scene.label(own, Label(f"[{' ' * (scene.look.pixels - 2)}]", ink, paper))


def _number(seat: int, placed: bool, under: Tile, look: Look) -> Label:
    palette, text = look.palette, str(seat + 1)
    if look.letters:
        return Label(f"{text} ", palette.snakes[seat] if placed else palette.muted)
    # A start with no room for its snake has no body to write on.
    paper = None if under.sort == TileKind.SNAKE else palette.snakes[seat]
    return Label(text, palette.floor if placed else palette.text, paper)
