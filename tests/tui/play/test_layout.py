"""Sharing the terminal between the board and the panel, with no app."""

from itertools import product

import pytest

from snakebattle import View, load_map
from snakebattle.tui.painting.painter import paint_row
from snakebattle.tui.painting.picture import ShownPosition, Viewpoint, build_scene
from snakebattle.tui.painting.tiles import Appearance
from snakebattle.tui.play.layout import arrange, size_needed
from tests.scenes import LETTERS, MIDNIGHT, START, USUAL

SIZES = [(80, 24), (120, 30), (120, 35), (140, 42), (160, 48), (200, 55)]


def floor_share(name, columns, rows):
    board = load_map(name)
    grid = arrange(board, Appearance(MIDNIGHT), columns, rows).grid
    return len(grid.columns) * len(grid.rows) * grid.appearance.cell_size**2 / 2 / (columns * rows)


@pytest.mark.parametrize("size", SIZES)
def test_the_floor_fills_the_terminal(size):
    assert floor_share("crossroads", *size) >= 0.4
    assert min(floor_share(small, *size) for small in ("lab", "11x11")) >= 0.25


def test_one_row_short_the_walls_still_show_all_round():
    grid = arrange(START.board, Appearance(MIDNIGHT), 120, 29).grid
    scene = build_scene(ShownPosition(START, []), (), [], Viewpoint(View(START), "", None, True), (), grid)
    for y, half in ((0, "color"), (grid.size[1] - 1, "bgcolor")):
        inner = paint_row(scene, y).crop(1, grid.size[0] - 1)
        assert {getattr(segment.style, half).name for segment in inner} == {MIDNIGHT.wall}


@pytest.mark.parametrize(
    ("name", "appearance", "terminal", "pixels", "panel", "panel_size"),
    [
        ("crossroads", USUAL, (72, 24), 2, "side", (22, 22)),
        ("crossroads", USUAL, (71, 24), 2, "none", (0, 0)),
        ("crossroads", USUAL, (71, 27), 2, "none", (0, 0)),
        ("crossroads", USUAL, (71, 28), 2, "below", (71, 6)),
        ("crossroads", USUAL, (71, 40), 2, "below", (71, 10)),
        ("crossroads", USUAL, (90, 40), 3, "below", (80, 10)),
        ("crossroads", USUAL, (80, 22), 2, "side", (30, 20)),
        ("crossroads", USUAL, (80, 21), 1, "side", (54, 19)),
        ("crossroads", USUAL, (300, 80), 8, "side", (60, 74)),
        ("crossroads", LETTERS, (300, 80), 2, "side", (60, 28)),
        ("lab", USUAL, (300, 80), 10, "side", (60, 52)),
    ],
)
def test_cells_that_hold_characters_come_first_then_the_panel_then_size(
    name, appearance, terminal, pixels, panel, panel_size
):
    way = arrange(load_map(name), appearance, *terminal)
    assert (way.grid.appearance.cell_size, way.panel, way.panel_size) == (pixels, panel, panel_size)


@pytest.mark.parametrize("appearance", [USUAL, LETTERS])
@pytest.mark.parametrize("name", ["crossroads", "portals", "61x33"])
def test_the_size_asked_for_is_just_enough_and_no_larger_one_overflows(name, appearance):
    board = load_map(name)
    columns, rows = size_needed(board, appearance)
    assert (
        arrange(board, appearance, columns - 1, rows) is arrange(board, appearance, columns, rows - 1) is None
    )
    for width, height in product(range(columns, 150, 13), range(rows, 50, 5)):
        way = arrange(board, appearance, width, height)
        assert way.grid.size[0] <= way.size[0] <= width
        assert way.grid.size[1] <= way.size[1] <= height - 2
