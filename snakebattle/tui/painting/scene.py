"""A picture of a board as tiles, which can be compared with the last one and painted."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from functools import cache, lru_cache
from itertools import pairwise, product

from rich.cells import cell_len
from textual.geometry import Region

from snakebattle.core.board import Board
from snakebattle.core.geometry import Cell
from snakebattle.tui.painting.grid import ScreenGrid
from snakebattle.tui.painting.palette import ColourDepth, blend
from snakebattle.tui.painting.tiles import DOWN, LEFT, RIGHT, UP, Label, Tile, TileKind


class Scene:
    """The layers of a picture. From the bottom they are the empty board, `overlay_floor` and `objects`."""

    def __init__(
        self, board: Board, grid: ScreenGrid, overlay_floor: Mapping[Cell, Tile] | None = None
    ) -> None:
        self.board, self.grid, self.appearance = board, grid, grid.appearance
        self.overlay_floor = overlay_floor or {}
        """These tiles are the floor as an overlay colours it."""
        self.objects: dict[Cell, Tile] = {}
        self.captions: dict[Region, Label] = {}
        """These words lie over everything, and are tied to no cell."""
        self._empty_board = _empty_board_tiles(board, grid, bool(overlay_floor))

    def copy(self) -> "Scene":
        """Return a scene whose objects can be changed without changing this one's."""
        duplicate = copy(self)
        duplicate.objects = dict(self.objects)
        return duplicate

    def tile(self, cell: Cell) -> Tile:
        """Return the topmost tile on this cell."""
        return self.objects.get(cell) or self.overlay_floor.get(cell) or self._empty_board[cell]

    def background_at(self, cell: Cell) -> str:
        """Return the colour of the floor beneath any object on this cell."""
        return (self.overlay_floor.get(cell) or self._empty_board[cell]).background

    def row(self, y: int) -> list[Tile]:
        """Return the tiles of one row of cells, with the frame at either end."""
        columns, margin = self.grid.columns, self.grid.left
        return [self.tile((x, y)) for x in range(columns.start - margin, columns.stop + margin)]

    def changes_since(self, old: "Scene") -> list[Region]:
        """Return the regions that must be repainted to turn the old scene into this one."""
        cells = {cell for cell, _ in self.objects.items() ^ old.objects.items()}
        if self.overlay_floor is not old.overlay_floor:
            cells.update(cell for cell, _ in self.overlay_floor.items() ^ old.overlay_floor.items())
        if self._empty_board is not old._empty_board:
            cells.update(self._empty_board)
        captions = self.captions.items() ^ old.captions.items()
        return [*map(self.grid.region, cells), *(place for place, _ in captions)]

    def is_inside_frame(self, cell: Cell) -> bool:
        """Return whether the cell is drawn whole, and not as a part of the frame."""
        return cell[0] in self.grid.columns and cell[1] in self.grid.rows

    def is_blank(self, cell: Cell) -> bool:
        """Return whether the cell is floor with nothing on it but an overlay's colour or distance."""
        if cell not in self.board.floor:
            return False
        tile = self.objects.get(cell)
        return not tile or (tile.kind == TileKind.FLOOR and not tile.label)

    def put(self, cell: Cell, kind: TileKind, foreground: str, links: int = 0) -> None:
        """Put an object on the cell, in place of any that was there."""
        self.objects[cell] = Tile(kind, foreground, self.background_at(cell), links)

    def set_label(self, cell: Cell, label: Label) -> None:
        """Write on whatever the cell shows."""
        self.objects[cell] = self.tile(cell)._replace(label=label)

    def clear_floor_labels(self, cells: Iterable[Cell]) -> None:
        """Take the overlay's characters off these cells. Beside a distance, +1 would read as +18."""
        for cell in cells:
            if cell in self.overlay_floor and self.is_blank(cell):
                self.objects[cell] = self.overlay_floor[cell]._replace(label=None)

    def highlight_frame(self, cell: Cell, foreground: str) -> None:
        """Colour the piece of the frame that stands for this cell, if there is one."""
        if cell in self._empty_board and not self.is_inside_frame(cell):
            self.objects[cell] = self._empty_board[cell]._replace(foreground=foreground)

    def place_caption(self, label: Label, origin: Cell, towards: Cell, avoid: Collection[Cell] = ()) -> bool:
        """Write the label near `origin` where it hides nothing, and return whether there was room.

        `towards` is the offset in cells at which it is wanted. It covers no object and no cell of `avoid`.
        """
        grid, width, anchor = self.grid, cell_len(label.text), self.grid.region(origin)
        beside = origin[0] + towards[0], origin[1] + towards[1]
        centred = anchor.x + (anchor.width - width) // 2
        x = {-1: anchor.x - width - 1, 0: centred, 1: anchor.right + 1}[towards[0]]
        inside = Region(grid.left, 0, grid.size[0] - 2 * grid.left, grid.size[1])
        for dx, dy in _shifts_to_try(max(2, self.appearance.cell_size), towards):
            place = Region(x + dx, grid.text_row(beside) + dy, width, 1)
            margin = place.grow((0, 1, 0, 1))
            if not inside.contains_region(place) or any(map(margin.overlaps, self.captions)):
                continue
            if all(self.is_blank(cell) and cell not in avoid for cell in grid.cells_in(place)):
                self.captions[place] = label._replace(
                    background=label.background or self.appearance.palette.floor
                )
                self.clear_floor_labels(grid.cells_in(margin))
                return True
        return False


@cache
def _shifts_to_try(cell_size: int, towards: Cell) -> list[Cell]:
    """Return shifts in columns and rows, smallest first. None is far, or goes back across the origin."""
    columns, rows = cell_size + 3, (cell_size + 1) // 2
    shifts = product(range(-columns, columns + 1), range(-rows, rows + 1))
    onward = ((x, y) for x, y in shifts if x * towards[0] + y * towards[1] >= -abs(towards[0]))
    return sorted(onward, key=lambda shift: shift[0] ** 2 + 4 * shift[1] ** 2)


def side_towards(one: Cell, other: Cell) -> int:
    """Return the side of `one` on which its neighbour `other` lies, also across a wrapped edge."""
    if one[0] == other[0]:
        gap, backwards, forwards = other[1] - one[1], UP, DOWN
    else:
        gap, backwards, forwards = other[0] - one[0], LEFT, RIGHT
    return forwards if gap == 1 or gap < -1 else backwards


def links_along(cells: Sequence[Cell]) -> dict[Cell, int]:
    """Return, for each cell of a chain, the sides on which the chain goes on."""
    links = dict.fromkeys(cells, 0)
    for one, other in pairwise(cells):
        if one != other:
            links[one] |= side_towards(one, other)
            links[other] |= side_towards(other, one)
    return links


@lru_cache(maxsize=4)
def _empty_board_tiles(board: Board, grid: ScreenGrid, has_overlay: bool) -> dict[Cell, Tile]:
    """Return the tiles of the floor, the walls and the frame."""
    palette, columns, rows = grid.appearance.palette, grid.columns, grid.rows
    is_true_colour = palette.depth == ColourDepth.TRUE
    # A chequer on large cells, and a dot on small ones, helps the eye to follow a row.
    even_floor = odd_floor = Tile(TileKind.FLOOR, blend(palette.floor, palette.text, 0.12), palette.floor)
    if grid.appearance.cell_size > 2 and is_true_colour:
        shade = blend(palette.floor, palette.text, 0.025)
        odd_floor = Tile(TileKind.FLOOR, shade, shade)
    # A floor that an overlay lights can be as bright as the usual wall.
    wall = blend(palette.wall, palette.text, 0.22) if has_overlay and is_true_colour else palette.wall
    tiles = {}
    for y in range(rows.start - 1, rows.stop + 1):
        for x in range(columns.start - 1, columns.stop + 1):
            if x not in columns or y not in rows:
                tiles[x, y] = _frame_tile(board, grid, (x, y), wall)
            elif (x, y) in board.walls:
                links = sum(side for side, dy in ((UP, -1), (DOWN, 1)) if (x, y + dy) in board.walls)
                tiles[x, y] = Tile(TileKind.WALL, wall, palette.floor, links)
            else:
                tiles[x, y] = odd_floor if (x + y) % 2 else even_floor
    # This fills the lower half of the last row of characters, where the pixels are an odd number.
    beyond = Tile(TileKind.FRAME, palette.background, palette.background, UP)
    return tiles | {(x, rows.stop + 1): beyond for x in range(columns.start - 1, columns.stop + 1)}


def _frame_tile(board: Board, grid: ScreenGrid, cell: Cell, colour: str) -> Tile:
    """Return the piece of the frame at this cell, which is blank at a gap in a wrapped edge."""
    (x, y), columns, rows = cell, grid.columns, grid.rows
    faces = {RIGHT: x < columns.start, LEFT: x >= columns.stop, DOWN: y < rows.start, UP: y >= rows.stop}
    inward = sum(side for side in faces if faces[side])
    inner = min(max(x, columns.start), columns.stop - 1), min(max(y, rows.start), rows.stop - 1)
    # Where edges join, the frame is dashed beside the openings, and needless beside walls.
    is_gap = board.wrap and cell not in board.walls and (inner in board.walls or (x + y) % 2)
    background = grid.appearance.palette.background
    return Tile(TileKind.FRAME, background if is_gap or not grid.left else colour, background, inward)
