"""Plays lines of moves by the game's own rules. No new food appears in them, as nobody could foresee it."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple, Self

from snakebattle.bots.hunter import Hunter, MoveAnalysis, analyse, win_chances
from snakebattle.bots.interface import View
from snakebattle.core.geometry import Cell, Direction
from snakebattle.core.state import NewRound, State
from snakebattle.core.step import step
from snakebattle.review.escapes import find_escape
from snakebattle.review.recorded_game import RecordedGame

_NODES = 300
_TICKS_PER_SEARCH = 2


class Line(NamedTuple):
    """A run of ticks within one round, either as it was played or as it could have been."""

    positions: tuple[State, ...]
    """The position at the start and after each tick. If the round ends, the last one shows the crash."""
    end: State
    """The position that play goes on from, which after the end of a round is the start of the next."""

    @classmethod
    def at(cls, state: State) -> Self:
        """Return a line that starts from this position, and has no ticks yet."""
        return cls((state,), state)

    @classmethod
    def as_played(cls, game: RecordedGame, start: int, stop: int) -> Self:
        """Return the line that was played between two ticks of a round.

        Its `end` leaves out the food that appeared in the last tick, but its `positions` keep that food.
        """
        *before, end = game.states(start, stop)
        return cls((*before, game.wreck_at(stop) or end), _without_new_food(end))

    @property
    def start(self) -> State:
        return self.positions[0]

    @property
    def ticks(self) -> int:
        """The number of ticks in the line."""
        return len(self.positions) - 1

    @property
    def has_crash(self) -> bool:
        """Whether any snake crashes along the line."""
        return any(snake.alive and not self.survives(seat) for seat, snake in enumerate(self.start.snakes))

    def first_move(self, seat: int) -> Direction:
        """Return this snake's move in the line's first tick. The line must have one."""
        return self.positions[1].snakes[seat].heading

    def path(self, seat: int) -> list[Cell]:
        """Return the cells that this snake's head enters. After a crash, the last is the cell that it hit."""
        cells = []
        for position in self.positions[1:]:
            snake = position.snakes[seat]
            if not snake.crash:
                cells.append(snake.head)
            elif snake.crash.tick == position.tick:
                cells.append(snake.crash.cell)
        return cells

    def survives(self, seat: int) -> bool:
        """Return whether this snake is alive when the line ends."""
        return self.positions[-1].snakes[seat].alive

    def can_continue(self, seat: int) -> bool:
        """Return whether the game, the round and this snake all go on after the line."""
        return self.survives(seat) and not self.end.outcome and self.end.round == self.start.round

    def ends_safely(self, seat: int, spare_health: int = 0) -> bool:
        """Return whether this snake survives and, if play goes on, has a way out and health to spare."""
        if not self.can_continue(seat):
            return self.survives(seat)
        is_starving = self.end.rules.health and self.end.snakes[seat].health <= spare_health
        return not is_starving and find_escape(self.end, seat).is_found

    def chance(self, seat: int) -> float | None:
        """Return this snake's chance of winning when the line ends, or None if it plays alone."""
        chances = win_chances(self.end)
        return chances[seat] if chances else None

    def after(self, moves: Sequence[Direction | None]) -> "Line":
        """Return the line with one more tick, in which each seat makes its move. No new food appears."""
        end, events = step(self.end, moves, new_food=())
        wreck = next((event.wreck for event in events if isinstance(event, NewRound)), None)
        return Line((*self.positions, wreck or end), end)

    def with_other_moves(self, seat: int, own_moves: Sequence[Direction]) -> "Line":
        """Return what happens if this snake makes these moves instead, and the rivals keep to theirs.

        It is no longer than this line, and stops early if the snake crashes or the round ends.
        """
        line = Line.at(self.start)
        for position, own_move in zip(self.positions[1:], own_moves, strict=False):
            if line.can_continue(seat):
                moves = [snake.heading for snake in position.snakes]
                moves[seat] = own_move
                line = line.after(moves)
        return line

    def to_json(self) -> list[list[Direction | None]]:
        """Return each tick's moves by seat, with None for a snake that had crashed before that tick."""
        return [
            [
                None if snake.crash and snake.crash.tick < position.tick else snake.heading
                for snake in position.snakes
            ]
            for position in self.positions[1:]
        ]


def _without_new_food(state: State) -> State:
    """Return the position without the food that appeared in its own tick."""
    old = {
        cell: since for cell, since in zip(state.food, state.food_since, strict=True) if since < state.tick
    }
    gold = state.gold if state.gold in old else None
    return state._replace(food=tuple(old), food_since=tuple(old.values()), gold=gold)


def chance_lost(played: Line, better: Line, seat: int) -> float | None:
    """Return how much higher the chance of winning is after the better line, or None in a game alone.

    It is never more than the chance that the snake had to lose.
    """
    before, after_played, after_better = win_chances(played.start), played.chance(seat), better.chance(seat)
    if before is None or after_played is None or after_better is None:
        return None
    return min(before[seat], max(0.0, after_better - after_played))


def cost_of_crash(line: Line, seat: int) -> float | None:
    """Return how far this snake's chance falls along a line, or None if it plays alone."""
    fall = _fall_in_chance(line, seat)
    return None if fall is None else max(0.0, fall)


def cost_of_success(line: Line, seat: int) -> float | None:
    """Return how far this snake's chance rises along a line, as a negative cost, or None if it is alone."""
    fall = _fall_in_chance(line, seat)
    return None if fall is None else min(0.0, fall)


def _fall_in_chance(line: Line, seat: int) -> float | None:
    before, after = win_chances(line.start), line.chance(seat)
    return None if before is None or after is None else before[seat] - after


def play_moves(line: Line, seat: int, moves: Iterable[Direction]) -> Line:
    """Return the line after this snake has made these moves, while each rival looks one tick ahead.

    It stops early if the snake crashes or the round ends.
    """
    rivals = [Hunter(Random(0), depth=1) for _ in line.end.snakes]
    for move in moves:
        if not line.can_continue(seat):
            break
        tick: list[Direction | None] = []
        for other, snake in enumerate(line.end.snakes):
            if other == seat:
                tick.append(move)
            else:
                tick.append(rivals[other].where_go_next(View(line.end, other)).move if snake.alive else None)
        line = line.after(tick)
    return line


def play_against_best_replies(line: Line, seat: int, ticks: int, first: Direction | None = None) -> Line:
    """Return the line after hunter has steered this snake for `ticks` more, beginning with `first` if given.

    The nearest rival sees each move before it replies, and does the most harm that hunter can find. The line
    may run past `ticks`, as each search adds several at once. It stops early if the snake crashes or the
    round ends.
    """
    total = line.ticks + ticks
    while line.ticks < total and line.can_continue(seat):
        analysis = analyse(line.end, seat, _NODES)
        # hunter may like a head-on in which both crash, but this line is to show that the snake can live.
        living = (move for move, each in analysis.moves.items() if not _has_crash_of(each, seat))
        best = analysis.moves[first or next(living, analysis.best)]
        first = None
        # A crash that the search has seen cannot be avoided, so the line goes all the way there.
        for moves in best.line if best.crashes else best.line[:_TICKS_PER_SEARCH]:
            line = line.after(moves)
    return line


def _has_crash_of(analysis: MoveAnalysis, seat: int) -> bool:
    return any(crash.player == seat for crash in analysis.crashes)
