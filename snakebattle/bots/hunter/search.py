"""Alpha-beta search over whole ticks.

The snakes really move at the same time. Here I choose first and the rival replies, knowing my move,
so a value is what I can be sure of. These hold throughout:

- Every value is from my side. I maximise it, and the rival minimises it.
- `alpha` is a value that I can already get elsewhere, and `beta` one that the rival can hold me to.
- A result strictly between them is exact. One at or below `alpha` is an upper bound on the true value,
  and one at or above `beta` is a lower bound.
- A value comes with the last position of its line, and `Position.line` gives the moves that lead there.
- The order in which moves are tried changes the work, and which of two equal lines is returned. It
  never changes an exact value.
"""

from math import inf
from time import perf_counter

from snakebattle.bots.hunter.bitboard import BitGrid, split_cells
from snakebattle.bots.hunter.duel import Duel
from snakebattle.bots.hunter.endings import ending_value
from snakebattle.bots.hunter.evaluation import Evaluator
from snakebattle.bots.hunter.position import BitSnake, Position
from snakebattle.bots.hunter.sealed import crash_if_sealed_in
from snakebattle.bots.hunter.territory import find_territories
from snakebattle.core.geometry import Direction

ValueAndEnd = tuple[float, Position]
"""A value, and the last position of the line that it comes from."""


class OutOfBudgetError(Exception):
    """The time or the nodes have run out, and the depth that was being searched is unfinished."""


class _MoveOrder(dict[int, list[int]]):
    """Maps a cell's bit length to the floor cells beside it, with the one that was last best first."""

    def __init__(self, grid: BitGrid) -> None:
        self._grid = grid

    def __missing__(self, bit_length: int) -> list[int]:
        """Store and return the floor cells beside this cell. The key 0, for no cell, has none."""
        cell = 1 << (bit_length - 1) if bit_length else 0
        self[bit_length] = split_cells(self._grid.neighbours(cell) & self._grid.floor)
        return self[bit_length]


class Search:
    """Searches one position to `depth` ticks. Raise `depth` and ask again to reuse its move ordering."""

    def __init__(self, duel: Duel, evaluator: Evaluator) -> None:
        self.duel = duel
        self.evaluator = evaluator
        self.depth = 0
        self.nodes = 0
        """The ticks that it has played so far, at all depths together."""
        self.max_nodes = inf
        self.deadline = inf
        self.reached_depth_limit = False
        """Whether any line stopped only because of `depth`. If none did, a deeper search adds nothing."""
        # The move that was best when the heads last stood like this is tried first.
        self._best_moves: dict[tuple[int, int, int], int] = {}
        self._best_replies: dict[tuple[int, int, int], int] = {}
        # After it come the moves that were last best from the same cell, wherever the other head was.
        self._move_order = _MoveOrder(duel.grid)
        self._reply_order = _MoveOrder(duel.grid)

    def first_moves(self) -> dict[Direction, int]:
        """Return the cell that each open direction leads to. A trapped snake has none."""
        duel = self.duel
        cells, _ = self.moves_and_replies(duel.start)
        moves = {}
        for cell in cells:
            direction = duel.view.board.direction(duel.view.head, duel.grid.cell(cell))
            if direction:
                moves[direction] = cell
        return moves

    def score_move(self, move: int, alpha: float) -> ValueAndEnd:
        """Return a first move's value and the end of its line. At or below `alpha`, it is an upper bound."""
        return self._minimise(self.duel.start, move, alpha, inf)

    def moves_and_replies(self, position: Position) -> tuple[list[int], list[int]]:
        """Return the cells that my head may go to, and those that the rival's may."""
        me, rival = position.me, position.rival
        moves = _open_moves(self._move_order[me.head.bit_length()], me, position, None)
        replies = _open_moves(self._reply_order[rival.head.bit_length()], rival, position, None)
        return moves, replies

    def _maximise(self, position: Position, alpha: float, beta: float) -> ValueAndEnd:
        """Return my best move's value and the end of its line, and remember to try that move first.

        It stops at a move that reaches `beta`, as the rival avoids that.
        """
        my_head = position.me.head.bit_length()
        key = my_head, position.rival.head.bit_length(), position.ply
        order = self._move_order[my_head]
        best = -inf
        for move in _open_moves(order, position.me, position, self._best_moves.get(key)):
            value, end = self._minimise(position, move, alpha, beta)
            if value > best:
                best, best_end, best_move = value, end, move
                if best >= beta:
                    break
                alpha = max(alpha, best)
        self._best_moves[key] = best_move
        _move_to_front(order, best_move)
        return best, best_end

    def _minimise(self, position: Position, move: int, alpha: float, beta: float) -> ValueAndEnd:
        """Return the value of the rival's best reply and the end of its line, and remember to try it first.

        It stops at a reply that is down to `alpha`, as I avoid that.
        """
        rival_head = position.rival.head.bit_length()
        key = move.bit_length(), rival_head, position.ply
        order = self._reply_order[rival_head]
        worst = inf
        for reply in _open_moves(order, position.rival, position, self._best_replies.get(key)):
            value, end = self.score_tick(position, move, reply, alpha, beta)
            if value < worst:
                worst, worst_end, best_reply = value, end, reply
                if worst <= alpha:
                    break
                beta = min(beta, worst)
        self._best_replies[key] = best_reply
        _move_to_front(order, best_reply)
        return worst, worst_end

    def score_tick(self, position: Position, move: int, reply: int, alpha: float, beta: float) -> ValueAndEnd:
        """Play one tick, and return the value of best play after it, with the position where that ends.

        The tick counts as one node. Raise `OutOfBudgetError` if the nodes or the time have run out.
        """
        self.nodes += 1
        if self.nodes > self.max_nodes or perf_counter() > self.deadline:
            raise OutOfBudgetError
        duel, evaluator = self.duel, self.evaluator
        after = duel.tick(position, move, reply)
        if evaluator.habit:
            is_expected = reply & evaluator.habit.expected_replies(position)
            after.surprises = position.surprises + (0 if is_expected else 1)

        # Only a meal, a crash or the last tick can end a game or a round.
        eaten = position.food & (move | reply)
        if eaten or not (after.me_alive and after.rival_alive) or after.ply == duel.last_ply:
            value = ending_value(duel, after)
            if value is not None:
                return value, after
        if evaluator.forecast and position.food & duel.ordinary_food and not after.food & duel.ordinary_food:
            after.next_food_value = evaluator.next_food_value(after)
        if after.ply < self.depth:
            return self._maximise(after, alpha, beta)

        territories = find_territories(duel, after, evaluator.territory_steps)
        if reply and territories.my_cells.bit_count() < len(after.me.trail):
            crash = crash_if_sealed_in(duel, after)
            if crash and (value := ending_value(duel, crash)) is not None:
                return value, crash
        self.reached_depth_limit = True
        return evaluator.evaluate(after, territories), after


def _open_moves(cells: list[int], snake: BitSnake, position: Position, try_first: int | None) -> list[int]:
    """Return those of `cells` that are free or that a tail may leave in this tick.

    The list is never empty: a snake with no way to go moves onto its own head, which is a crash.
    """
    passable = position.passable()
    moves = [cell for cell in cells if cell & passable]
    if try_first:
        _move_to_front(moves, try_first)
    return moves or [snake.head]


def _move_to_front(moves: list[int], move: int) -> None:
    if move in moves and move != moves[0]:
        moves.remove(move)
        moves.insert(0, move)
