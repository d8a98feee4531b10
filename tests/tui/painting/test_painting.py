"""From a position to characters and colours, with no app."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from math import dist

import pytest
from rich.color import Color, ColorSystem

from snakebattle import Board, Direction, Rules, load_map, new_game, step
from snakebattle.core.geometry import OFFSETS
from snakebattle.tui.painting.floor import SHADES, TERRITORY_DOT, floor_shade
from snakebattle.tui.painting.grid import MAX_CELL_SIZE
from snakebattle.tui.painting.painter import paint_row
from snakebattle.tui.painting.palette import PALETTES, ColourDepth, palette_for
from snakebattle.tui.painting.sprites import sprite
from snakebattle.tui.painting.tiles import STEPS, Appearance
from tests.positions import UP, position, row
from tests.scenes import LETTERS, MIDNIGHT, START, lines_of, scene_of


def painted(scene, cell):
    place = scene.grid.region(cell)
    return [list(paint_row(scene, y).crop(place.x, place.right)) for y in place.line_range]


def shown_as(colour, system):
    return Color.parse(colour).downgrade(system).get_truecolor()


@pytest.mark.parametrize(("cell_size", "name"), list(product(range(1, 8), ("lab", "portals", "7x5"))))
def test_every_row_is_as_wide_as_the_grid_says(cell_size, name):
    for letters in {False, cell_size <= 2}:
        state = new_game(load_map(name))
        scene = scene_of(state, Appearance(MIDNIGHT, cell_size, letters), "distance", "territory")
        assert {len(line) for line in lines_of(scene)} == {scene.grid.size[0]}


@pytest.mark.parametrize("theme", PALETTES)
def test_256_colours_keep_six_shades_that_no_wall_matches(theme):
    palette = palette_for(theme, ColourDepth.INDEXED)
    wall = shown_as(palette.wall, ColorSystem.EIGHT_BIT)
    shades = {shown_as(floor_shade(at, None, False, palette), ColorSystem.EIGHT_BIT) for at in range(SHADES)}
    assert len(shades) >= 6
    assert min(dist(wall, colour) for colour in shades) > 40


@pytest.mark.parametrize("cell_size", [1, 2, 3])
def test_in_256_colours_territory_is_dots_on_the_plain_floor(cell_size):
    palette = palette_for("midnight", ColourDepth.INDEXED)
    scene = scene_of(START, Appearance(palette, cell_size), "territory")
    pieces = [piece for y in range(scene.grid.size[1]) for piece in paint_row(scene, y)]
    dots = {(each.style.color.name, each.style.bgcolor.name) for each in pieces if TERRITORY_DOT in each.text}
    assert dots == {(colour, palette.floor) for colour in palette.snakes[:2]}


@pytest.mark.parametrize("cell_size", range(3, MAX_CELL_SIZE + 1))
@pytest.mark.parametrize("way", Direction)
def test_a_large_head_comes_to_a_point_in_the_way_that_it_goes(cell_size, way):
    appearance = Appearance(MIDNIGHT, cell_size)
    (dx, dy), middle = OFFSETS[way], (cell_size - 1) / 2
    scene = scene_of(position([(4 - dx * back, 4 - dy * back) for back in range(3)]), appearance)
    tile = scene.tile((4, 4))
    widths = Counter(
        (x - middle) * dx + (y - middle) * dy
        for y, line in enumerate(sprite(tile, appearance))
        for x, colour in enumerate(line)
        if colour != tile.background
    )
    assert widths[1 - middle] == cell_size
    assert 0 < widths[middle] <= cell_size - 2


@pytest.mark.parametrize("cell_size", [3, 4])
def test_a_head_without_eyes_is_one_light_colour_and_its_tail_is_dim(cell_size):
    appearance = Appearance(MIDNIGHT, cell_size)
    scene = scene_of(position([(4, 4), (3, 4), (2, 4)]), appearance)

    def brightnesses(cell):
        tile = scene.tile(cell)
        colours = {colour for line in sprite(tile, appearance) for colour in line} - {tile.background}
        return [sum(Color.parse(colour).get_truecolor()) for colour in colours]

    [head] = brightnesses((4, 4))
    assert head > max(brightnesses((3, 4))) > max(brightnesses((2, 4)))


@pytest.mark.parametrize("cell_size", range(2, MAX_CELL_SIZE + 1))
def test_a_swallowed_meal_shows_at_every_size(cell_size):
    scene = scene_of(position([(4, 4), (3, 4), (2, 4)]), Appearance(MIDNIGHT, cell_size))
    lean = painted(scene, (3, 4))
    scene.objects[3, 4] = scene.tile((3, 4))._replace(has_bulge=True)
    assert painted(scene, (3, 4)) != lean


@pytest.mark.parametrize("theme", PALETTES)
def test_walls_stand_out_from_every_shade_of_the_distance_overlay(theme):
    palette = palette_for(theme, ColourDepth.TRUE)
    shades = [floor_shade(at, None, False, palette) for at in range(SHADES)]
    wall = shown_as(palette.wall, ColorSystem.TRUECOLOR)
    assert min(dist(wall, shown_as(shade, ColorSystem.TRUECOLOR)) for shade in shades) > 40


@pytest.mark.parametrize("theme", PALETTES)
def test_in_16_colours_walls_floor_and_snakes_differ(theme):
    palette = palette_for(theme, ColourDepth.BASIC)
    floor, wall, *snakes = (
        shown_as(colour, ColorSystem.STANDARD) for colour in (palette.floor, palette.wall, *palette.snakes)
    )
    assert (floor != wall, {floor, wall} & set(snakes)) == (True, set())
    assert palette.patterned or len(set(snakes)) == 4


def test_in_letters_each_thing_has_its_own_character():
    state = position(
        row(0, 2, 1, 0),
        row(1, 0, 1, 2),
        food=row(2, 0, 1),
        board=Board(4, 4, frozenset({(3, 3)})),
        rules="gold-rush",
    )
    state = state._replace(gold=(1, 2), hazards=((0, 3), (3, 3), (2, 0)))
    inside = [line[1:-1] for line in lines_of(scene_of(state, LETTERS))[1:-1]]
    inside[2] = inside[2][:4]  # The gold's time follows.
    assert [line[::2] for line in inside] == ["XXH ", "AOO ", "$G", "~  *"]


def test_only_a_persons_snake_has_pale_marks():
    scene = scene_of(START, people=[1])
    assert [bool(scene.tile(snake.body[1]).mark_colour) for snake in START.snakes] == [False, True]


@pytest.mark.parametrize("cell_size", [2, 3, 5])
def test_a_head_shows_which_way_it_looks(cell_size):
    looks = [scene_of(START, Appearance(MIDNIGHT, cell_size), turns={0: way}) for way in Direction]
    faces = [painted(scene, START.snakes[0].head) for scene in looks]
    assert all(one != other for one, other in combinations(faces, 2))


@pytest.mark.parametrize("cell_size", [2, 3, 5])
def test_without_colour_four_snakes_differ_by_pattern(cell_size):
    appearance = Appearance(
        replace(palette_for("mono", ColourDepth.NONE), snakes=("#ffffff",) * 4), cell_size
    )
    scene = scene_of(position(*(row(y, 2, 1, 0) for y in (1, 3, 5, 7))), appearance)
    backs = [painted(scene, (1, y)) for y in (1, 3, 5, 7)]
    assert all(one != other for one, other in combinations(backs, 2))


def test_a_body_goes_on_across_a_wrapped_edge_and_the_frame_there_is_dashed():
    body = [(0, 8), (0, 0), (8, 0)]
    solid, wrapped = scene_of(position(row(4, 1, 0))), scene_of(position(body, board=Board(9, 9, wrap=True)))
    assert [STEPS[wrapped.tile(cell).links] for cell in body[::2]] == [(0, 1), (1, 0)]
    assert [len({scene.tile((x, -1)).foreground for x in range(9)}) for scene in (solid, wrapped)] == [1, 2]


@pytest.mark.parametrize(
    "appearance", [Appearance(MIDNIGHT, cell_size) for cell_size in (1, 2, 3)] + [LETTERS]
)
def test_every_row_that_differs_is_repainted(appearance):
    later = step(START, [UP, None])[0]._replace(food=((3, 15),))
    before, after = (scene_of(state, appearance, "distance") for state in (START, later))
    changes = after.changes_since(before)
    for y in range(after.grid.size[1]):
        old, new = (
            [(char, piece.style) for piece in paint_row(scene, y) for char in piece.text]
            for scene in (before, after)
        )
        repainted = {x for region in changes if y in region.line_range for x in region.column_range}
        assert {x for x in range(len(old)) if old[x] != new[x]} <= repainted


@pytest.mark.parametrize("cell_size", range(1, MAX_CELL_SIZE + 1))
def test_a_snake_stacked_on_one_cell_shows_its_head(cell_size):
    state = new_game(Board(11, 11), 2, Rules.named("battlesnake"))
    scene = scene_of(state, Appearance(MIDNIGHT, cell_size))
    empty = scene_of(state._replace(snakes=()), Appearance(MIDNIGHT, cell_size))
    for snake in state.snakes:
        assert scene.tile(snake.head).head
        assert painted(scene, snake.head) != painted(empty, snake.head)
