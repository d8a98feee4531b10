"""Cells as characters: two columns of box drawing, or the lab's letters."""

from rich.segment import Segment

from snakebattle.games.matrix import GOLD, LETTERS
from snakebattle.tui.painting.palette import Palette, blend
from snakebattle.tui.painting.sprites import head_colour, shadow
from snakebattle.tui.painting.tiles import DOWN, LEFT, RIGHT, UP, Look, Tile, TileKind, Tip, style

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


def snake_sample(seat: int, look: Look) -> str:
    """The mark that tells this seat's snake from the others, if colour does not."""
    if look.letters:
        return LETTERS[seat][0]
    return _LINES[seat][LEFT | RIGHT] if look.palette.patterned and look.pixels > 1 else ""


def lettered(tile: Tile, look: Look) -> list[Segment]:
    """The lab's characters, spaced so that cells are square."""
    if tile.sort == TileKind.FRAME:
        text = "|" if tile.links & (LEFT | RIGHT) else "-" * look.pixels
    else:
        text = (_SIGNS.get(tile.sort) or LETTERS[tile.seat][not tile.head]).ljust(look.pixels)
    ink = look.palette.muted if tile.sort == TileKind.WALL else tile.ink
    return [
        Segment(text, style(ink, tile.paper, bool(tile.head) or tile.sort in (TileKind.FOOD, TileKind.GOLD)))
    ]


def two_columns(tile: Tile, palette: Palette) -> list[Segment]:
    sort, ink, paper, links = tile[:4]
    if sort == TileKind.SNAKE:
        return _snake(tile, palette)
    text, colours = {
        TileKind.FLOOR: ("· " if ink != paper else "  ", style(ink, paper)),
        TileKind.WALL: ("  " if links & DOWN or not palette.tints else "▂▂", style(shadow(ink), ink)),
        TileKind.HAZARD: ("░░", style(ink, paper)),
        TileKind.FOOD: (
            "◖◗",
            style(palette.floor if palette.patterned else blend(ink, "#ffffff", 0.85), ink),
        ),
        TileKind.GOLD: ("$$", style(palette.floor, ink, True)),
        TileKind.TRAIL: (_line(_THIN, links), style(ink, paper)),
        TileKind.SPARK: ("* ", style(ink, paper, True)),
        TileKind.CRASH: ("><", style(palette.background, ink, True)),
    }[sort]
    return [Segment(text, colours)]


def _line(line: str, links: int) -> str:
    return line[links] + (line[LEFT | RIGHT] if links & RIGHT else " ")


def _snake(tile: Tile, palette: Palette) -> list[Segment]:
    """Here a tip's distance is in quarters of a cell."""
    tip, ink = tile.head or tile.tail, head_colour(tile.ink, palette) if tile.head else tile.ink
    if tip and tip.pixels and tile.links == tip.side:
        return _part(tip, ink, tile.paper)
    if tile.head:
        return [Segment(_FACES[tile.facing], style(palette.floor, ink, True))]
    spine = tile.spot or blend(ink, palette.floor, 0.85 if palette.patterned or not palette.tints else 0.45)
    return [Segment(_line(_LINES[tile.seat if palette.patterned else 0], tile.links), style(spine, ink))]


def _part(tip: Tip, ink: str, paper: str) -> list[Segment]:
    """A cell that a snake covers only from one side."""
    filled = QUARTERS - tip.pixels
    if tip.side in (UP, RIGHT):
        filled, ink, paper = QUARTERS - filled, paper, ink
    blocks = ("▌ ", "█ ", "█▌") if tip.side in (LEFT, RIGHT) else ("▂▂", "▄▄", "▆▆")
    return [Segment(blocks[filled - 1], style(ink, paper))]
