"""Any position can be painted: under all rules, at each size of cell, in any colours, at any moment."""

from dataclasses import replace
from itertools import cycle, pairwise, product
from random import Random

import pytest

from snakebattle import Board, Direction, View, load_map, new_game, step
from snakebattle.bots.where_go_next import Greedy
from snakebattle.core.rules import RULE_SETS
from snakebattle.core.state import NewRound
from snakebattle.tui.current_settings import OVERLAYS
from snakebattle.tui.painting.ghosts import Ghost, GhostKind
from snakebattle.tui.painting.grid import MAX_CELL_SIZE, ScreenGrid
from snakebattle.tui.painting.motion import Motion
from snakebattle.tui.painting.painter import paint_row
from snakebattle.tui.painting.palette import PALETTES, ColourDepth, palette_for
from snakebattle.tui.painting.picture import ShownPosition, Viewpoint, build_scene
from snakebattle.tui.painting.tiles import Appearance, TileKind

BOARDS = [
    Board(7, 7),
    Board(7, 6, wrap=True),
    load_map("lab"),
    Board(8, 7, frozenset({(0, 3), (4, 3)}), True),
]
CELLS = [(cell_size, False) for cell_size in range(1, MAX_CELL_SIZE + 1)] + [(1, True), (2, True)]
"""Each size of cell, and whether it is drawn in the lab's letters."""
GAMES = [(rules, snakes) for rules in RULE_SETS for snakes in (1, 2, 3, 4) if rules != "solo" or snakes == 1]
DIRECTIONS = list(Direction)


def careless_game(rules, snakes, random):
    """Each position that the screen would show, the wrecks between rounds included, with its events."""
    board, rules = random.choice(BOARDS), RULE_SETS[rules]
    rules = replace(rules, food=random.randint(1, 4), gold_chance=rules.gold_chance * 20, max_ticks=25)
    state = new_game(board, snakes, rules, seed=random.randrange(10_000))
    if random.random() < 0.5:
        state = state._replace(hazards=tuple(random.sample(sorted(board.floor), 12)))
    positions, events = [(state, [])], []
    while not state.outcome:
        moves = [
            random.choice(DIRECTIONS) if random.random() < 0.08 else decision_of(state, seat, random).move
            for seat in range(snakes)
        ]
        state, new_events = step(state, moves)
        events = [*events, *new_events]
        positions += [(event.wreck, events) for event in new_events if isinstance(event, NewRound)]
        positions.append((state, events))
    return positions


def decision_of(state, seat, random):
    """The move of greedy, with paths that wander through anything, as those of a user's bot may."""

    def path_from(cell):
        return [cell := state.board.neighbour(cell, random.choice(DIRECTIONS)) for _ in range(6)]

    decision = Greedy(random).where_go_next(View(state, seat))
    return decision._replace(
        path=path_from(state.snakes[seat].head), rival_path=path_from(random.choice(state.snakes).head)
    )


def ghost_of(state, seat, kind, random):
    """A random walk, which ends in a crash if it leaves the floor."""
    cells = [state.snakes[seat].head]
    while len(cells) < 6 and cells[-1] in state.board.floor:
        cells.append(state.board.neighbour(cells[-1], random.choice(DIRECTIONS)))
    return Ghost(kind, seat, tuple(cells), crashes=cells[-1] not in state.board.floor)


def scene_with_anything_on_it(state, events, appearance, random):
    """Overlays, tags and marks are chosen at random, and so is the frame."""
    seats = range(len(state.snakes))
    seat = random.choice(seats)
    moment = ShownPosition(
        state,
        [],
        turns={seat: random.choice(DIRECTIONS)} if random.random() < 0.3 else {},
        tags=dict.fromkeys(seats, random.choice(["you", "贪吃蛇"])) if random.random() < 0.3 else {},
        ghosts=[ghost_of(state, seat, kind, random) for kind in GhostKind] if random.random() < 0.2 else (),
        wanted_food=state.food[0] if state.food and random.random() < 0.2 else None,
    )
    decision = decision_of(state, seat, random) if state.snakes[seat].alive else None
    viewpoint = Viewpoint(View(state, seat), "bot", decision, measures_round_walls=random.random() < 0.5)
    overlays = [name for name in OVERLAYS if random.random() < 0.5]
    grid = ScreenGrid.framed(state.board, appearance)
    if appearance.cell_size > 2 and random.random() < 0.3:
        grid = grid._replace(top=0)  # as when the terminal is one row short
    return build_scene(moment, events, [random.choice(seats)], viewpoint, overlays, grid)


def frames_of(motion, scene, state):
    now = 0
    while now is not None:
        frame, due = motion.frame(scene, state, now + 1e-9)
        yield frame
        now = due


def width_of_row(scene, y):
    return sum(segment.cell_length for segment in paint_row(scene, y))


def check_painting(before, state, events, appearance, random):
    """Paint the position at rest, and then what changes in each frame of its motion, as the screen does."""
    scene = scene_with_anything_on_it(state, events, appearance, random)
    crashed = any(snake.crash and snake.crash.tick == state.tick for snake in state.snakes)
    motions = [Motion(0, 1, before)] if before else []
    if state.outcome or crashed:
        motions.append(Motion(0, random.uniform(0.1, 0.2), shows_victory=True))
    frames = [scene, *(frame for motion in motions for frame in frames_of(motion, scene, state))]
    columns, rows = scene.grid.size
    assert {width_of_row(scene, y) for y in range(rows)} == {columns}
    for shown, frame in pairwise(frames):
        changed = {y for region in frame.changes_since(shown) for y in region.line_range if 0 <= y < rows}
        for y in changed:
            assert width_of_row(frame, y) == columns
    for frame, snake in product(frames, state.snakes):
        if snake.alive:
            # Only the mark of a crash into it may cover a living snake.
            assert {frame.tile(cell).kind for cell in snake.body} <= {TileKind.SNAKE, TileKind.CRASH}
            assert frame.tile(snake.head).head


@pytest.mark.parametrize(("rules", "snakes"), GAMES)
def test_every_kind_of_game_is_painted_at_every_size_of_cell(rules, snakes, seed=1):
    random = Random(f"{rules}/{snakes}/{seed}")
    positions = careless_game(rules, snakes, random)
    depths = cycle(ColourDepth)
    for cell_size, letters in CELLS:
        # The first ticks and the last are the unusual ones, so they get half of the tries.
        for at in (random.choice([0, 1, len(positions) - 1]), random.randrange(len(positions))):
            appearance = Appearance(
                palette_for(random.choice(list(PALETTES)), next(depths)), cell_size, letters
            )
            check_painting(positions[at - 1][0] if at else None, *positions[at], appearance, random)
