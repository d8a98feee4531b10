"""The terminal that a map needs."""

from snakebattle.core.board import Board

_SMALLEST = (40, 12)


def terminal_size(board: Board, half_blocks: bool) -> tuple[int, int]:
    """Columns and rows for the board, its frame, the top line and the footer."""
    if half_blocks:
        columns, rows = board.width, (board.height + 1) // 2
    else:
        columns, rows = 2 * board.width, board.height
    return max(columns + 2, _SMALLEST[0]), max(rows + 4, _SMALLEST[1])
