"""Place the snakes on a map: choose fair heads where it names none, and lay a body behind each."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache
from itertools import islice

from snakebattle.core.board import Board
from snakebattle.core.errors import MapError
from snakebattle.core.geometry import DIRECTIONS, OFFSETS, Cell, Direction, manhattan
from snakebattle.core.state import Snake

FAIR_RATIO = 0.8
"""Starts are fair if the smallest share of the floor is this much of the largest."""

_SAFE_STEPS_AHEAD = 4
_MAX_STEPS_AHEAD = 6
_MIN_STEPS_APART = 4
_MIN_CANDIDATES = 3
_MAX_CANDIDATES = 40
_MAX_CELLS_TO_VISIT = 30_000
_WEIGHT_OF_DISTANCE = 0.15


@lru_cache(maxsize=8)
def place_snakes(board: Board, count: int) -> tuple[Snake, ...]:
    """Return a snake of three cells for each seat, or raise MapError if one has no room.

    The map's own starts are kept. The other snakes are placed fairly, as mirror images where the map allows.
    """
    heads = dict(enumerate(board.starts[:count]))
    taken = {head for head in heads.values() if head}
    snakes: dict[int, Snake] = {}
    for seat in sorted(range(count), key=lambda seat: heads.get(seat) is None):
        if head := heads.get(seat):
            snake = lay_snake(board, head, taken, board.heading if seat == 0 else None)
        elif snakes:
            snake = _next_snake(board, list(snakes.values()), taken)
        else:
            snake = _first_snake(board, alone=count == 1)
        if snake is None:
            raise MapError(
                f"The map {board.name} has no room to start snake {seat + 1}: it needs three cells to lie "
                "on and one to move to. Clear some walls, or use fewer snakes."
            )
        snakes[seat] = snake
        taken.update(snake.body, [board.neighbour(snake.head, snake.heading)])
    return tuple(snakes[seat] for seat in range(count))


def lay_snake(
    board: Board, head: Cell, taken: Collection[Cell] = (), heading: Direction | None = None
) -> Snake | None:
    """Return the best snake of three cells that has its head here, or None if there is no room."""

    def free_beside(cell: Cell) -> list[Cell]:
        return [near for near in board.around(cell) if near in board.floor and near not in taken]

    def preference(snake: Snake) -> tuple[int, ...]:
        """Return a key that is highest for the wanted heading, then for a straight body and a clear run."""
        # Every term is the same for a snake's mirror image, which keeps symmetric maps fair.
        _, neck, tail = snake.body
        dx, dy = OFFSETS[snake.heading]
        inward = dx * (board.width - 1 - 2 * head[0]) + dy * (board.height - 1 - 2 * head[1])
        behind = snake.heading.opposite
        run = clear_steps_ahead(board, head, snake.heading, taken)
        return (
            snake.heading == heading,
            neck not in board.food_cells and tail not in board.food_cells,
            neck == board.neighbour(head, behind),
            min(run, _SAFE_STEPS_AHEAD),
            tail == board.neighbour(neck, behind),
            run,
            inward > 0,
            abs(dx),
            sum(abs(board.width - 1 - 2 * x) + abs(board.height - 1 - 2 * y) for x, y in snake.body),
        )

    ways = (
        Snake((head, neck, tail), direction)
        for direction, ahead in zip(DIRECTIONS, board.around(head), strict=True)
        if ahead in free_beside(head)
        for neck in free_beside(head)
        for tail in free_beside(neck)
        if len({ahead, head, neck, tail}) == 4
    )
    return max(ways, key=preference, default=None)


def clear_steps_ahead(board: Board, cell: Cell, direction: Direction, taken: Collection[Cell] = ()) -> int:
    """Return the steps that a snake can go straight on from this cell, counting up to six."""
    for steps in range(_MAX_STEPS_AHEAD):
        cell = board.neighbour(cell, direction)
        if cell not in board.floor or cell in taken:
            return steps
    return _MAX_STEPS_AHEAD


def _snakes_at(board: Board, cells: Iterable[Cell], taken: set[Cell]) -> Iterator[Snake]:
    """Yield a snake for each of these cells that has room for one, and has no food on it."""
    free = (cell for cell in cells if cell not in taken and cell not in board.food_cells)
    return filter(None, (lay_snake(board, cell, taken) for cell in free))


def _ease(board: Board, snake: Snake, taken: Collection[Cell] = ()) -> float:
    """Return how easy a start is, from 0 to 1. A straight snake with a clear way ahead gets 1."""
    straight = snake.body[1] == board.neighbour(snake.head, snake.heading.opposite)
    points = min(clear_steps_ahead(board, snake.head, snake.heading, taken), _SAFE_STEPS_AHEAD)
    if straight:
        points += 1
    return points / (_SAFE_STEPS_AHEAD + 1)


def _first_snake(board: Board, alone: bool) -> Snake | None:
    """Return a snake with an easy start towards the left of the largest region, or None if none fits."""
    ideal = (board.width // 4, board.height // (2 if alone else 4))
    region = next(iter(board.regions()), set())
    nearest = sorted(region, key=lambda cell: (manhattan(cell, ideal), cell))
    options = islice(_snakes_at(board, nearest, set()), _MAX_CANDIDATES)
    return max(options, key=lambda snake: _ease(board, snake), default=None)


def _next_snake(board: Board, placed: list[Snake], taken: set[Cell]) -> Snake | None:
    """Return the next snake: a placed one's mirror image if that is fair, or else the fairest found.

    Return None if there is no room for one.
    """
    heads = [snake.head for snake in placed]
    steps_from_placed = board.distances(heads)
    furthest_first = list(steps_from_placed)[::-1]

    owners = board.territory(heads)
    shares_before = Counter(owners.values())

    @cache
    def evenness(head: Cell) -> float:
        """Return the smallest share of the floor divided by the largest, if this head is added."""
        contested = _reached_as_soon(board, head, steps_from_placed)
        kept = shares_before - Counter(owners[cell] for cell in contested if cell in owners)
        won = sum(steps < steps_from_placed[cell] for cell, steps in contested.items())
        shares = [*(kept[index] for index in range(len(heads))), won]
        return min(shares) / max(shares)

    def preference(snake: Snake) -> tuple[bool, float]:
        """Return a key that is highest for a start that is far enough away, fair and easy."""
        gap = steps_from_placed[snake.head]
        extras = _WEIGHT_OF_DISTANCE * gap / steps_from_placed[furthest_first[0]]
        return gap >= _MIN_STEPS_APART, evenness(snake.head) + extras + _ease(board, snake, taken) / 2

    images = (cell for head in heads for cell in _mirror_images(board, head))
    distant_images = [cell for cell in images if steps_from_placed.get(cell, 0) >= _MIN_STEPS_APART]
    options = list(_snakes_at(board, distant_images, taken))
    for image in options:
        # Two mirror images are always even, and three never are.
        is_even = len(heads) < 3 or evenness(image.head) >= FAIR_RATIO
        if is_even and _ease(board, image, taken) >= _ease(board, placed[0]):
            return image

    tries = min(_MAX_CANDIDATES, max(_MIN_CANDIDATES, _MAX_CELLS_TO_VISIT // len(steps_from_placed)))
    opposite = (board.width - 1 - heads[-1][0], board.height - 1 - heads[-1][1])
    nearest_to_opposite = sorted(steps_from_placed, key=lambda cell: manhattan(cell, opposite))
    options += islice(_snakes_at(board, nearest_to_opposite, taken), 1)
    options += _snakes_at(board, furthest_first[:: 1 + len(steps_from_placed) // tries], taken)
    best = max(options, key=preference, default=None)
    # Then close in: try the cells round the best so far, in ever shorter hops.
    hop = max(board.width, board.height) // 4
    # The size of the cache is the number of heads that have been tried.
    while best and hop and evenness.cache_info().currsize < 3 * tries:
        x, y = best.head
        hops = [(x + dx * hop, y + dy * hop) for dx, dy in OFFSETS.values()]
        near = [cell for cell in hops if cell in steps_from_placed]
        best = max([best, *_snakes_at(board, near, taken)], key=preference)
        hop //= 2
    return best


def _reached_as_soon(board: Board, head: Cell, steps_from_placed: dict[Cell, int]) -> dict[Cell, int]:
    """Return the steps to each cell that this head reaches no later than the placed snakes do."""
    found, queue = {head: 0}, [head]
    for cell in queue:
        further = found[cell] + 1
        for near in board.around(cell):
            if near not in found and further <= steps_from_placed.get(near, 0):
                found[near] = further
                queue.append(near)
    return found


def _mirror_images(board: Board, cell: Cell) -> Iterator[Cell]:
    """Yield the cell's mirror image under each flip that leaves the walls as they are."""

    def flipped(cell: Cell, across: bool, down: bool) -> Cell:
        x, y = cell
        return board.width - 1 - x if across else x, board.height - 1 - y if down else y

    for flip in ((True, True), (True, False), (False, True)):
        if all(flipped(wall, *flip) in board.walls for wall in board.walls):
            yield flipped(cell, *flip)
