"""Putting a drawn snake's cells in order. A coil can be read in many ways, and any that fits will do."""

from collections.abc import Iterable
from random import Random

from snakebattle.core.board import Board
from snakebattle.core.geometry import Cell

# Effort is counted in cells that are looked at, so that the search gives up at the same point everywhere.
_MAX_EFFORT = 30_000_000
_EFFORT_PER_STEP = 150
_CHANCE_TO_BACKTRACK = 0.2
_MEAN_NOISE = 0.5
"""A random amount of about this size is added to each cell's count of neighbours, so that tries differ."""


def trace_body(board: Board, head: Cell, cells: Iterable[Cell]) -> tuple[Cell, ...] | None:
    """Return a path from the head through every cell, or None if a bounded search finds none.

    The path grows greedily. When it is stuck, its tip joins a cell of the path that it touches, and the
    loop is cut open just after that cell (Pósa's rotation): the same cells, with another tip.
    """
    unvisited = set(cells)
    neighbours = {
        cell: [near for near in board.around(cell) if near in unvisited or near == head]
        for cell in (head, *unvisited)
    }

    def unvisited_neighbours(cell: Cell) -> list[Cell]:
        return [near for near in neighbours[cell] if near in unvisited]

    def noisy_neighbour_count(cell: Cell) -> float:
        return len(unvisited_neighbours(cell)) + random.expovariate(1 / _MEAN_NOISE)

    # A cell that touches only one other can only be the tail, so it waits until the end.
    tails = {cell for cell in unvisited if len(neighbours[cell]) < 2}
    if len(tails) > 1:
        return None
    random = Random(0)
    path = [head]
    effort = 0
    while unvisited and effort < _MAX_EFFORT:
        effort += _EFFORT_PER_STEP
        options = [
            near for near in unvisited_neighbours(path[-1]) if near not in tails or len(unvisited) == 1
        ]
        if options:
            # The most hemmed-in cell nearly always goes first, so that none is left behind.
            path.append(min(options, key=noisy_neighbour_count))
            unvisited.remove(path[-1])
            continue
        effort += len(path)
        pivots = [near for near in neighbours[path[-1]] if near not in unvisited and near not in path[-2:]]
        if pivots and random.random() > _CHANCE_TO_BACKTRACK:
            cut = path.index(random.choice(pivots)) + 1
            path[cut:] = reversed(path[cut:])
        else:
            # It usually goes back a few cells, and now and then a long way.
            kept_length = max(1, len(path) - int(random.paretovariate(0.8)))
            unvisited.update(path[kept_length:])
            del path[kept_length:]
    return None if unvisited else tuple(path)
