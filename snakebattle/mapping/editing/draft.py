"""A map while it is being edited: what each tool does to it, and undo."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum

from snakebattle.core.board import MAX_SNAKES, Board
from snakebattle.core.geometry import Cell, Direction, border, box, reading_order
from snakebattle.core.starts import lay_snake
from snakebattle.mapping.checks import starting_snakes
from snakebattle.mapping.formats.reader import trimmed
from snakebattle.mapping.symmetry import Mirror

_CLOCKWISE = (Direction.UP, Direction.RIGHT, Direction.DOWN, Direction.LEFT)
_CELLS_OF_UNDO = 3_000_000
"""Bounds the memory: thousands of steps on a usual map, and 45 on the largest."""


class Tool(StrEnum):
    WALL = "wall"
    FLOOR = "floor"
    FOOD = "food"


Brush = Tool | int
"""A number is the start of that seat."""
BRUSHES: tuple[Brush, ...] = (*Tool, *range(MAX_SNAKES))


class Draft:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.mirror = Mirror.OFF
        self._past: deque[Board] = deque()
        self._future: list[Board] = []
        self._in_stroke = False

    def images(self, cell: Cell) -> list[Cell]:
        return self.mirror.images(cell, self.board.width, self.board.height)

    def next_mirror(self) -> None:
        mirrors = list(Mirror)
        self.mirror = mirrors[(mirrors.index(self.mirror) + 1) % len(mirrors)]

    def paint(self, cells: Iterable[Cell], tool: Tool, *, carry_on: bool = False) -> None:
        """With `carry_on` it is part of the last stroke, and one undo takes back the whole stroke."""
        board = self.board
        inside = [(x, y) for x, y in cells if 0 <= x < board.width and 0 <= y < board.height]
        painted = self.mirror.spread(inside, board.width, board.height)
        board = _cleared(board, painted)
        if tool is Tool.WALL:
            board = replace(board, walls=board.walls | painted)
        elif tool is Tool.FOOD:
            board = replace(board, food=tuple(sorted({*board.food, *painted}, key=reading_order)))
        carry_on = carry_on and self._in_stroke
        self._in_stroke = self._change(board, same_step=carry_on) or carry_on

    def place_start(self, seat: int, cell: Cell) -> None:
        """The mirror places the rivals' starts. Placing a start where it is takes it away."""
        board = self.board
        if board.starts[seat : seat + 1] == (cell,):
            self.paint([cell], Tool.FLOOR)
            return
        heads: dict[Cell, int] = {}
        for twin, image in enumerate(self.images(cell)):
            heads.setdefault(image, seat ^ twin)
        moved = [head for at, head in enumerate(board.starts) if head and at in heads.values()]
        board = _cleared(board, {*heads, *moved})
        starts = dict(enumerate(board.starts)) | {at: head for head, at in heads.items()}
        self._change(replace(board, starts=trimmed(map(starts.get, range(MAX_SNAKES)))))

    def turn_first_start(self) -> None:
        """Clockwise, to the next way that it has room for. A drawn body gives way to one that follows."""
        if not (snakes := starting_snakes(self.board)):
            return
        snake = snakes[0]
        board = replace(self.board, starts=(snake.head, *self.board.starts[1:]), body=self.board.body[:1])
        at = _CLOCKWISE.index(snake.heading)
        for heading in _CLOCKWISE[at + 1 :] + _CLOCKWISE[:at]:
            if (turned := lay_snake(board, snake.head, heading=heading)) and turned.heading == heading:
                self._change(replace(board, heading=heading))
                return

    def resize(self, width: int, height: int) -> None:
        """A wall all round moves with the edge. With the mirror on, the drawing stays in the middle."""
        board = self.board
        centred = self.mirror is not Mirror.OFF
        dx, dy = ((width - board.width) // 2, (height - board.height) // 2) if centred else (0, 0)

        def moved(cells: Iterable[Cell]) -> tuple[Cell, ...]:
            return tuple((x + dx, y + dy) for x, y in cells)

        old = border(board.width, board.height) if board.is_walled_in else frozenset()
        new = border(width, height) if board.is_walled_in else frozenset()
        kept = box(-dx, -dy, width, height) - {(x - dx, y - dy) for x, y in new}
        board = _cleared(board, (box(0, 0, board.width, board.height) - kept) | old)
        board = replace(
            board,
            width=width,
            height=height,
            walls=new.union(moved(board.walls)),
            starts=tuple(head and moved([head])[0] for head in board.starts),
            body=moved(board.body),
            food=moved(board.food),
        )
        self._change(_without_broken_body(board))

    def toggle_wrap(self) -> None:
        self._change(_without_broken_body(replace(self.board, wrap=not self.board.wrap)))

    def start_from(self, board: Board) -> None:
        self._change(replace(board, name=self.board.name, author=self.board.author))

    def undo(self) -> bool:
        if not self._past:
            return False
        self._future.append(self.board)
        self.board, self._in_stroke = self._past.pop(), False
        return True

    def redo(self) -> bool:
        if not self._future:
            return False
        self._past.append(self.board)
        self.board, self._in_stroke = self._future.pop(), False
        return True

    def _change(self, board: Board, *, same_step: bool = False) -> bool:
        if board == self.board:
            return False
        if not same_step:
            # A copy leaves the old board's caches behind.
            self._past.append(replace(self.board))
            while len(self._past) * board.width * board.height > _CELLS_OF_UNDO:
                self._past.popleft()
        self._future.clear()
        self.board, self._in_stroke = board, False
        return True


def _cleared(board: Board, cells: set[Cell]) -> Board:
    """Bare floor on these cells. A drawn body is cut off at the first of them."""
    starts = trimmed(None if head in cells else head for head in board.starts)
    cut = next((index for index, cell in enumerate(board.body) if cell in cells), None)
    return replace(
        board,
        walls=board.walls - cells,
        starts=starts,
        heading=None if board.starts[:1] != starts[:1] else board.heading,
        body=board.body[:cut],
        food=tuple(cell for cell in board.food if cell not in cells),
    )


def _without_broken_body(board: Board) -> Board:
    """A body that lay across a wrapped edge ends there once the edges no longer meet."""
    body = board.body
    gap = next((at for at in range(1, len(body)) if not board.direction(body[at - 1], body[at])), None)
    return replace(board, body=body[:gap])
