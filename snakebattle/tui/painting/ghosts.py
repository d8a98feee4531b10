"""Draws ghost snakes, which show where a snake went from this position, or where it could have gone."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from snakebattle.core.geometry import OFFSETS, Cell
from snakebattle.tui.painting.overlays import ARROWS, add_trail, fill_cell
from snakebattle.tui.painting.palette import ColourDepth, Palette
from snakebattle.tui.painting.scene import Scene, links_along, side_towards
from snakebattle.tui.painting.tiles import OPPOSITE, Appearance, Label, SnakeEnd, Tile, TileKind

_CRASH_MARK = "××"
_NEVER_COVERED = TileKind.FOOD, TileKind.GOLD, TileKind.CRASH


class GhostKind(Enum):
    """What a ghost's line means, which decides how it is drawn."""

    BAD = auto()
    """The line that was a mistake."""
    GOOD = auto()
    """The line to follow."""
    TRAIL = auto()
    """A line that matters less, such as a rival's. It is thin, and in its snake's own colour."""


class Ghost(NamedTuple):
    """The way that one snake takes from the position on screen."""

    kind: GhostKind
    seat: int
    cells: tuple[Cell, ...]
    """The cell of the snake's head, and then each cell that the head enters."""
    crashes: bool = False
    """Whether the snake crashes into the last of those cells."""
    shows_first_move: bool = True
    """Whether the first cell that it enters is lit, with an arrow."""


def ghost_sign(kind: GhostKind, appearance: Appearance) -> str:
    """Return the sign that marks this kind of ghost where colour cannot, and "" elsewhere."""
    if not appearance.needs_symbols and not appearance.palette.patterned:
        return ""
    return "-" if kind is GhostKind.BAD else "+"


def add_ghosts(scene: Scene, ghosts: Sequence[Ghost]) -> None:
    """Draw ghosts on a scene that has its snakes and food. A later ghost lies over an earlier one."""
    solid = dict(scene.objects)
    for ghost in ghosts:
        if ghost.kind is GhostKind.TRAIL:
            add_trail(scene, ghost.cells, ghost.seat)
    scene.objects.update(solid)
    bodies = [ghost for ghost in ghosts if ghost.kind is not GhostKind.TRAIL and len(ghost.cells) > 1]
    for ghost in bodies:
        _add_body(scene, ghost)
    for ghost in bodies:
        if ghost.shows_first_move:
            _mark_first_move(scene, ghost)
    for ghost in ghosts:
        if ghost.crashes:
            _mark_crash(scene, ghost)


def point_out_food(scene: Scene, food: Cell) -> None:
    """Write "goal" beside this food, on the first side that has room."""
    palette = scene.appearance.palette
    for side in OFFSETS.values():
        if scene.place_caption(Label(" goal ", palette.background, palette.accent), food, side):
            return


def _colour(ghost: Ghost, palette: Palette) -> str:
    """Return the colour of danger for a mistake's ghost, and the colour of text for any other."""
    return palette.danger if ghost.kind is GhostKind.BAD else palette.text


def _add_body(scene: Scene, ghost: Ghost) -> None:
    """Draw a dim snake. Where it crosses a snake or another ghost, it only marks that one's back."""
    palette, colour = scene.appearance.palette, _colour(ghost, scene.appearance.palette)
    sign, links = ghost_sign(ghost.kind, scene.appearance), links_along(ghost.cells)
    size = scene.appearance.cell_size
    # Of 256 colours, only a darker shade of red is still red.
    fading = 0.58 if palette.depth == ColourDepth.TRUE else 0.7
    for before, cell in pairwise(ghost.cells):
        if cell not in scene.board.floor:
            continue
        tile, floor = scene.tile(cell), scene.background_at(cell)
        if tile.kind in _NEVER_COVERED or tile.head or tile.label:
            continue
        if tile.kind == TileKind.SNAKE:
            scene.objects[cell] = tile._replace(mark_colour=colour)
        elif sign:
            scene.objects[cell] = Tile(
                TileKind.FLOOR, floor, floor, label=Label(sign.ljust(min(2, size)), colour)
            )
        elif size == 2:
            tile = Tile(TileKind.SNAKE, palette.fade(colour, fading), floor, links[cell], mark_colour=colour)
            if cell == ghost.cells[-1]:
                tile = tile._replace(head=SnakeEnd(), facing=OPPOSITE[side_towards(cell, before)])
            scene.objects[cell] = tile
        else:
            # In pixels, a marked back and a bright head would make it look like a real snake.
            scene.objects[cell] = Tile(TileKind.SNAKE, palette.fade(colour, 0.45), floor, links[cell])


def _mark_first_move(scene: Scene, ghost: Ghost) -> None:
    """Light the cell that the ghost enters first, unless food or a crash is there."""
    palette, (head, cell) = scene.appearance.palette, ghost.cells[:2]
    move = scene.board.direction(head, cell)
    if move and cell in scene.board.floor and scene.tile(cell).kind not in _NEVER_COVERED:
        colour, text = _colour(ghost, palette), ARROWS[move] + ghost_sign(ghost.kind, scene.appearance)
        fill_cell(scene, cell, text, palette.background, colour)


def _mark_crash(scene: Scene, ghost: Ghost) -> None:
    """Cross out the cell of the crash. If that is the frame, the cell before it points there.

    A trail's crash is marked only on open floor, so that it hides nothing that matters more.
    """
    palette = scene.appearance.palette
    before, cell = ghost.cells[-2:]
    if ghost.kind is GhostKind.TRAIL:
        if scene.is_inside_frame(cell) and scene.tile(cell).kind == TileKind.TRAIL:
            scene.set_label(cell, Label(_CRASH_MARK, palette.snakes[ghost.seat], palette.floor))
    elif scene.is_inside_frame(cell) and scene.appearance.cell_size > 2:
        scene.put(cell, TileKind.CRASH, palette.danger)
    elif scene.is_inside_frame(cell):
        scene.set_label(cell, Label(_CRASH_MARK, palette.background, palette.danger))
    elif move := scene.board.direction(before, cell):
        scene.highlight_frame(cell, palette.danger)
        scene.set_label(before, Label(f"{ARROWS[move]}×", palette.background, palette.danger))
