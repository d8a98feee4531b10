"""The cycle that the path overlay draws for filler. It is worked out only if somebody looks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import overload

from snakebattle.bots.filler.streets import lay_streets
from snakebattle.core.board import Board
from snakebattle.core.geometry import Cell


@dataclass(frozen=True)
class Cycle(Sequence[Cell]):
    """The cells from the next one round to the head: the route, the free floor, and the body from its tail.

    It leaves out the pockets that are sealed until the tail has moved on.
    """

    streets_key: tuple[Board, frozenset[Cell], bool]
    """The arguments of `lay_streets`, which are far smaller to send between processes than its result."""
    body: tuple[Cell, ...]
    route: Sequence[int]

    def __iter__(self) -> Iterator[Cell]:
        """Work the cycle out afresh, following the route only until it meets a cell that is taken now."""
        streets = lay_streets(*self.streets_key)
        trail = streets.to_numbers(self.body[::-1])
        head, taken = trail[-1], set(trail)
        for cell in self.route:
            # From where the route meets the body that is there now, the cycle can only follow that body.
            if cell in taken and cell != trail[0]:
                break
            trail.append(cell)
            taken.add(cell)
            if cell == trail[0]:
                break
        return map(streets.to_cell, streets.cycle_from(trail, head, set(trail[:-1])))

    @cached_property
    def _cells(self) -> tuple[Cell, ...]:
        # Not tuple(self), which would ask for the length first.
        return tuple(iter(self))

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        return len(self._cells)

    @overload
    def __getitem__(self, index: int) -> Cell: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Cell]: ...
    def __getitem__(self, index: int | slice) -> Cell | Sequence[Cell]:
        return self._cells[index]
