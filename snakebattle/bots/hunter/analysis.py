"""Judges every move of one snake in any position, for a review or for advice."""

from contextlib import suppress
from math import inf
from random import Random
from typing import NamedTuple

from snakebattle.bots.hunter.bot import DEFAULT_NODES, Hunter
from snakebattle.bots.hunter.chances import win_chances
from snakebattle.bots.hunter.duel import MAX_DEPTH, Duel
from snakebattle.bots.hunter.position import Position
from snakebattle.bots.hunter.search import OutOfBudgetError, Search, ValueAndEnd
from snakebattle.bots.interface import View
from snakebattle.core.geometry import DIRECTIONS, Cell, Direction
from snakebattle.core.state import Crash, End, State
from snakebattle.core.step import step

Moves = tuple[Direction | None, ...]
"""The moves of one tick, by seat. A snake that has crashed has None."""


class MoveAnalysis(NamedTuple):
    """What the search finds for one move: its value, the line that follows it, and where that leads."""

    value: float
    """What the search makes of the move, in the units of hunter's scores. It is exact, and not a bound."""
    chance: float | None
    """The snake's chance of winning at `end`, or None if it plays alone."""
    line: tuple[Moves, ...]
    """Each tick's moves, beginning with this one. Play them with `step(state, moves, new_food=())`."""
    end: State
    """The position that the line leads to. If the line ends a round, this is the start of the next."""
    crashes: tuple[Crash, ...]
    """The crashes of any snake along the line."""


class Analysis(NamedTuple):
    """One snake's four moves in one position, each with its analysis, and how far the search went."""

    moves: dict[Direction, MoveAnalysis]
    """All four moves, those into a wall or a body included, with the highest value first."""
    depth: int
    """The ticks that every move was searched to."""
    nodes: int

    @property
    def best(self) -> Direction:
        """The move with the highest value."""
        return next(iter(self.moves))


def analyse(state: State, seat: int, nodes: int = DEFAULT_NODES) -> Analysis:
    """Return the value, the chance and a line of play for each move of the snake in this seat.

    It searches as deep as `nodes` positions allow, and always one tick. The same arguments give the
    same answer, and no new food appears in a line. The nearest rival is taken to see each move before
    it replies, so a line is the worst that can happen. It raises ValueError if the snake has no move.
    """
    if state.outcome and state.outcome.end != End.UNFINISHED:
        raise ValueError("The game is over.")
    if not state.snakes[seat].alive:
        raise ValueError("That snake has crashed.")
    state = state._replace(outcome=None)
    search = Hunter(Random(0)).new_search(View(state, seat))
    lines = _search_every_move(search, nodes)
    moves = {move: _play_line(search.duel, move, *line) for move, line in lines.items()}
    ranked = sorted(moves, key=lambda move: (moves[move].value, len(moves[move].line)), reverse=True)
    return Analysis({move: moves[move] for move in ranked}, search.depth, search.nodes)


def _search_every_move(search: Search, nodes: int) -> dict[Direction, ValueAndEnd]:
    """Return each move's exact value and last position at the greatest depth that was finished.

    The search's `depth` is set to that.
    """
    duel = search.duel
    open_moves = search.first_moves()
    # The search takes a move onto the snake's own head for a crash.
    cells = {move: open_moves.get(move, duel.start.me.head) for move in DIRECTIONS}
    finished = 0
    with suppress(OutOfBudgetError):
        while finished < MAX_DEPTH:
            search.depth = finished + 1
            search.reached_depth_limit = False
            lines = {move: search.score_move(cell, alpha=-inf) for move, cell in cells.items()}
            finished += 1
            search.max_nodes = nodes * duel.share_of_nodes
            # The next depth takes more than twice the nodes of all before it.
            if not search.reached_depth_limit or 3 * search.nodes > search.max_nodes:
                break
    search.depth = finished
    return lines


def _play_line(duel: Duel, first_move: Direction, value: float, end: Position) -> MoveAnalysis:
    """Return a move's analysis, by playing the line to `end` under the game's own rules.

    It stops early if the snake crashes, or the round ends.
    """
    state, seat = duel.view.state, duel.view.seat
    planned = end.line()
    line: list[Moves] = []
    crashes: list[Crash] = []
    # The search sees that a snake is sealed in long before it crashes, so `end.ply` may lie past the plan.
    for ply in range(end.ply):
        moves = _moves_of_tick(duel, state, ply, planned[ply:])
        if ply == 0:
            moves[seat] = first_move
        line.append(tuple(moves))
        state, events = step(state, line[-1], new_food=())
        crashes += [event for event in events if isinstance(event, Crash)]
        if state.outcome or state.round > duel.view.state.round or not state.snakes[seat].alive:
            break
    chances = win_chances(state)
    return MoveAnalysis(value, chances[seat] if chances else None, tuple(line), state, tuple(crashes))


def _moves_of_tick(duel: Duel, state: State, ply: int, plan: list[Position]) -> list[Direction | None]:
    """Return each seat's move after this ply. `plan` has the positions that the search expects from here.

    A bystander keeps to its walk while that is free. A snake with nothing to follow looks a tick ahead.
    """
    cell = duel.grid.cell
    in_the_way = {cell(head) for each in plan for head in (each.me.head, each.rival.head) if head}
    targets: dict[int, Cell] = {}
    if plan:
        targets[duel.view.seat] = cell(plan[0].me.head)
        if duel.rival:
            targets[duel.rival_seat] = cell(plan[0].rival.head)
    moves: list[Direction | None] = []
    for seat, snake in enumerate(state.snakes):
        view = View(state, seat)
        walk = duel.bystanders.walks.get(seat, [])
        next_cell = cell(walk[ply]) if ply < len(walk) else snake.head
        if not snake.alive:
            move = None
        elif seat in targets:
            # A trapped snake's target is its own head, and it goes straight on.
            move = state.board.direction(snake.head, targets[seat]) or snake.heading
        elif (
            next_cell in state.board.around(snake.head)
            and next_cell not in in_the_way
            and view.is_free(next_cell)
        ):
            move = state.board.direction(snake.head, next_cell)
        else:
            move = _unplanned_move(view, in_the_way)
        if move:
            in_the_way.add(view.beside(move))
        moves.append(move)
    return moves


def _unplanned_move(view: View, in_the_way: set[Cell]) -> Direction:
    """Return the best move by a search of one tick, keeping off the cells `in_the_way` if it can."""
    search = Hunter(Random(0)).new_search(view)
    search.depth = 1
    values = {move: search.score_move(cell, alpha=-inf)[0] for move, cell in search.first_moves().items()}
    return max(
        values, key=lambda move: (view.beside(move) not in in_the_way, values[move]), default=view.me.heading
    )
