"""Cells as characters: two columns of box drawing, or the lab's letters."""

from rich.segment import Segment

from snakebattle.games.matrix import GOLD, LETTERS
from snakebattle.tui.painting.palette import Palette, blend
from snakebattle.tui.painting.sprites import head_colour, shadow
from snakebattle.tui.painting.tiles import DOWN, LEFT, RIGHT, UP, Appearance, SnakeEnd, Tile, TileKind, style

# Indexed by links. Each seat has a line of its own for when colour is not enough.
_LINES = ("•╸╺━╹┛┗┻╻┓┏┳┃┫┣╋", "•═══║╝╚╩║╗╔╦║╣╠╬", "•╴╶─╵╯╰┴╷╮╭┬│┤├┼", "•┅┅┅┇+++┇+++┇+++")
_THIN = _LINES[2]
_FACES = {LEFT: "◀:", RIGHT: ":▶", UP: "◢◣", DOWN: "◥◤"}
_SIGNS = {
    TileKind.FLOOR: " ",
    TileKind.WALL: "*",
    TileKind.HAZARD: "~",
    TileKind.FOOD: "$",
    TileKind.GOLD: GOLD,
    TileKind.TRAIL: ".",
    TileKind.SPARK: "'",
    TileKind.CRASH: "!",
}
QUARTERS = 4
"""A cell of two columns glides in this many steps."""


def snake_sample(seat: int, appearance: Appearance) -> str:
    """The mark that tells this seat's snake from the others, if colour does not."""
    if appearance.letters:
        return LETTERS[seat][0]
    return _LINES[seat][LEFT | RIGHT] if appearance.palette.patterned and appearance.cell_size > 1 else ""


def lettered(tile: Tile, appearance: Appearance) -> list[Segment]:
    """The lab's characters, spaced so that cells are square."""
    if tile.kind == TileKind.FRAME:
        text = "|" if tile.links & (LEFT | RIGHT) else "-" * appearance.cell_size
    else:
        text = (_SIGNS.get(tile.kind) or LETTERS[tile.seat][not tile.head]).ljust(appearance.cell_size)
    foreground = appearance.palette.muted if tile.kind == TileKind.WALL else tile.foreground
    return [
        Segment(
            text,
            style(
                foreground, tile.background, bool(tile.head) or tile.kind in (TileKind.FOOD, TileKind.GOLD)
            ),
        )
    ]


def two_columns(tile: Tile, palette: Palette) -> list[Segment]:
    kind, foreground, background, links = tile[:4]
    if kind == TileKind.SNAKE:
        return _snake(tile, palette)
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
        TileKind.TRAIL: (_line(_THIN, links), style(foreground, background)),
        TileKind.SPARK: ("* ", style(foreground, background, True)),
        TileKind.CRASH: ("><", style(palette.background, foreground, True)),
    }[kind]
    return [Segment(text, colours)]


def _line(line: str, links: int) -> str:
    return line[links] + (line[LEFT | RIGHT] if links & RIGHT else " ")


def _snake(tile: Tile, palette: Palette) -> list[Segment]:
    """Here a tip's distance is in quarters of a cell."""
    tip, foreground = (
        tile.head or tile.tail,
        head_colour(tile.foreground, palette) if tile.head else tile.foreground,
    )
    if tip and tip.offset and tile.links == tip.side:
        return _part(tip, foreground, tile.background)
    if tile.head:
        return [Segment(_FACES[tile.facing], style(palette.floor, foreground, True))]
    spine = tile.mark_colour or blend(
        foreground, palette.floor, 0.85 if palette.patterned or not palette.has_shades else 0.45
    )
    return [
        Segment(_line(_LINES[tile.seat if palette.patterned else 0], tile.links), style(spine, foreground))
    ]


def _part(tip: SnakeEnd, foreground: str, background: str) -> list[Segment]:
    """A cell that a snake covers only from one side."""
    filled = QUARTERS - tip.offset
    if tip.side in (UP, RIGHT):
        filled, foreground, background = QUARTERS - filled, background, foreground
    blocks = ("▌ ", "█ ", "█▌") if tip.side in (LEFT, RIGHT) else ("▂▂", "▄▄", "▆▆")
    return [Segment(blocks[filled - 1], style(foreground, background))]
