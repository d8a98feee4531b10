"""Turn a Battlesnake request into one of our positions, and a position into a request.

Battlesnake counts rows from the bottom, and we count them from the top. It also has no walls:
its maps draw them with hazards that kill at once, which are called deadly hazards here.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from math import ceil

from msgspec import structs

from snakebattle.battlesnake import schema
from snakebattle.battlesnake.schema import FULL_HEALTH, FormatError, Point
from snakebattle.bots.interface import View
from snakebattle.core.board import MAX_SNAKES, Board
from snakebattle.core.geometry import Cell, Direction, border, manhattan
from snakebattle.core.rules import BATTLESNAKE, CONSTRICTOR
from snakebattle.core.state import Snake, State

_MAX_RIVALS = MAX_SNAKES - 1


def read_state(request: schema.Request, previous: State | None = None) -> State:
    """Return the request's position, with no walls, and with the snakes in the order of `board.snakes`.

    A request does not say how old its food is. Give the `previous` turn's position to have that worked out.
    Raises FormatError if two snakes share an id, or if a snake or food lies off the board.
    """
    sent, ruleset = request.board, request.game.ruleset
    board = _cached_board(sent.width, sent.height, frozenset(), wrap="wrapped" in ruleset.name)
    if len({snake.id for snake in sent.snakes}) < len(sent.snakes):
        raise FormatError("Two snakes have the same id")
    segments = [point for snake in sent.snakes for point in snake.body]
    for point in sent.food + segments:
        if not _is_on_board(point, board):
            raise FormatError(f"({point.x}, {point.y}) lies off the {board.width}x{board.height} board")

    rules = CONSTRICTOR if "constrictor" in ruleset.name else BATTLESNAKE
    snakes = tuple(read_snake(snake, board) for snake in sent.snakes)
    food = tuple(dict.fromkeys(_to_cells(sent.food, board)))
    if rules.constrictor:  # which clears all the food away on every turn
        appeared_at = {}
    elif previous:
        appeared_at = dict(zip(previous.food, previous.food_since, strict=True))
    else:
        appeared_at = dict.fromkeys(food, 0)
    # Some official maps store data of their own in hazards that lie off the board.
    hazards = [point for point in sent.hazards if _is_on_board(point, board)]
    return State(
        board,
        replace(rules, hazard_damage=ruleset.settings.hazard_damage_per_turn),
        snakes=snakes,
        food=food,
        food_since=tuple(appeared_at.get(cell, request.turn) for cell in food),
        starts=snakes,
        tick=request.turn,
        hazards=_to_cells(hazards, board),
    )


def read_snake(snake: schema.Battlesnake, board: Board) -> Snake:
    """Return our form of this snake. One that has not moved yet heads up, as in the official engine."""
    body = _to_cells(snake.body, board)
    heading = board.direction(body[1], body[0]) if len(body) > 1 else None
    return Snake(body, heading or Direction.UP, health=snake.health)


def read_view(request: schema.Request, previous: State | None = None) -> View:
    """Return the position as a bot should see it in order to play `you`, which gets the first seat.

    Hazards that would kill it become walls. So do all rivals but the three nearest, since a game
    of ours has four seats. `previous` is as for `read_state`.
    """
    snakes = [request.you, *(snake for snake in request.board.snakes if snake.id != request.you.id)]
    you_first = structs.replace(request, board=structs.replace(request.board, snakes=snakes))
    state = read_state(you_first, previous)
    me, *rivals = state.snakes
    if len(rivals) > _MAX_RIVALS:
        rivals.sort(key=lambda snake: manhattan(snake.head, me.head))
    seated = (me, *rivals[:_MAX_RIVALS])

    walls = deadly_hazards(state)
    # Its present health counts only for the next step, since it may eat before it reaches other hazards.
    walls |= deadly_hazards(state, me.health).intersection(state.board.around(me.head))
    for rival in rivals[_MAX_RIVALS:]:
        walls.update(rival.body)
    walls -= {snake.head for snake in seated}
    return View(with_walls(state._replace(snakes=seated, starts=seated), frozenset(walls)))


def deadly_hazards(state: State, health: int = FULL_HEALTH) -> set[Cell]:
    """Return the hazards that kill a snake which enters them with this health. Food makes a hazard safe."""
    damage = state.rules.hazard_damage
    deadly = {cell for cell, layers in Counter(state.hazards).items() if 1 + damage * layers >= health}
    return deadly.difference(state.food)


def with_walls(state: State, walls: frozenset[Cell]) -> State:
    """Return the position with exactly these walls, which replace any hazards on the same cells."""
    board = _cached_board(state.board.width, state.board.height, walls, wrap=state.board.wrap)
    return state._replace(board=board, hazards=tuple(cell for cell in state.hazards if cell not in walls))


def write_request(view: View, game_id: str, turn: int, timeout_ms: int, latency_ms: int) -> schema.Request:
    """Return the request that shows this view to a Battlesnake server.

    A wall all round the board is cut off, so that it becomes the edge. Other walls become deadly hazards.
    """
    state, rules = view.state, view.state.rules
    margin = 1 if state.board.is_walled_in else 0
    width, height = state.board.width - 2 * margin, state.board.height - 2 * margin

    def to_points(cells: Iterable[Cell]) -> list[Point]:
        """Return our cells as points on the board that is sent, whose rows count from the bottom."""
        return [Point(x - margin, height - 1 - (y - margin)) for x, y in cells]

    def write_snake(seat: int) -> schema.Battlesnake:
        snake = state.snakes[seat]
        body, name = to_points(snake.body), f"snake-{seat + 1}"
        return schema.Battlesnake(
            id=name,
            name=name,
            health=snake.health if rules.health else FULL_HEALTH,
            body=body,
            head=body[0],
            length=len(body),
            latency=str(latency_ms if seat == view.seat else 0),
            customizations={"color": "#888888", "head": "default", "tail": "default"},
        )

    # All hazards do the same damage, so beside real hazards a wall takes several layers to be deadly.
    damage = rules.hazard_damage if state.hazards and rules.hazard_damage > 0 else FULL_HEALTH
    layers = ceil(FULL_HEALTH / damage)
    board = schema.Board(
        width,
        height,
        snakes=[write_snake(seat) for seat, snake in enumerate(state.snakes) if snake.alive],
        food=to_points(state.food),
        hazards=to_points(_walls_to_send(state.board) * layers + state.hazards),
    )
    settings = schema.RulesetSettings(
        food_spawn_chance=15 if rules.extra_food_chance else 0,
        minimum_food=rules.food,
        hazard_damage_per_turn=damage,
    )
    ruleset = schema.Ruleset(name=_ruleset_name(state), version="snakebattle", settings=settings)
    return schema.Request(
        schema.Game(game_id, ruleset, timeout=timeout_ms), turn, board, write_snake(view.seat)
    )


def _ruleset_name(state: State) -> str:
    """Return the name of the official rules that are most like this game's."""
    wraps = state.board.wrap and not state.board.is_walled_in
    if state.rules.constrictor:
        return "wrapped_constrictor" if wraps else "constrictor"
    if wraps:
        return "wrapped"
    return "solo" if len(state.snakes) == 1 else "standard"


@lru_cache(maxsize=8)
def _walls_to_send(board: Board) -> tuple[Cell, ...]:
    """Return the walls in a fixed order, without a wall that runs all round the board."""
    walls = board.walls - border(board.width, board.height) if board.is_walled_in else board.walls
    return tuple(sorted(walls))


@lru_cache(maxsize=16)
def _cached_board(width: int, height: int, walls: frozenset[Cell], wrap: bool) -> Board:
    """Return the same object for the same board, so that what it has worked out lasts from turn to turn."""
    return Board(width, height, walls, wrap, name=f"{width}x{height}")


def _is_on_board(point: Point, board: Board) -> bool:
    return 0 <= point.x < board.width and 0 <= point.y < board.height


def _to_cells(points: Iterable[Point], board: Board) -> tuple[Cell, ...]:
    """Return Battlesnake's points as our cells, whose rows count from the top."""
    return tuple((point.x, board.height - 1 - point.y) for point in points)
