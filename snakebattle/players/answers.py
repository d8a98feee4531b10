"""Making what a bot returned fit for the screen and for replays."""

import math
import reprlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice
from numbers import Integral, Real
from operator import index
from typing import Any

from snakebattle.bots.interface import Decision
from snakebattle.core.board import Board
from snakebattle.core.geometry import Cell, Direction
from snakebattle.core.text import plain
from snakebattle.players.wire import Report

LONGEST_PATH = 4096
_LARGEST_SCORE = 10**15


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
        reason=plain(str(answer.reason or "")),
        higher_is_better=bool(answer.higher_is_better),
        rival_path=_path(answer.rival_path, board),
    )


def not_a_move(answer: object) -> str:
    return f"returned {reprlib.repr(answer)}, which is not a move (a, d, w or s)"


def _move(answer: object) -> Direction:
    if isinstance(answer, str):
        with suppress(ValueError):
            return Direction(answer)
    raise NonsenseError(not_a_move(answer))


def _scores(scores: object) -> dict[Direction, int | float] | None:
    if isinstance(scores, list | tuple) and len(scores) == len(Direction):
        scores = dict(zip(Direction, scores, strict=True))
    kept: dict[Direction, int | float] = {}
    for key, score in scores.items() if isinstance(scores, Mapping) else ():
        with suppress(ValueError, OverflowError):
            if isinstance(score, Real) and math.isfinite(number := float(score)):
                whole = isinstance(score, Integral) and abs(number) < _LARGEST_SCORE
                kept[Direction(key)] = int(number) if whole else number
    return kept or None


def _path(path: Iterable[Any], board: Board) -> tuple[Cell, ...]:
    """The path as far as it is made of cells on the board."""
    cells = []
    with suppress(TypeError, ValueError):
        for x, y in islice(path, LONGEST_PATH):
            if not (0 <= x < board.width and 0 <= y < board.height):
                break
            cells.append((index(x), index(y)))
    return tuple(cells)
