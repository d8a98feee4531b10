"""A scene as rows of the terminal."""

from functools import lru_cache

from rich.segment import Segment
from textual.strip import Strip

from snakebattle.tui.painting.glyphs import lettered, two_columns
from snakebattle.tui.painting.scene import Scene
from snakebattle.tui.painting.sprites import half_blocks, sprite
from snakebattle.tui.painting.tiles import Appearance, Tile, TileKind, style


def paint_row(scene: Scene, row: int) -> Strip:
    grid = scene.grid
    (above, upper_at), (below, lower_at) = grid.locate(2 * row), grid.locate(2 * row + 1)
    upper = scene.row(above)
    lower = upper if below == above else scene.row(below)
    segments: list[Segment] = []
    if grid.left and not grid.top and row in (0, grid.size[1] - 1):
        segments = _edge_row(scene, upper, upper_at, lower, lower_at, at_top=not row)
    else:
        has_text = row == grid.text_row((0, above))
        for top, bottom in zip(upper, lower, strict=True):
            segments += _paint(top, upper_at, bottom, lower_at, has_text, grid.appearance)
    strip = Strip(segments, grid.size[0])
    for place, label in scene.captions.items():
        if place.y == row:
            words = Strip([Segment(label.text, style(label.foreground, label.background, True))])
            strip = Strip.join([strip.crop(0, place.x), words, strip.crop(place.right)])
    return strip.simplify()


@lru_cache(maxsize=8192)
def _paint(
    top: Tile, upper_at: int, bottom: Tile, lower_at: int, has_text: bool, appearance: Appearance
) -> list[Segment]:
    """One row of characters across one cell, from two rows of pixels that may belong to two cells."""
    label = top.label if has_text else None
    if (
        appearance.cell_size == 1
        and not appearance.letters
        and not (appearance.needs_symbols and top.kind == bottom.kind == TileKind.FLOOR)
    ):
        label = None
    if label:
        background = label.background or (top.background if appearance.letters else top.colour)
        text = (
            label.text.center(appearance.cell_size)
            if appearance.cell_size > 2
            else label.text.rjust(appearance.cell_size)
        )
        return [
            Segment(
                text[-appearance.cell_size :],
                style(label.foreground, background, top.kind != TileKind.FLOOR or bool(label.background)),
            )
        ]
    if appearance.letters:
        return lettered(top, appearance)
    if appearance.cell_size == 2 and top.kind != TileKind.FRAME:
        return two_columns(top, appearance.palette)
    return list(
        Segment.simplify(half_blocks(sprite(top, appearance)[upper_at], sprite(bottom, appearance)[lower_at]))
    )


def _edge_row(
    scene: Scene, upper: list[Tile], upper_at: int, lower: list[Tile], lower_at: int, at_top: bool
) -> list[Segment]:
    """With no row to spare for the frame, it shows through the outermost pixels of the floor."""
    frames = scene.row(scene.grid.rows.start - 1 if at_top else scene.grid.rows.stop)
    segments = []
    for top, bottom, frame in zip(upper, lower, frames, strict=True):
        halves = [sprite(top, scene.appearance)[upper_at], sprite(bottom, scene.appearance)[lower_at]]
        background = (top if at_top else bottom).background
        halves[not at_top] = [
            frame.foreground if pixel == background else pixel for pixel in halves[not at_top]
        ]
        segments += half_blocks(*halves)
    return segments
