"""One tick: move, judge the crashes together, score, decide the game, and top up the food."""

from collections.abc import Iterable, Sequence

from snakebattle.core.food import draw_food, draw_gold, reachable_floor
from snakebattle.core.geometry import DIRECTIONS, INDEX, Cell, Direction
from snakebattle.core.state import Cause, Crash, End, Event, Meal, NewRound, Outcome, Snake, State

# Both map a seat to what this tick did to its snake.
Moved = dict[int, Snake]
Crashes = dict[int, Crash]


def step(
    state: State,
    moves: Sequence[Direction | None],
    *,
    new_food: Sequence[Cell] | None = None,
    new_gold: Cell | None = None,
) -> tuple[State, list[Event]]:
    """Return the next position, and what happened on the way.

    `moves` has one entry for each seat, and None goes straight on. `new_food` replaces all the food that the
    seed would add, and `new_gold` adds a golden one to it, but only together with `new_food`. A tick that
    ends the game adds no food. Raise ValueError if the game is over, or the number of moves is wrong.
    """
    if state.outcome:
        raise ValueError("The game is over.")
    if len(moves) != len(state.snakes):
        raise ValueError(f"There are {len(state.snakes)} snakes, but {len(moves)} moves.")
    tick = state.tick + 1
    moved = _move_snakes(state, moves)
    crashes = _judge_crashes(state, moved, tick)
    meals = _find_meals(state, moved, crashes, tick)
    snakes = _award_points(state, moved, crashes)
    if state.rules.constrictor:
        snakes = tuple(grow_constrictor(state, snake) if snake.alive else snake for snake in snakes)
    food, food_since = _remaining_food(state, moved, tick)
    after = state._replace(
        tick=tick,
        snakes=snakes,
        food=food,
        food_since=food_since,
        gold=state.gold if state.gold in food else None,
        last_meal=tick if meals else state.last_meal,
    )
    events: list[Event] = [*meals, *crashes.values()]
    if outcome := _decide_game(after, crashes):
        return after._replace(outcome=outcome), events
    if state.rules.rounds and _too_few_survive(after, crashes):
        events.append(NewRound(tick, after))
        after = _next_round(after)
    if new_food is not None:
        return _with_gold(with_food(after, new_food), new_gold), events
    after = with_food(after, draw_food(after, vacated=state.food))
    return _with_gold(after, draw_gold(after, vacated=state.food)), events


def move_snake(state: State, snake: Snake, move: Direction | None) -> Snake:
    """Return the snake after its move and any meal, without looking at what it may have hit."""
    rules, health = state.rules, snake.health
    heading = DIRECTIONS[INDEX[move or snake.heading]]  # turns a bare letter into a Direction, quickly
    head = state.board.neighbour(snake.head, heading)
    body = (head, *snake.body[:-1])
    if head in state.food:
        # Battlesnake doubles the new tail, where we keep the old one.
        body += (body[-1] if rules.battlesnake else snake.body[-1],)
        health = rules.health or 0
    elif rules.health:
        health = max(0, health - 1 - rules.hazard_damage * state.hazards.count(head))
    return Snake(body, heading, snake.score, health)


def grow_constrictor(state: State, snake: Snake) -> Snake:
    """Return the snake as a tick of constrictor leaves it: at full health, and with its tail doubled."""
    body = snake.body
    if len(body) == 1 or body[-1] != body[-2]:
        body += (body[-1],)
    return snake._replace(body=body, health=state.rules.health or 0)


def with_food(state: State, cells: Sequence[Cell]) -> State:
    """Return the position with new food on these cells."""
    if not cells:
        return state
    since = state.food_since + (state.tick,) * len(cells)
    return state._replace(food=(*state.food, *cells), food_since=since)


def _with_gold(state: State, cell: Cell | None) -> State:
    """Return the position with new golden food on this cell, or unchanged if the cell is None."""
    return with_food(state, [cell])._replace(gold=cell) if cell else state


def _move_snakes(state: State, moves: Sequence[Direction | None]) -> Moved:
    """Return each living snake after its move, by seat."""
    return {
        seat: move_snake(state, snake, moves[seat]) for seat, snake in enumerate(state.snakes) if snake.alive
    }


def _judge_crashes(state: State, moved: Moved, tick: int) -> Crashes:
    """Return this tick's crashes. Health and walls are judged first, then the snakes against each other."""
    crashes: Crashes = {}
    for seat, snake in moved.items():
        if state.rules.health and not snake.health:
            in_hazard = state.rules.hazard_damage > 0 and snake.head in state.hazards
            crashes[seat] = Crash(tick, seat, snake.head, Cause.HAZARD if in_hazard else Cause.STARVED)
        elif snake.head not in state.board.floor:
            crashes[seat] = Crash(tick, seat, snake.head, Cause.WALL)
    remaining = {seat: snake for seat, snake in moved.items() if seat not in crashes}
    blocking = remaining if state.rules.battlesnake else moved
    for seat, snake in remaining.items():
        if collision := _collision(seat, snake.body, blocking):
            crashes[seat] = Crash(tick, seat, snake.head, *collision)
    return crashes


def _collision(seat: int, body: tuple[Cell, ...], blocking: Moved) -> tuple[Cause, int | None] | None:
    """Return the cause and the seat of the snake that this one hits, or None if it survives.

    The seat is None for its own body. A body counts before a head, and the longer snake survives a head-on.
    """
    head = body[0]
    if head in body[1:]:
        return Cause.SELF, None
    head_on = None
    for other, rival in blocking.items():
        if other != seat and head in rival.body:
            if head in rival.body[1:]:
                return Cause.SNAKE, other
            if len(rival.body) >= len(body):
                head_on = Cause.HEAD_ON, other
    return head_on


def _find_meals(state: State, moved: Moved, crashes: Crashes, tick: int) -> list[Meal]:
    """Return a meal for each snake that has moved onto food without crashing."""
    return [
        Meal(tick, seat, snake.head, state.worth(snake.head))
        for seat, snake in moved.items()
        if snake.head in state.food and seat not in crashes
    ]


def _award_points(state: State, moved: Moved, crashes: Crashes) -> tuple[Snake, ...]:
    """Return all the snakes, with points for the survivors. Those that crashed stay where they lay."""
    snakes = list(state.snakes)
    for seat, snake in moved.items():
        if seat in crashes:
            snakes[seat] = snakes[seat]._replace(heading=snake.heading, crash=crashes[seat])
        else:
            points = state.worth(snake.head) + state.rules.crash_bonus * len(crashes)
            snakes[seat] = snake._replace(score=snake.score + points) if points else snake
    return tuple(snakes)


def _remaining_food(state: State, moved: Moved, tick: int) -> tuple[tuple[Cell, ...], tuple[int, ...]]:
    """Return the food that is neither under a head nor too old, and the tick at which each appeared."""
    heads = [snake.head for snake in moved.values()]
    food, since = [], []
    for cell, appeared_at in zip(state.food, state.food_since, strict=True):
        life = state.rules.gold_life if cell == state.gold else state.rules.food_life
        if cell not in heads and not (life and tick - appeared_at >= life):
            food.append(cell)
            since.append(appeared_at)
    return tuple(food), tuple(since)


def _decide_game(state: State, crashes: Crashes) -> Outcome | None:
    """Return the outcome if the game is over. Of several ways to end, the first one here counts."""
    rules, snakes = state.rules, state.snakes
    alone = len(snakes) == 1
    living = [seat for seat, snake in enumerate(snakes) if snake.alive]
    if not rules.rounds and _too_few_survive(state, crashes):
        if living:
            return Outcome(End.LAST_ALIVE, living[0])
        return Outcome(End.ALL_CRASHED, None if rules.battlesnake else _leader(state, crashes))
    # A snake that has crashed can win on points only where a new round would bring it back.
    in_the_running = range(len(snakes)) if rules.rounds else living
    if rules.target and any(snakes[seat].score >= rules.target for seat in in_the_running):
        leader = _leader(state, in_the_running)
        if alone or leader is not None:
            return Outcome(End.TARGET, leader)
    ticks_since_meal = state.tick - state.last_meal
    if alone and ticks_since_meal == 0 and len(snakes[0].body) >= len(reachable_floor(state)):
        return Outcome(End.FILLED)
    if rules.max_ticks is not None and state.tick >= rules.max_ticks:
        return Outcome(End.TICK_LIMIT, _leader(state, in_the_running))
    if rules.stall_factor and ticks_since_meal >= rules.stall_factor * len(state.board.floor):
        return Outcome(End.STALLED)
    return None


def _too_few_survive(state: State, crashes: Crashes) -> bool:
    """Say whether this tick's crashes leave fewer than two snakes alive, or none in a game alone."""
    return bool(crashes) and sum(snake.alive for snake in state.snakes) < min(2, len(state.snakes))


def _leader(state: State, seats: Iterable[int]) -> int | None:
    """Return the one of these seats that has the most points, or None for a tie or a game alone."""
    scores = {seat: state.snakes[seat].score for seat in seats}
    best = [seat for seat, score in scores.items() if score == max(scores.values())]
    return best[0] if len(best) == 1 and len(state.snakes) > 1 else None


def _next_round(state: State) -> State:
    """Return the position with no food, and the snakes back at their starts with their points."""
    snakes = tuple(
        start._replace(score=snake.score) for start, snake in zip(state.starts, state.snakes, strict=True)
    )
    return state._replace(snakes=snakes, food=(), food_since=(), gold=None, round=state.round + 1)
