"""Writing a Board as a map's text."""

from snakebattle.core.board import Board


def map_text(board: Board) -> str:
    """Return text that `parse_map` reads back as the same board."""
    lines = [*header_lines(board).values(), *grid_lines(board)]
    return "\n".join(lines) + "\n"


def header_lines(board: Board) -> dict[str, str]:
    """Return the `key: value` lines that the board needs, each under its key."""
    values = {"name": board.name, "author": board.author}
    if board.wrap:
        values["wrap"] = "yes"
    # A drawn body shows the heading by itself.
    if board.heading and len(board.body) < 2:
        values["heading"] = board.heading.word
    return {key: f"{key}: {value}" for key, value in values.items() if value}


def grid_lines(board: Board, wall_symbol: str = "*") -> list[str]:
    """Return the rows of the grid, from the top down."""
    # Spaces at an open edge could be taken for padding, and editors strip them.
    floor = " " if board.is_walled_in else "."
    symbols = dict.fromkeys(board.walls, wall_symbol) | dict.fromkeys(board.food, "$")
    symbols |= {head: str(number) for number, head in enumerate(board.starts, 1) if head}
    symbols |= dict.fromkeys(board.body, "X") | dict.fromkeys(board.body[:1], "H")
    return ["".join(symbols.get((x, y), floor) for x in range(board.width)) for y in range(board.height)]
