"""The game as the search sees it: me against the nearest rival, on bitboards."""

from collections import Counter
from itertools import accumulate
from operator import xor

from snakebattle.bots.hunter.bitboard import grid_of, singles
from snakebattle.bots.interface import View
from snakebattle.core.geometry import Cell
from snakebattle.core.state import Snake

FORESIGHT = 128
"""No search and flood together look more ticks ahead than this."""

Runner = tuple[int, tuple[int, ...], int, tuple[int, ...]]
"""A snake: its head, the cell that its tail frees on each coming tick, its health, and the plies
at which it has eaten. A plain tuple, because every node builds two."""

NOBODY: Runner = (0, (), 1, ())


class Duel:
    """What stays the same throughout one search. A ply is one tick, counted from now."""

    def __init__(self, view: View) -> None:
        state, board = view.state, view.board
        self.view, self.rules = view, state.rules
        self.grid = grid = grid_of(board.width, board.height, board.walls, board.wrap)
        rivals = sorted(view.rivals, key=lambda snake: self.gap(view.head, snake.head))
        self.opponent = rivals[0] if rivals else None
        self.bystanders = rivals[1:]
        """They stand still in the search, but race for territory."""
        self.me = self._runner(view.me)
        self.rival = self._runner(rivals[0]) if rivals else NOBODY
        self.food = grid.bits(state.food)
        self.fresh = self._fresh_food()
        self.damage = {
            grid.index(cell) + 1: count * self.rules.hazard_damage
            for cell, count in Counter(state.hazards).items()
        }
        self.hazards = grid.bits(state.hazards) if state.hazards else 0
        self.floor = grid.floor
        if self.hazards and self.rules.health:
            deadly = [
                cell for cell in state.hazards if self.damage[grid.index(cell) + 1] >= self.rules.health - 1
            ]
            self.floor &= ~grid.bits(deadly) | self.food
        bodies = [cell for snake in (view.me, *rivals) for cell in snake.body]
        self.free = self.floor & ~grid.bits(bodies)

    def gap(self, one: Cell, other: Cell) -> int:
        """Steps between two cells if there were no walls."""
        dx, dy = abs(one[0] - other[0]), abs(one[1] - other[1])
        if self.grid.wrap:
            return min(dx, self.grid.width - dx) + min(dy, self.grid.height - dy)
        return dx + dy

    def advance(self, runner: Runner, head: int, food: int, ply: int) -> tuple[Runner, int]:
        """The snake after a move to `head`, and the cell that its tail has left, if any."""
        _, trail, health, meals = runner
        if not head:
            return runner, 0
        if head & food:
            health, meals = self.rules.health or 1, (*meals, ply)
            if self.rules.battlesnake:
                return (head, (0, *trail[1:], head), health, meals), trail[0]
            return (head, (*trail, head), health, meals), 0
        if self.rules.health:
            health -= 1 + self.damage.get(head.bit_length(), 0)
        return (head, trail[1:] + (head,), health, meals), trail[0]  # noqa: RUF005 (faster)

    def exits(self, runner: Runner, passable: int) -> list[int]:
        return singles(self.grid.spread(runner[0]) & passable)

    def _runner(self, snake: Snake) -> Runner:
        # A stacked cell is freed by the last segment to leave it. Far segments are never freed in time.
        tail_first = snake.body[: -FORESIGHT - 2 : -1]
        trail = [
            0 if cell == following else self.grid.bit(cell)
            for cell, following in zip(tail_first, (*tail_first[1:], None), strict=True)
        ]
        trail += [0] * (len(snake.body) - len(trail))
        return self.grid.bit(snake.head), tuple(trail), snake.health if self.rules.health else 1, ()

    def _fresh_food(self) -> list[int]:
        """For each ply, the food that has not moved away by then."""
        state, life = self.view.state, self.rules.food_life
        changes = [self.food] + [0] * FORESIGHT
        if life:
            for cell, since in zip(state.food, state.food_since, strict=True):
                gone = max(1, since + life - state.tick) + 1
                if gone <= FORESIGHT:
                    changes[gone] |= self.grid.bit(cell)
        return list(accumulate(changes, xor))
