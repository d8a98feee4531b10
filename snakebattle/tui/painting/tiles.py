"""What one cell shows, whatever its size, and the appearance in which it is drawn."""

from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from rich.style import Style

from snakebattle.tui.painting.palette import Palette

LEFT, RIGHT, UP, DOWN = 1, 2, 4, 8
"""The sides of a cell are bits, so that one number holds any set of them."""
STEPS = {LEFT: (-1, 0), RIGHT: (1, 0), UP: (0, -1), DOWN: (0, 1)}
OPPOSITE = {LEFT: RIGHT, RIGHT: LEFT, UP: DOWN, DOWN: UP}


class TileKind(IntEnum):
    """The thing that a tile shows, which decides its characters or its sprite."""

    FLOOR = auto()
    WALL = auto()
    FRAME = auto()
    HAZARD = auto()
    FOOD = auto()
    GOLD = auto()
    SNAKE = auto()
    TRAIL = auto()
    SPARK = auto()
    CRASH = auto()


class Label(NamedTuple):
    """Text that is written on a cell, or beside one."""

    text: str
    foreground: str
    background: str | None = None
    """This colour covers the whole cell. With None, the text lies on whatever is there."""


class SnakeEnd(NamedTuple):
    """A head or a tail, which lies `offset` steps of a glide from the cell's centre towards one side."""

    side: int = 0
    offset: int = 0


class Tile(NamedTuple):
    """All that is needed to draw one cell."""

    kind: TileKind
    foreground: str
    background: str
    links: int = 0
    """The sides on which a body, a trail or a wall goes on. For the frame, the side that faces the floor."""
    label: Label | None = None
    seat: int = 0
    mark_colour: str | None = None
    """The colour of a mark on a snake's back."""
    head: SnakeEnd | None = None
    facing: int = 0
    """The side that a head points to."""
    tail: SnakeEnd | None = None
    has_bulge: bool = False
    """Whether a swallowed meal swells the body here."""

    @property
    def colour(self) -> str:
        """The one colour that stands for the whole cell."""
        return self.background if self.kind == TileKind.FLOOR else self.foreground


class Appearance(NamedTuple):
    """How a board is drawn: in which colours, at which size, and whether in letters."""

    palette: Palette
    cell_size: int = 2
    """A cell's side in pixels. A pixel is one column wide and half a row high."""
    letters: bool = False
    """Whether cells are the lab's characters. Each is then one row high, and one or two columns wide."""

    @property
    def cell_height(self) -> int:
        """A cell's height in pixels, two of which make a row."""
        return 2 if self.letters else self.cell_size

    @property
    def needs_symbols(self) -> bool:
        """Whether an overlay has to say with characters what it would say with colour."""
        return self.letters or not self.palette.has_shades


@lru_cache(maxsize=4096)
def style(foreground: str | None, background: str | None = None, bold: bool | None = None) -> Style:
    """Return a Rich style. Styles are slow to build, so they are cached."""
    return Style(color=foreground, bgcolor=background, bold=bold)
