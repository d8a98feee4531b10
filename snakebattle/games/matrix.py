"""Draws a position as the lab prints it: a matrix of characters."""

from snakebattle.core.state import State

LETTERS = (("H", "X"), ("A", "O"), ("B", "N"), ("C", "Z"))
"""The letters for the head and the body of each seat's snake."""
GOLD = "G"
"""The letter for golden food."""


def matrix(state: State) -> str:
    """Return the position as one line of text a row, with `*` for a wall, `$` for food, and LETTERS.

    Golden food is GOLD. A crashed snake is shown only on the tick of its crash.
    """
    board = state.board
    cells = dict.fromkeys(board.walls, "*") | dict.fromkeys(state.food, "$")
    if state.gold:
        cells[state.gold] = GOLD
    # Those that crashed in this very tick still show, beneath the living.
    for seat in sorted(range(len(state.snakes)), key=lambda seat: state.snakes[seat].alive):
        snake = state.snakes[seat]
        if not snake.crash or snake.crash.tick == state.tick:
            head, body = LETTERS[seat]
            cells |= dict.fromkeys(snake.body, body) | {snake.head: head}
    rows = ["".join(cells.get((x, y), " ") for x in range(board.width)) for y in range(board.height)]
    return "\n".join(rows)
