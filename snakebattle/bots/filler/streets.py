"""One-way streets, on which a snake cannot be trapped.

The floor is cut into rings: 2x2 blocks, stretched where a side is odd. All run the same way round.
Where two rings touch there is a door: two cells, mates, that share the same two exits.

      a > b        a goes on to b or crosses to d,
      d < c        and its mate c goes on to d or crosses to b.

No other street leads to b or d. A body that came through c took just one of the two, so a head on a
always has the other. Cells here are numbers, y * width + x, because lists are faster than dicts,
and a trail is a body in the order that it was walked: tail first.
"""

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from snakebattle.core.board import Board, reachable_cells
from snakebattle.core.geometry import Cell

NOWHERE = -1


class Streets:
    """The streets over the floor that `starts` can reach. They are of use only if `complete`."""

    def __init__(self, board: Board, starts: frozenset[Cell], clockwise: bool) -> None:
        self.key = board, starts, clockwise
        self._board, self._clockwise = board, clockwise
        floor = reachable_cells(board, starts)
        self.size = len(floor)
        # On a map that wraps, blocks may lie across the edge.
        for shift in [(0, 0), (1, 0), (0, 1), (1, 1)] if board.wrap else [(0, 0)]:
            rings = self._rings(floor, shift)
            self._lay(rings)
            self.complete = bool(rings) and len(list(self.lap(self.numbers(floor[:1])))) == self.size
            if self.complete:
                break

    def numbers(self, cells: Sequence[Cell]) -> list[int]:
        width = self._board.width
        return [y * width + x for x, y in cells]

    def cell(self, number: int) -> Cell:
        y, x = divmod(number, self._board.width)
        return x, y

    def fitting(self, trail: Sequence[int]) -> int:
        """How many cells of a body, counted from the head, lie along the streets."""
        for back in range(1, len(trail)):
            if trail[-back] not in self.exits[trail[-back - 1]]:
                return back
        return len(trail)

    def distances(self, goals: Sequence[int]) -> list[int]:
        """Steps along empty streets from each cell to the nearest goal."""
        steps = [NOWHERE] * len(self.onward)
        queue = list(goals)
        for goal in goals:
            steps[goal] = 0
        for cell in queue:
            for before in self.entries[cell]:
                if steps[before] == NOWHERE:
                    steps[before] = steps[cell] + 1
                    queue.append(before)
        return steps

    def lap(self, trail: Sequence[int], start: int | None = None, keep: Container[int] = ()) -> Iterator[int]:
        """The cells after `start`, by default the head, and round to it again.

        The trail's choices at its doors split the floor into loops. The lap follows one, and takes in
        each other loop at the first door to it, except at the cells in `keep`. So it can miss no cell.
        """
        after, mates = self.onward.copy(), self.mate
        for cell, following in pairwise(trail):
            if after[cell] != following:
                after[cell], after[mates[cell]] = following, after[cell]
        joined: set[int] = set()

        def join(cell: int) -> None:
            while cell not in joined:
                joined.add(cell)
                cell = after[cell]

        cell = start = trail[-1] if start is None else start
        join(start)
        while True:
            mate = mates[cell]
            if mate != NOWHERE and mate not in joined and cell not in keep:
                join(mate)
                after[cell], after[mate] = after[mate], after[cell]
            cell = after[cell]
            yield cell
            if cell == start:
                return

    def _rings(self, floor: Sequence[Cell], shift: Cell) -> dict[Cell, Cell]:
        """Each cell's next on its ring, or nothing if rings cannot cover the floor."""
        around = self._board.around
        spare = set(floor)
        rings: dict[Cell, Cell] = {}
        for corner in sorted(floor, key=lambda cell: (cell[0] < shift[0], cell[1] < shift[1])):
            if corner in spare:
                _, right, _, below = around(corner)
                block = [corner, right, around(right)[3], below]
                if spare.issuperset(block):
                    spare.difference_update(block)
                    rings.update(pairwise([*block, corner] if self._clockwise else [corner, *block[::-1]]))
        unstretched = list(rings)
        while spare and unstretched:
            cell = unstretched.pop()
            out, back = self._outside(cell, rings[cell])
            if out in spare and back in spare:
                spare -= {out, back}
                rings |= {cell: out, out: back, back: rings[cell]}
                unstretched += [cell, out, back]
        return {} if spare else rings

    def _lay(self, rings: dict[Cell, Cell]) -> None:
        width = self._board.width
        self.onward: list[int] = [NOWHERE] * (width * self._board.height)
        """The next cell on the same ring."""
        self.mate: list[int] = self.onward.copy()
        self.exits: list[tuple[int, ...]] = [()] * len(self.onward)
        self.entries: list[tuple[int, ...]] = self.exits.copy()
        for (x, y), following in rings.items():
            cell, onward = y * width + x, following[1] * width + following[0]
            self.onward[cell] = onward
            self.exits[cell] = (onward,)
            out, back = self._outside((x, y), following)
            if rings.get(back) == out:
                self.mate[cell] = back[1] * width + back[0]
                self.exits[cell] = (onward, out[1] * width + out[0])
            for each in self.exits[cell]:
                self.entries[each] += (cell,)

    def _outside(self, cell: Cell, following: Cell) -> tuple[Cell, Cell]:
        """The two cells alongside this step of a ring, on its outer side."""
        around = self._board.around(cell)
        side = ((3, 2, 0, 1) if self._clockwise else (2, 3, 1, 0))[around.index(following)]
        return around[side], self._board.around(following)[side]


@lru_cache(maxsize=4)
def lay_streets(board: Board, starts: frozenset[Cell], clockwise: bool) -> Streets:
    return Streets(board, starts, clockwise)
