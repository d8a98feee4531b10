"""A bot's thinking on the board, with no app."""

import pytest

from snakebattle import Board, Decision, View, step
from snakebattle.core.state import Cause, Crash, End, Outcome
from snakebattle.review.traps import Trap
from snakebattle.tui.painting.floor import HATCHES, distances, territory
from snakebattle.tui.painting.grid import ScreenGrid
from snakebattle.tui.painting.palette import ColourDepth, palette_for
from snakebattle.tui.painting.picture import ShownPosition, Viewpoint, build_scene
from snakebattle.tui.painting.tiles import Appearance, TileKind
from tests.positions import DOWN, LEFT, RIGHT, UP, position, row
from tests.scenes import MIDNIGHT, START, USUAL, captions_of, cells_of, labels_of, lines_of, scene_of

ALONE = position(row(4, 4, 3, 2))


def test_scores_that_fit_stand_on_their_cells():
    x, y = START.snakes[0].head
    scene = scene_of(
        START, Appearance(MIDNIGHT), "scores", decision=Decision(UP, {UP: 7, DOWN: 12, LEFT: 9999})
    )
    assert [scene.tile(cell).label.text for cell in ((x, y - 1), (x, y + 1))] == ["7", "12"]
    assert scene.tile((x, y - 1)).label.background != scene.tile((x, y + 1)).label.background


def test_the_chosen_score_shows_even_where_only_the_path_has_room():
    state = position(row(1, 1, 2, 3), row(3, 3, 2, 1, 0), board=Board(4, 4))
    decision = Decision(DOWN, {DOWN: 23, UP: 25}, [*row(2, 1, 2, 3), (3, 1)])
    scene = scene_of(state, Appearance(MIDNIGHT), "scores", "path", decision=decision)
    assert scene.tile((1, 2)).label.text == "23"


@pytest.mark.parametrize(("score", "is_crossed"), [(5, False), (9999, True)])
def test_a_tail_is_crossed_out_only_if_the_bot_counts_it_as_taken(score, is_crossed):
    state = position([(4, 4), (3, 4), (3, 5), (4, 5)])
    scene = scene_of(state, Appearance(MIDNIGHT), "scores", decision=Decision(UP, {UP: 1, DOWN: score}))
    assert ("××" in "".join(lines_of(scene))) == is_crossed


def test_a_score_and_a_lettered_head_have_no_distance_beside_them():
    state = position([(4, 4), (4, 5), (4, 6)], food=[(3, 0)])
    appearance = Appearance(MIDNIGHT, letters=True)
    lines = lines_of(scene_of(state, appearance, "scores", "distance", decision=Decision(UP, {UP: 77})))
    assert "  77  " in lines[4] and "  H  " in lines[5]


def test_walls_are_repainted_lighter_on_a_lit_floor():
    bare, lit = (scene_of(START, Appearance(MIDNIGHT, 3), *overlays) for overlays in ([], ["territory"]))
    wall = next(cell for cell in START.board.walls if lit.is_inside_frame(cell))
    assert lit.tile(wall).foreground > bare.tile(wall).foreground
    assert lit.grid.region(wall) in lit.changes_since(bare)


@pytest.mark.parametrize(("walks", "number"), [(True, "12"), (False, "4")])
def test_distances_are_printed_as_the_bot_measures_them(walks, number):
    state = START._replace(food=((8, 6),))
    assert (
        scene_of(state, Appearance(MIDNIGHT, 3), "distance", walks=walks).tile((8, 10)).label.text == number
    )


def test_with_territory_the_brightness_is_the_distance_as_the_bot_measures_it():
    state = START._replace(food=((8, 6),))
    walked, straight = (
        scene_of(state, Appearance(MIDNIGHT, 3), "distance", "territory", walks=walks)
        for walks in (True, False)
    )
    assert walked.background_at((8, 10)) < straight.background_at((8, 10))


@pytest.mark.parametrize("cell_size", [1, 2, 3])
@pytest.mark.parametrize(
    "appearance",
    [
        Appearance(palette_for("midnight", ColourDepth.BASIC)),
        Appearance(palette_for("mono", ColourDepth.NONE)),
        Appearance(MIDNIGHT, letters=True),
    ],
    ids=["16", "none", "ascii"],
)
def test_without_colour_the_overlays_speak_in_characters(appearance, cell_size):
    appearance = appearance._replace(cell_size=min(cell_size, 2) if appearance.letters else cell_size)
    land, far = (
        "".join(lines_of(scene_of(START, appearance, overlay))) for overlay in ("territory", "distance")
    )
    assert min(land.count(HATCHES[seat]) for seat in (0, 1)) > 30
    assert sum(map(str.isdigit, far)) > 50


@pytest.mark.parametrize(
    ("cell_size", "scores", "labels"),
    [
        (2, None, {(5, 4): "→", (4, 3): "××"}),
        (1, {RIGHT: 10, DOWN: 12, UP: 9999}, {(5, 4): "→"}),
        (2, {RIGHT: 1, LEFT: 9999, UP: 9999}, {(5, 4): "1", (4, 3): "××"}),
        (4, {RIGHT: 1, UP: 9999}, {(5, 4): "1", (4, 3): "9999"}),
        (4, {RIGHT: 1, UP: -9}, {(5, 4): "1", (4, 3): "××"}),
        (2, {RIGHT: 120, DOWN: 122}, {(5, 4): "0", (4, 5): "2", (4, 3): "××"}),
    ],
)
def test_a_wall_is_crossed_out_the_neck_is_left_bare_and_a_move_with_no_number_is_an_arrow(
    cell_size, scores, labels
):
    state = ALONE._replace(board=Board(9, 9, frozenset({(4, 3)})))
    assert (
        labels_of(
            scene_of(state, Appearance(MIDNIGHT, cell_size), "scores", decision=Decision(RIGHT, scores))
        )
        == labels
    )


def test_a_tail_that_will_stay_is_crossed_out():
    state = position([(4, 4), (3, 4), (3, 5), (4, 5), (4, 5)])
    assert labels_of(scene_of(state, USUAL, "scores", decision=Decision(UP, {DOWN: 5})))[4, 5] == "××"


@pytest.mark.parametrize(
    ("overlay", "path", "reply", "trails"),
    [
        ("path", [], [], [{(3, 0)}, set(), set()]),
        ("scores", row(0, 3, 4), row(4, 3), [set(), set(), set()]),
        ("path", row(0, 3, 4), row(8, 3, 4), [{(3, 0), (4, 0)}, set(), {(3, 8), (4, 8)}]),
        ("path", [(2, -1)], row(6, 7, 8), [set(), set(), set()]),
    ],
)
def test_a_path_has_its_snakes_colour_and_a_reply_that_of_the_rival_who_can_make_it(
    overlay, path, reply, trails
):
    state = position(row(0, 2, 1, 0), row(4, 2, 1, 0), row(8, 2, 1, 0))
    scene = scene_of(state, USUAL, overlay, decision=Decision(RIGHT, path=path, rival_path=reply))
    inks = {cell: scene.tile(cell).foreground for cell in cells_of(scene, TileKind.TRAIL)}
    assert [
        {cell for cell in inks if inks[cell] == foreground} for foreground in MIDNIGHT.snakes[:3]
    ] == trails


@pytest.mark.parametrize(("walks", "far"), [(True, [1, 2]), (False, [1, 7])])
def test_distance_is_to_the_nearest_food_and_only_walkers_cross_a_wrapped_edge(walks, far):
    steps = distances(Board(9, 9, wrap=True), ((0, 0), (0, 8)), walks)
    assert [steps[1, 8], steps[7, 0]] == far


def test_territory_belongs_to_the_living_and_bodies_stand_in_its_way():
    state = position(row(0, 2, 1, 0), [(4, y) for y in range(9)], [(8, 8), (7, 8)])
    crashed = state.snakes[0]._replace(crash=Crash(0, 0, (2, -1), Cause.WALL))
    owners = territory(state._replace(snakes=(crashed, *state.snakes[1:])))
    assert [owners[cell] for cell in ((1, 0), (3, 8), (5, 8))] == [1, 1, 2]


@pytest.mark.parametrize(("cell_size", "numbers"), [(2, {2, 4, 6}), (3, {2, 4, 6}), (4, {1, 2, 3, 4, 5, 6})])
def test_small_cells_print_every_other_distance(cell_size, numbers):
    scene = scene_of(START, Appearance(MIDNIGHT, cell_size), "distance")
    assert {int(tile.label.text) for tile in scene.overlay_floor.values() if tile.label} & {
        *range(7)
    } == numbers


def test_a_distance_that_is_too_long_for_its_cell_is_left_out():
    scene = scene_of(position(row(0, 1, 0), food=[(0, 3)], board=Board(120, 4)), USUAL, "distance")
    assert (scene.tile((98, 3)).label.text, scene.tile((100, 3)).label) == ("98", None)


@pytest.mark.parametrize(("theme", "hatched"), [("midnight", False), ("colorblind", True)])
def test_territory_is_hatched_in_a_theme_that_does_not_rely_on_colour(theme, hatched):
    scene = scene_of(START, Appearance(palette_for(theme, ColourDepth.TRUE)), "territory")
    assert (HATCHES[0] in "".join(lines_of(scene))) == hatched


@pytest.mark.parametrize("cell_size", [2, 3, 5])
def test_every_label_lies_on_its_own_cell_and_the_chosen_one_is_lit_for_any_bot(cell_size):
    appearance = Appearance(MIDNIGHT, cell_size)
    hunter = Decision(RIGHT, {RIGHT: -1.25, UP: -1.96, DOWN: -13.3}, [(5, 4)], "", True, bounds=[UP])
    greedy = Decision(RIGHT, {RIGHT: 3, UP: 5, DOWN: 5})
    for decision in (hunter, greedy):
        scene = scene_of(ALONE, appearance, "scores", "path", decision=decision)
        labels = labels_of(scene)
        assert (labels.keys(), captions_of(scene)) == ({(5, 4), (4, 3), (4, 5)}, [])
        assert max(map(len, labels.values())) <= cell_size
        assert [cell for cell in labels if scene.tile(cell).label.background == MIDNIGHT.text] == [(5, 4)]


def test_food_that_is_passed_over_keeps_its_colour_beneath_its_score():
    scene = scene_of(
        ALONE._replace(food=((5, 4),)), USUAL, "scores", decision=Decision(UP, {RIGHT: 4, UP: 2})
    )
    assert scene.tile((5, 4)).label == ("4", MIDNIGHT.background, MIDNIGHT.food)


def test_a_chosen_move_into_the_frame_is_marked_on_the_head():
    scene = scene_of(position(row(0, 4, 3, 2)), USUAL, "scores", decision=Decision(UP, {UP: 9999}))
    assert labels_of(scene) == {(4, 0): "↑×"}


def test_a_traps_way_out_is_marked_unless_a_head_is_on_it_and_its_cells_are_shaded():
    trap = Trap(0, 1, 1, (6, 0), frozenset({(5, 0)}))
    state = position(row(0, 3, 2, 1), row(1, 6, 5, 4))
    closed, _ = step(state, [RIGHT, UP], new_food=())
    before, after = (scene_of(each, trap=trap) for each in (state, closed))
    assert (labels_of(before), labels_of(after)) == ({(6, 0): "[]"}, {})
    assert cells_of(after, TileKind.HAZARD) == {(5, 0)}


@pytest.mark.parametrize(("winner_row", "is_above"), [(2, False), (15, True)])
def test_the_banner_of_a_win_keeps_off_the_winner(winner_row, is_above):
    state = position(row(winner_row, 5, 4, 3), board=Board(24, 18))._replace(outcome=Outcome(End.TARGET, 0))
    scene = scene_of(state, winner_banner="Ann wins")
    assert "★ Ann wins ★" in "".join(lines_of(scene))
    assert {place.y < scene.grid.size[1] / 2 for place in scene.captions} == {is_above}


def test_the_move_behind_a_head_on_does_not_hide_the_head_that_won_it():
    before = position(row(4, 3, 2, 1), row(4, 5, 6, 7, 8))
    after, _ = step(before, [RIGHT, LEFT])
    viewpoint = Viewpoint(View(before), "bot", Decision(RIGHT, {RIGHT: 1}), True)
    grid = ScreenGrid.framed(after.board, USUAL)
    scene = build_scene(ShownPosition(after, []), (), (), viewpoint, {"scores"}, grid)
    assert labels_of(scene) == {(3, 4): "→×"}
