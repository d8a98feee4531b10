"""Alpha-beta over whole ticks. I choose first and the rival answers, which assumes the worst."""

from math import inf
from time import perf_counter

from snakebattle.bots.hunter.duel import Duel, Runner
from snakebattle.bots.hunter.judge import Judge

Line = tuple[int, int, "Line"] | None
"""My head and the rival's after a tick, and the rest of the line."""

_GAMBLE = 0.5
"""A crash that needs the rival to guess my move is this much better than a certain one."""


class Spent(Exception):
    """The time or the nodes have run out."""


class Search:
    def __init__(self, duel: Duel, judge: Judge) -> None:
        self.duel, self.judge = duel, judge
        self.nodes = 0
        self.most_nodes = self.deadline = inf
        self.cut_short = False
        """Whether any line has stopped at the depth limit, and not at the game's end."""
        # The move that was best when the heads last stood like this is tried first.
        self._my_best: dict[tuple[int, int, int], int] = {}
        self._its_best: dict[tuple[int, int, int], int] = {}

    def score(self, move: int, depth: int, alpha: float) -> tuple[float, Line]:
        """A first move's value: exact if it is above `alpha`, and otherwise an upper bound."""
        duel = self.duel
        return self._reply(duel.me, duel.rival, move, duel.free, duel.food, 1, depth, alpha, inf)

    def _choose(
        self, me: Runner, rival: Runner, free: int, food: int, ply: int, depth: int, alpha: float, beta: float
    ) -> tuple[float, Line]:
        key = me[0].bit_length(), rival[0].bit_length(), ply
        best, line = -inf, None
        for move in self._moves(me, rival, free, self._my_best.get(key)):
            value, rest = self._reply(me, rival, move, free, food, ply, depth, alpha, beta)
            if value > best:
                best, line = value, rest
                self._my_best[key] = move
                if best >= beta:
                    break
                if best > alpha:
                    alpha = best
        return best, line

    def _reply(
        self, me: Runner, rival: Runner, move: int, free: int, food: int,
        ply: int, depth: int, alpha: float, beta: float,
    ) -> tuple[float, Line]:  # fmt: skip
        duel, judge = self.duel, self.judge
        food &= duel.fresh[ply]
        moved, my_tail = duel.advance(me, move, food, ply)
        key = move.bit_length(), rival[0].bit_length(), ply
        worst, line = inf, None
        for answer in self._moves(rival, me, free, self._its_best.get(key)) if rival[0] else (0,):
            self.nodes += 1
            if self.nodes > self.most_nodes or perf_counter() > self.deadline:
                raise Spent
            answered, its_tail = duel.advance(rival, answer, food, ply)
            room = free | my_tail | its_tail
            i_live = bool(move & room) and moved[2] > 0
            it_lives = not answer or (bool(answer & room) and answered[2] > 0)
            gamble = 0.0
            if move == answer and i_live and it_lives:
                i_live, it_lives = len(moved[1]) > len(answered[1]), len(answered[1]) > len(moved[1])
                gamble = _GAMBLE
            heads = move | answer
            value, rest = None, None
            if not (i_live and it_lives) or heads & food or ply == judge.last_ply:
                value = judge.ending(moved, answered, i_live, it_lives, ply)
            if value is not None:
                value += 0 if i_live else gamble
            elif ply >= depth:
                self.cut_short = True
                value = judge.estimate(moved, answered, room ^ heads, food & ~heads, ply)
            else:
                value, rest = self._choose(
                    moved, answered, room ^ heads, food & ~heads, ply + 1, depth, alpha, beta
                )
            if value < worst:
                worst, line = value, (move, answer, rest)
                self._its_best[key] = answer
                if worst <= alpha:
                    break
                if worst < beta:
                    beta = worst
        return worst, line

    def _moves(self, runner: Runner, other: Runner, free: int, first: int | None) -> list[int]:
        """The moves that may be safe, `first` first. A trapped snake runs into its own head."""
        passable = free | runner[1][0] | (other[1][0] if other[0] else 0)
        moves = self.duel.exits(runner, passable)
        if first in moves:
            moves.remove(first)
            moves.insert(0, first)
        return moves or [runner[0]]
