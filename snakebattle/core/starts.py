"""Laying the snakes on a map: fair heads where it names none, and a body behind each."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import lru_cache

from snakebattle.core.board import Board
from snakebattle.core.errors import MapError
from snakebattle.core.geometry import DIRECTIONS, OFFSETS, Cell, Direction, manhattan
from snakebattle.core.state import Snake

_SAFE_RUN = 4
_ENOUGH_RUN = 6
_ENOUGH_GAP = 4
_MOST_CANDIDATES = 60
_CELLS_TO_WEIGH = 150_000


@lru_cache(maxsize=8)
def place_snakes(board: Board, count: int) -> tuple[Snake, ...]:
    """Three-cell snakes by seat. A symmetric map gets symmetric snakes."""
    heads = dict(enumerate(board.starts[:count]))
    taken = {head for head in heads.values() if head}
    snakes: dict[int, Snake] = {}
    for seat in sorted(range(count), key=lambda seat: heads.get(seat) is None):
        if head := heads.get(seat):
            snake = lay_snake(board, head, taken, board.heading if seat == 0 else None)
        else:
            snake = _fair_snake(board, list(snakes.values()), taken, alone=count == 1)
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
    """The best way to lie with the head here, or None if there is no room."""

    def free_beside(cell: Cell) -> list[Cell]:
        return [near for near in board.around(cell) if near in board.floor and near not in taken]

    def merit(snake: Snake) -> tuple[int, ...]:
        # Every term is the same for a snake's mirror image, which keeps symmetric maps fair.
        _, neck, tail = snake.body
        dx, dy = OFFSETS[snake.heading]
        inward = dx * (board.width - 1 - 2 * head[0]) + dy * (board.height - 1 - 2 * head[1])
        behind = snake.heading.opposite
        run = _run(board, head, snake.heading, taken)
        return (
            snake.heading == heading,
            neck not in board.food and tail not in board.food,
            neck == board.neighbour(head, behind),
            min(run, _SAFE_RUN),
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
    return max(ways, key=merit, default=None)


def _run(board: Board, cell: Cell, direction: Direction, taken: Collection[Cell]) -> int:
    for steps in range(_ENOUGH_RUN):
        cell = board.neighbour(cell, direction)
        if cell not in board.floor or cell in taken:
            return steps
    return _ENOUGH_RUN


def _fair_snake(board: Board, placed: list[Snake], taken: set[Cell], alone: bool) -> Snake | None:
    def snakes_at(cells: list[Cell]) -> Iterator[Snake]:
        free = (cell for cell in cells if cell not in taken and cell not in board.food)
        return filter(None, (lay_snake(board, cell, taken) for cell in free))

    if not placed:
        ideal = (board.width // 4, board.height // (2 if alone else 4))
        region = next(iter(board.regions()), set())
        return next(snakes_at(sorted(region, key=lambda cell: (manhattan(cell, ideal), cell))), None)

    heads = [snake.head for snake in placed]
    gaps = board.distances(heads)
    images = [cell for cell in _mirror_images(board, heads[0]) if gaps.get(cell, 0) >= _ENOUGH_GAP]
    if twin := next(snakes_at(images), None):
        return twin

    def fairness(snake: Snake) -> tuple[bool, int]:
        shares = Counter(board.territory([*heads, snake.head]).values())
        return gaps[snake.head] >= _ENOUGH_GAP, min(shares[index] for index in range(len(heads) + 1))

    furthest_first = list(gaps)[::-1]
    stride = 1 + len(gaps) // min(_MOST_CANDIDATES, _CELLS_TO_WEIGH // len(gaps))
    spread = snakes_at(furthest_first[::stride])
    return max(spread, key=fairness, default=None) or next(snakes_at(furthest_first), None)


def _mirror_images(board: Board, cell: Cell) -> Iterator[Cell]:
    """The cell's twins under each flip that leaves the walls as they are."""

    def flipped(cell: Cell, across: bool, down: bool) -> Cell:
        x, y = cell
        return board.width - 1 - x if across else x, board.height - 1 - y if down else y

    for flip in ((True, True), (True, False), (False, True)):
        if all(flipped(wall, *flip) in board.walls for wall in board.walls):
            yield flipped(cell, *flip)
