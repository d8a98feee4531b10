"""A moment of a game, with its overlays, as one scene."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from snakebattle.bots.interface import Decision
from snakebattle.core.geometry import Cell, Direction
from snakebattle.core.state import State
from snakebattle.games.game import GameEvent
from snakebattle.review.mistake import Mistake
from snakebattle.tui.painting import effects, overlays
from snakebattle.tui.painting.floor import distance_floor, distances, overlay_floor, territory
from snakebattle.tui.painting.grid import ScreenGrid
from snakebattle.tui.painting.scene import Scene
from snakebattle.tui.painting.snakes import add_position, turn_eyes
from snakebattle.tui.painting.tags import add_tags
from snakebattle.tui.painting.tiles import Tile


class ShownPosition(NamedTuple):
    state: State
    decisions: Sequence[Decision | None]
    """What each seat does next from this position."""
    turns: Mapping[int, Direction] = {}
    """Those that people have asked for, by seat."""
    tags: Mapping[int, str] = {}
    """Words that point out snakes, by seat."""
    mistake: tuple[int, Mistake] | None = None
    """A seat, and the wrong move that it is about to make."""
    is_live: bool = False
    """Whether the clock runs, so that a decision which is missing is about to come."""


class Viewpoint(NamedTuple):
    """The player whose view the overlays show."""

    seat: int
    name: str
    decision: Decision | None
    walks: bool
    """Whether it measures distance round walls, unlike whereGoNext."""


def build_scene(
    position: ShownPosition,
    recent: Sequence[GameEvent],
    people: Collection[int],
    thinker: Viewpoint,
    shown: Collection[str],
    grid: ScreenGrid,
) -> Scene:
    """The exact position. Words come last, because they go wherever there is still room."""
    state, decision = position.state, thinker.decision
    scene = Scene(state.board, grid, _ground(state, thinker.walks, shown, grid))
    if decision and "path" in shown:
        overlays.add_paths(scene, state, thinker.seat, decision)
    add_position(scene, state, people)
    for seat, direction in position.turns.items():
        turn_eyes(scene, state.snakes[seat], direction)
    if position.mistake:
        seat, mistake = position.mistake
        overlays.add_mistake(scene, state.snakes[seat].head, mistake.played, mistake.safe)
    elif decision and "scores" in shown:
        overlays.add_scores(scene, state, thinker.seat, decision)
    written = [
        cell for cell, tile in scene.objects.items() if tile.label or (grid.appearance.letters and tile.head)
    ]
    scene.clear_floor_labels((x + side, y) for x, y in written for side in (-1, 1))
    effects.add_gold_timer(scene, state)
    effects.add_meals(scene, state, recent)
    add_tags(scene, state, position.tags)
    return scene


def _ground(state: State, walks: bool, shown: Collection[str], grid: ScreenGrid) -> Mapping[Cell, Tile]:
    if "territory" in shown:
        steps = distances(state.board, state.food, walks) if "distance" in shown else {}
        return overlay_floor(steps, territory(state), grid.appearance)
    return distance_floor(state.board, state.food, walks, grid.appearance) if "distance" in shown else {}
