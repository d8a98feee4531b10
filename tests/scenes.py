"""Pictures of positions, with no app."""

from snakebattle import View, load_map, new_game
from snakebattle.tui.painting.grid import ScreenGrid
from snakebattle.tui.painting.painter import paint_row
from snakebattle.tui.painting.palette import ColourDepth, palette_for
from snakebattle.tui.painting.picture import ShownPosition, Viewpoint, build_scene
from snakebattle.tui.painting.tiles import Appearance

MIDNIGHT = palette_for("midnight", ColourDepth.TRUE)
USUAL, LETTERS = Appearance(MIDNIGHT), Appearance(MIDNIGHT, letters=True)
START = new_game(load_map("crossroads"))._replace(food=((12, 5),))


def scene_of(state, appearance=USUAL, *overlays, decision=None, recent=(), walks=True, people=(), **moment):
    viewpoint, grid = (
        Viewpoint(View(state), "bot", decision, walks),
        ScreenGrid.framed(state.board, appearance),
    )
    return build_scene(ShownPosition(state, [], **moment), recent, people, viewpoint, overlays, grid)


def lines_of(scene):
    return [paint_row(scene, y).text for y in range(scene.grid.size[1])]


def cells_of(scene, sort):
    return {cell for cell, tile in scene.objects.items() if tile.kind == sort}


def labels_of(scene):
    return {cell: tile.label.text for cell, tile in scene.objects.items() if tile.label}


def captions_of(scene):
    return [label.text for label in scene.captions.values()]
