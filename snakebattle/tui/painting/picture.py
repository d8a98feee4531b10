"""Puts a position and its overlays together as one scene."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from snakebattle.bots.interface import Decision, View
from snakebattle.core.geometry import Cell, Direction
from snakebattle.core.state import State
from snakebattle.games.game import GameEvent
from snakebattle.review.traps import Trap
from snakebattle.tui.painting import effects, overlays
from snakebattle.tui.painting.banner import add_banner
from snakebattle.tui.painting.floor import distance_floor, distances, overlay_floor, territory
from snakebattle.tui.painting.ghosts import Ghost, add_ghosts, point_out_food
from snakebattle.tui.painting.grid import ScreenGrid
from snakebattle.tui.painting.scene import Scene
from snakebattle.tui.painting.snakes import add_position, turn_eyes
from snakebattle.tui.painting.tags import add_tags
from snakebattle.tui.painting.tiles import Tile


class ShownPosition(NamedTuple):
    """A position, with all that a screen wants drawn on it."""

    state: State
    decisions: Sequence[Decision | None]
    """These say what each seat does next from this position."""
    turns: Mapping[int, Direction] = {}
    """These are the turns that people have asked for, by seat."""
    tags: Mapping[int, str] = {}
    """These words point out snakes, by seat."""
    ghosts: Sequence[Ghost] = ()
    """These show where snakes went from here, or could have gone."""
    wanted_food: Cell | None = None
    """This food is pointed out, as the one to go for."""
    is_live: bool = False
    """Whether the ticks go by on their own, so that words must be held on screen to be read."""
    trap: Trap | None = None
    """This trap is about to close, or has just closed."""
    winner_banner: str = ""
    """These words announce the winner of a finished game."""


class Viewpoint(NamedTuple):
    """The player whose thinking the overlays show."""

    view: View
    """It decided from this position. After a crash, that is the one before the position on screen."""
    name: str
    decision: Decision | None
    measures_round_walls: bool
    """Whether it counts steps round the walls, where whereGoNext measures through them."""


def build_scene(
    position: ShownPosition,
    recent_events: Sequence[GameEvent],
    people: Collection[int],
    viewpoint: Viewpoint,
    overlay_names: Collection[str],
    grid: ScreenGrid,
) -> Scene:
    """Return the scene of a position at rest, with these overlays on. `people` are the seats of people.

    The path and the scores are left out while a trap is shown, or if a living snake has moved since it
    decided.
    """
    state, view = position.state, viewpoint.view
    # A snake that has crashed still lies where it decided, but one that survived has moved on.
    has_moved_on = view.state.tick < state.tick and state.snakes[view.seat].alive
    decision = None if has_moved_on or position.trap else viewpoint.decision
    scene = Scene(state.board, grid, _floor(state, viewpoint.measures_round_walls, overlay_names, grid))
    if decision and "path" in overlay_names:
        overlays.add_paths(scene, view, decision)
    add_position(scene, state, people)
    for seat, direction in position.turns.items():
        turn_eyes(scene, state.snakes[seat], direction)
    if position.trap:
        overlays.add_trap(scene, state, position.trap)
    if position.ghosts:
        add_ghosts(scene, position.ghosts)
    if position.wanted_food and position.wanted_food in state.food:
        point_out_food(scene, position.wanted_food)
    if decision and "scores" in overlay_names:
        overlays.add_scores(scene, view, decision)
    # Words come last, because they go wherever there is still room.
    _clear_beside_text(scene)
    if position.winner_banner and state.outcome:
        winner = state.outcome.winner or 0
        add_banner(scene, position.winner_banner, winner, keep_clear=state.snakes[winner].head)
    effects.add_gold_timer(scene, state)
    if not position.ghosts:
        effects.add_meals(scene, state, recent_events)
    add_tags(scene, state, position.tags)
    return scene


def _floor(
    state: State, round_walls: bool, overlay_names: Collection[str], grid: ScreenGrid
) -> Mapping[Cell, Tile]:
    """Return the floor's tiles under the overlays for distance and territory."""
    if "territory" in overlay_names:
        steps = distances(state.board, state.food, round_walls) if "distance" in overlay_names else {}
        return overlay_floor(steps, territory(state), grid.appearance)
    if "distance" in overlay_names:
        return distance_floor(state.board, state.food, round_walls, grid.appearance)
    return {}


def _clear_beside_text(scene: Scene) -> None:
    """Take the floor's numbers off the cells beside a label or a lettered head, to keep them apart."""
    written = [
        cell for cell, tile in scene.objects.items() if tile.label or (scene.appearance.letters and tile.head)
    ]
    scene.clear_floor_labels((x + side, y) for x, y in written for side in (-1, 1))
