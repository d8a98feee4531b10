"""What one cell shows, and the characters that draw it at each size."""

from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from snakebattle.games.matrix import LETTERS
from snakebattle.tui.painting.palette import Palette, blend

LEFT, RIGHT, UP, DOWN = 1, 2, 4, 8


class Kind(IntEnum):
    FLOOR = auto()
    WALL = auto()
    HAZARD = auto()
    FOOD = auto()
    BODY = auto()
    HEAD = auto()
    TRAIL = auto()
    CRASH = auto()


class Label(NamedTuple):
    text: str
    ink: str
    paper: str | None = None
    """Covers the whole cell. With None, the text lies on whatever is there."""


class Tile(NamedTuple):
    kind: Kind
    ink: str
    paper: str
    links: int = 0
    """The sides on which a body, a trail or a wall goes on."""
    facing: int = 0
    seat: int = 0
    label: Label | None = None

    @property
    def colour(self) -> str:
        """The cell as a single dot."""
        return self.paper if self.kind == Kind.FLOOR else self.ink


class Look(NamedTuple):
    palette: Palette
    scale: int = 1
    """Rows for each cell. 0 is half a row, or one column for the lab's characters."""
    letters: bool = False

    @property
    def columns(self) -> int:
        return 2 * self.scale or 1


# Indexed by links. Each seat has a line of its own for when colour is not enough.
_LINES = ("•╸╺━╹┛┗┻╻┓┏┳┃┫┣╋", "•═══║╝╚╩║╗╔╦║╣╠╬", "•╴╶─╵╯╰┴╷╮╭┬│┤├┼", "•┅┅┅┇+++┇+++┇+++")
_THIN = _LINES[2]
_HEADS = {LEFT: "◀━", RIGHT: "━▶", UP: "◢◣", DOWN: "◥◤"}
TEXTURES = " ═·+"
"""What each seat's skin is marked with in pixel art, when colour is not enough."""
_SIGNS = {Kind.FLOOR: " ", Kind.WALL: "*", Kind.HAZARD: "~", Kind.FOOD: "$", Kind.TRAIL: ".", Kind.CRASH: "!"}


@lru_cache(maxsize=1024)
def style(ink: str | None, paper: str | None = None, bold: bool | None = None) -> Style:
    return Style(color=ink, bgcolor=paper, bold=bold)


def letter(tile: Tile) -> str:
    return _SIGNS.get(tile.kind) or LETTERS[tile.seat][tile.kind == Kind.BODY]


def snake_sample(seat: int, look: Look) -> str:
    """The mark that tells this seat's snake from the others, if colour does not."""
    if look.letters:
        return LETTERS[seat][0]
    if not (look.palette.patterned and look.scale):
        return ""
    return _LINES[seat][LEFT | RIGHT] if look.scale == 1 else TEXTURES[seat].replace(" ", "█")


def lettered(tile: Tile, look: Look) -> Segment:
    """The lab's characters, spaced so that cells are square."""
    ink = look.palette.muted if tile.kind == Kind.WALL else tile.ink
    text = f"{letter(tile)} " * look.scale or letter(tile)
    return Segment(text, style(ink, tile.paper, tile.kind in (Kind.HEAD, Kind.FOOD, Kind.CRASH) or None))


def two_columns(tile: Tile, palette: Palette) -> Segment:
    kind, ink, paper, links = tile[:4]
    onward = links & RIGHT
    match kind:
        case Kind.FLOOR:
            return Segment("· ", style(blend(paper, palette.text, 0.1), paper))
        case Kind.WALL:
            return Segment("  " if links & DOWN else "▂▂", style(shadow(ink), ink))
        case Kind.HAZARD:
            return Segment("░░", style(ink, paper))
        case Kind.FOOD:
            return Segment("◖◗", style(blend(ink, "#ffffff", 0.85) if is_dim(ink) else palette.floor, ink))
        case Kind.TRAIL:
            return Segment(_THIN[links] + (_THIN[LEFT | RIGHT] if onward else " "), style(ink, paper))
        case Kind.CRASH:
            return Segment("><", style(palette.background, ink, True))
        case Kind.HEAD:
            return Segment(_HEADS[tile.facing], style(palette.floor, ink))
    line = _LINES[tile.seat if palette.patterned else 0]
    spine = blend(ink, palette.floor, 0.85 if palette.patterned else 0.4)
    return Segment(line[links] + (line[LEFT | RIGHT] if onward else " "), style(spine, ink))


def shadow(colour: str) -> str:
    return blend(colour, "#000000", 0.3)


def is_dim(colour: str) -> bool:
    return int(colour[3:5], 16) < 0xA0
