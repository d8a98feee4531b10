from math import dist

import pytest
from textual.color import Color

from snakebattle.core.board import Board
from snakebattle.tui.painting.overlays import distance_tints
from snakebattle.tui.painting.palette import PALETTES


@pytest.mark.parametrize("theme", PALETTES)
def test_walls_stand_out_from_every_shade_of_the_distance_overlay(theme):
    palette = PALETTES[theme]
    shades = distance_tints(Board(26, 20), ((3, 3),), palette, walking=False).values()
    assert min(dist(Color.parse(shade).rgb, Color.parse(palette.wall).rgb) for shade in shades) > 40
