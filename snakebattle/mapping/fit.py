"""The size of terminal that a map fits in."""

from snakebattle.core.board import Board

_MIN_COLUMNS = 40
_MIN_ROWS = 12


def terminal_size(board: Board, half_blocks: bool) -> tuple[int, int]:
    """Return the columns and rows that the board needs, with its frame, the top line and the footer.

    A cell is two characters wide and one high. With `half_blocks` it is half as wide and half as high.
    """
    if half_blocks:
        columns, rows = board.width, (board.height + 1) // 2
    else:
        columns, rows = 2 * board.width, board.height
    return max(columns + 2, _MIN_COLUMNS), max(rows + 4, _MIN_ROWS)
