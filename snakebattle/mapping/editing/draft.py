"""A map while it is being edited: every change that can be made to it, with undo and redo."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum
from itertools import pairwise

from snakebattle.core.board import MAX_SNAKES, Board
from snakebattle.core.geometry import Cell, Direction, border, box, reading_order
from snakebattle.core.starts import lay_snake
from snakebattle.mapping.checks import starting_snakes
from snakebattle.mapping.formats.reader import trim_starts
from snakebattle.mapping.symmetry import Mirror

_CLOCKWISE = (Direction.UP, Direction.RIGHT, Direction.DOWN, Direction.LEFT)
_SEATS_OF_MIRROR_IMAGES = ((0, 1, 2, 3), (1, 0, 3, 2), (2, 3, 0, 1), (3, 2, 1, 0))
"""When a seat's start is placed, its row says which seats get that cell and each of its mirror images."""
_MAX_CELLS_IN_UNDO_STACK = 3_000_000
"""This bounds the memory. It allows thousands of steps on a usual map, and 45 on the largest."""


class Material(StrEnum):
    """What a cell can be painted with."""

    WALL = "wall"
    FLOOR = "floor"
    FOOD = "food"


Brush = Material | int
"""A brush paints a material or, if it is a number, places the start of that seat."""
BRUSHES: tuple[Brush, ...] = (*Material, *range(MAX_SNAKES))


class Draft:
    """The drawing in the editor. Each change replaces `board`, and can be undone."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.mirror = Mirror.OFF
        self._undo_stack: deque[Board] = deque()
        self._redo_stack: list[Board] = []
        self._in_stroke = False

    def mirrored_cells(self, cell: Cell) -> list[Cell]:
        """Return the cells that painting this one would change, beginning with itself."""
        return self.mirror.reflect(cell, self.board.width, self.board.height)

    def next_mirror(self) -> None:
        """Switch to the next kind of `Mirror`, going round at the end."""
        mirrors = list(Mirror)
        self.mirror = mirrors[(mirrors.index(self.mirror) + 1) % len(mirrors)]

    def paint(self, cells: Iterable[Cell], material: Material, *, continue_stroke: bool = False) -> None:
        """Paint the cells and their mirror images. One undo takes back a stroke, however it was continued.

        A start on one of the cells is removed, and a drawn body is cut off there.
        """
        board = self.board
        inside = [(x, y) for x, y in cells if 0 <= x < board.width and 0 <= y < board.height]
        painted = self.mirror.reflect_all(inside, board.width, board.height)
        board = _with_cells_cleared(board, painted)
        if material is Material.WALL:
            board = replace(board, walls=board.walls | painted)
        elif material is Material.FOOD:
            board = replace(board, food=tuple(sorted({*board.food, *painted}, key=reading_order)))
        is_same_stroke = continue_stroke and self._in_stroke
        has_changed = self._change(board, same_undo_step=is_same_stroke)
        self._in_stroke = has_changed or is_same_stroke

    def place_start(self, seat: int, cell: Cell) -> None:
        """Put a seat's start here, and its rivals' on the mirror images. If it is here, take it away."""
        board = self.board
        if board.starts[seat : seat + 1] == (cell,):
            self.paint([cell], Material.FLOOR)
            return
        new_starts: dict[int, Cell] = {}
        for image_seat, image in zip(_SEATS_OF_MIRROR_IMAGES[seat], self.mirrored_cells(cell), strict=False):
            # A cell on the mirror's line is its own image.
            if image not in new_starts.values():
                new_starts[image_seat] = image
        old_cells = [head for each, head in enumerate(board.starts) if head and each in new_starts]
        board = _with_cells_cleared(board, {*new_starts.values(), *old_cells})
        starts = dict(enumerate(board.starts)) | new_starts
        self._change(replace(board, starts=trim_starts(starts.get(each) for each in range(MAX_SNAKES))))

    def turn_first_start(self) -> None:
        """Turn snake 1 clockwise to the next heading that has room. A drawn body is cut to its head."""
        if not (snakes := starting_snakes(self.board)):
            return
        snake = snakes[0]
        board = replace(self.board, starts=(snake.head, *self.board.starts[1:]), body=self.board.body[:1])
        index = _CLOCKWISE.index(snake.heading)
        for heading in _CLOCKWISE[index + 1 :] + _CLOCKWISE[:index]:
            if (turned := lay_snake(board, snake.head, heading=heading)) and turned.heading == heading:
                self._change(replace(board, heading=heading))
                return

    def resize(self, width: int, height: int) -> None:
        """Change the size. A wall all round moves with the edge, and a mirrored drawing stays centred.

        Whatever no longer fits is dropped.
        """
        board = self.board
        dx = dy = 0
        if self.mirror is not Mirror.OFF:
            dx, dy = (width - board.width) // 2, (height - board.height) // 2

        def moved(cells: Iterable[Cell]) -> tuple[Cell, ...]:
            """Return the cells shifted to their places on the resized board."""
            return tuple((x + dx, y + dy) for x, y in cells)

        old_border = border(board.width, board.height) if board.is_walled_in else frozenset()
        new_border = border(width, height) if board.is_walled_in else frozenset()
        # These are the cells, in the old coordinates, that the new size has room for.
        kept = box(-dx, -dy, width, height) - {(x - dx, y - dy) for x, y in new_border}
        board = _with_cells_cleared(board, (box(0, 0, board.width, board.height) - kept) | old_border)
        board = replace(
            board,
            width=width,
            height=height,
            walls=new_border.union(moved(board.walls)),
            starts=tuple((head[0] + dx, head[1] + dy) if head else None for head in board.starts),
            body=moved(board.body),
            food=moved(board.food),
        )
        self._change(_with_body_cut_at_gap(board))

    def toggle_wrap(self) -> None:
        """Join or part the board's edges. A drawn body is cut where it would cross a parted edge."""
        self._change(_with_body_cut_at_gap(replace(self.board, wrap=not self.board.wrap)))

    def replace_drawing(self, board: Board) -> None:
        """Replace the whole drawing, but keep the name and the author. This can be undone too."""
        self._change(replace(board, name=self.board.name, author=self.board.author))

    def undo(self) -> bool:
        """Take back the last change, and return whether there was one."""
        if not self._undo_stack:
            return False
        self._redo_stack.append(self.board)
        self.board, self._in_stroke = self._undo_stack.pop(), False
        return True

    def redo(self) -> bool:
        """Make the last undone change again, and return whether there was one."""
        if not self._redo_stack:
            return False
        self._undo_stack.append(self.board)
        self.board, self._in_stroke = self._redo_stack.pop(), False
        return True

    def _change(self, board: Board, *, same_undo_step: bool = False) -> bool:
        """Make this board the drawing, as a step that can be undone. Return False if it is no change."""
        if board == self.board:
            return False
        if not same_undo_step:
            # A copy leaves the old board's caches behind.
            self._undo_stack.append(replace(self.board))
            while len(self._undo_stack) * board.width * board.height > _MAX_CELLS_IN_UNDO_STACK:
                self._undo_stack.popleft()
        self._redo_stack.clear()
        self.board, self._in_stroke = board, False
        return True


def _with_cells_cleared(board: Board, cells: set[Cell]) -> Board:
    """Return the board with bare floor on these cells. A drawn body is cut off at the first of them."""
    starts = trim_starts(None if head in cells else head for head in board.starts)
    cut = next((index for index, cell in enumerate(board.body) if cell in cells), None)
    return replace(
        board,
        walls=board.walls - cells,
        starts=starts,
        heading=None if board.starts[:1] != starts[:1] else board.heading,
        body=board.body[:cut],
        food=tuple(cell for cell in board.food if cell not in cells),
    )


def _with_body_cut_at_gap(board: Board) -> Board:
    """Return the board with its drawn body cut at the first gap, as at an edge that no longer wraps."""
    for length, (cell, next_cell) in enumerate(pairwise(board.body), 1):
        if not board.direction(cell, next_cell):
            return replace(board, body=board.body[:length])
    return board
