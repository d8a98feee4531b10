"""The snake that loses the race for a food can use the time to take a good place for the next one."""

from typing import NamedTuple

from snakebattle.bots.hunter.bitboard import BitGrid, split_cells


class FloorSplit(NamedTuple):
    """Says how the floor divides between the snake that has just eaten and the one that waited."""

    lead: int
    """How many more cells the waiting snake reaches first than the eater does."""
    tied: int
    """How many cells both reach in the same step."""


class NextFoodForecast:
    """Predicts who will be nearer to the food that appears when the present one is eaten.

    It looks at the walls and ignores the snakes' bodies, so its answers are kept until the food changes.
    """

    def __init__(self, grid: BitGrid, food: int, max_steps: int) -> None:
        self.food = food
        self._grid = grid
        self._max_steps = max_steps
        self._splits: dict[int, FloorSplit] = {}
        self._best_steps: dict[int, int] = {}
        self._steps_to_food: dict[int, int] = {}

    def steps_to_food(self, head: int) -> int:
        """Return the steps from this cell to the present food, or `max_steps` if it is further off."""
        key = head.bit_length()
        if key not in self._steps_to_food:
            steps, reached = 0, head
            while steps < self._max_steps and not reached & self.food:
                reached |= self._grid.neighbours(reached) & self._grid.floor
                steps += 1
            self._steps_to_food[key] = steps
        return self._steps_to_food[key]

    def split_after(self, head: int, steps: int) -> FloorSplit:
        """Return the split once the waiting snake has had this many steps to improve its place."""
        best_steps = self._best_steps
        for _ in range(steps):
            better = best_steps.get(head.bit_length())
            if better is None:
                better = best_steps[head.bit_length()] = self._best_step_from(head)
            if better == head:
                break
            head = better
        return self._split_at(head)

    def _split_at(self, head: int) -> FloorSplit:
        """Return the split if the waiting snake's head is on this cell when the food is eaten."""
        key = head.bit_length()
        if key not in self._splits:
            self._splits[key] = self._flood_fill(head)
        return self._splits[key]

    def _best_step_from(self, head: int) -> int:
        """Return the neighbouring cell with the greatest lead, or `head` itself if none is better."""
        neighbours = self._grid.neighbours(head) & self._grid.floor & ~self.food
        return max([head, *split_cells(neighbours)], key=lambda cell: self._split_at(cell).lead)

    def _flood_fill(self, head: int) -> FloorSplit:
        """Work out the split, with the waiting snake on `head` and the eater on the food."""
        neighbours = self._grid.neighbours
        waiter_frontier, eater_frontier = head, self.food
        free = self._grid.floor & ~(head | self.food)
        waiter_cells = eater_cells = 0
        for _ in range(self._max_steps):
            waiter_frontier = neighbours(waiter_frontier) & free
            eater_frontier = neighbours(eater_frontier) & free
            reached = waiter_frontier | eater_frontier
            if not reached:
                break
            free ^= reached
            waiter_cells |= waiter_frontier
            eater_cells |= eater_frontier
        lead = waiter_cells.bit_count() - eater_cells.bit_count()
        return FloorSplit(lead, tied=(waiter_cells & eater_cells).bit_count())
