"""Mirroring cells, for the generator and the editor."""

from collections.abc import Iterable
from enum import StrEnum

from snakebattle.core.geometry import Cell


class Mirror(StrEnum):
    OFF = "off"
    FOUR_WAYS = "four ways"
    LEFT_RIGHT = "left-right"
    TOP_BOTTOM = "top-bottom"
    HALF_TURN = "half turn"

    def images(self, cell: Cell, width: int, height: int) -> list[Cell]:
        """The cell and its twins, in the order in which they suit starts 1 to 4."""
        x, y = cell
        across, down = width - 1 - x, height - 1 - y
        twins = {
            Mirror.OFF: [],
            Mirror.FOUR_WAYS: [(across, down), (across, y), (x, down)],
            Mirror.LEFT_RIGHT: [(across, y)],
            Mirror.TOP_BOTTOM: [(x, down)],
            Mirror.HALF_TURN: [(across, down)],
        }
        return [cell, *twins[self]]

    def spread(self, cells: Iterable[Cell], width: int, height: int) -> set[Cell]:
        return {image for cell in cells for image in self.images(cell, width, height)}
