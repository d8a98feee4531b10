"""Turns a scene into rows of the terminal."""

from functools import lru_cache

from rich.segment import Segment
from textual.strip import Strip

from snakebattle.tui.painting.floor import TERRITORY_DOT
from snakebattle.tui.painting.glyphs import letter_segments, two_column_segments
from snakebattle.tui.painting.scene import Scene
from snakebattle.tui.painting.sprites import half_blocks, sprite
from snakebattle.tui.painting.tiles import Appearance, Tile, TileKind, style


def paint_row(scene: Scene, row: int) -> Strip:
    """Return the characters and colours of one terminal row of the scene."""
    grid = scene.grid
    (above, upper_line), (below, lower_line) = grid.locate(2 * row), grid.locate(2 * row + 1)
    upper = scene.row(above)
    lower = upper if below == above else scene.row(below)
    segments: list[Segment] = []
    if grid.left and not grid.top and row in (0, grid.size[1] - 1):
        segments = _edge_row(scene, upper, upper_line, lower, lower_line, at_top=not row)
    else:
        has_text = row == grid.text_row((0, above))
        for top, bottom in zip(upper, lower, strict=True):
            segments += _paint_cell(top, upper_line, bottom, lower_line, has_text, grid.appearance)
    strip = Strip(segments, grid.size[0])
    for place, label in scene.captions.items():
        if place.y == row:
            words = Strip([Segment(label.text, style(label.foreground, label.background, True))])
            strip = Strip.join([strip.crop(0, place.x), words, strip.crop(place.right)])
    return strip.simplify()


@lru_cache(maxsize=8192)
def _paint_cell(
    top: Tile, upper_line: int, bottom: Tile, lower_line: int, has_text: bool, appearance: Appearance
) -> list[Segment]:
    """Return one row of characters across one cell.

    A character is two pixels high, so the row shows one line of pixels of `top` and one of `bottom`, which
    may be the same tile.
    """
    size = appearance.cell_size
    if top.label and has_text and _has_room_for_label(top, bottom, appearance):
        label = top.label
        background = label.background or (top.background if appearance.letters else top.colour)
        text = label.text.center(size) if size > 2 else label.text.rjust(size)
        is_bold = top.kind != TileKind.FLOOR or bool(label.background)
        return [Segment(text[-size:], style(label.foreground, background, is_bold))]
    if appearance.letters:
        return letter_segments(top, appearance)
    if size == 2 and top.kind != TileKind.FRAME:
        return two_column_segments(top, appearance.palette)
    pixels = sprite(top, appearance)[upper_line], sprite(bottom, appearance)[lower_line]
    return list(Segment.simplify(half_blocks(*pixels)))


def _has_room_for_label(top: Tile, bottom: Tile, appearance: Appearance) -> bool:
    """Return whether the label of `top` may be written in the character that it shares with `bottom`.

    It always may, except in cells of one pixel. There both must be floor, and colour must not be enough.
    """
    if appearance.cell_size > 1 or appearance.letters:
        return True
    is_needed = appearance.needs_symbols or bool(top.label and top.label.text == TERRITORY_DOT)
    return is_needed and top.kind == bottom.kind == TileKind.FLOOR


def _edge_row(
    scene: Scene, upper: list[Tile], upper_line: int, lower: list[Tile], lower_line: int, at_top: bool
) -> list[Segment]:
    """Return the first or last row, where the frame has no room and shows through the floor's edge."""
    frames = scene.row(scene.grid.rows.start - 1 if at_top else scene.grid.rows.stop)
    outer = 0 if at_top else 1
    segments = []
    for top, bottom, frame in zip(upper, lower, frames, strict=True):
        halves = [sprite(top, scene.appearance)[upper_line], sprite(bottom, scene.appearance)[lower_line]]
        background = (top if at_top else bottom).background
        halves[outer] = [frame.foreground if pixel == background else pixel for pixel in halves[outer]]
        segments += half_blocks(*halves)
    return segments
