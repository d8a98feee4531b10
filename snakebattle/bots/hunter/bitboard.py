"""Bitboards: a set of cells is an integer with one bit for each cell.

`a | b` is then the union of two sets and `a & b` their intersection, and a few shifts find the
neighbours of all the cells at once. A single cell is a bitboard with one bit set, and 0 is no cell.
Where a cell is a dictionary's key, its `bit_length()` stands for it, because powers of two hash badly.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache

from snakebattle.core.geometry import Cell

_DIGIT_ONE = ord("1")


class BitGrid:
    """Converts between the cells of one map and bitboards.

    Each row ends in a spare bit, which keeps a shift from running on into the next row.
    """

    def __init__(self, width: int, height: int, walls: frozenset[Cell], wrap: bool) -> None:
        self.width = width
        self.height = height
        self.wrap = wrap
        self._bits_per_row = width + 1
        self._left_column = self.bits([(0, y) for y in range(height)])
        wall_bits = self.bits(walls)
        whole_row = (1 << width) - 1
        # The product has a copy of the row at each bit of the column.
        self.floor = (self._left_column * whole_row) & ~wall_bits
        self.neighbours = self._make_neighbours_function()
        """Returns the cells that touch any of the given cells. Mask the result with `floor`."""
        self.beside_walls = self.floor & self.neighbours(wall_bits)
        """The floor cells that touch a wall, or an edge that does not wrap."""
        if not wrap:
            border = [(x, y) for x in (0, width - 1) for y in range(height)]
            border += [(x, y) for x in range(width) for y in (0, height - 1)]
            self.beside_walls |= self.floor & self.bits(border)

    def bit(self, cell: Cell) -> int:
        """Return the bitboard that holds only this cell."""
        x, y = cell
        return 1 << (y * self._bits_per_row + x)

    def cell(self, bit: int) -> Cell:
        """Return the (x, y) of a bitboard that holds one cell."""
        y, x = divmod(bit.bit_length() - 1, self._bits_per_row)
        return x, y

    def bits(self, cells: Iterable[Cell]) -> int:
        """Return the bitboard that holds all these cells."""
        # It is built as binary digits, because each `|` would copy the whole board.
        bits_per_row = self._bits_per_row
        digits = bytearray(b"0" * (bits_per_row * self.height))
        for x, y in cells:
            digits[y * bits_per_row + x] = _DIGIT_ONE
        return int(digits[::-1], 2)

    def rings_round(self, cells: int, free: int, max_steps: int) -> list[int]:
        """Return the free cells that are 0 steps from the nearest of these, then those 1 step, and so on."""
        rings: list[int] = []
        ring = cells & free
        while ring and len(rings) < max_steps:
            rings.append(ring)
            free ^= ring
            ring = self.neighbours(ring) & free
        return rings

    def count_adjacent_pairs(self, cells: int) -> int:
        """Return how many pairs of these cells touch, leaving out those across a wrapped edge."""
        horizontal = cells & (cells >> 1)
        vertical = cells & (cells >> self._bits_per_row)
        return horizontal.bit_count() + vertical.bit_count()

    def manhattan_distance(self, one: Cell, other: Cell) -> int:
        """Return the steps between two cells if there were no walls."""
        dx = abs(one[0] - other[0])
        dy = abs(one[1] - other[1])
        if self.wrap:
            return min(dx, self.width - dx) + min(dy, self.height - dy)
        return dx + dy

    def off_centre(self, cell: Cell) -> float:
        """Return 0 for the middle, rising to nearly 2 in a corner. On a board that wraps it is always 0."""
        if self.wrap:
            return 0.0
        dx = (2 * cell[0] + 1) / self.width - 1
        dy = (2 * cell[1] + 1) / self.height - 1
        return dx * dx + dy * dy

    def _make_neighbours_function(self) -> Callable[[int], int]:
        """Return a function from a bitboard to the cells that touch it, which may include walls."""
        # The search spends most of its time here, and a closure is quicker than a method.
        one_row = self._bits_per_row
        one_diagonal = one_row + 1
        left_to_right = self.width - 1
        top_to_bottom = (self.height - 1) * one_row
        left_column = self._left_column
        right_column = left_column << left_to_right
        top_row = (1 << self.width) - 1

        def neighbours(cells: int) -> int:
            # Take a cell and the one diagonally below it. The cells to the left of those two, and
            # the cells above them, are its four neighbours. That takes three shifts and not four.
            cells |= cells << one_diagonal
            return (cells >> 1) | (cells >> one_row)

        def neighbours_with_wrap(cells: int) -> int:
            over_sides = ((cells & left_column) << left_to_right) | ((cells & right_column) >> left_to_right)
            over_ends = ((cells & top_row) << top_to_bottom) | (cells >> top_to_bottom)
            return neighbours(cells) | over_sides | over_ends

        return neighbours_with_wrap if self.wrap else neighbours


cached_grid = lru_cache(maxsize=4)(BitGrid)


def split_cells(cells: int) -> list[int]:
    """Return each of these cells as a bitboard of its own."""
    found = []
    while cells:
        lowest_bit = cells & -cells
        found.append(lowest_bit)
        cells ^= lowest_bit
    return found
