"""The search branches on one rival. Any others are bystanders, and are taken to walk to the nearest food."""

from snakebattle.bots.hunter.bitboard import BitGrid, split_cells
from snakebattle.bots.hunter.position import BitSnake


class Bystanders:
    """Holds where the bystanders are expected to be at each ply up to `horizon`.

    A walk goes round the walls and the bodies as they lie now. It ends on the food, or at once if there
    is no way to any within `max_steps`, and the head then stays where it is.
    """

    def __init__(
        self, grid: BitGrid, snakes: dict[int, BitSnake], free: int, food: int, max_steps: int, horizon: int
    ) -> None:
        self.walks: dict[int, list[int]] = {}
        """For each bystander's seat, the cells that it is expected to enter."""
        self.cells = 0
        """All the cells that they lie on now, or are expected to."""
        self.heads_at = [0] * (horizon + 1)
        self.freed_at = [0] * (horizon + 1)
        """For each ply, the cells that their tails have left in time for a head to enter."""
        rings = grid.rings_round(food, free, max_steps) if snakes else []
        for seat, snake in snakes.items():
            walk = self.walks[seat] = _walk_to_food(grid, snake.head, rings)
            heads = [snake.head, *walk]
            for cell in (*snake.trail, *heads):
                self.cells |= cell
            for ply in range(horizon + 1):
                self.heads_at[ply] |= heads[min(ply, len(walk))]
            # A snake beside food may eat it, and its tail then waits for a tick.
            first_ply = 2 if grid.neighbours(snake.head) & food else 1
            for ply, cell in zip(range(first_ply, horizon + 1), snake.trail, strict=False):
                self.freed_at[ply] |= cell


def _walk_to_food(grid: BitGrid, head: int, rings: list[int]) -> list[int]:
    """Return the cells of a shortest walk from the head through the rings to a food, or [] if none."""
    beside_head = grid.neighbours(head)
    nearest = next((index for index, ring in enumerate(rings) if ring & beside_head), -1)
    walk = []
    for ring in reversed(rings[: nearest + 1]):
        head = split_cells(grid.neighbours(head) & ring)[0]
        walk.append(head)
    return walk
