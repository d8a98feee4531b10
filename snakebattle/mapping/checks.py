"""Finding what would spoil a game on a map, for `maps check` and the editor."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from snakebattle.core.board import Board
from snakebattle.core.errors import MapError
from snakebattle.core.geometry import Cell, reading_order
from snakebattle.core.starts import FAIR_RATIO, clear_steps_ahead, place_snakes
from snakebattle.core.state import Snake
from snakebattle.core.text import counted
from snakebattle.mapping.formats.problems import MapFileError, MapProblem
from snakebattle.mapping.formats.reader import (
    read_map_text,
    shows_game_in_progress,
    starts_without_room,
    try_parse_map,
)

_MIN_FREE_CELLS_AHEAD = 2
# On a board with even sides, food in the very middle is this much nearer to one corner than to the other.
_HARMLESS_HEAD_START = 2


class BoardProblem(NamedTuple):
    """Something that is wrong at a cell of a board. `check_file` turns the cell into a line and a column."""

    cell: Cell
    summary: str
    """These few words stand for it in the editor's list."""
    message: str
    area: Collection[Cell] = ()
    """A sealed room or a dead end has all its cells here."""
    is_error: bool = False
    """An error keeps the map from being played. Anything else is a warning."""


class BoardReport(NamedTuple):
    """What the editor shows on a drawing: its problems, and the snakes as a game would start them."""

    problems: Sequence[BoardProblem] = ()
    snakes: tuple[Snake, ...] = ()


@dataclass
class MapReport:
    """What `maps check` says of a file. The board is None if the file could not be read as one."""

    board: Board | None = None
    errors: list[MapProblem] = field(default_factory=list)
    warnings: list[MapProblem] = field(default_factory=list)


def check_file(path: Path) -> MapReport:
    """Return the errors and warnings of the file's text and of its board, in the order of their lines."""
    try:
        parsed = try_parse_map(read_map_text(path), path.stem)
    except MapFileError as error:
        return MapReport(errors=error.problems)
    errors, warnings = list(parsed.source.errors), list(parsed.source.warnings)
    if parsed.board:
        for problem in check_board(parsed.board):
            same_kind = errors if problem.is_error else warnings
            same_kind.append(parsed.source.problem_at(problem.cell, problem.message))
    return MapReport(parsed.board, sorted(errors), sorted(warnings))


def board_report(board: Board) -> BoardReport:
    """Return the board's problems, together with the snakes as they would start on it."""
    return BoardReport(check_board(board), starting_snakes(board))


def starting_snakes(board: Board) -> tuple[Snake, ...]:
    """Return a snake for each of the map's starts, and at least two, as far as there is room."""
    lineups = _lineups(board)
    return lineups[-1] if lineups else ()


def check_board(board: Board) -> list[BoardProblem]:
    """Return the board's problems: first those of its starts, then its sealed rooms and dead ends.

    If a start has no room, only that is returned, and nothing else is checked.
    """
    needs_room_to_start = not shows_game_in_progress(board)
    if blocked := starts_without_room(board):
        return [
            BoardProblem(cell, "No room to start", message, is_error=needs_room_to_start)
            for cell, message in blocked
        ]
    lineups = _lineups(board)
    if not lineups:
        return [_no_room_for_seat(board, 0, is_error=needs_room_to_start)]
    snakes = lineups[-1]
    problems = []
    if len(snakes) < _seat_count(board):
        problems.append(_no_room_for_seat(board, len(snakes), is_error=False))
    problems += _poor_starts(board, snakes)
    problems += _unfairness(board, lineups)
    reachable = board.distances(snake.head for snake in snakes)
    problems += _sealed_rooms(board, reachable)
    problems += _dead_ends(board, reachable)
    return problems


def floor_shares(board: Board, snakes: tuple[Snake, ...]) -> list[int]:
    """Return how many cells each snake can reach before any other."""
    shares = Counter(board.territory(snake.head for snake in snakes).values())
    return [shares[seat] for seat in range(len(snakes))]


def _seat_count(board: Board) -> int:
    """Return how many snakes a map is judged for: one for each of its starts, and at least two."""
    return max(2, len(board.starts))


def _lineups(board: Board) -> list[tuple[Snake, ...]]:
    """Return the starting snakes of a game for one, for two, and so on while there is room."""
    lineups = []
    for count in range(1, _seat_count(board) + 1):
        try:
            lineups.append(place_snakes(board, count))
        except MapError:
            break
    return lineups


def _no_room_for_seat(board: Board, seat: int, is_error: bool) -> BoardProblem:
    """Return the problem that this seat's snake cannot start, pointing at its start if it has one."""
    # The seat may have no start of its own to point at. Then another start will do, or any floor.
    drawn_starts = [head for head in (*board.starts[seat:], *board.starts) if head]
    cell = drawn_starts[0] if drawn_starts else min(board.floor)
    message = f"There is no room to start snake {seat + 1}. Clear some walls, or move a start."
    return BoardProblem(cell, f"No room for snake {seat + 1}", message, is_error=is_error)


def _poor_starts(board: Board, snakes: tuple[Snake, ...]) -> Iterator[BoardProblem]:
    """Yield a problem for each snake that is walled off from the first, or is about to crash."""
    reached_by_first = board.distances([snakes[0].head])
    for number, snake in enumerate(snakes, 1):
        if snake.head not in reached_by_first:
            message = f"Walls keep snake {number} from ever meeting snake 1. Open a door between them."
            yield BoardProblem(snake.head, f"Snake {number} is walled off", message)
        if clear_steps_ahead(board, snake.head, snake.heading) < _MIN_FREE_CELLS_AHEAD:
            message = f"Snake {number} starts one cell from a crash. Give it a clear run."
            yield BoardProblem(snake.head, f"Snake {number} faces a wall", message)


def _unfairness(board: Board, lineups: list[tuple[Snake, ...]]) -> Iterator[BoardProblem]:
    """Judge a game for two and a game for every start, and yield each kind of unfairness at most once."""
    judged = [snakes for snakes in lineups if len(snakes) in (2, _seat_count(board))]
    for check in (_unfair_floor, _unfair_food):
        for snakes in judged:
            if problem := check(board, snakes):
                yield problem
                break


def _unfair_floor(board: Board, snakes: tuple[Snake, ...]) -> BoardProblem | None:
    """Return a problem if one snake is first to reach much less of the floor than another."""
    shares = floor_shares(board, snakes)
    least, most = min(shares), max(shares)
    if least >= FAIR_RATIO * most:
        return None
    loser = shares.index(least)
    message = (
        f"Unfair starts: of {len(snakes)} snakes, snake {loser + 1} reaches {counted(least, 'cell')} "
        f"first, and snake {shares.index(most) + 1} reaches {most:,}. Move a start."
    )
    return BoardProblem(snakes[loser].head, "Unfair starts", message)


def _unfair_food(board: Board, snakes: tuple[Snake, ...]) -> BoardProblem | None:
    """Return a problem if one snake's nearest drawn food, or second nearest and so on, is much nearer."""
    # A game leaves out any food that a snake lies on.
    food = board.food_cells.difference(*(snake.body for snake in snakes))
    if not food:
        return None
    trips_by_snake = []
    for snake in snakes:
        distances = board.distances([snake.head])
        trips_by_snake.append(sorted((distances[cell], cell) for cell in food if cell in distances))
    for rank, trips in enumerate(zip(*trips_by_snake, strict=False), 1):
        steps = [length for length, _ in trips]
        least, most = min(steps), max(steps)
        if least < FAIR_RATIO * most and most - least > _HARMLESS_HEAD_START:
            favoured = steps.index(least)
            _, food_cell = trips[favoured]
            which = "nearest food" if rank == 1 else f"{rank} nearest foods"
            message = (
                f"Unfair food: snake {favoured + 1} has its {which} within {counted(least, 'step')}, "
                f"and snake {steps.index(most) + 1} within {most:,}. Move the food, or a start."
            )
            return BoardProblem(food_cell, "Unfair food", message)
    return None


def _sealed_rooms(board: Board, reachable: Collection[Cell]) -> Iterator[BoardProblem]:
    """Yield a problem for each connected area of floor that lies outside `reachable`."""
    for room in _connected_areas(board, board.floor.difference(reachable)):
        size = counted(len(room), "cell")
        message = f"A sealed room of {size}: no snake gets in, and no food appears. Open it, or fill it."
        yield BoardProblem(room[0], "Sealed room", message, room)


def _dead_ends(board: Board, reachable: Collection[Cell]) -> Iterator[BoardProblem]:
    """Yield a problem for each passage in which no snake can turn round."""
    exit_counts = {cell: sum(near in reachable for near in board.around(cell)) for cell in reachable}
    tips = {cell for cell, count in exit_counts.items() if count < 2}
    # Taking away a tip may make its neighbour one. The list grows while it is walked.
    dead_cells = list(tips)
    for cell in dead_cells:
        for near in board.around(cell):
            if near in exit_counts:
                exit_counts[near] -= 1
                if exit_counts[near] == 1:
                    dead_cells.append(near)
    for passage in _connected_areas(board, frozenset(dead_cells)):
        tip = next(cell for cell in passage if cell in tips)
        size = counted(len(passage), "cell")
        message = f"A dead end of {size}: food here is a death trap. Widen it, or fill it."
        yield BoardProblem(tip, "Dead end", message, passage)


def _connected_areas(board: Board, cells: frozenset[Cell]) -> Iterator[list[Cell]]:
    """Yield each group of these cells that touch one another, from the top down."""
    other_cells = board.floor - cells
    seen: set[Cell] = set()
    for cell in sorted(cells, key=reading_order):
        if cell not in seen:
            area = list(board.distances([cell], other_cells))
            seen.update(area)
            yield area
