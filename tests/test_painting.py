from math import dist

import pytest
from textual.color import Color

from snakebattle.core.board import Board
from snakebattle.tui.painting.overlays import distance_tints
from snakebattle.tui.painting.palette import PALETTES
from snakebattle.tui.painting.scene import Scene
from snakebattle.tui.painting.tiles import Label, Look


@pytest.mark.parametrize("theme", PALETTES)
def test_walls_stand_out_from_every_shade_of_the_distance_overlay(theme):
    palette = PALETTES[theme]
    shades = distance_tints(Board(26, 20), ((3, 3),), palette, walking=False).values()
    assert min(dist(Color.parse(shade).rgb, Color.parse(palette.wall).rgb) for shade in shades) > 40


def test_a_partly_covered_score_is_not_left_to_be_misread():
    scene = Scene(Board(8, 8), Look(PALETTES["midnight"]))
    scene.label((2, 1), Label("1.19", "#ffffff"))
    scene.label((2, 1), Label("ok", "#ffffff"))
    assert [tile.label.text for tile in scene.row(1) if tile.label] == ["ok"]
