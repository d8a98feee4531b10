"""Battlesnake's requests to our positions, and back."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from math import ceil

from snakebattle.battlesnake import schema
from snakebattle.battlesnake.schema import FULL_HEALTH, FormatError, Point
from snakebattle.bots.interface import View
from snakebattle.core.board import MAX_SNAKES, Board
from snakebattle.core.geometry import Cell, Direction, manhattan
from snakebattle.core.rules import BATTLESNAKE
from snakebattle.core.state import Snake, State


def read_state(request: schema.Request, before: State | None = None) -> State:
    """The position, seated as `board.snakes` lists them. `before` tells how old the food is."""
    arena, ruleset = request.board, request.game.ruleset
    board = _board(arena.width, arena.height, frozenset(), "wrapped" in ruleset.name)
    if len({snake.id for snake in arena.snakes}) < len(arena.snakes):
        raise FormatError("Two snakes have the same id")
    for point in (*arena.food, *(point for snake in arena.snakes for point in snake.body)):
        if not _lies_on(board, point):
            raise FormatError(f"({point.x}, {point.y}) lies off the {board.width}x{board.height} board")
    snakes = tuple(read_snake(snake, board) for snake in arena.snakes)
    food = tuple(dict.fromkeys(_cells(arena.food, board)))
    born = dict(zip(before.food, before.food_since, strict=True)) if before else dict.fromkeys(food, 0)
    since = tuple(born.get(cell, request.turn) for cell in food)
    # Some official maps keep notes in hazards that lie off the board.
    hazards = _cells((point for point in arena.hazards if _lies_on(board, point)), board)
    rules = replace(BATTLESNAKE, hazard_damage=ruleset.settings.hazard_damage_per_turn)
    return State(
        board,
        rules,
        snakes=snakes,
        food=food,
        food_since=since,
        starts=snakes,
        tick=request.turn,
        hazards=hazards,
    )


def read_snake(snake: schema.Battlesnake, board: Board) -> Snake:
    body = _cells(snake.body, board)
    heading = board.direction(body[1], body[0]) if len(body) > 1 else None
    return Snake(body, heading or Direction.UP, health=snake.health)


def read_view(request: schema.Request, before: State | None = None) -> View:
    """What `you` sees. Hazards that would kill it, and all but the three nearest rivals, become walls."""
    you = request.you
    rivals = [snake for snake in request.board.snakes if snake.id != you.id]
    arena = request.board
    arena = schema.Arena(arena.width, arena.height, [you, *rivals], arena.food, arena.hazards)
    state = read_state(schema.Request(request.game, request.turn, arena, you), before)
    me, *others = state.snakes
    if len(others) >= MAX_SNAKES:
        others.sort(key=lambda snake: manhattan(snake.head, me.head))
    snakes = (me, *others[: MAX_SNAKES - 1])
    walls = deadly_hazards(state) | deadly_hazards(state, me.health).intersection(state.board.around(me.head))
    walls.update(*(snake.body for snake in others[MAX_SNAKES - 1 :]))
    walls -= {snake.head for snake in snakes}
    return View(with_walls(state._replace(snakes=snakes, starts=snakes), frozenset(walls)))


def deadly_hazards(state: State, health: int = FULL_HEALTH) -> set[Cell]:
    """The hazards that a snake with this health dies of entering. Food cancels a hazard."""
    damage = state.rules.hazard_damage
    deadly = {cell for cell, depth in Counter(state.hazards).items() if 1 + damage * depth >= health}
    return deadly.difference(state.food)


def with_walls(state: State, walls: frozenset[Cell]) -> State:
    board = _board(state.board.width, state.board.height, walls, state.board.wrap)
    return state._replace(board=board, hazards=tuple(cell for cell in state.hazards if cell not in walls))


def write_request(view: View, game_id: str, turn: int, timeout_ms: int, latency_ms: int) -> schema.Request:
    """The position as a Battlesnake sees it: an outer wall is the edge, and inner walls are deadly."""
    state, rules = view.state, view.state.rules
    rim, inner_walls = _rim_and_inner_walls(state.board)
    width, height = state.board.width - 2 * rim, state.board.height - 2 * rim

    def points(cells: Iterable[Cell]) -> list[Point]:
        return [Point(x - rim, height - 1 - (y - rim)) for x, y in cells]

    def write_snake(seat: int) -> schema.Battlesnake:
        snake = state.snakes[seat]
        body, name = points(snake.body), f"snake-{seat + 1}"
        health = snake.health if rules.health else FULL_HEALTH
        looks: dict[str, object] = {"color": "#888888", "head": "default", "tail": "default"}
        latency = str(latency_ms if seat == view.seat else 0)
        return schema.Battlesnake(name, health, body, name, body[0], len(body), latency, customizations=looks)

    damage = rules.hazard_damage if state.hazards and rules.hazard_damage > 0 else FULL_HEALTH
    hazards = points(inner_walls * ceil(FULL_HEALTH / damage) + state.hazards)
    living = [write_snake(seat) for seat, snake in enumerate(state.snakes) if snake.alive]
    name = "wrapped" if state.board.wrap and not rim else "solo" if len(state.snakes) == 1 else "standard"
    settings = schema.Settings(15 if rules.extra_food_chance else 0, rules.food, damage)
    game = schema.Game(game_id, schema.Ruleset(name, "snakebattle", settings), timeout=timeout_ms)
    arena = schema.Arena(width, height, living, points(state.food), hazards)
    return schema.Request(game, turn, arena, write_snake(view.seat))


@lru_cache(maxsize=8)
def _rim_and_inner_walls(board: Board) -> tuple[int, tuple[Cell, ...]]:
    if not board.is_walled_in:
        return 0, tuple(sorted(board.walls))
    inner = ((x, y) for x, y in board.walls if 0 < x < board.width - 1 and 0 < y < board.height - 1)
    return 1, tuple(sorted(inner))


@lru_cache(maxsize=16)
def _board(width: int, height: int, walls: frozenset[Cell], wrap: bool) -> Board:
    # One object from turn to turn keeps its caches.
    return Board(width, height, walls, wrap, name=f"{width}x{height}")


def _lies_on(board: Board, point: Point) -> bool:
    return 0 <= point.x < board.width and 0 <= point.y < board.height


def _cells(points: Iterable[Point], board: Board) -> tuple[Cell, ...]:
    return tuple((point.x, board.height - 1 - point.y) for point in points)
