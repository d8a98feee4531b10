"""What moves or passes: glides, meals, tags, crashes and wins, with no app."""

from itertools import chain, pairwise

import pytest

from snakebattle import load_map, new_game, step
from snakebattle.core.state import Cause, Crash, End, Meal, Outcome, Snake
from snakebattle.tui.painting.effects import EFFECT_FRAMES
from snakebattle.tui.painting.motion import Motion
from snakebattle.tui.painting.sprites import sprite
from snakebattle.tui.painting.tiles import Appearance, TileKind
from tests.positions import DOWN, RIGHT, UP, position, row
from tests.scenes import MIDNIGHT, START, USUAL, captions_of, cells_of, lines_of, scene_of


def snake_cells(scene):
    """Those in which any of a snake shows."""
    tiles = {cell: tile for cell, tile in scene.objects.items() if tile.kind == TileKind.SNAKE}
    if scene.appearance.cell_size == 2:
        return set(tiles)
    return {
        cell for cell, tile in tiles.items() if {*chain(*sprite(tile, scene.appearance))} != {tile.background}
    }


@pytest.mark.parametrize("cell_size", [2, 3, 4, 5, 8])
@pytest.mark.parametrize("move", [RIGHT, UP, DOWN])
def test_a_glide_enters_the_new_cell_at_once_and_shows_only_the_move_made(cell_size, move):
    after, _ = step(START, [move, None])
    exact, motion = scene_of(after, Appearance(MIDNIGHT, cell_size)), Motion(0, 1 / 8, START)
    frames, due = [], 0.0
    while due is not None:
        frame, due = motion.frame(exact, after, due + 1e-6)
        frames.append(frame)
        assert after.occupied() <= snake_cells(frame) <= after.occupied() | START.occupied()
    assert len(frames) >= 3
    assert frames[-1] is exact
    assert all(later.changes_since(earlier) for earlier, later in pairwise(frames))


def test_a_fast_game_has_no_frames_between_ticks():
    after, _ = step(START, [None, None])
    exact = scene_of(after, Appearance(MIDNIGHT, 4))
    assert Motion(0, 1 / 60, START).frame(exact, after, 0) == (exact, None)


def test_the_winner_of_a_head_on_keeps_its_head():
    after, _ = step(position(row(4, 3, 2, 1, 0), row(4, 5, 6, 7)), [None, None])
    scene = scene_of(after, Appearance(MIDNIGHT))
    assert (bool(scene.tile((4, 4)).head), scene.tile((5, 4)).kind) == (True, TileKind.CRASH)


def test_a_meal_a_crash_and_a_win_each_show_and_hide_nothing():
    appearance = Appearance(MIDNIGHT, 3)
    fed = scene_of(START, appearance, recent=[Meal(0, 0, START.snakes[0].head)])
    assert [label.text for label in fed.captions.values()] == ["+1"]
    doomed = Snake(((5, 1), (5, 2), (5, 3)), UP)
    state = new_game(START.board, rules=START.rules.named("sudden-death"))
    over, _ = step(state._replace(snakes=(doomed, state.snakes[1])), [None, None])
    exact = scene_of(over, appearance)
    frames = [
        Motion(0, EFFECT_FRAMES, shows_victory=True).frame(exact, over, beat)[0]
        for beat in range(EFFECT_FRAMES)
    ]
    sparks = [
        {tile.foreground for tile in frame.objects.values() if tile.kind == TileKind.SPARK}
        for frame in frames
    ]
    assert (bool(sparks[0]), MIDNIGHT.snakes[1] in sparks[12], sparks[-1]) == (True, True, set())
    for frame in frames:
        assert all(frame.tile(cell).kind == tile.kind for cell, tile in exact.objects.items())


@pytest.mark.parametrize(
    "appearance", [Appearance(MIDNIGHT, 2), Appearance(MIDNIGHT, 3), Appearance(MIDNIGHT, letters=True)]
)
def test_gold_shows_its_time_running_out(appearance):
    state = START._replace(rules=START.rules.named("gold-rush"), gold=START.food[0], tick=7)
    assert str(state.rules.gold_life - 7) in "".join(lines_of(scene_of(state, appearance)))


def test_a_glide_leaves_a_wreck_and_a_growing_tail_still_and_hides_no_food():
    before = position(row(0, 2, 1, 0), row(3, 2, 1, 0), row(6, 2, 1, 0), row(8, 2, 1, 0), food=[(3, 3)])
    after = step(before, [UP, None, None, None])[0]._replace(food=((0, 6),))
    exact = scene_of(after)
    frame, _ = Motion(0, 1, before).frame(exact, after, 0)
    moved = {cell for cell in frame.objects if frame.tile(cell) != exact.tile(cell)}
    assert moved == {*row(3, 3, 2), *row(6, 3, 2), *row(8, 3, 2, 1, 0)}


@pytest.mark.parametrize(
    ("age", "worth", "points", "sparks", "inside"),
    [
        (0, 1, ["+1"], True, False),
        (3, 3, ["+3"], False, True),
        (4, 1, [], False, True),
        (5, 1, [], False, False),
    ],
)
def test_a_meal_sparks_shows_its_points_for_a_moment_and_goes_down_the_body(
    age, worth, points, sparks, inside
):
    state, cell = position(row(4, 6, 5, 4, 3, 2, 1))._replace(tick=age), (6 - age, 4)
    scene = scene_of(state, recent=[Meal(0, 0, cell, worth)])
    assert (captions_of(scene), bool(cells_of(scene, TileKind.SPARK)), scene.tile(cell).has_bulge) == (
        points,
        sparks,
        inside,
    )


def test_a_meal_does_not_show_after_a_crash_a_fresh_start_or_the_end_or_in_half_blocks():
    snake, meal = START.snakes[0], Meal(0, 0, START.snakes[0].head)
    crashed = snake._replace(crash=Crash(0, 0, (0, 0), Cause.WALL))
    for state, appearance in (
        (START._replace(snakes=(crashed,)), USUAL),
        (START._replace(tick=1), USUAL),
        (START._replace(outcome=Outcome(End.TARGET, 0)), USUAL),
        (START, Appearance(MIDNIGHT, 1)),
    ):
        assert not scene_of(state, appearance, recent=[meal]).changes_since(scene_of(state, appearance))


@pytest.mark.parametrize("cell_size", [2, 3, 5])
@pytest.mark.parametrize("name", ["crossroads", "arena", "maze", "portals"])
def test_every_snake_starts_with_a_tag(name, cell_size):
    state, appearance = new_game(load_map(name)), Appearance(MIDNIGHT, cell_size)
    scene = scene_of(state, appearance, tags={0: "YOU", 1: "planner"})
    assert captions_of(scene) == [" YOU ", " planner "]
    assert set(scene.captions) <= set(scene_of(state, appearance).changes_since(scene))


@pytest.mark.parametrize("cell_size", [2, 3, 5])
@pytest.mark.parametrize("y", [0, 4, 8])
def test_a_tag_lies_behind_the_head_and_clear_of_every_way_out(y, cell_size):
    scene = scene_of(position(row(y, 6, 5, 4)), Appearance(MIDNIGHT, cell_size), tags={0: "YOU"})
    [place] = scene.captions
    assert all(x < 5 for x, _ in scene.grid.cells_in(place))


def test_a_tag_does_not_lie_beside_another_snake():
    scene = scene_of(position(row(4, 6, 5, 4), row(2, 5, 4, 3, 2)), tags={0: "YOU"})
    [place] = scene.captions
    assert all(y >= 4 for _, y in scene.grid.cells_in(place))


@pytest.mark.parametrize(("age", "shows", "bursts"), [(0, True, True), (3, True, False), (4, False, False)])
def test_a_crash_bursts_once_and_its_wreck_soon_fades(age, shows, bursts):
    after, _ = step(position(row(0, 2, 1, 0), row(4, 2, 1, 0), row(8, 2, 1, 0)), [UP, None, None])
    state = after._replace(tick=after.tick + age)
    scene, _ = Motion(0, 1).frame(scene_of(state), state, 0)
    assert (cells_of(scene, TileKind.CRASH), (1, 0) in scene.objects) == (
        {(2, 0)} if shows else set(),
        shows,
    )
    assert (scene.tile((2, -1)).foreground == MIDNIGHT.danger, bool(cells_of(scene, TileKind.SPARK))) == (
        shows,
        bursts,
    )


@pytest.mark.parametrize(
    ("shows_victory", "winner", "confetti"), [(True, 0, True), (False, 0, False), (True, None, False)]
)
def test_confetti_needs_a_winner_to_cheer(shows_victory, winner, confetti):
    state = START._replace(outcome=Outcome(End.TICK_LIMIT, winner))
    scene, _ = Motion(0, 1, shows_victory=shows_victory).frame(scene_of(state), state, 0.5)
    assert bool(cells_of(scene, TileKind.SPARK)) == confetti
