"""Alpha-beta over whole ticks. I choose first and the rival answers, which assumes the worst."""

from math import inf
from time import perf_counter

from snakebattle.bots.hunter.bitboard import Grid, singles
from snakebattle.bots.hunter.duel import Duel, Runner
from snakebattle.bots.hunter.endings import ending
from snakebattle.bots.hunter.judge import Judge

Line = tuple[int, int, "Line"] | None
"""My head and the rival's after a tick, and the rest of the line."""

Position = tuple[Runner, Runner, int, int, float]
"""Me, the rival, the free cells, the food, and the value of how we stood when the food ran out."""

_GAMBLE = 0.5
"""A lost head-on needs the rival to guess my move, so it is this much better than a certain crash."""


class SpentError(Exception):
    """The time or the nodes have run out."""


class _Ways(dict[int, list[int]]):
    """The cells beside each cell, which goes by its bit length because powers of two hash badly."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid

    def __missing__(self, key: int) -> list[int]:
        self[key] = ways = singles(self._grid.spread(1 << key >> 1) & self._grid.floor)
        return ways


class Search:
    def __init__(self, duel: Duel, judge: Judge) -> None:
        self.duel, self.judge = duel, judge
        self.depth = self.nodes = 0
        self.most_nodes = self.deadline = inf
        self.open_ended = False
        """Whether any line has stopped at the depth limit, and not at the game's end."""
        # The move that was best when the heads last stood like this is tried first.
        self._my_best: dict[tuple[int, int, int], int] = {}
        self._its_best: dict[tuple[int, int, int], int] = {}
        # After it come the moves that were last best from the same cell, wherever the other head was.
        self._my_ways, self._its_ways = _Ways(duel.grid), _Ways(duel.grid)

    def score(self, move: int, alpha: float) -> tuple[float, Line]:
        """A first move's value: exact if it is above `alpha`, and otherwise an upper bound."""
        duel = self.duel
        return self._answer((duel.me, duel.rival, duel.free, duel.food, 0.0), move, 1, alpha, inf)

    def first_moves(self) -> list[int]:
        duel = self.duel
        return _moves(self._my_ways[duel.me[0].bit_length()], duel.me, duel.rival, duel.free, None)

    def _choose(self, position: Position, ply: int, alpha: float, beta: float) -> tuple[float, Line]:
        """My best move."""
        me, rival, free, _, _ = position
        key = me[0].bit_length(), rival[0].bit_length(), ply
        best, line = -inf, None
        ways = self._my_ways[key[0]]
        for move in _moves(ways, me, rival, free, self._my_best.get(key)):
            value, rest = self._answer(position, move, ply, alpha, beta)
            if value > best:
                best, line, chosen = value, rest, move
                if best >= beta:
                    break
                alpha = max(alpha, best)
        self._my_best[key] = chosen
        _promote(ways, chosen)
        return best, line

    def _answer(
        self, position: Position, move: int, ply: int, alpha: float, beta: float
    ) -> tuple[float, Line]:
        """The rival's best answer to my move."""
        me, rival, free, _, _ = position
        key = move.bit_length(), rival[0].bit_length(), ply
        worst, line = inf, None
        ways = self._its_ways[key[1]]
        for answer in _moves(ways, rival, me, free, self._its_best.get(key)):
            value, rest = self._play(position, move, answer, ply, alpha, beta)
            if value < worst:
                worst, line, chosen = value, rest, answer
                if worst <= alpha:
                    break
                beta = min(beta, worst)
        self._its_best[key] = chosen
        _promote(ways, chosen)
        return worst, (move, chosen, line)

    def _play(
        self, position: Position, move: int, answer: int, ply: int, alpha: float, beta: float
    ) -> tuple[float, Line]:
        """One tick, and all that follows it."""
        self.nodes += 1
        if self.nodes > self.most_nodes or perf_counter() > self.deadline:
            raise SpentError
        duel, judge = self.duel, self.judge
        me, rival, free, food, prospect = position
        me, rival, free, i_live, it_lives = duel.tick(me, rival, free, food, move, answer, ply)
        eaten = food & (move | answer)
        if eaten or not (i_live and it_lives) or ply == duel.last_ply:
            value = ending(duel, me, rival, i_live, it_lives, ply)
            if value is not None:
                return value + _GAMBLE * (move == answer and it_lives), None
        left = (food ^ eaten) & duel.fresh[ply + 1]
        if food and not left and judge.outlook:
            prospect = judge.prospect(me, rival, free, ply)
        if ply < self.depth:
            return self._choose((me, rival, free, left, prospect), ply + 1, alpha, beta)
        self.open_ended = True
        return prospect + judge.estimate(me, rival, free, left, ply), None


def _moves(ways: list[int], runner: Runner, other: Runner, free: int, first: int | None) -> list[int]:
    """The moves that may be safe, `first` first. A trapped snake runs into its own head."""
    passable = free | runner[1][0] | other[1][0]
    moves = [cell for cell in ways if cell & passable]
    if first:
        _promote(moves, first)
    return moves or [runner[0]]


def _promote(moves: list[int], move: int) -> None:
    if move in moves and move != moves[0]:
        moves.remove(move)
        moves.insert(0, move)
