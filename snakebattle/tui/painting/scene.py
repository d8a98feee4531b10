"""A position as tiles: the ground, which seldom changes, and the things on it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from snakebattle.core.board import Board
from snakebattle.core.geometry import INDEX, Cell
from snakebattle.core.state import Snake, State
from snakebattle.tui.painting.palette import Palette, blend
from snakebattle.tui.painting.tiles import DOWN, LEFT, RIGHT, UP, Kind, Label, Look, Tile

# A snake that has crashed blocks nobody, so it fades soon if the round goes on.
_WRECK_TICKS = 4


class Scene:
    def __init__(self, board: Board, look: Look, tints: Mapping[Cell, str] | None = None) -> None:
        self.board = board
        self.look = look
        self.tints = tints or {}
        """Floor colours other than the usual."""
        self.things: dict[Cell, Tile] = {}
        self._bare = _bare_rows(board, look.palette)
        self._labelled: dict[Cell, list[Cell]] = {}
        """For each cell with a label, all the cells of that label."""

    def paper(self, cell: Cell) -> str:
        return self.tints.get(cell, self.look.palette.floor)

    def tile(self, cell: Cell) -> Tile:
        if cell in self.things:
            return self.things[cell]
        if cell in self.tints:
            return Tile(Kind.FLOOR, self.tints[cell], self.tints[cell])
        return self._bare[cell[1]][cell[0]]

    def row(self, y: int) -> list[Tile]:
        row = list(self._bare[y])
        for x in range(self.board.width):
            if (x, y) in self.things or (x, y) in self.tints:
                row[x] = self.tile((x, y))
        return row

    def changes_since(self, old: "Scene") -> set[Cell]:
        changed = {cell for cell, _ in self.things.items() ^ old.things.items()}
        if self.tints is not old.tints:
            changed.update(cell for cell, _ in self.tints.items() ^ old.tints.items())
        return changed

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.board.width and 0 <= cell[1] < self.board.height

    def put(self, cell: Cell, kind: Kind, ink: str, links: int = 0) -> None:
        self.things[cell] = Tile(kind, ink, self.paper(cell), links)

    def label(self, cell: Cell, label: Label, leftwards: bool = False) -> None:
        """Write on a cell. Text too long for it runs on into the next ones."""
        columns = self.look.columns
        count = -(-len(label.text) // columns) if self.look.scale else 1
        text = (
            label.text.rjust(count * columns) if self.look.scale == 1 else label.text.center(count * columns)
        )
        first = max(0, min(cell[0] - (count - 1) * leftwards, self.board.width - count))
        cells = [at for part in range(count) if self.holds(at := (first + part, cell[1]))]
        # A label that is partly covered goes altogether, or 1.19 would read as 19.
        covered = {other for at in cells for other in self._labelled.get(at, ())}
        for at in covered:
            self.things[at] = self.tile(at)._replace(label=None)
            del self._labelled[at]
        for part, at in enumerate(cells):
            piece = label._replace(text=text[part * columns : (part + 1) * columns])
            self.things[at] = self.tile(at)._replace(label=piece)
            self._labelled[at] = cells

    def add_position(self, state: State, eaters: Sequence[int] = ()) -> None:
        """Hazards, food and snakes. Those that have just eaten flash."""
        palette = self.look.palette
        for cell in filter(self.board.floor.__contains__, state.hazards):
            self.put(cell, Kind.HAZARD, blend(palette.floor, palette.danger, 0.45))
        for seat in eaters:
            for cell in self.board.around(state.snakes[seat].head):
                if cell in self.board.floor:
                    glow = blend(self.paper(cell), palette.glow, 0.35)
                    self.things[cell] = Tile(Kind.FLOOR, glow, glow)
        for cell in state.food:
            self.put(cell, Kind.FOOD, palette.food)
        seats = list(enumerate(state.snakes))
        wrecks = [
            (seat, s, s.crash) for seat, s in seats if s.crash and state.tick - s.crash.tick < _WRECK_TICKS
        ]
        for seat, snake, _ in wrecks:
            self.add_snake(seat, snake, blend(palette.snakes[seat], palette.floor, 0.45))
        for seat, snake in seats:
            if snake.alive:
                self.add_snake(seat, snake, palette.snakes[seat], flash=seat in eaters)
        for _, snake, crash in wrecks:
            self.put(crash.cell if self.holds(crash.cell) else snake.head, Kind.CRASH, palette.danger)

    def add_snake(self, seat: int, snake: Snake, colour: str, flash: bool = False) -> None:
        palette = self.look.palette
        links = links_along(snake.body)
        tiles: dict[tuple[str, int], Tile] = {}
        for cell, sides in links.items():
            key = self.tints.get(cell, palette.floor), sides
            if key not in tiles:
                tiles[key] = Tile(Kind.BODY, colour, *key, seat=seat)
            self.things[cell] = tiles[key]
        if self.look.scale < 2 and snake.alive:
            colour = blend(colour, "#ffffff" if palette.dark else "#000000", 0.45)
        ink = palette.accent if flash else colour
        head = snake.head
        self.things[head] = Tile(
            Kind.HEAD, ink, self.paper(head), links[head], 1 << INDEX[snake.heading], seat
        )


def links_along(cells: Sequence[Cell]) -> dict[Cell, int]:
    """For each cell of a chain, the sides on which the chain goes on. A long jump is a wrap."""
    links = dict.fromkeys(cells, 0)
    for one, other in pairwise(cells):
        if one == other:
            continue
        axis = one[0] == other[0]
        back, forth = (UP, DOWN) if axis else (LEFT, RIGHT)
        gap = other[axis] - one[axis]
        if gap == -1 or gap > 1:
            back, forth = forth, back
        links[one] |= forth
        links[other] |= back
    return links


@lru_cache(maxsize=4)
def _bare_rows(board: Board, palette: Palette) -> list[list[Tile]]:
    floor = Tile(Kind.FLOOR, palette.floor, palette.floor)
    walls = {links: Tile(Kind.WALL, palette.wall, palette.floor, links) for links in (0, UP, DOWN, UP | DOWN)}
    rows = [[floor] * board.width for _ in range(board.height)]
    for x, y in board.walls:
        rows[y][x] = walls[UP * ((x, y - 1) not in board.floor) | DOWN * ((x, y + 1) not in board.floor)]
    return rows
