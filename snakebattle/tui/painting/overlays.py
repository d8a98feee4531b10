"""Draws a bot's thinking on the board, and the marks of a trap."""

from collections.abc import Sequence

from snakebattle.bots.interface import Decision, View
from snakebattle.core.geometry import DIRECTIONS, Cell, Direction
from snakebattle.core.state import State
from snakebattle.review.traps import Trap
from snakebattle.tui.painting.palette import blend
from snakebattle.tui.painting.scene import Scene, links_along
from snakebattle.tui.painting.score_labels import score_labels
from snakebattle.tui.painting.tiles import Label, Tile, TileKind

ARROWS = dict(zip(DIRECTIONS, "←→↑↓", strict=True))
TRAP_MARK = "[]"


def add_paths(scene: Scene, view: View, decision: Decision) -> None:
    """Draw the line that the bot expects to walk, and the one that it expects of a rival.

    A bot that gives no path gets a line of one step, for its move.
    """
    for seat, snake in enumerate(view.state.snakes):
        if (
            seat != view.seat
            and decision.rival_path
            and decision.rival_path[0] in view.board.around(snake.head)
        ):
            add_trail(scene, [snake.head, *decision.rival_path], seat)
            break
    add_trail(scene, [view.head, *(decision.path or [view.beside(decision.move)])], view.seat)


def add_trail(scene: Scene, cells: Sequence[Cell], seat: int) -> None:
    """Draw a thin line along these cells, in the seat's colour."""
    colour = scene.appearance.palette.snakes[seat]
    for cell, links in links_along(cells).items():
        if cell in scene.board.floor:
            scene.put(cell, TileKind.TRAIL, colour, links)


def add_scores(scene: Scene, view: View, decision: Decision) -> None:
    """Write each move's label on the cell that it leads to, and light the cell of the chosen move.

    A move that was not chosen gets no label on the snake's neck, on the frame, or in cells of one pixel.
    """
    palette = scene.appearance.palette
    labels = score_labels(view, decision, scene.appearance.cell_size)
    for move in DIRECTIONS:
        cell, text = view.beside(move), labels.texts[move]
        if move == decision.move:
            _mark_chosen_move(scene, view, move, text)
        elif not text or cell in view.me.body[1:2] or scene.appearance.cell_size == 1:
            continue
        elif not scene.is_inside_frame(cell):
            scene.highlight_frame(cell, palette.muted)
        elif move in labels.blocked:
            is_on_snake = scene.tile(cell).kind != TileKind.WALL and not scene.appearance.letters
            scene.set_label(cell, Label(text, palette.floor if is_on_snake else palette.text))
        elif scene.tile(cell).kind in (TileKind.FOOD, TileKind.GOLD, TileKind.SNAKE):
            fill_cell(scene, cell, text, palette.background, scene.tile(cell).foreground)
        else:
            tint = (
                blend(palette.floor, palette.snakes[view.seat], 0.25) if palette.has_shades else palette.floor
            )
            fill_cell(scene, cell, text, palette.text, tint)


def _mark_chosen_move(scene: Scene, view: View, move: Direction, text: str) -> None:
    """Light the move's cell. Where that is the frame or holds a head, mark the snake's own head instead."""
    palette, cell = scene.appearance.palette, view.beside(move)
    if scene.is_inside_frame(cell) and not scene.tile(cell).head:
        has_crashed = scene.tile(cell).kind == TileKind.CRASH
        if not text or len(text) > scene.appearance.cell_size:
            text = ARROWS[move]
        fill_cell(scene, cell, text, palette.background, palette.danger if has_crashed else palette.text)
    else:
        scene.highlight_frame(cell, palette.danger)
        scene.set_label(view.head, Label(f"{ARROWS[move]}×", palette.background, palette.danger))


def fill_cell(scene: Scene, cell: Cell, text: str, foreground: str, background: str) -> None:
    """Write on a cell, and give all of it the background unless a snake lies there."""
    if scene.tile(cell).kind != TileKind.SNAKE:
        scene.objects[cell] = Tile(TileKind.FLOOR, background, background)
    scene.set_label(cell, Label(text, foreground, background))


def add_trap(scene: Scene, state: State, trap: Trap) -> None:
    """Shade the cells that the victim will be shut into, and mark its last way out."""
    palette = scene.appearance.palette
    for cell in filter(scene.is_blank, trap.cells):
        scene.put(cell, TileKind.HAZARD, palette.fade(palette.danger, 0.3))
    is_closed = state.tick >= trap.tick
    if not scene.tile(trap.door).head and (is_closed or trap.door not in state.occupied()):
        fill_cell(scene, trap.door, TRAP_MARK, palette.background, palette.text)
