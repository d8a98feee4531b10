from math import dist

import pytest
from textual.color import Color

from snakebattle import load_map, new_game
from snakebattle.core.board import Board
from snakebattle.tui.painting.overlays import distance_tints
from snakebattle.tui.painting.palette import PALETTES
from snakebattle.tui.painting.scene import Scene
from snakebattle.tui.painting.tiles import Kind, Label, Look


def distance_from_walls(shades, palette):
    return min(dist(Color.parse(shade).rgb, Color.parse(palette.wall).rgb) for shade in shades)


@pytest.mark.parametrize("theme", PALETTES)
def test_walls_stand_out_from_every_shade_of_the_distance_overlay(theme):
    palette = PALETTES[theme]
    shades = distance_tints(Board(26, 20), ((3, 3),), palette, walking=False).values()
    assert distance_from_walls(shades, palette) > 40


def test_a_partly_covered_score_is_not_left_to_be_misread():
    scene = Scene(Board(8, 8), Look(PALETTES["midnight"]))
    scene.label((2, 1), Label("1.19", "#ffffff"))
    scene.label((2, 1), Label("ok", "#ffffff"))
    assert [tile.label.text for tile in scene.row(1) if tile.label] == ["ok"]


@pytest.mark.parametrize("theme", PALETTES)
def test_the_flash_on_eating_does_not_look_like_walls(theme):
    state = new_game(load_map("lab"), 1)
    scene = Scene(state.board, Look(PALETTES[theme]))
    scene.add_position(state, eaters=[0])
    flash = {tile.paper for tile in scene.things.values() if tile.kind == Kind.FLOOR}
    assert distance_from_walls(flash, PALETTES[theme]) > 40
