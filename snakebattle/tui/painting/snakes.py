"""Puts food and snakes on a scene, at rest or part of the way through a tick."""

from collections.abc import Collection

from snakebattle.core.geometry import Cell, Direction
from snakebattle.core.state import Snake, State
from snakebattle.tui.painting.glyphs import GLIDE_STEPS
from snakebattle.tui.painting.palette import blend
from snakebattle.tui.painting.scene import Scene, links_along, side_towards
from snakebattle.tui.painting.tiles import (
    DOWN,
    LEFT,
    OPPOSITE,
    RIGHT,
    UP,
    Appearance,
    SnakeEnd,
    Tile,
    TileKind,
)

# A snake that has crashed blocks nobody, so it fades soon if the round goes on.
_WRECK_TICKS = 4
_SIDE_OF_DIRECTION = {Direction.LEFT: LEFT, Direction.RIGHT: RIGHT, Direction.UP: UP, Direction.DOWN: DOWN}


def add_position(scene: Scene, state: State, people: Collection[int] = ()) -> None:
    """Draw the hazards, the food, the snakes and the recent crashes. `people` are the seats of people."""
    palette = scene.appearance.palette
    for cell in scene.board.floor.intersection(state.hazards):
        scene.put(cell, TileKind.HAZARD, palette.fade(palette.danger, 0.55))
    for cell in state.food:
        if cell == state.gold:
            scene.put(cell, TileKind.GOLD, palette.gold)
        else:
            scene.put(cell, TileKind.FOOD, palette.food)
    crashes = [snake.crash for snake in state.snakes if snake.crash]
    crashes = [crash for crash in crashes if state.tick - crash.tick < _WRECK_TICKS]
    for crash in crashes:
        add_snake(
            scene, crash.player, state.snakes[crash.player], palette.fade(palette.snakes[crash.player], 0.45)
        )
    for seat, snake in enumerate(state.snakes):
        if snake.alive:
            add_snake(scene, seat, snake, palette.snakes[seat], is_person=seat in people)
    survivors = {snake.head for snake in state.snakes if snake.alive}
    for crash in crashes:
        scene.highlight_frame(crash.cell, palette.danger)
        has_room = scene.is_inside_frame(crash.cell) and crash.cell not in survivors
        cell = crash.cell if has_room else state.snakes[crash.player].head
        if cell not in survivors:
            scene.put(cell, TileKind.CRASH, palette.danger)


def add_snake(scene: Scene, seat: int, snake: Snake, colour: str, is_person: bool = False) -> None:
    """Draw one snake. A person's has pale marks along its back."""
    palette = scene.appearance.palette
    mark_colour = blend(colour, "#ffffff", 0.7) if is_person and not palette.patterned else None
    for cell, links in links_along(snake.body).items():
        scene.objects[cell] = Tile(
            TileKind.SNAKE, colour, scene.background_at(cell), links, None, seat, mark_colour
        )
    _update_tile(scene, snake.body[-1], tail=SnakeEnd())
    _update_tile(scene, snake.head, head=SnakeEnd())
    turn_eyes(scene, snake, snake.heading)


def turn_eyes(scene: Scene, snake: Snake, direction: Direction) -> None:
    """Point the head this way, so that a turn which has been asked for shows before it happens."""
    if scene.tile(snake.head).head:
        _update_tile(scene, snake.head, facing=_SIDE_OF_DIRECTION[direction])


def glide_steps(appearance: Appearance) -> int:
    """Return the number of places at which a head can be seen on its way across a cell."""
    if appearance.letters:
        return 1
    return GLIDE_STEPS if appearance.cell_size == 2 else appearance.cell_size


def add_glide(scene: Scene, before: State, state: State, lag: int) -> None:
    """Move each snake `lag` steps back towards `before`. Its head stays partly in its new cell."""
    lead = glide_steps(scene.appearance) - lag
    for was, snake in zip(before.snakes, state.snakes, strict=True):
        body, vacated = snake.body, was.body[-1]
        if not snake.alive or len(set(body[:3])) < 3 or body[1] != was.head:
            continue
        head, tail = scene.tile(body[0]), scene.tile(body[-1])
        if head.head:
            _update_tile(scene, body[0], head=SnakeEnd(head.links, lag))
            _update_tile(scene, body[1], head=SnakeEnd(OPPOSITE[head.links], lead), facing=head.facing)
        if tail.tail and vacated != body[-1] and scene.tile(vacated).kind in (TileKind.FLOOR, TileKind.TRAIL):
            back = side_towards(body[-1], vacated)
            _update_tile(scene, body[-1], links=tail.links | back, tail=SnakeEnd(back, lag))
            forth = OPPOSITE[back]
            scene.objects[vacated] = tail._replace(
                background=scene.background_at(vacated), links=forth, tail=SnakeEnd(forth, lead), label=None
            )


def _update_tile(scene: Scene, cell: Cell, **changes: object) -> None:
    """Replace these fields of the cell's topmost tile, and put the result among the scene's objects."""
    scene.objects[cell] = scene.tile(cell)._replace(**changes)  # type: ignore[arg-type]
