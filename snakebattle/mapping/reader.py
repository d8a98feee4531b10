"""Map text to a Board."""

from snakebattle.core.board import Board


def parse_map(text: str, name: str) -> Board:
    header = dict(line.split(": ", 1) for line in text.splitlines() if ": " in line)
    rows = [line for line in text.splitlines() if ": " not in line and not line.startswith(";")]
    cells = {(x, y): char for y, row in enumerate(rows) for x, char in enumerate(row)}
    starts = tuple(cell for digit in "1234" for cell, char in cells.items() if char == digit)
    walls = frozenset(cell for cell, char in cells.items() if char in "*#")
    return Board(len(rows[0]), len(rows), walls, "wrap" in header, starts, name=header.get("name", name))
