"""Gives hunter's advice to any snake in any position: what each move leads to, and which is best."""

from collections.abc import Sequence
from typing import NamedTuple

from snakebattle.bots.hunter import analyse
from snakebattle.core.geometry import Direction
from snakebattle.core.state import Cause, State
from snakebattle.core.text import counted
from snakebattle.games.race import race_for_food, steps_to
from snakebattle.review.escapes import find_escape, open_moves
from snakebattle.review.lines import Line

_NODES = 2000


class MoveAdvice(NamedTuple):
    """One move, with the chance of winning after it, the line that hunter expects, and a few words."""

    move: Direction
    chance: float | None
    """The snake's chance of winning when the line ends, or None if it plays alone."""
    line: Line
    """What follows the move if the nearest rival replies as well as it can."""
    text: str
    """What the move leads to, in at most 18 columns, such as "food in 5" or "hits a wall"."""


def advise(state: State, seat: int) -> Sequence[MoveAdvice]:
    """Return advice on each move but the one into the snake's own neck, with hunter's choice first.

    There is none for a snake that has crashed, or in a game that is over. It takes about 50 ms.
    """
    snake = state.snakes[seat]
    if state.outcome or not snake.alive:
        return []
    advice = []
    for move, analysis in analyse(state, seat, _NODES).moves.items():
        if state.board.neighbour(snake.head, move) in snake.body[1:2] and move not in open_moves(state, seat):
            continue
        line = Line.at(state)
        for moves in analysis.line:
            line = line.after(moves)
        advice.append(MoveAdvice(move, analysis.chance, line, _describe(line, seat)))
    return advice


def _describe(line: Line, seat: int) -> str:
    """Return the most pressing thing about a line. What depends on a rival's reply "may" happen."""
    start, after = line.positions[:2]
    if crash := after.snakes[seat].crash:
        return {
            Cause.WALL: "hits a wall",
            Cause.SELF: "hits own body",
            Cause.SNAKE: "hits a rival",
            Cause.HEAD_ON: "risks a head-on",
        }.get(crash.cause, "runs out of health")
    if find_escape(start, seat, first=line.first_move(seat)).is_impossible:
        return "dead end"
    if not line.survives(seat):
        return f"may crash in {line.ticks}"
    if line.has_crash:
        return "a rival may crash"
    if not (race := race_for_food(start)):
        return "open"
    food = "gold" if race.food == start.gold else "food"
    if after.snakes[seat].head in start.food:
        return f"eats the {'gold' if after.snakes[seat].head == start.gold else 'food'}"
    steps = steps_to(after, seat, race.food) if race.food in after.food else None
    return "open" if steps is None else f"{food} in {counted(steps + 1, 'step')}"
