"""Gives every snake's chance of winning from a position, without a search."""

from snakebattle.bots.hunter.chance_model import Standing, chances_of
from snakebattle.bots.hunter.duel import Duel
from snakebattle.bots.hunter.evaluation import LOW_HEALTH
from snakebattle.bots.hunter.sealed import ticks_until_crash
from snakebattle.bots.hunter.territory import find_territories
from snakebattle.bots.interface import View
from snakebattle.core.state import End, State


def win_chances(state: State) -> tuple[float, ...] | None:
    """Return each seat's chance of winning if all play equally well, or None for a snake that is alone.

    The chances add up to 1, because a draw is shared between those who draw. A finished game gives its
    result. Only what is on the board counts, and never the seed.
    """
    if len(state.snakes) == 1:
        return None
    is_over = state.outcome is not None and state.outcome.end != End.UNFINISHED
    if is_over or sum(snake.alive for snake in state.snakes) < 2:
        winners = _winners(state)
        return tuple(1 / len(winners) if seat in winners else 0.0 for seat in range(len(state.snakes)))
    return tuple(chances_of(state, standings(state)))


def standings(state: State) -> list[Standing]:
    """Return each seat's figures for the model, such as its share of the floor, from a flood fill."""
    found = [_standing(state, seat) for seat in range(len(state.snakes))]
    # Snakes of one length that arrive together have each been given the whole of a cell or a food.
    cells = sum(each.territory for each in found) or 1
    first_to_food = sum(each.food for each in found)
    first_to_gold = sum(each.gold for each in found) or 1
    return [
        each._replace(
            territory=each.territory / cells,
            # A food that is yet to appear is as likely to fall on one cell as on another.
            food=each.food / first_to_food if first_to_food else each.territory / cells,
            gold=each.gold / first_to_gold,
        )
        for each in found
    ]


def _standing(state: State, seat: int) -> Standing:
    """Return one snake's standing, with its territory in cells, and 1 for a food that it is first to."""
    snake = state.snakes[seat]
    length = len(snake.body)
    if not snake.alive:
        return Standing(snake.score, length, is_alive=False)
    duel = Duel(View(state, seat))
    territories = find_territories(duel, duel.start, duel.max_flood_steps)
    food_steps = territories.my_food_steps
    gold_steps = find_territories(duel, duel.start, 0, duel.gold).my_food_steps if duel.gold else 0
    ticks_left = duel.last_ply or duel.max_flood_steps
    cells = territories.my_cells.bit_count()
    hunger = 0.0
    if state.rules.health:
        spare_health = snake.health - (food_steps or LOW_HEALTH / 2)
        hunger = max(0, min(1, 1 - spare_health / LOW_HEALTH))
    ticks_to_live = ticks_until_crash(duel, duel.start, duel.start.me)
    return Standing(
        snake.score,
        length,
        food=float(0 < food_steps <= ticks_left),
        gold=float(0 < gold_steps <= ticks_left),
        territory=cells,
        cramped=max(0, 1 - cells / min(2 * length, duel.max_flood_steps)),
        is_sealed_in=ticks_to_live is not None and ticks_to_live <= ticks_left,
        hunger=hunger,
    )


def _winners(state: State) -> list[int]:
    """Return the seat that won a finished game, or the seats that drew it."""
    if state.outcome and state.outcome.winner is not None:
        return [state.outcome.winner]
    last_ticks = [snake.crash.tick if snake.crash else state.tick + 1 for snake in state.snakes]
    seats = [seat for seat, tick in enumerate(last_ticks) if state.rules.rounds or tick == max(last_ticks)]
    if state.rules.battlesnake:
        return seats
    best_score = max(state.snakes[seat].score for seat in seats)
    return [seat for seat in seats if state.snakes[seat].score == best_score]
