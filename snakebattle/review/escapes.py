"""Searches for a snake's way out: moves that keep it clear of walls and bodies for a number of ticks."""

from collections.abc import Callable, Iterator, Sequence
from math import inf
from typing import NamedTuple

from snakebattle.bots.paths import ticks_until_free
from snakebattle.core.geometry import DIRECTIONS, Cell, Direction
from snakebattle.core.state import Snake, State
from snakebattle.core.step import grow_constrictor, move_snake

SAFE_TICKS = 8
"""A snake is out of danger only if it can live at least this much longer."""
_MAX_SEARCH_STEPS = 1000

IsTaken = Callable[[Cell, int], bool]
"""This says whether a rival is on a cell, so many ticks after the position that the search starts from."""


class Escape(NamedTuple):
    """What a search for a way out found. If the search gave up, it is neither found nor impossible."""

    moves: tuple[Direction, ...] | None
    """The way out, if one was found."""
    is_impossible: bool = False
    cells: frozenset[Cell] = frozenset()
    """If there is no way out, these are the free cells that the snake can still reach."""

    @property
    def is_found(self) -> bool:
        return self.moves is not None


def rivals_standing_still(state: State, seat: int, left_open: Cell | None = None) -> IsTaken:
    """Return a test of where the rivals are if they enter no new cell and their tails draw in.

    The cell `left_open` counts as free.
    """
    free_at: dict[Cell, float] = {}
    for other, rival in enumerate(state.snakes):
        if other != seat and rival.alive:
            free_at |= _ticks_until_free(state, rival)
    return lambda cell, ticks: cell != left_open and free_at.get(cell, 0) > ticks


class RecordedRivals:
    """Says where one snake's rivals really were. After the last position, their tails go on drawing in."""

    def __init__(self, states: Sequence[State], seat: int) -> None:
        self._states = {state.tick: state for state in states}
        self._last = states[-1]
        self._seat = seat
        self._cells_at: dict[int, set[Cell]] = {}

    def is_taken(self, start: int, cell: Cell, ticks: int) -> bool:
        """Return whether a rival was on this cell, so many ticks after the tick `start`."""
        tick = start + ticks
        if tick not in self._cells_at:
            self._cells_at[tick] = self._find_cells(tick)
        return cell in self._cells_at[tick]

    def _find_cells(self, tick: int) -> set[Cell]:
        """Return the cells under the rivals at this tick, with those of one that crashes in it."""
        state = self._states.get(tick, self._last)
        drawn_in = 0 if state.rules.constrictor else tick - state.tick
        cells: set[Cell] = set()
        for seat, rival in enumerate(state.snakes):
            if seat == self._seat:
                continue
            if not rival.crash:
                cells.update(rival.body[: max(0, len(rival.body) - drawn_in)])
            elif rival.crash.tick == tick:
                cells.update(rival.body[:-1], [rival.crash.cell])
        return cells


def _ticks_until_free(state: State, snake: Snake) -> dict[Cell, float]:
    """Return the first tick at which a head may enter each of the snake's cells.

    A constrictor's stay shut.
    """
    if state.rules.constrictor:
        return dict.fromkeys(snake.body[:-1], inf)
    return dict(ticks_until_free(snake.body))


def open_moves(state: State, seat: int) -> list[Direction]:
    """Return the moves that hit no wall and no body. They may still meet a rival's head."""
    next_steps = _next_steps(state, state.snakes[seat], 1, rivals_standing_still(state, seat))
    return [moved.heading for moved in next_steps]


def may_lose_head_on(state: State, seat: int, move: Direction) -> bool:
    """Return whether a rival that is at least as long as this snake could meet this move head-on."""
    snake = state.snakes[seat]
    cell = state.board.neighbour(snake.head, move)
    return any(
        rival.alive and len(rival.body) >= len(snake.body) and cell in state.board.around(rival.head)
        for other, rival in enumerate(state.snakes)
        if other != seat
    )


def find_dead_end(before: State, after: State, seat: int, min_ticks: int = SAFE_TICKS) -> set[Cell] | None:
    """Return the cells of the dead end that this snake's move entered, or None if it is not proved to be one.

    The rivals' moves in the same tick do not count, since the player could not see them.
    """
    is_taken = rivals_standing_still(before, seat)
    escape = find_escape(after, seat, min_ticks, lambda cell, ticks: is_taken(cell, ticks + 1))
    return {after.snakes[seat].head, *escape.cells} if escape.is_impossible else None


def find_escape(
    state: State,
    seat: int,
    min_ticks: int = SAFE_TICKS,
    is_taken: IsTaken | None = None,
    first: Direction | None = None,
) -> Escape:
    """Search for moves, beginning with `first` if given, that let this snake live on. Hunger is ignored.

    They must last `min_ticks`, and either last as long as the snake or lead it onto its own trail, since it
    can then follow its tail. Unless `is_taken` says where the rivals go, they enter no new cell. Under
    constrictor rules, `min_ticks` is enough. After `_MAX_SEARCH_STEPS` the search gives up.
    """
    is_taken = is_taken or rivals_standing_still(state, seat)
    start = state.snakes[seat]
    enough_ticks = min_ticks if state.rules.constrictor else max(min_ticks, len(start.body))
    if not first and (pocket := _small_pocket(state, start, enough_ticks, is_taken)) is not None:
        return Escape(None, is_impossible=True, cells=pocket - state.occupied())
    own_trail = set(start.body)
    reached: set[Cell] = set()
    stack: list[tuple[State, Snake, tuple[Direction, ...]]] = [(state, start, ())]
    for _ in range(_MAX_SEARCH_STEPS):
        if not stack:
            return Escape(None, is_impossible=True, cells=frozenset(reached - state.occupied()))
        uneaten, snake, moves = stack.pop()
        if len(moves) >= enough_ticks or (len(moves) >= min_ticks and snake.head in own_trail):
            return Escape(moves)
        reached.add(snake.head)
        if snake.head in uneaten.food:
            uneaten = uneaten._replace(food=tuple(cell for cell in uneaten.food if cell != snake.head))
        onward = _next_steps(uneaten, snake, len(moves) + 1, is_taken)
        for moved in sorted(onward, key=lambda moved: _closed_sides(state, moved)):
            if moves or first in (None, moved.heading):
                stack.append((uneaten, moved, (*moves, moved.heading)))
    return Escape(None)


def _small_pocket(state: State, snake: Snake, ticks: int, is_taken: IsTaken) -> frozenset[Cell] | None:
    """Return the cells round the snake if it must fill them within `ticks`.

    Return None if there are more, or a body makes way in time.
    """
    free_at = _ticks_until_free(state, snake)
    pocket: set[Cell] = set()
    edge = set(state.board.around(snake.head)) & state.board.floor
    while len(pocket) < ticks:
        # After visiting every cell of the pocket, it needs a new one on the next tick at the latest.
        in_time = range(1, len(pocket) + 2)
        opening = {
            cell
            for cell in edge
            if free_at.get(cell, 0) <= in_time[-1] and not all(is_taken(cell, tick) for tick in in_time)
        }
        if not opening:
            return frozenset(pocket)
        if not opening.isdisjoint(free_at):
            return None
        pocket |= opening
        edge = edge.union(*(state.board.around(cell) for cell in opening)) & state.board.floor - pocket
    return None


def _next_steps(state: State, snake: Snake, ticks: int, is_taken: IsTaken) -> Iterator[Snake]:
    """Yield the snake after each move that hits nothing, `ticks` ticks after the search began."""
    for direction, cell in zip(DIRECTIONS, state.board.around(snake.head), strict=True):
        if cell in state.board.floor and not is_taken(cell, ticks):
            moved = move_snake(state, snake, direction)
            if moved.body.count(cell) == 1:
                yield grow_constrictor(state, moved) if state.rules.constrictor else moved


def _closed_sides(state: State, snake: Snake) -> int:
    """Count the walls and the snake's own cells beside its head. Keeping close to them wastes least room."""
    return sum(cell not in state.board.floor or cell in snake.body for cell in state.board.around(snake.head))
