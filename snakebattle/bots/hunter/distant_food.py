"""On a large board, this finds the way to food that is too far off for a flood fill to reach."""

from collections import deque

from snakebattle.core.board import Board
from snakebattle.core.geometry import Cell

_CELLS_PER_MOVE = 1500


class DistantFood:
    """Holds walking distances to one food. They are found a few at a time, so that no move takes long."""

    def __init__(self, board: Board, cell: Cell) -> None:
        self.cell = cell
        self.steps_from = {cell: 0}
        """The steps to the food round the walls, from each cell that has been explored so far."""
        self._board = board
        self._queue = deque([cell])

    def explore_further(self) -> None:
        """Take the breadth-first search from the food on by one move's share of cells."""
        board, steps_from, queue = self._board, self.steps_from, self._queue
        # `board.floor` would say the same, but building it takes too long on the largest boards.
        walls, width, height = board.walls, board.width, board.height
        for _ in range(_CELLS_PER_MOVE):
            if not queue:
                return
            reached = queue.popleft()
            for cell in board.around(reached):
                if cell in steps_from or cell in walls:
                    continue
                if 0 <= cell[0] < width and 0 <= cell[1] < height:
                    steps_from[cell] = steps_from[reached] + 1
                    queue.append(cell)
