"""A board is a map with no game on it: its walls, its starts, and the walking distances on it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache

from snakebattle.core.geometry import DIRECTIONS, INDEX, Cell, Direction, border

MIN_SIDE = 4
MAX_SIDE = 256
MAX_SNAKES = 4


@dataclass(frozen=True)
class Board:
    """A map, which never changes: its size, its walls, and any starts and food that it places."""

    width: int
    height: int
    walls: frozenset[Cell] = frozenset()
    wrap: bool = False
    """Whether a snake that leaves by one edge comes back in by the opposite one."""
    starts: tuple[Cell | None, ...] = ()
    """The heads that the map places, by seat. The missing ones are placed fairly."""
    heading: Direction | None = None
    """The way that the first snake starts, if the map says."""
    body: tuple[Cell, ...] = ()
    """The first snake as it is drawn on the map, head first."""
    food: tuple[Cell, ...] = ()
    """The food that the map places at the start of a game."""
    name: str = field(default="", compare=False)
    author: str = field(default="", compare=False)

    def __reduce__(self) -> tuple[type["Board"], tuple[object, ...]]:
        # The caches are far larger than the map, so they stay behind when it goes to another process.
        return Board, tuple(getattr(self, each.name) for each in fields(self))

    @cached_property
    def floor(self) -> frozenset[Cell]:
        """All the cells that are not walls."""
        return frozenset((x, y) for y in range(self.height) for x in range(self.width)) - self.walls

    @cached_property
    def food_cells(self) -> frozenset[Cell]:
        """The map's `food` as a set, which is quick to search even if a map is nearly all food."""
        return frozenset(self.food)

    @cached_property
    def is_walled_in(self) -> bool:
        """Whether every cell along the board's edge is a wall."""
        return border(self.width, self.height) <= self.walls

    def around(self, cell: Cell) -> tuple[Cell, Cell, Cell, Cell]:
        """Return the cells left, right, above and below. They may be walls, or lie off the board."""
        x, y = cell
        if self.wrap:
            width, height = self.width, self.height
            return ((x - 1) % width, y), ((x + 1) % width, y), (x, (y - 1) % height), (x, (y + 1) % height)
        return (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)

    def neighbour(self, cell: Cell, direction: Direction) -> Cell:
        """Return the cell that one step in this direction leads to."""
        return self.around(cell)[INDEX[direction]]

    def direction(self, origin: Cell, to: Cell) -> Direction | None:
        """Return the move from one cell to the other, or None if they do not touch."""
        around = self.around(origin)
        return DIRECTIONS[around.index(to)] if to in around else None

    def open_distance(self, one: Cell, other: Cell) -> int:
        """Return the steps between two cells if nothing were in the way, across joined edges too."""
        across, down = abs(one[0] - other[0]), abs(one[1] - other[1])
        if self.wrap:
            return min(across, self.width - across) + min(down, self.height - down)
        return across + down

    def distances(self, sources: Iterable[Cell], blocked: Collection[Cell] = ()) -> dict[Cell, int]:
        """Return the steps from the nearest source to each cell that can be reached, nearest first.

        The walk goes round walls and `blocked` cells.
        """
        floor = self.floor
        found = dict.fromkeys(sources, 0)
        queue = list(found)
        for cell in queue:
            further = found[cell] + 1
            for near in self.around(cell):
                if near not in found and near in floor and near not in blocked:
                    found[near] = further
                    queue.append(near)
        return found

    def regions(self) -> list[set[Cell]]:
        """Return the parts of the floor that walls seal from each other, largest first."""
        regions: list[set[Cell]] = []
        seen: set[Cell] = set()
        for cell in sorted(self.floor):
            if cell not in seen:
                regions.append(set(self.distances([cell])))
                seen |= regions[-1]
        return sorted(regions, key=len, reverse=True)

    def territory(self, heads: Iterable[Cell], blocked: Collection[Cell] = ()) -> dict[Cell, int]:
        """Return, for each cell, the index of the head that gets there first. Ties are left out."""
        free = set(self.floor.difference(blocked))
        # A cell's claim has one bit for each head that reaches it in this step.
        frontier = {head: 1 << index for index, head in enumerate(heads)}
        owners: dict[Cell, int] = {}
        while frontier:
            free.difference_update(frontier)
            reached: dict[Cell, int] = {}
            for cell, claim in frontier.items():
                if claim.bit_count() == 1:
                    owners[cell] = claim.bit_length() - 1
                for near in self.around(cell):
                    if near in free:
                        reached[near] = reached.get(near, 0) | claim
            frontier = reached
        return owners


@lru_cache(maxsize=4)
def reachable_cells(board: Board, heads: frozenset[Cell]) -> tuple[Cell, ...]:
    """Return the floor that these heads can walk to, sorted so that their seats make no difference."""
    return tuple(sorted(board.distances(heads)))
