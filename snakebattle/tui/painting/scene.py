"""A board as tiles: the ground, which seldom changes, and the things and words on it."""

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
    def __init__(
        self, board: Board, grid: ScreenGrid, overlay_floor: Mapping[Cell, Tile] | None = None
    ) -> None:
        self.board, self.grid, self.appearance = board, grid, grid.appearance
        self.overlay_floor = overlay_floor or {}
        """Floor that differs from the usual."""
        self.objects: dict[Cell, Tile] = {}
        self.captions: dict[Region, Label] = {}
        """Words that are tied to no cell."""
        self._bare = _bare_tiles(board, grid, bool(overlay_floor))

    def copy(self) -> "Scene":
        twin = copy(self)
        twin.objects = dict(self.objects)
        return twin

    def tile(self, cell: Cell) -> Tile:
        return self.objects.get(cell) or self.overlay_floor.get(cell) or self._bare[cell]

    def background_at(self, cell: Cell) -> str:
        return (self.overlay_floor.get(cell) or self._bare[cell]).background

    def row(self, y: int) -> list[Tile]:
        columns, margin = self.grid.columns, self.grid.left
        return [self.tile((x, y)) for x in range(columns.start - margin, columns.stop + margin)]

    def changes_since(self, old: "Scene") -> list[Region]:
        cells = {cell for cell, _ in self.objects.items() ^ old.objects.items()}
        if self.overlay_floor is not old.overlay_floor:
            cells.update(cell for cell, _ in self.overlay_floor.items() ^ old.overlay_floor.items())
        if self._bare is not old._bare:
            cells.update(self._bare)
        captions = self.captions.items() ^ old.captions.items()
        return [*map(self.grid.region, cells), *(place for place, _ in captions)]

    def is_inside_frame(self, cell: Cell) -> bool:
        """Whether the cell is drawn whole, and not as the frame."""
        return cell[0] in self.grid.columns and cell[1] in self.grid.rows

    def is_blank(self, cell: Cell) -> bool:
        thing = self.objects.get(cell)
        return cell in self.board.floor and (not thing or (thing.kind == TileKind.FLOOR and not thing.label))

    def put(self, cell: Cell, kind: TileKind, foreground: str, links: int = 0) -> None:
        self.objects[cell] = Tile(kind, foreground, self.background_at(cell), links)

    def set_label(self, cell: Cell, label: Label) -> None:
        self.objects[cell] = self.tile(cell)._replace(label=label)

    def clear_floor_labels(self, cells: Iterable[Cell]) -> None:
        """Take the ground's characters off these cells. Beside a distance, +1 would read as +18."""
        for cell in cells:
            if cell in self.overlay_floor and self.is_blank(cell):
                self.objects[cell] = self.overlay_floor[cell]._replace(label=None)

    def highlight_frame(self, cell: Cell, foreground: str) -> None:
        if cell in self._bare and not self.is_inside_frame(cell):
            self.objects[cell] = self._bare[cell]._replace(foreground=foreground)

    def place_caption(self, label: Label, origin: Cell, towards: Cell, avoid: Collection[Cell] = ()) -> bool:
        """Write on this side of a cell, as close as can be without hiding anything. Says whether it could."""
        grid, width, anchor = self.grid, cell_len(label.text), self.grid.region(origin)
        beside = origin[0] + towards[0], origin[1] + towards[1]
        x = {-1: anchor.x - width - 1, 0: anchor.x + (anchor.width - width) // 2, 1: anchor.right + 1}[
            towards[0]
        ]
        inside = Region(grid.left, 0, grid.size[0] - 2 * grid.left, grid.size[1])
        for dx, dy in _nearby(max(2, self.appearance.cell_size), towards):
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
def _nearby(cell_size: int, towards: Cell) -> list[Cell]:
    """Shifts in columns and rows, smallest first: by a cell or so, and never back across the origin."""
    columns, rows = cell_size + 3, (cell_size + 1) // 2
    shifts = product(range(-columns, columns + 1), range(-rows, rows + 1))
    onward = ((x, y) for x, y in shifts if x * towards[0] + y * towards[1] >= -abs(towards[0]))
    return sorted(onward, key=lambda shift: shift[0] ** 2 + 4 * shift[1] ** 2)


def side_towards(one: Cell, other: Cell) -> int:
    """Of two cells that touch. A long jump is a wrap."""
    axis = one[0] == other[0]
    gap = other[axis] - one[axis]
    return ((LEFT, RIGHT), (UP, DOWN))[axis][gap == 1 or gap < -1]


def links_along(cells: Sequence[Cell]) -> dict[Cell, int]:
    """For each cell of a chain, the sides on which the chain goes on."""
    links = dict.fromkeys(cells, 0)
    for one, other in pairwise(cells):
        if one != other:
            links[one] |= side_towards(one, other)
            links[other] |= side_towards(other, one)
    return links


@lru_cache(maxsize=4)
def _bare_tiles(board: Board, grid: ScreenGrid, is_lit: bool) -> dict[Cell, Tile]:
    palette, columns, rows = grid.appearance.palette, grid.columns, grid.rows
    # A chequer on large cells, and a dot on small ones, helps the eye to follow a row.
    dotted = Tile(TileKind.FLOOR, blend(palette.floor, palette.text, 0.12), palette.floor)
    chequered = grid.appearance.cell_size > 2 and palette.depth == ColourDepth.TRUE
    shade = blend(palette.floor, palette.text, 0.025)
    floors = dotted, Tile(TileKind.FLOOR, shade, shade) if chequered else dotted
    # A floor that an overlay lights can be as bright as the usual wall.
    wall = (
        blend(palette.wall, palette.text, 0.22)
        if is_lit and palette.depth == ColourDepth.TRUE
        else palette.wall
    )
    walls = [Tile(TileKind.WALL, wall, palette.floor, links) for links in range(UP + DOWN + 1)]
    tiles = {}
    for y in range(rows.start - 1, rows.stop + 1):
        for x in range(columns.start - 1, columns.stop + 1):
            if x not in columns or y not in rows:
                inward = RIGHT * (x < columns.start) | LEFT * (x >= columns.stop)
                inward |= DOWN * (y < rows.start) | UP * (y >= rows.stop)
                edge = min(max(x, columns.start), columns.stop - 1), min(max(y, rows.start), rows.stop - 1)
                # Where edges join, the frame is dashed beside the openings, and needless beside walls.
                is_gap = not grid.left or (
                    board.wrap and (x, y) not in board.walls and (edge in board.walls or (x + y) % 2)
                )
                foreground = palette.background if is_gap else wall
                tiles[x, y] = Tile(TileKind.FRAME, foreground, palette.background, inward)
            elif (x, y) in board.walls:
                tiles[x, y] = walls[UP * ((x, y - 1) in board.walls) | DOWN * ((x, y + 1) in board.walls)]
            else:
                tiles[x, y] = floors[(x + y) % 2]
    # The lower half of the last row of characters, where the pixels are an odd number.
    beyond = Tile(TileKind.FRAME, palette.background, palette.background, UP)
    return tiles | {(x, rows.stop + 1): beyond for x in range(columns.start - 1, columns.stop + 1)}
