"""Where food appears. Each tick has a random stream of its own, so a state needs no generator."""

from random import Random

from snakebattle.core.board import reachable_cells
from snakebattle.core.geometry import Cell
from snakebattle.core.state import State

_RANDOM_GUESSES = 16


def reachable_floor(state: State) -> tuple[Cell, ...]:
    """Return the cells that the snakes can reach from their starts, which is where food may appear."""
    return reachable_cells(state.board, frozenset(start.head for start in state.starts))


def draw_food(state: State, vacated: tuple[Cell, ...] = ()) -> list[Cell]:
    """Return the cells on which new food appears now. It keeps off `vacated`, which food has just left."""
    rules = state.rules
    ordinary_food = len(state.food) - 1 if state.gold else len(state.food)
    wanted = rules.food - ordinary_food
    if wanted <= 0 and not rules.extra_food_chance:
        return []
    random = Random(f"{state.seed}/food/{state.tick}")
    if wanted <= 0:
        if state.tick == 0 or random.random() >= rules.extra_food_chance:
            return []
        wanted = 1
    taken = state.occupied().union(state.food, vacated)
    if rules.battlesnake:
        taken.update(*(state.board.around(snake.head) for snake in state.snakes if snake.alive))
    floor = reachable_floor(state)
    drawn: list[Cell] = []
    while len(drawn) < wanted and (cell := _random_free_cell(floor, taken, random)):
        drawn.append(cell)
        taken.add(cell)
    return drawn


def draw_gold(state: State, vacated: tuple[Cell, ...] = ()) -> Cell | None:
    """Return the cell on which golden food appears now, or None if none does."""
    if state.gold or not state.rules.gold_chance:
        return None
    random = Random(f"{state.seed}/gold/{state.tick}")
    if random.random() >= state.rules.gold_chance:
        return None
    return _random_free_cell(reachable_floor(state), state.occupied().union(state.food, vacated), random)


def _random_free_cell(floor: tuple[Cell, ...], taken: set[Cell], random: Random) -> Cell | None:
    """Return a random cell of `floor` that is not taken, or None if all are."""
    # Guessing first keeps the cost the same on a board of any size.
    for _ in range(_RANDOM_GUESSES):
        if (cell := random.choice(floor)) not in taken:
            return cell
    free = [cell for cell in floor if cell not in taken]
    return random.choice(free) if free else None
