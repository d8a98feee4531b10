"""Rows of tiles as rows of the terminal."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from rich.segment import Segment

from snakebattle.core.board import Board
from snakebattle.tui.painting.sprites import half_blocks, sprite
from snakebattle.tui.painting.tiles import Kind, Look, Tile, lettered, style, two_columns

MOST_SCALE = 4


def board_size(board: Board, look: Look) -> tuple[int, int]:
    """In columns and rows."""
    rows = board.height * look.scale or (board.height if look.letters else (board.height + 1) // 2)
    return board.width * look.columns, rows


def largest_look(board: Board, look: Look, columns: int, rows: int) -> Look | None:
    """The look at the largest scale at which the board fits this room."""
    for scale in range(1 if look.letters else MOST_SCALE, -1, -1):
        width, height = board_size(board, look._replace(scale=scale))
        if width <= columns and height <= rows:
            return look._replace(scale=scale)
    return None


def paint_row(tiles: Sequence[Tile], look: Look, line: int) -> list[Segment]:
    """One of the `look.scale` lines that draw a row of cells."""
    segments: list[Segment] = []
    for tile, run in groupby(tiles):
        drawn, count = _draw(tile, look)[line], len(list(run))
        segments += [Segment(drawn[0].text * count, drawn[0].style)] if len(drawn) == 1 else drawn * count
    return segments


def paint_two_rows(upper: Sequence[Tile], lower: Sequence[Tile] | None, look: Look) -> list[Segment]:
    beneath = [_dot(tile) for tile in lower] if lower else [look.palette.background] * len(upper)
    return half_blocks([_dot(tile) for tile in upper], beneath)


def _dot(tile: Tile) -> str:
    return tile.label.paper if tile.label and tile.label.paper and tile.kind != Kind.FOOD else tile.colour


@lru_cache(maxsize=4096)
def _draw(tile: Tile, look: Look) -> list[list[Segment]]:
    if look.letters:
        rows = [[lettered(tile, look)]]
    elif look.scale == 1:
        rows = [[two_columns(tile, look.palette)]]
    else:
        rows = sprite(tile, look.palette, look.scale)
    if label := tile.label:
        lettering = style(label.ink, label.paper or (tile.paper if look.letters else tile.colour), True)
        if label.paper:
            rows = [[Segment(" " * look.columns, lettering)] for _ in rows]
        rows[(len(rows) - 1) // 2] = [Segment(label.text.center(look.columns)[: look.columns], lettering)]
    return [list(Segment.simplify(row)) for row in rows]
