"""One tick: move, judge the crashes together, score, decide the game, and top up the food."""

from collections.abc import Iterable, Sequence

from snakebattle.core.food import draw_food, food_floor
from snakebattle.core.geometry import DIRECTIONS, INDEX, Cell, Direction
from snakebattle.core.state import Cause, Crash, End, Event, Meal, NewRound, Outcome, Snake, State


def step(
    state: State, moves: Sequence[Direction | None], *, new_food: Sequence[Cell] | None = None
) -> tuple[State, list[Event]]:
    """The next position, and what happened on the way.

    `moves` has one entry for each seat, and None goes straight on. `new_food` replaces the
    food that the seed would add.
    """
    if state.outcome:
        raise ValueError("The game is over.")
    if len(moves) != len(state.snakes):
        raise ValueError(f"There are {len(state.snakes)} snakes, but {len(moves)} moves.")
    tick = state.tick + 1
    moved = {}
    fed = False
    for seat, snake in enumerate(state.snakes):
        if not snake.crash:
            moved[seat] = snake = slither(state, snake, moves[seat])
            fed = fed or snake.body[0] in state.food
    crashes = _judge(state, moved)
    # Most ticks have no meal, crash or stale food, and skip the stages that deal with them.
    snakes = tuple(moved.values())
    meals: list[Meal] = []
    if fed or crashes or len(moved) < len(moves):
        snakes, meals = _score(state, moved, crashes)
    food, since, life = state.food, state.food_since, state.rules.food_life
    if fed or (life and since and tick - min(since) >= life):
        food, since = _food_left(state, moved)
    after = State(
        state.board, state.rules, snakes, food, since, state.starts,
        state.seed, tick, state.round, tick if meals else state.last_meal, state.hazards,
    )  # fmt: skip
    events: list[Event] = [*meals, *crashes.values()]
    if outcome := _outcome(after, crashes):
        return after._replace(outcome=outcome), events
    if crashes and state.rules.rounds and _too_few_left(after):
        events.append(NewRound(tick, after))
        after = _next_round(after)
    if new_food is None and (len(after.food) < state.rules.food or state.rules.extra_food_chance):
        new_food = draw_food(after, vacated=state.food)
    return (with_food(after, new_food) if new_food else after), events


def slither(state: State, snake: Snake, move: Direction | None) -> Snake:
    """The snake after its move and any meal, whatever it may have hit."""
    rules, body = state.rules, snake.body
    index = INDEX[move or snake.heading]
    head = state.board.around(body[0])[index]
    health = snake.health
    if head in state.food:
        health = rules.health or 0
        body = (head, *body)
        if rules.battlesnake:
            body = body[:-1] + body[-2:-1]
    else:
        body = (head,) + body[:-1]  # noqa: RUF005 (unpacking copies a long body twice)
        if rules.health:
            health = max(0, health - 1 - rules.hazard_damage * state.hazards.count(head))
    return Snake(body, DIRECTIONS[index], snake.score, health)


def with_food(state: State, cells: Sequence[Cell]) -> State:
    since = state.food_since + (state.tick,) * len(cells)
    return state._replace(food=(*state.food, *cells), food_since=since)


def _judge(state: State, moved: dict[int, Snake]) -> dict[int, Crash]:
    tick, floor = state.tick + 1, state.board.floor
    crashes: dict[int, Crash] = {}
    for seat, snake in moved.items():
        if state.rules.health and not snake.health:
            crashes[seat] = Crash(tick, seat, snake.head, Cause.STARVED)
        elif snake.body[0] not in floor:
            crashes[seat] = Crash(tick, seat, snake.head, Cause.WALL)
    blocking = moved
    if crashes and state.rules.battlesnake:
        blocking = {seat: snake for seat, snake in moved.items() if seat not in crashes}
    for seat, snake in moved.items():
        if seat not in crashes and (collision := _collision(seat, snake.body, blocking)):
            crashes[seat] = Crash(tick, seat, snake.head, *collision)
    return crashes


def _collision(
    seat: int, body: tuple[Cell, ...], snakes: dict[int, Snake]
) -> tuple[Cause, int | None] | None:
    head = body[0]
    if body.count(head) > 1:
        return Cause.SELF, None
    head_on = None
    for other, rival in snakes.items():
        if other != seat and head in rival.body:
            if head in rival.body[1:]:
                return Cause.SNAKE, other
            if len(rival.body) >= len(body):
                head_on = Cause.HEAD_ON, other
    return head_on


def _score(
    state: State, moved: dict[int, Snake], crashes: dict[int, Crash]
) -> tuple[tuple[Snake, ...], list[Meal]]:
    snakes, meals = list(state.snakes), []
    bonus = state.rules.crash_bonus * len(crashes)
    for seat, snake in moved.items():
        if seat in crashes:
            snakes[seat] = snakes[seat]._replace(heading=snake.heading, crash=crashes[seat])
            continue
        ate = snake.body[0] in state.food
        if ate:
            meals.append(Meal(state.tick + 1, seat, snake.head))
        snakes[seat] = snake._replace(score=snake.score + bonus + ate) if ate or bonus else snake
    return tuple(snakes), meals


def _food_left(state: State, moved: dict[int, Snake]) -> tuple[tuple[Cell, ...], tuple[int, ...]]:
    heads = [snake.body[0] for snake in moved.values()]
    life = state.rules.food_life
    food, since = [], []
    for cell, born in zip(state.food, state.food_since, strict=True):
        if cell not in heads and not (life and state.tick + 1 - born >= life):
            food.append(cell)
            since.append(born)
    return tuple(food), tuple(since)


def _too_few_left(state: State) -> bool:
    return sum(snake.alive for snake in state.snakes) < min(2, len(state.snakes))


def _outcome(state: State, crashes: dict[int, Crash]) -> Outcome | None:
    rules, snakes = state.rules, state.snakes
    fed = state.last_meal == state.tick
    out_of_time = rules.max_ticks is not None and state.tick >= rules.max_ticks
    if fed or crashes or out_of_time:
        living = [seat for seat, snake in enumerate(snakes) if snake.alive]
        if crashes and not rules.rounds and _too_few_left(state):
            if living:
                return Outcome(End.LAST_ALIVE, living[0])
            return Outcome(End.ALL_CRASHED, None if rules.battlesnake else _leader(state, crashes))
        contenders = range(len(snakes)) if rules.rounds else living
        leader = _leader(state, contenders)
        on_target = rules.target and max(snakes[seat].score for seat in contenders) >= rules.target
        if on_target and (leader is not None or len(snakes) == 1):
            return Outcome(End.TARGET, leader)
        if len(snakes) == 1 and len(snakes[0].body) >= len(food_floor(state)):
            return Outcome(End.FILLED)
        if out_of_time:
            return Outcome(End.TICK_LIMIT, leader)
    if rules.stall_factor and state.tick - state.last_meal >= rules.stall_factor * len(state.board.floor):
        return Outcome(End.STALLED)
    return None


def _leader(state: State, seats: Iterable[int]) -> int | None:
    scores = {seat: state.snakes[seat].score for seat in seats}
    best = [seat for seat, score in scores.items() if score == max(scores.values())]
    return best[0] if len(best) == 1 and len(state.snakes) > 1 else None


def _next_round(state: State) -> State:
    snakes = tuple(
        start._replace(score=snake.score) for start, snake in zip(state.starts, state.snakes, strict=True)
    )
    return state._replace(snakes=snakes, food=(), food_since=(), round=state.round + 1)
