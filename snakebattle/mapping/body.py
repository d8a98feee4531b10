"""Putting a drawn snake's cells in order. A coil can be read in many ways, and any that fits will do."""

from collections.abc import Iterable

from snakebattle.core.board import Board
from snakebattle.core.geometry import Cell

_MOST_EFFORT = 600_000


def trace_body(board: Board, head: Cell, cells: Iterable[Cell]) -> tuple[Cell, ...] | None:
    """A line from the head through every cell, or None if a bounded search finds none."""
    rest = set(cells)
    touching = {cell: [near for near in board.around(cell) if near in rest] for cell in (head, *rest)}

    def onward(cell: Cell) -> list[Cell]:
        return [near for near in touching[cell] if near in rest]

    def choices(cell: Cell) -> list[Cell]:
        # The most hemmed-in cell is popped first, so that none is left behind.
        return sorted(onward(cell), key=lambda near: -len(onward(near)))

    def hopeless(tip: Cell) -> bool:
        """Whether the rest has come apart, or has two cells that can only be the tail."""
        queue, seen, tails = [tip], {tip}, 0
        for cell in queue:
            ways = onward(cell)
            tails += cell != tip and len(ways) + (cell in touching[tip]) < 2
            queue += [near for near in ways if near not in seen]
            seen.update(ways)
        return tails > 1 or len(seen) <= len(rest)

    body, untried = [head], [choices(head)]
    effort = 0
    while rest and effort < _MOST_EFFORT:
        if untried[-1]:
            body.append(untried[-1].pop())
            rest.remove(body[-1])
            untried.append(choices(body[-1]))
            effort += 1
        elif len(body) == 1:
            return None
        else:
            rest.add(body.pop())
            untried.pop()
            if untried[-1]:
                effort += len(rest)
                if hopeless(body[-1]):
                    untried[-1].clear()
    return None if rest else tuple(body)
