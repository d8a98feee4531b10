"""What one cell shows, whatever its size."""

from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from rich.style import Style

from snakebattle.tui.painting.palette import Palette

LEFT, RIGHT, UP, DOWN = 1, 2, 4, 8
STEPS = {LEFT: (-1, 0), RIGHT: (1, 0), UP: (0, -1), DOWN: (0, 1)}
OPPOSITE = {LEFT: RIGHT, RIGHT: LEFT, UP: DOWN, DOWN: UP}


class TileKind(IntEnum):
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
    text: str
    foreground: str
    background: str | None = None
    """Covers the whole cell. With None, the text lies on whatever is there."""


class SnakeEnd(NamedTuple):
    """An end of a snake, which lies this many pixels from the cell's centre towards one side."""

    side: int = 0
    offset: int = 0


class Tile(NamedTuple):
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
    tail: SnakeEnd | None = None

    @property
    def colour(self) -> str:
        """The cell as a single dot."""
        return self.background if self.kind == TileKind.FLOOR else self.foreground


class Appearance(NamedTuple):
    palette: Palette
    cell_size: int = 2
    """A cell's side. A pixel is one column by half a row."""
    letters: bool = False
    """The lab's characters: a cell is then one row, and one or two columns."""

    @property
    def cell_height(self) -> int:
        return 2 if self.letters else self.cell_size

    @property
    def needs_symbols(self) -> bool:
        """Whether an overlay has to say with characters what it would say with colour."""
        return self.letters or not self.palette.has_shades


@lru_cache(maxsize=4096)
def style(foreground: str | None, background: str | None = None, bold: bool | None = None) -> Style:
    return Style(color=foreground, bgcolor=background, bold=bold)
