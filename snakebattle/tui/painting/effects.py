"""Short moments: a meal, a crash, a round's start and a win. They use only blank floor and snakes' backs."""

from collections.abc import Mapping, Sequence
from random import Random

from snakebattle.core.geometry import Cell
from snakebattle.core.state import Meal, State
from snakebattle.games.game import GameEvent
from snakebattle.tui.painting.overlays import heads_reach
from snakebattle.tui.painting.scene import Scene
from snakebattle.tui.painting.tiles import Label, TileKind

EFFECT_FRAMES = 24
"""The frames of a crash's burst, or of a win's confetti. The last is the still picture."""
_POINTS_TICKS = 4
_CONFETTI = 40
_RAYS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def add_meals(scene: Scene, state: State, recent: Sequence[GameEvent]) -> None:
    """The points rise from the spot, and the food is seen on its way down the body."""
    palette = scene.appearance.palette
    for meal in (event for event in recent if isinstance(event, Meal) and not state.outcome):
        age, snake = state.tick - meal.tick, state.snakes[meal.player]
        if snake.body[age : age + 1] != (meal.cell,) or not snake.alive:
            continue
        foreground = palette.gold if meal.worth > 1 else palette.food
        if age:
            scene.objects[meal.cell] = scene.tile(meal.cell)._replace(mark_colour=foreground)
        else:
            _add_sparks(scene, meal.cell, 1, palette.text)
        if age < _POINTS_TICKS and scene.appearance.cell_size > 1:
            scene.place_caption(
                Label(f"+{meal.worth}", palette.snakes[meal.player]), meal.cell, (0, -2), heads_reach(state)
            )


def add_gold_timer(scene: Scene, state: State) -> None:
    """The ticks that golden food has left: on it where there is room, and otherwise beside it."""
    if state.gold and scene.tile(state.gold).kind == TileKind.GOLD:
        left, palette = str(state.time_left(state.gold)), scene.appearance.palette
        if scene.appearance.letters:
            scene.place_caption(Label(left, palette.gold), state.gold, (1, 0))
        else:
            scene.set_label(state.gold, Label(left, "#000000"))


def add_tags(scene: Scene, state: State, tags: Mapping[int, str]) -> None:
    palette = scene.appearance.palette
    for seat, text in tags.items():
        label = Label(f" {text} ", palette.background, palette.snakes[seat])
        # The first side that has room.
        any(
            scene.place_caption(label, state.snakes[seat].head, (0, dy), heads_reach(state))
            for dy in (-2, 2, -1, 1)
        )


def add_burst(scene: Scene, state: State, beat: int) -> None:
    """Sparks fly from each crash of this tick."""
    palette, radius = scene.appearance.palette, 1 + beat // 3
    for snake in state.snakes:
        if snake.crash and snake.crash.tick == state.tick and radius <= 4:
            foreground = palette.fade(palette.danger, radius / 5) if radius > 1 else palette.accent
            _add_sparks(scene, snake.crash.cell, radius, foreground)


def add_victory(scene: Scene, state: State, winner: int, beat: int) -> None:
    """Light runs down the winner's body, and confetti falls."""
    palette, board, random = scene.appearance.palette, scene.board, Random(state.tick)
    if beat >= EFFECT_FRAMES - 1:
        return
    for index, cell in enumerate(state.snakes[winner].body[1:]):
        if (index - beat) % 6 < 2 and (tile := scene.tile(cell)).kind == TileKind.SNAKE:
            scene.objects[cell] = tile._replace(foreground=palette.accent)
    for _ in range(_CONFETTI):
        fallen = board.height * (2.2 * beat / EFFECT_FRAMES - random.random())
        cell = random.randrange(board.width), round(fallen)
        foreground = random.choice((palette.snakes[winner], palette.accent, palette.text))
        if scene.is_blank(cell):
            scene.put(cell, TileKind.SPARK, foreground)


def _add_sparks(scene: Scene, centre: Cell, radius: int, foreground: str) -> None:
    for dx, dy in _RAYS:
        reach = max(1, round(radius * 0.7)) if dx and dy else radius
        if (
            scene.is_blank(cell := (centre[0] + dx * reach, centre[1] + dy * reach))
            and scene.appearance.cell_size > 1
        ):
            scene.put(cell, TileKind.SPARK, foreground)
