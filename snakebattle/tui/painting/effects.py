"""Brief effects for a meal, a crash and a win. They use only blank floor and the backs of snakes."""

from collections.abc import Sequence
from random import Random

from snakebattle.core.geometry import Cell
from snakebattle.core.state import Meal, State
from snakebattle.games.game import GameEvent
from snakebattle.tui.painting.scene import Scene
from snakebattle.tui.painting.tiles import Label, TileKind

EFFECT_FRAMES = 24
"""A crash's burst and a win's confetti have this many frames, of which the last is the still picture."""
_POINTS_TICKS = 4
_BURST_RADIUS = 4
_CONFETTI_PIECES = 40
_SPARK_DIRECTIONS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def add_meals(scene: Scene, state: State, recent: Sequence[GameEvent]) -> None:
    """Show each recent meal's points above the place of it, and a bulge on its way down the body.

    A finished game shows none.
    """
    if state.outcome:
        return
    palette = scene.appearance.palette
    for meal in (event for event in recent if isinstance(event, Meal)):
        age, snake = state.tick - meal.tick, state.snakes[meal.player]
        if snake.body[age : age + 1] != (meal.cell,) or not snake.alive:
            continue
        if age == 0:
            _add_sparks(scene, meal.cell, 1, palette.text)
        elif meal.cell != snake.body[-1]:  # a swollen tail would look like a second head
            scene.objects[meal.cell] = scene.tile(meal.cell)._replace(has_bulge=True)
        if age < _POINTS_TICKS and scene.appearance.cell_size > 1:
            beside_heads = {
                cell for each in state.snakes if each.alive for cell in state.board.around(each.head)
            }
            points = Label(f"+{meal.worth}", palette.snakes[meal.player])
            scene.place_caption(points, meal.cell, (0, -2), beside_heads)


def add_gold_timer(scene: Scene, state: State) -> None:
    """Write the ticks that golden food has left: on the food, or beside it on a board of letters."""
    if state.gold and scene.tile(state.gold).kind == TileKind.GOLD:
        left, palette = str(state.time_left(state.gold)), scene.appearance.palette
        if scene.appearance.letters:
            scene.place_caption(Label(left, palette.gold), state.gold, (1, 0))
        else:
            scene.set_label(state.gold, Label(left, "#000000"))


def add_crash_burst(scene: Scene, state: State, frame: int) -> None:
    """Draw this frame of the sparks that fly from each crash of this tick."""
    palette, radius = scene.appearance.palette, 1 + frame // 3
    for snake in state.snakes:
        if snake.crash and snake.crash.tick == state.tick and radius <= _BURST_RADIUS:
            colour = palette.fade(palette.danger, radius / 5) if radius > 1 else palette.accent
            _add_sparks(scene, snake.crash.cell, radius, colour)


def add_victory(scene: Scene, state: State, winner: int, frame: int) -> None:
    """Draw this frame of the confetti, and of the light that runs down the winner's body."""
    palette, board, random = scene.appearance.palette, scene.board, Random(state.tick)
    if frame >= EFFECT_FRAMES - 1:
        return
    for index, cell in enumerate(state.snakes[winner].body[1:]):
        if (index - frame) % 6 < 2 and (tile := scene.tile(cell)).kind == TileKind.SNAKE:
            scene.objects[cell] = tile._replace(foreground=palette.accent)
    for _ in range(_CONFETTI_PIECES):
        fallen = board.height * (2.2 * frame / EFFECT_FRAMES - random.random())
        cell = random.randrange(board.width), round(fallen)
        colour = random.choice((palette.snakes[winner], palette.accent, palette.text))
        if scene.is_blank(cell):
            scene.put(cell, TileKind.SPARK, colour)


def _add_sparks(scene: Scene, centre: Cell, radius: int, colour: str) -> None:
    """Draw a ring of eight sparks, on those of its cells that are blank. Cells of one pixel get none."""
    if scene.appearance.cell_size == 1:
        return
    for dx, dy in _SPARK_DIRECTIONS:
        reach = max(1, round(radius * 0.7)) if dx and dy else radius
        cell = centre[0] + dx * reach, centre[1] + dy * reach
        if scene.is_blank(cell):
            scene.put(cell, TileKind.SPARK, colour)
