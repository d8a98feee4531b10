"""Cells and directions. Cells are (x, y) from the top left."""

from enum import StrEnum

Cell = tuple[int, int]


class Direction(StrEnum):
    """A move. It equals the lab's letter, and `Direction("Left")` or `Direction("A")` finds it."""

    LEFT = "a"
    RIGHT = "d"
    UP = "w"
    DOWN = "s"

    @classmethod
    def _missing_(cls, value: object) -> "Direction | None":
        """Return the direction that a letter or a word names in any case, or None."""
        spelling = value.strip().lower() if isinstance(value, str) else None
        return next((each for each in cls if spelling in (each.value, each.word)), None)

    @property
    def word(self) -> str:
        """The direction as a word in lower case, such as "left"."""
        return self.name.lower()

    @property
    def opposite(self) -> "Direction":
        return _OPPOSITES[self]


# The order in which whereGoNext looks, and so the order of every four-tuple of neighbours.
DIRECTIONS = tuple(Direction)
INDEX = {direction: index for index, direction in enumerate(DIRECTIONS)}
"""The place of each direction in `DIRECTIONS`."""
OFFSETS = dict(zip(DIRECTIONS, ((-1, 0), (1, 0), (0, -1), (0, 1)), strict=True))
"""What one step in each direction adds to x and y."""
_OPPOSITES = {
    Direction.LEFT: Direction.RIGHT,
    Direction.RIGHT: Direction.LEFT,
    Direction.UP: Direction.DOWN,
    Direction.DOWN: Direction.UP,
}


def manhattan(one: Cell, other: Cell) -> int:
    """Return the steps between two cells if nothing is in the way and the board does not wrap."""
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def box(left: int, top: int, width: int, height: int) -> set[Cell]:
    """Return every cell of this rectangle."""
    return {(x, y) for x in range(left, left + width) for y in range(top, top + height)}


def border(width: int, height: int) -> frozenset[Cell]:
    """Return the cells along the edge of a board of this size."""
    top_and_bottom = {(x, y) for x in range(width) for y in (0, height - 1)}
    sides = {(x, y) for x in (0, width - 1) for y in range(height)}
    return frozenset(top_and_bottom | sides)


def line(one: Cell, other: Cell) -> list[Cell]:
    """Return the cells on a straight line from one cell to the other, both included."""
    dx, dy = other[0] - one[0], other[1] - one[1]
    steps = max(abs(dx), abs(dy), 1)
    return [(one[0] + round(dx * at / steps), one[1] + round(dy * at / steps)) for at in range(steps + 1)]


def reading_order(cell: Cell) -> Cell:
    """Return a key that sorts cells row by row from the top left."""
    return cell[1], cell[0]
