"""A Board to map text."""

from snakebattle.core.board import Board


def map_text(board: Board) -> str:
    """Text that `parse_map` reads back as the same board."""
    return "".join(f"{line}\n" for line in (*header_lines(board).values(), *grid_lines(board)))


def header_lines(board: Board) -> dict[str, str]:
    """By key."""
    heading = board.heading.word if board.heading and len(board.body) < 2 else ""
    values = {"name": board.name, "author": board.author, "wrap": "yes" * board.wrap, "heading": heading}
    return {key: f"{key}: {value}" for key, value in values.items() if value}


def grid_lines(board: Board, wall: str = "*") -> list[str]:
    # Spaces at an open edge could be taken for padding, and editors strip them.
    floor = " " if board.is_walled_in else "."
    symbols = dict.fromkeys(board.walls, wall) | dict.fromkeys(board.food, "$")
    symbols |= {head: str(seat) for seat, head in enumerate(board.starts, 1) if head}
    symbols |= dict.fromkeys(board.body, "X") | dict.fromkeys(board.body[:1], "H")
    return ["".join(symbols.get((x, y), floor) for x in range(board.width)) for y in range(board.height)]
