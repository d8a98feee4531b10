from snakebattle.tui.painting.ghosts import Ghost, GhostKind
from snakebattle.tui.painting.tiles import TileKind
from tests.positions import position, row
from tests.scenes import LETTERS, MIDNIGHT, captions_of, cells_of, labels_of, scene_of

STATE = position(row(1, 2, 1, 0), row(6, 2, 1, 0), food=[(5, 1)])
INTO_THE_EDGE = Ghost(GhostKind.BAD, 0, ((2, 1), (2, 0), (3, 0), (3, -1)), crashes=True)
TO_THE_FOOD = Ghost(GhostKind.GOOD, 0, tuple(row(1, 2, 3, 4, 5)))


def test_each_ghost_shows_its_first_move_and_its_crash_and_hides_no_food():
    scene = scene_of(STATE, ghosts=[INTO_THE_EDGE, TO_THE_FOOD])
    assert labels_of(scene) == {(2, 0): "↑", (3, 0): "↑×", (3, 1): "→"}
    assert [scene.tile(cell).mark_colour for cell in ((3, 0), (4, 1))] == [MIDNIGHT.danger, MIDNIGHT.text]
    assert cells_of(scene, TileKind.FOOD) == {(5, 1)}


def test_without_colour_the_ghosts_differ_by_their_signs():
    labels = labels_of(scene_of(STATE, LETTERS, ghosts=[INTO_THE_EDGE, TO_THE_FOOD]))
    assert [labels[cell].strip() for cell in ((2, 0), (3, 1), (4, 1))] == ["↑-", "→+", "+"]


def test_a_rivals_trail_passes_beneath_snakes():
    trail = Ghost(GhostKind.TRAIL, 1, tuple((2, y) for y in range(6, -1, -1)))
    assert cells_of(scene_of(STATE, ghosts=[trail]), TileKind.TRAIL) == {(2, y) for y in (5, 4, 3, 2, 0)}


def test_the_wanted_food_is_pointed_out_only_while_it_is_there():
    assert captions_of(scene_of(STATE, wanted_food=(5, 1))) == [" goal "]
    assert captions_of(scene_of(STATE, wanted_food=(7, 7))) == []
