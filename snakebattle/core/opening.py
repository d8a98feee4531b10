"""The first position of a game."""

from random import Random

from snakebattle.core.board import MAX_SNAKES, Board
from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.food import draw_food, reachable_floor
from snakebattle.core.geometry import Cell, Direction
from snakebattle.core.rules import SOLO, START_LENGTH, Rules, default_rules
from snakebattle.core.starts import place_snakes
from snakebattle.core.state import Snake, State
from snakebattle.core.step import with_food


def new_game(
    board: Board, snakes: int = 2, rules: Rules | None = None, *, seed: int = 0, rotation: int = 0
) -> State:
    """Return the position at tick 0.

    The seed fixes all the food. With a `rotation` of 1, each snake takes the next seat's start, and so on.
    Raise SnakeBattleError if the rules or the map do not allow this many snakes.
    """
    rules = rules or default_rules(snakes)
    if not 1 <= snakes <= MAX_SNAKES:
        raise SnakeBattleError(f"A game has 1 to {MAX_SNAKES} snakes, and this one would have {snakes}.")
    if rules.name == SOLO.name and snakes > 1:
        raise SnakeBattleError(f"The solo rules are for one snake, not {snakes}. Try the battle rules.")
    first_food = board.food
    if rules.battlesnake:
        starts, first_food = _battlesnake_opening(board, snakes, Random(f"{seed}/starts"))
    elif rules.name == SOLO.name and len(board.body) > 1:
        starts = (_drawn_snake(board),)
    else:
        starts = place_snakes(board, snakes)
    starts = tuple(
        starts[(seat + rotation) % snakes]._replace(health=rules.health or 0) for seat in range(snakes)
    )
    state = State(board, rules, snakes=starts, food=(), food_since=(), starts=starts, seed=seed)
    if first_food:
        free = set(reachable_floor(state)) - state.occupied()
        state = with_food(state, [cell for cell in dict.fromkeys(first_food) if cell in free])
    return with_food(state, draw_food(state))


def drawn_position(board: Board, rules: Rules | None = None) -> State:
    """Return the position that the map draws: its snake, its food, and a rival on each further start."""
    first = (_drawn_snake(board),) if board.body else place_snakes(board, 1)
    snakes = first
    for head in filter(None, board.starts[1:]):
        taken = frozenset(cell for snake in snakes for cell in snake.body)
        others = Board(board.width, board.height, board.walls | taken, board.wrap, (head,), name=board.name)
        snakes += place_snakes(others, 1)
    rules = rules or default_rules(len(snakes))
    snakes = tuple(snake._replace(health=rules.health or 0) for snake in snakes)
    return with_food(State(board, rules, snakes=snakes, food=(), food_since=(), starts=snakes), board.food)


def _drawn_snake(board: Board) -> Snake:
    """Return the snake whose body the map draws, heading away from its neck."""
    heading = board.direction(board.body[1], board.body[0]) if len(board.body) > 1 else None
    return Snake(board.body, heading or Direction.RIGHT)


def _battlesnake_opening(
    board: Board, count: int, random: Random
) -> tuple[tuple[Snake, ...], tuple[Cell, ...]]:
    """Return stacked snakes in the corners or at the edges' midpoints, and the first food.

    One food lies in the centre, and each snake has one diagonally beside it, away from the centre. A map that
    is small, or has walls or starts, gets the usual starts instead. Food that the map places replaces this
    food.
    """
    right, bottom = board.width - 2, board.height - 2
    centre = mid_x, mid_y = (board.width - 1) // 2, (board.height - 1) // 2
    corners = [(1, 1), (right, 1), (1, bottom), (right, bottom)]
    midpoints = [(mid_x, 1), (1, mid_y), (right, mid_y), (mid_x, bottom)]
    if board.starts or board.walls or min(right, bottom) < 5:
        heads = [snake.head for snake in place_snakes(board, count)]
    else:
        heads = random.sample(random.choice([corners, midpoints]), count)
    food = [centre]
    for x, y in heads:
        diagonals = [(x + dx, y + dy) for dx in (-1, 1) for dy in (-1, 1)]
        outward = [
            (fx, fy)
            for fx, fy in diagonals
            if ((fx - x) * (x - mid_x) > 0 or (fy - y) * (y - mid_y) > 0)
            and not (fx in (0, right + 1) and fy in (0, bottom + 1))
        ]
        food.append(random.choice(outward or diagonals))
    snakes = tuple(Snake((head,) * START_LENGTH, _first_heading(board, head, centre)) for head in heads)
    return snakes, board.food or tuple(food)


def _first_heading(board: Board, head: Cell, centre: Cell) -> Direction:
    """Return the first heading of a stacked snake: onto the floor, and towards the centre if it can."""

    def preference(direction: Direction) -> tuple[bool, int]:
        """Return a key that is highest for a step that is onto the floor and nearest to the centre."""
        x, y = ahead = board.neighbour(head, direction)
        return ahead in board.floor, -((x - centre[0]) ** 2) - (y - centre[1]) ** 2

    return max(Direction, key=preference)
