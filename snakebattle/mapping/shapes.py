"""Sets of cells to draw with."""

from snakebattle.core.geometry import Cell


def box(left: int, top: int, width: int, height: int) -> set[Cell]:
    return {(x, y) for x in range(left, left + width) for y in range(top, top + height)}


def border(width: int, height: int) -> frozenset[Cell]:
    across = {(x, y) for x in range(width) for y in (0, height - 1)}
    return frozenset(across | {(x, y) for x in (0, width - 1) for y in range(height)})


def line(one: Cell, other: Cell) -> list[Cell]:
    """The cells from one to the other, both included."""
    dx, dy = other[0] - one[0], other[1] - one[1]
    steps = max(abs(dx), abs(dy), 1)
    return [(one[0] + round(dx * at / steps), one[1] + round(dy * at / steps)) for at in range(steps + 1)]


def reading_order(cell: Cell) -> Cell:
    """A sort key: row by row from the top."""
    return cell[1], cell[0]
