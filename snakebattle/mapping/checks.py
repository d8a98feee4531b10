"""What would spoil a game on a map."""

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
from snakebattle.mapping.formats.problems import BadMap, Problem
from snakebattle.mapping.formats.reader import cramped_starts, is_position, read, read_text

_SHORTEST_RUN = 2
# On a board with even sides, food in the very middle is this much nearer to one corner than to the other.
_HARMLESS_HEAD_START = 2


class Finding(NamedTuple):
    cell: Cell
    summary: str
    """A few words, for a list."""
    message: str
    cells: Collection[Cell] = ()
    """All that it is about, if that is more than the one cell."""
    error: bool = False


class Review(NamedTuple):
    findings: Sequence[Finding] = ()
    snakes: tuple[Snake, ...] = ()
    """As a game would lay them, as far as there is room."""


@dataclass
class MapReport:
    board: Board | None = None
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)


def check_file(path: Path) -> MapReport:
    try:
        reading = read(read_text(path), path.stem)
    except BadMap as error:
        return MapReport(errors=error.problems)
    report = MapReport(reading.board, list(reading.scan.errors), list(reading.scan.doubts))
    for finding in check_board(reading.board) if reading.board else ():
        problems = report.errors if finding.error else report.warnings
        problems.append(reading.problem(finding.cell, finding.message))
    return MapReport(report.board, sorted(report.errors), sorted(report.warnings))


def review(board: Board) -> Review:
    return Review(check_board(board), starting_snakes(board))


def starting_snakes(board: Board) -> tuple[Snake, ...]:
    """The snakes that the editor shows: at least two, and one for each start, as far as there is room."""
    games = _games(board)
    return games[-1] if games else ()


def check_board(board: Board) -> list[Finding]:
    must_start = not is_position(board)
    if cramped := cramped_starts(board):
        return [Finding(cell, "No room to start", text, error=must_start) for cell, text in cramped]
    seats, games = _seats(board), _games(board)
    findings = []
    if len(games) < seats:
        cell = next(filter(None, (*board.starts[len(games) :], *board.starts)), min(board.floor))
        message = f"There is no room to start snake {len(games) + 1}. Clear some walls, or move a start."
        findings.append(Finding(cell, f"No room for snake {len(games) + 1}", message))
    if not games:
        return [each._replace(error=must_start) for each in findings]
    reached = board.distances(snake.head for snake in games[-1])
    findings += _bad_starts(board, games[-1])
    contests = [snakes for snakes in games if len(snakes) in (2, seats)]
    for unfairness in (_unfair_floor, _unfair_food):
        findings += [each for snakes in contests for each in unfairness(board, snakes)][:1]
    return [*findings, *_sealed_rooms(board, reached), *_dead_ends(board, reached)]


def floor_shares(board: Board, snakes: tuple[Snake, ...]) -> list[int]:
    """How many cells each snake reaches before any other."""
    shares = Counter(board.territory(snake.head for snake in snakes).values())
    return [shares[seat] for seat in range(len(snakes))]


def _seats(board: Board) -> int:
    return max(2, len(board.starts))


def _games(board: Board) -> list[tuple[Snake, ...]]:
    """The snakes of a game for one, for two, and so on while there is room."""
    games = []
    for count in range(1, _seats(board) + 1):
        try:
            games.append(place_snakes(board, count))
        except MapError:
            break
    return games


def _bad_starts(board: Board, snakes: tuple[Snake, ...]) -> Iterator[Finding]:
    with_first = board.distances([snakes[0].head])
    for seat, snake in enumerate(snakes, 1):
        if snake.head not in with_first:
            message = f"Walls keep snake {seat} from ever meeting snake 1. Open a door between them."
            yield Finding(snake.head, f"Snake {seat} is walled off", message)
        if clear_steps_ahead(board, snake.head, snake.heading) < _SHORTEST_RUN:
            message = f"Snake {seat} starts one cell from a crash. Give it a clear run."
            yield Finding(snake.head, f"Snake {seat} faces a wall", message)


def _unfair_floor(board: Board, snakes: tuple[Snake, ...]) -> Iterator[Finding]:
    shares = floor_shares(board, snakes)
    least, most = min(shares), max(shares)
    if least < FAIR_RATIO * most:
        loser = shares.index(least)
        message = (
            f"Unfair starts: of {len(snakes)} snakes, snake {loser + 1} reaches {counted(least, 'cell')} "
            f"first, and snake {shares.index(most) + 1} reaches {most:,}. Move a start."
        )
        yield Finding(snakes[loser].head, "Unfair starts", message)


def _unfair_food(board: Board, snakes: tuple[Snake, ...]) -> Iterator[Finding]:
    """Compare the snakes' ways to their nearest drawn food, then to their second nearest, and so on."""
    # A game leaves out any food that a snake lies on.
    food = board.food_cells.difference(*(snake.body for snake in snakes))
    if not food:
        return
    ways = []
    for snake in snakes:
        distances = board.distances([snake.head])
        ways.append(sorted((distances[cell], cell) for cell in food if cell in distances))
    for rank, ways_of_rank in enumerate(zip(*ways, strict=False), 1):
        steps = [length for length, _ in ways_of_rank]
        least, most = min(steps), max(steps)
        if least < FAIR_RATIO * most and most - least > _HARMLESS_HEAD_START:
            favoured = steps.index(least)
            which = "nearest food" if rank == 1 else f"{rank} nearest foods"
            message = (
                f"Unfair food: snake {favoured + 1} has its {which} within {counted(least, 'step')}, "
                f"and snake {steps.index(most) + 1} within {most:,}. Move the food, or a start."
            )
            yield Finding(ways_of_rank[favoured][1], "Unfair food", message)
            return


def _sealed_rooms(board: Board, reached: Collection[Cell]) -> Iterator[Finding]:
    for room in _parts(board, board.floor.difference(reached)):
        size = counted(len(room), "cell")
        message = f"A sealed room of {size}: no snake gets in, and no food appears. Open it, or fill it."
        yield Finding(room[0], "Sealed room", message, room)


def _dead_ends(board: Board, reached: Collection[Cell]) -> Iterator[Finding]:
    """Passages in which no snake can turn round, found by peeling them from their tips."""
    ways = {cell: sum(near in reached for near in board.around(cell)) for cell in reached}
    tips = {cell for cell, count in ways.items() if count < 2}
    dead = list(tips)
    for cell in dead:
        for near in filter(ways.__contains__, board.around(cell)):
            ways[near] -= 1
            if ways[near] == 1:
                dead.append(near)
    for passage in _parts(board, frozenset(dead)):
        size = counted(len(passage), "cell")
        message = f"A dead end of {size}: food here is a death trap. Widen it, or fill it."
        yield Finding(next(cell for cell in passage if cell in tips), "Dead end", message, passage)


def _parts(board: Board, cells: frozenset[Cell]) -> Iterator[list[Cell]]:
    """The connected parts of these cells, from the top down."""
    others = board.floor - cells
    seen: set[Cell] = set()
    for cell in sorted(cells, key=reading_order):
        if cell not in seen:
            part = list(board.distances([cell], others))
            seen.update(part)
            yield part
