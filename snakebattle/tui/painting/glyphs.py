"""Draws tiles as characters: two columns of box drawing, or the lab's letters."""

from rich.segment import Segment

from snakebattle.games.matrix import GOLD, LETTERS
from snakebattle.tui.painting.palette import Palette, blend
from snakebattle.tui.painting.sprites import head_colour, shadow
from snakebattle.tui.painting.tiles import DOWN, LEFT, RIGHT, UP, Appearance, SnakeEnd, Tile, TileKind, style

# Indexed by links. Each seat has a line of its own for when colour is not enough.
_LINES = ("•╸╺━╹┛┗┻╻┓┏┳┃┫┣╋", "•═══║╝╚╩║╗╔╦║╣╠╬", "•╴╶─╵╯╰┴╷╮╭┬│┤├┼", "•┅┅┅┇+++┇+++┇+++")
_THIN_LINE = _LINES[2]
_BULGE = "●"
_FACES = {LEFT: "◀:", RIGHT: ":▶", UP: "◢◣", DOWN: "◥◤"}
_LETTER_OF_KIND = {
    TileKind.FLOOR: " ",
    TileKind.WALL: "*",
    TileKind.HAZARD: "~",
    TileKind.FOOD: "$",
    TileKind.GOLD: GOLD,
    TileKind.TRAIL: ".",
    TileKind.SPARK: "'",
    TileKind.CRASH: "!",
}
GLIDE_STEPS = 4
"""A cell of two columns glides in this many steps."""


def snake_sample(seat: int, appearance: Appearance) -> str:
    """Return the character that tells this seat's snake from the others, or "" if its colour does."""
    if appearance.letters:
        return LETTERS[seat][0]
    return _LINES[seat][LEFT | RIGHT] if appearance.palette.patterned and appearance.cell_size > 1 else ""


def letter_segments(tile: Tile, appearance: Appearance) -> list[Segment]:
    """Return the tile as the lab's character, padded to the width of a cell."""
    if tile.kind == TileKind.FRAME:
        text = "|" if tile.links & (LEFT | RIGHT) else "-" * appearance.cell_size
    elif tile.kind == TileKind.SNAKE:
        text = LETTERS[tile.seat][0 if tile.head else 1]
    else:
        text = _LETTER_OF_KIND[tile.kind]
    colour = appearance.palette.muted if tile.kind == TileKind.WALL else tile.foreground
    is_bold = bool(tile.head) or tile.kind in (TileKind.FOOD, TileKind.GOLD)
    width = 1 if tile.kind == TileKind.FRAME else appearance.cell_size
    return [Segment(text.ljust(width), style(colour, tile.background, is_bold))]


def two_column_segments(tile: Tile, palette: Palette) -> list[Segment]:
    """Return the tile as two characters side by side, which make a square."""
    kind, foreground, background, links = tile[:4]
    if kind == TileKind.SNAKE:
        return _snake_segments(tile, palette)
    text, colours = {
        TileKind.FLOOR: ("· " if foreground != background else "  ", style(foreground, background)),
        TileKind.WALL: (
            "  " if links & DOWN or not palette.has_shades else "▂▂",
            style(shadow(foreground), foreground),
        ),
        TileKind.HAZARD: ("░░", style(foreground, background)),
        TileKind.FOOD: (
            "◖◗",
            style(palette.floor if palette.patterned else blend(foreground, "#ffffff", 0.85), foreground),
        ),
        TileKind.GOLD: ("$$", style(palette.floor, foreground, True)),
        TileKind.TRAIL: (_line_text(_THIN_LINE, links), style(foreground, background)),
        TileKind.SPARK: ("* ", style(foreground, background, True)),
        TileKind.CRASH: ("><", style(palette.background, foreground, True)),
    }[kind]
    return [Segment(text, colours)]


def _line_text(line: str, links: int) -> str:
    """Return the two characters of a line that goes on to these sides."""
    return line[links] + (line[LEFT | RIGHT] if links & RIGHT else " ")


def _snake_segments(tile: Tile, palette: Palette) -> list[Segment]:
    """Return the styled characters for one cell of a snake: its head, its body, or an end in motion."""
    colour = head_colour(tile.foreground, palette) if tile.head else tile.foreground
    end = tile.head or tile.tail
    if end and end.offset and tile.links == end.side:
        return _partly_covered(end, colour, tile.background)
    if tile.head:
        return [Segment(_FACES[tile.facing], style(palette.floor, colour, True))]
    contrast = 0.85 if palette.patterned or not palette.has_shades else 0.45
    spine_colour = tile.mark_colour or blend(colour, palette.floor, contrast)
    line = _LINES[tile.seat if palette.patterned else 0]
    text = _line_text(line, tile.links)
    if tile.has_bulge:
        text = _BULGE + text[1]
    return [Segment(text, style(spine_colour, colour))]


def _partly_covered(end: SnakeEnd, foreground: str, background: str) -> list[Segment]:
    """Return a cell that a gliding snake covers from one side only."""
    filled = GLIDE_STEPS - end.offset
    if end.side in (UP, RIGHT):
        filled, foreground, background = GLIDE_STEPS - filled, background, foreground
    blocks = ("▌ ", "█ ", "█▌") if end.side in (LEFT, RIGHT) else ("▂▂", "▄▄", "▆▆")
    return [Segment(blocks[filled - 1], style(foreground, background))]
