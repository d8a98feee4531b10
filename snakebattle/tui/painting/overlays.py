"""A bot's thinking, drawn on the board."""

from collections.abc import Sequence
from functools import lru_cache

from snakebattle.bots.interface import Decision
from snakebattle.bots.where_go_next import BLOCKED
from snakebattle.core.board import Board
from snakebattle.core.geometry import DIRECTIONS, Cell, Direction, manhattan
from snakebattle.core.state import State
from snakebattle.tui.painting.palette import Palette, blend
from snakebattle.tui.painting.scene import Scene, links_along
from snakebattle.tui.painting.tiles import Kind, Label

ARROWS = dict(zip(DIRECTIONS, "←→↑↓", strict=True))
_SHADES = 14


def score_text(score: float) -> str:
    """At most five characters."""
    for text in (f"{score:g}", f"{score:.1f}", f"{score:.0f}", f"{score / 1000:.0f}k"):
        if len(text) <= 4 + (score < 0):
            return text
    return "huge" if score > 0 else "-huge"


@lru_cache(maxsize=2)
def distance_tints(board: Board, food: tuple[Cell, ...], palette: Palette, walking: bool) -> dict[Cell, str]:
    """The floor glows towards the food: by steps around the walls, or as whereGoNext measures."""
    if walking or len(food) != 1:
        reach = board if walking else Board(board.width, board.height)
        distances = {cell: far for cell, far in reach.distances(food).items() if cell in board.floor}
    else:
        distances = {cell: manhattan(cell, food[0]) for cell in board.floor}
    band = -(-(1 + max(distances.values(), default=0)) // (2 * _SHADES))
    furthest = 1 + max(distances.values(), default=0) // band
    # Alternate bands are a little fainter, so that they can be counted like contour lines.
    shades = [
        blend(palette.floor, palette.glow, 0.5 * (1 - ring / furthest) ** 1.7 * (0.84 if ring % 2 else 1))
        for ring in range(furthest)
    ]
    return {cell: shades[far // band] for cell, far in distances.items()}


@lru_cache(maxsize=1)
def territory(state: State) -> dict[Cell, int]:
    """The seat that reaches each cell first."""
    living = [seat for seat, snake in enumerate(state.snakes) if snake.alive]
    owners = state.board.territory([state.snakes[seat].head for seat in living], state.occupied())
    return {cell: living[index] for cell, index in owners.items()}


def territory_tints(state: State, palette: Palette, beneath: dict[Cell, str]) -> dict[Cell, str]:
    return beneath | {
        cell: blend(
            beneath.get(cell, palette.floor),
            palette.snakes[seat],
            0.08 + 0.1 * (seat % 2) if palette.patterned else 0.18,
        )
        for cell, seat in territory(state).items()
    }


def add_paths(scene: Scene, state: State, seat: int, decision: Decision) -> None:
    """The line that the bot expects to walk, and the one that it expects of a rival."""
    board, palette = scene.board, scene.look.palette
    head = state.snakes[seat].head
    for rival, snake in enumerate(state.snakes):
        if rival != seat and decision.rival_path and decision.rival_path[0] in board.around(snake.head):
            _add_trail(scene, [snake.head, *decision.rival_path], palette.snakes[rival])
            break
    _add_trail(
        scene, [head, *(decision.path or [board.neighbour(head, decision.move)])], palette.snakes[seat]
    )


def _add_trail(scene: Scene, cells: Sequence[Cell], colour: str) -> None:
    if scene.look.scale != 1:
        colour = blend(colour, scene.look.palette.floor, 0.5)
    for cell, links in links_along(cells).items():
        if cell in scene.board.floor:
            scene.put(cell, Kind.TRAIL, colour, links)


def add_scores(scene: Scene, state: State, seat: int, decision: Decision) -> None:
    """Each move's score on the cell that it leads to. The chosen one is lit."""
    palette = scene.look.palette
    for direction, cell in zip(DIRECTIONS, scene.board.around(state.snakes[seat].head), strict=True):
        score = (decision.scores or {}).get(direction)
        chosen = direction == decision.move
        if not scene.holds(cell) or (score is None and not chosen):
            continue
        kind = scene.tile(cell).kind
        taken = kind in (Kind.WALL, Kind.BODY, Kind.HEAD)
        text = ARROWS[direction] if score is None else score_text(score)
        # Two columns cannot hold 9999, and a number that ran on would hide the snake.
        if (score == BLOCKED or taken) and len(text) > scene.look.columns:
            text = "××"
        if chosen:
            label = Label(text, palette.background, palette.food if kind == Kind.FOOD else palette.accent)
        elif taken and not scene.look.letters:
            label = Label(text, palette.text if kind == Kind.WALL else palette.floor)
        elif scene.look.scale:
            label = Label(text, palette.text, blend(palette.floor, palette.snakes[seat], 0.22))
        else:
            continue
        scene.label(cell, label, leftwards=direction == Direction.LEFT)


def add_name_tag(scene: Scene, state: State, seat: int, text: str) -> None:
    """Shows a person which snake is theirs, on free floor above or below its head."""
    x, y = state.snakes[seat].head
    for row in (y - 1, y + 1):
        if scene.look.scale and (x, row) in scene.board.floor and (x, row) not in scene.things:
            palette = scene.look.palette
            scene.label((x, row), Label(text, palette.snakes[seat]), leftwards=True)
            return


def add_mistake(scene: Scene, state: State, seat: int, played: Direction, safe: Direction) -> None:
    palette = scene.look.palette
    head = state.snakes[seat].head
    marks = (
        (played, Label("×" * min(2, scene.look.columns), palette.background, palette.danger)),
        (safe, Label("ok"[: scene.look.columns], palette.background, palette.text)),
    )
    for direction, label in marks:
        if scene.holds(cell := scene.board.neighbour(head, direction)):
            scene.label(cell, label)
