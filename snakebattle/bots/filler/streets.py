"""One-way streets, on which a snake cannot be trapped.

The floor is cut into rings: 2x2 blocks, stretched where a side is odd. All run the same way round.
Where two rings touch there is a door: two cells, called partners, that share the same two exits.

      a > b        a goes on to b or crosses to d,
      d < c        and its partner c goes on to d or crosses to b.

No other street leads to b or d. A body that came through c took just one of the two, so a head on a
always has the other. Cells here are numbers, y * width + x, because lists are faster than dicts,
and a trail is a body in the order that it was walked: tail first.
"""

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from snakebattle.core.board import Board, reachable_cells
from snakebattle.core.geometry import DIRECTIONS, Cell, Direction

NOWHERE = -1
"""Stands in a table for a cell or a distance that does not exist."""

_LEFT_OF = {
    Direction.LEFT: Direction.DOWN,
    Direction.RIGHT: Direction.UP,
    Direction.UP: Direction.LEFT,
    Direction.DOWN: Direction.RIGHT,
}


class Streets:
    """The one-way streets over the floor that `starts` can reach. Use them only if `covers_floor`."""

    def __init__(self, board: Board, starts: frozenset[Cell], clockwise: bool) -> None:
        self.key = board, starts, clockwise
        """The arguments with which `lay_streets` gives these streets again."""
        self._board, self._clockwise = board, clockwise
        floor = reachable_cells(board, starts)
        self.size = len(floor)
        # On a map that wraps, blocks may lie across the edge.
        for shift in [(0, 0), (1, 0), (0, 1), (1, 1)] if board.wrap else [(0, 0)]:
            rings = self._find_rings(floor, shift)
            self._build_tables(rings)
            cycle = list(self.cycle_from(self.to_numbers(floor[:1]))) if rings else []
            self.covers_floor = bool(cycle) and len(cycle) == self.size
            if self.covers_floor:
                break

    def to_numbers(self, cells: Sequence[Cell]) -> list[int]:
        """Return the number of each (x, y) cell, which is its index in the tables."""
        width = self._board.width
        return [y * width + x for x, y in cells]

    def to_cell(self, number: int) -> Cell:
        """Return the (x, y) cell that has this number."""
        y, x = divmod(number, self._board.width)
        return x, y

    def cells_on_streets(self, trail: Sequence[int]) -> int:
        """Return how many cells of a body, counted from the head, lie along the streets."""
        for back in range(1, len(trail)):
            if trail[-back] not in self.exits[trail[-back - 1]]:
                return back
        return len(trail)

    def distances_to(self, goals: Sequence[int]) -> list[int]:
        """Return the steps along empty streets from each cell to the nearest goal, by the cell's number."""
        steps = [NOWHERE] * len(self.next_on_ring)
        queue = list(goals)
        for goal in goals:
            steps[goal] = 0
        for cell in queue:
            for before in self.entries[cell]:
                if steps[before] == NOWHERE:
                    steps[before] = steps[cell] + 1
                    queue.append(before)
        return steps

    def cycle_from(
        self, trail: Sequence[int], start: int | None = None, no_joining_at: Container[int] = ()
    ) -> Iterator[int]:
        """Yield the cells of a cycle that follows the trail, from after `start` round to `start` again.

        By default it starts at the head. The trail's choices at its doors split the floor into loops. The
        cycle follows one, and joins each other loop at the first door to it, except at the cells in
        `no_joining_at`. So it misses only the loops that those cells shut off.
        """
        after, partners = self.next_on_ring.copy(), self.partner
        for cell, following in pairwise(trail):
            if after[cell] != following:
                after[cell], after[partners[cell]] = following, after[cell]
        joined: set[int] = set()

        def join(cell: int) -> None:
            """Add every cell of this cell's loop to `joined`."""
            while cell not in joined:
                joined.add(cell)
                cell = after[cell]

        if start is None:
            start = trail[-1]
        cell = start
        join(start)
        while True:
            partner = partners[cell]
            if partner != NOWHERE and partner not in joined and cell not in no_joining_at:
                join(partner)
                after[cell], after[partner] = after[partner], after[cell]
            cell = after[cell]
            yield cell
            if cell == start:
                return

    def _find_rings(self, floor: Sequence[Cell], shift: Cell) -> dict[Cell, Cell]:
        """Return the next cell on its ring for each cell, or {} if rings cannot cover the floor."""
        around = self._board.around
        spare = set(floor)
        rings: dict[Cell, Cell] = {}
        for corner in sorted(floor, key=lambda cell: (cell[0] < shift[0], cell[1] < shift[1])):
            if corner in spare:
                _, right, _, below = around(corner)
                _, _, _, below_right = around(right)
                block = [corner, right, below_right, below]
                if spare.issuperset(block):
                    spare.difference_update(block)
                    ring = [*block, corner] if self._clockwise else [corner, *reversed(block)]
                    rings.update(pairwise(ring))
        # Where two spare cells lie alongside a step of a ring, the ring stretches to take them in.
        unstretched = list(rings)
        while spare and unstretched:
            cell = unstretched.pop()
            out, back = self._cells_outside(cell, rings[cell])
            if out in spare and back in spare:
                spare -= {out, back}
                rings |= {cell: out, out: back, back: rings[cell]}
                unstretched += [cell, out, back]
        return {} if spare else rings

    def _build_tables(self, rings: dict[Cell, Cell]) -> None:
        """Fill in the tables, which go by a cell's number, from the rings and the doors between them."""
        self.next_on_ring: list[int] = [NOWHERE] * (self._board.width * self._board.height)
        """The next cell on the same ring."""
        self.partner: list[int] = self.next_on_ring.copy()
        """The other cell of the same door, or NOWHERE."""
        self.exits: list[tuple[int, ...]] = [()] * len(self.next_on_ring)
        """The one or two cells that a snake may step to."""
        self.entries: list[tuple[int, ...]] = self.exits.copy()
        """The cells that a snake may come from."""
        for at, following in rings.items():
            out, back = self._cells_outside(at, following)
            cell, next_on_ring, across, partner = self.to_numbers([at, following, out, back])
            self.next_on_ring[cell] = next_on_ring
            self.exits[cell] = (next_on_ring,)
            if rings.get(back) == out:
                self.partner[cell] = partner
                self.exits[cell] = (next_on_ring, across)
            for each in self.exits[cell]:
                self.entries[each] += (cell,)

    def _cells_outside(self, cell: Cell, following: Cell) -> tuple[Cell, Cell]:
        """Return the cells beside `cell` and beside `following`, on the outer side of their ring."""
        board = self._board
        heading = DIRECTIONS[board.around(cell).index(following)]
        outwards = _LEFT_OF[heading] if self._clockwise else _LEFT_OF[heading].opposite
        return board.neighbour(cell, outwards), board.neighbour(following, outwards)


@lru_cache(maxsize=4)
def lay_streets(board: Board, starts: frozenset[Cell], clockwise: bool) -> Streets:
    """Return the streets of a board. They are slow to lay, so the last few are cached."""
    return Streets(board, starts, clockwise)
