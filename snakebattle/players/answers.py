"""Making what a bot returned fit for the screen and for replays."""

import math
import reprlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from numbers import Real
from operator import index
from typing import Any

from snakebattle.bots.interface import Decision
from snakebattle.core.board import Board
from snakebattle.core.geometry import Cell, Direction
from snakebattle.core.text import plain
from snakebattle.players.wire import Report

LONGEST_PATH = 4096
_NO_PATH = Decision._field_defaults["path"]
_LARGEST_WHOLE = 10**15
# Quicker than calling Direction.
_SPELLINGS = {spelling: each for each in Direction for spelling in (each.value, each.word)}


_reason = lru_cache(maxsize=16)(plain)


class NonsenseError(Exception):
    """A bot gave something that is not a move."""


def checked_report(answer: object, board: Board) -> Report:
    """Only a bad move is an error. The parts of a Decision that cannot be shown are left out."""
    if not isinstance(answer, Decision):
        return Report(move=_move(answer))
    return Report(
        move=_move(answer.move),
        scores=_scores(answer.scores),
        path=_path(answer.path, board),
        reason=_reason(str(answer.reason or "")),
        higher_is_better=bool(answer.higher_is_better),
        rival_path=_path(answer.rival_path, board),
    )


def not_a_move(answer: object) -> str:
    return f"returned {reprlib.repr(answer)}, which is not a move (a, d, w or s)"


def _direction(spelling: object) -> Direction | None:
    return _SPELLINGS.get(spelling.strip().lower()) if isinstance(spelling, str) else None


def _move(answer: object) -> Direction:
    if move := _direction(answer):
        return move
    raise NonsenseError(not_a_move(answer))


def _scores(scores: object) -> dict[Direction, int | float] | None:
    kept: dict[Direction, int | float] = {}
    for key, score in scores.items() if isinstance(scores, dict | Mapping) else ():
        if (direction := _direction(key)) and (number := _number(score)) is not None:
            kept[direction] = number
    return kept or None


def _number(score: object) -> int | float | None:
    if type(score) is int and abs(score) < _LARGEST_WHOLE:
        return score
    with suppress(OverflowError):
        if isinstance(score, Real) and math.isfinite(score):
            return float(score)
    return None


def _path(path: Iterable[Any], board: Board) -> tuple[Cell, ...]:
    """The path as far as it is made of cells on the board."""
    if path is _NO_PATH:
        return ()
    cells = []
    with suppress(TypeError, ValueError):
        for x, y in islice(path, LONGEST_PATH):
            if not (0 <= x < board.width and 0 <= y < board.height):
                break
            cells.append((index(x), index(y)))
    return tuple(cells)
