"""Mirroring cells, for the generator and the editor."""

from collections.abc import Iterable
from enum import StrEnum

from snakebattle.core.geometry import Cell


class Mirror(StrEnum):
    """A kind of symmetry. The values are the words that the editor shows."""

    OFF = "off"
    FOUR_WAYS = "four ways"
    LEFT_RIGHT = "left-right"
    TOP_BOTTOM = "top-bottom"
    HALF_TURN = "half turn"

    def reflect(self, cell: Cell, width: int, height: int) -> list[Cell]:
        """Return the cell and then its mirror images, in the order in which they suit starts 1 to 4."""
        x, y = cell
        far_x, far_y = width - 1 - x, height - 1 - y
        images = {
            Mirror.OFF: [],
            Mirror.FOUR_WAYS: [(far_x, far_y), (far_x, y), (x, far_y)],
            Mirror.LEFT_RIGHT: [(far_x, y)],
            Mirror.TOP_BOTTOM: [(x, far_y)],
            Mirror.HALF_TURN: [(far_x, far_y)],
        }
        return [cell, *images[self]]

    def reflect_all(self, cells: Iterable[Cell], width: int, height: int) -> set[Cell]:
        """Return the cells together with all their mirror images."""
        return {image for cell in cells for image in self.reflect(cell, width, height)}
