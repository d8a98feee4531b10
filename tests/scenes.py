"""Pictures of positions, with no app."""

from snakebattle import load_map, new_game
from snakebattle.tui.painting.grid import Grid
from snakebattle.tui.painting.painter import paint_row
from snakebattle.tui.painting.palette import Depth, palette_for
from snakebattle.tui.painting.picture import ShownPosition, Viewpoint, build_scene
from snakebattle.tui.painting.tiles import Look

MIDNIGHT = palette_for("midnight", Depth.TRUE)
USUAL, LETTERS = Look(MIDNIGHT), Look(MIDNIGHT, letters=True)
START = new_game(load_map("crossroads"))._replace(food=((12, 5),))


def scene_of(state, look=USUAL, *overlays, decision=None, recent=(), walks=True, people=(), **moment):
    thinker, grid = Viewpoint(0, "bot", decision, walks), Grid.framed(state.board, look)
    return build_scene(ShownPosition(state, [], **moment), recent, people, thinker, overlays, grid)


def lines_of(scene):
    return [paint_row(scene, y).text for y in range(scene.grid.size[1])]


def cells_of(scene, sort):
    return {cell for cell, tile in scene.things.items() if tile.sort == sort}


def labels_of(scene):
    return {cell: tile.label.text for cell, tile in scene.things.items() if tile.label}


def captions_of(scene):
    return [label.text for label in scene.captions.values()]
