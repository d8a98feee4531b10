"""Reading a map's file or text into a Board."""

import stat
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from snakebattle.core.board import MAX_SIDE, MIN_SIDE, Board
from snakebattle.core.geometry import Cell, Direction, reading_order
from snakebattle.core.starts import lay_snake
from snakebattle.core.text import plain
from snakebattle.mapping.formats.body import trace_body
from snakebattle.mapping.formats.c_array import find_c_grid
from snakebattle.mapping.formats.header import MAX_MAP_NAME_LENGTH, read_header
from snakebattle.mapping.formats.nsnake import find_nsnake_grid
from snakebattle.mapping.formats.plain import find_plain_grid
from snakebattle.mapping.formats.problems import MapFileError, MapProblem
from snakebattle.mapping.formats.source import (
    FLOOR_SYMBOLS,
    GRID_SYMBOLS,
    WALL_SYMBOLS,
    MapSource,
    split_lines,
)

MAX_MAP_BYTES = 256 * 1024
SIZE_LIMITS_HINT = f"Sizes run from {MIN_SIDE}x{MIN_SIDE} to {MAX_SIDE}x{MAX_SIDE}."

_ROOM_TO_START_HINT = "A snake needs three cells to lie on and one to move to."
_HEAD_SYMBOLS_BY_SEAT = ("1H@", "2", "3", "4")
_NSNAKE_SYMBOLS = "#@"


@dataclass(frozen=True)
class ParsedMap:
    """A board, with the text that it came from. The board is None if `source.errors` has any errors."""

    board: Board | None
    source: MapSource


def read_map(path: Path | str) -> Board:
    """Return the board in this file, or raise `MapFileError`."""
    return parse_map(read_map_text(Path(path)), Path(path).stem, file=str(path))


def parse_map(text: str, default_name: str, *, file: str | None = None) -> Board:
    """Return a board that can be played on, or raise a `MapFileError` whose message names the `file`.

    A map that shows a game in progress is accepted even if its snake has no room to start.
    """
    parsed = try_parse_map(text, default_name)
    board, source = parsed.board, parsed.source
    if board is None:
        raise MapFileError(file or default_name, source.errors)
    if not shows_game_in_progress(board) and (blocked := starts_without_room(board)):
        raise MapFileError(file or default_name, [source.problem_at(cell, why) for cell, why in blocked])
    return board


def read_map_text(path: Path, errors: str = "replace") -> str:
    """Return a map file's text, or raise `MapFileError`. `errors` means what it does to `bytes.decode`."""
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            cause = "This is a folder. Name a map file."
        elif not stat.S_ISREG(mode):
            cause = "This is a device or a pipe. Name a map file."
        else:
            with path.open("rb") as file:
                content = file.read(MAX_MAP_BYTES + 1)
            if len(content) <= MAX_MAP_BYTES:
                return content.decode("utf-8-sig", errors)
            limit = f"{MAX_MAP_BYTES // 1024} kB"
            cause = f"This file is too large for a map: the limit is {limit}. {SIZE_LIMITS_HINT}"
    except OSError as error:
        cause = f"This file cannot be read: {error.strerror}."
    raise MapFileError(str(path), [MapProblem(None, None, cause)])


def try_parse_map(text: str, default_name: str) -> ParsedMap:
    """Return any text's board and problems, without raising. A start with no room is no problem here."""
    if "\0" in text:
        return ParsedMap(None, MapSource([], errors=[_nul_byte_error(text)]))
    lines = split_lines(text)
    source = find_nsnake_grid(lines) or find_c_grid(lines) or find_plain_grid(lines)
    header = read_header(source)
    if not source.grid_rows:
        source.errors.append(MapProblem(1, 1, "There is no grid here. Draw one, with * for wall."))
        return ParsedMap(None, source)
    width, height = len(source.grid_rows[0].text), len(source.grid_rows)
    if max(width, height) > MAX_SIDE:
        return _refuse_size(source, f"The grid is too large: {width}x{height}.")
    cells = _cells_by_symbol(source)
    # Rows of unknown characters pass for titles, so another error may be why the grid is small.
    if min(width, height) < MIN_SIDE and not source.errors:
        return _refuse_size(source, f"The grid is too small: {width}x{height}.")
    board = Board(
        width,
        height,
        walls=frozenset(cell for symbol in WALL_SYMBOLS for cell in cells[symbol]),
        wrap=header.wrap,
        starts=_read_starts(source, cells),
        heading=Direction.RIGHT if cells["@"] else header.heading,
        food=tuple(cells["$"]),
        name=header.name or plain(default_name, MAX_MAP_NAME_LENGTH),
        author=header.author,
    )
    if not source.errors:
        board = _with_drawn_body(board, source, cells)
    return ParsedMap(None if source.errors else board, source)


def shows_game_in_progress(board: Board) -> bool:
    """Return whether the map draws a moment of a game, as `explain` reads. Its snake may then be trapped."""
    return len(board.body) > 1 or bool(board.body and board.food)


def starts_without_room(board: Board) -> list[tuple[Cell, str]]:
    """Return each start at which no snake fits, with a message for the user.

    A map with no starts and no room anywhere gives the cell (0, 0).
    """
    if not board.starts and not any(lay_snake(board, cell) for cell in board.floor):
        return [((0, 0), f"There is no room to start anywhere. {_ROOM_TO_START_HINT} Clear some walls.")]
    return [
        (head, f"Snake {number} has no room to start. {_ROOM_TO_START_HINT} Move it.")
        for number, head in enumerate(board.starts, 1)
        if head and not lay_snake(board, head)
    ]


def trim_starts(starts: Iterable[Cell | None]) -> tuple[Cell | None, ...]:
    """Return the starts as a Board holds them, with no None at the end."""
    kept = list(starts)
    while kept and kept[-1] is None:
        kept.pop()
    return tuple(kept)


def _nul_byte_error(text: str) -> MapProblem:
    """Return an error that points at the text's first NUL, and suggests that the file is UTF-16."""
    lines_before = text[: text.index("\0")].split("\n")
    message = "This is a NUL byte: the file may be UTF-16 (Notepad's “Unicode”). Save it as UTF-8 text."
    return MapProblem(len(lines_before), len(lines_before[-1]) + 1, message)


def _refuse_size(source: MapSource, message: str) -> ParsedMap:
    """Return a result with no board, after replacing the source's errors with this one."""
    source.errors = [source.problem_at((0, 0), f"{message} {SIZE_LIMITS_HINT}")]
    return ParsedMap(None, source)


def _cells_by_symbol(source: MapSource) -> dict[str, list[Cell]]:
    """Return the cells of each upper-case symbol but floor. Unknown ones are added to the source's errors."""
    is_nsnake = source.format == "nsnake"
    known_symbols = _NSNAKE_SYMBOLS if is_nsnake else GRID_SYMBOLS
    cells: dict[str, list[Cell]] = defaultdict(list)
    for y, row in enumerate(source.grid_rows):
        first_x_of_unknown: dict[str, int] = {}
        for x, char in enumerate(row.text):
            if char not in known_symbols:
                first_x_of_unknown.setdefault(char, x)
            elif char not in FLOOR_SYMBOLS:
                cells[char.upper()].append((x, y))
        for char, x in first_x_of_unknown.items():
            # In an nsnake level, any other character is floor.
            if not is_nsnake:
                source.errors.append(row.problem_at(x, _unknown_character_message(char)))
            elif char == "\t":
                source.warnings.append(row.problem_at(x, "This tab counts as one cell. Use spaces."))
    return cells


def _unknown_character_message(char: str) -> str:
    """Return what to tell the user about a character that no grid may hold."""
    if char == "\t":
        return "A tab could be any number of cells. Use spaces."
    if char == "@":
        return "Write 1 for this start. An @ is nsnake's, whose grid lies between lines `start` and `end`."
    return f"Unknown character {char!r}. Use * or # for wall, space or . for floor, 1 to 4, H, X or $."


def _read_starts(source: MapSource, cells: dict[str, list[Cell]]) -> tuple[Cell | None, ...]:
    """Return each seat's start. A second head for one snake is added to the source's errors."""
    starts: list[Cell | None] = []
    for number, symbols in enumerate(_HEAD_SYMBOLS_BY_SEAT, 1):
        heads = sorted((cell for symbol in symbols for cell in cells[symbol]), key=reading_order)
        starts.append(heads[0] if heads else None)
        for extra_head in heads[1:]:
            line, column, _ = source.problem_at(heads[0], "")
            message = f"Snake {number} has two heads: the other is at line {line}, column {column}. Keep one."
            source.errors.append(source.problem_at(extra_head, message))
    return trim_starts(starts)


def _with_drawn_body(board: Board, source: MapSource, cells: dict[str, list[Cell]]) -> Board:
    """Return the board with the snake that H and X draw. If they draw none, the source gets an error."""
    body_cells = cells["X"]
    if not cells["H"]:
        if body_cells:
            message = "This body has no head. Draw an H at one end."
            source.errors.append(source.problem_at(body_cells[0], message))
        return board
    head = cells["H"][0]
    joined = board.distances([head], blocked=board.floor.difference(body_cells))
    if stray := next((cell for cell in body_cells if cell not in joined), None):
        source.errors.append(
            source.problem_at(stray, "This X is not joined to the H. Join it, or remove it.")
        )
    elif body := trace_body(board, head, body_cells):
        heading = board.direction(body[1], head) if body_cells else board.heading
        return replace(board, body=body, heading=heading)
    else:
        message = "No single line was found from this H through every X. Redraw the body without branches."
        source.errors.append(source.problem_at(head, message))
    return board
