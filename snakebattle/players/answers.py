"""Checking what a bot returned, so that it is safe to show on the screen and to store in a replay."""

import math
import reprlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice
from numbers import Integral, Real
from operator import index
from typing import Any

from snakebattle.bots.interface import Decision
from snakebattle.core.board import Board
from snakebattle.core.geometry import DIRECTIONS, Cell, Direction
from snakebattle.core.text import plain

_MAX_PATH_CELLS = 4096
_MAX_PARTS = 12
_MAX_PART_NAME_LENGTH = 24
_MAX_BOUNDS_READ = 100  # A bot's iterator may never end.
_INTEGER_LIMIT = 10**15
_DEFAULT_PATH = Decision._field_defaults["path"]
_DEFAULT_BOUNDS = Decision._field_defaults["bounds"]
# Looking a move up here is quicker than calling Direction.
_DIRECTION_BY_SPELLING = {spelling: each for each in Direction for spelling in (each.value, each.word)}

# These make a text safe to show. They have a cache because a bot gives the same few texts on every tick.
_plain_reason = lru_cache(maxsize=16)(plain)
_plain_part_name = lru_cache(maxsize=64)(partial(plain, limit=_MAX_PART_NAME_LENGTH))


class NonsenseError(Exception):
    """A bot returned something that is not a move, or its file has no function to call."""


def checked_decision(answer: object, board: Board) -> Decision:
    """Return a bot's answer as a Decision, without the scores, cells and the like that cannot be shown.

    Raise NonsenseError if the answer holds no move.
    """
    if not isinstance(answer, Decision):
        return Decision(_checked_move(answer))
    return Decision(
        move=_checked_move(answer.move),
        scores=_checked_scores(answer.scores),
        path=_checked_path(answer.path, board),
        reason=_plain_reason(str(answer.reason or "")),
        higher_is_better=bool(answer.higher_is_better),
        rival_path=_checked_path(answer.rival_path, board),
        parts=checked_parts(answer.parts),
        bounds=checked_bounds(answer.bounds),
        depth=_checked_count(answer.depth),
        nodes=_checked_count(answer.nodes),
    )


def checked_parts(parts: object) -> dict[Direction, dict[str, float]] | None:
    """Return the named terms of each move's score that are finite numbers, or None if there are none."""
    kept: dict[Direction, dict[str, float]] = {}
    for key, terms in _mapping_items(parts):
        direction = _parse_direction(key)
        if direction and (checked_terms := _checked_terms(terms)):
            kept[direction] = checked_terms
    return kept or None


def checked_bounds(bounds: object) -> tuple[Direction, ...]:
    """Return the moves that a `Decision.bounds` names, each once and in the usual order."""
    if bounds is _DEFAULT_BOUNDS or not isinstance(bounds, Iterable):
        return ()
    if isinstance(bounds, str) and _parse_direction(bounds):
        bounds = [bounds]
    named = {_parse_direction(spelling) for spelling in islice(bounds, _MAX_BOUNDS_READ)}
    return tuple(direction for direction in DIRECTIONS if direction in named)


def not_a_move(answer: object) -> str:
    """Return the words for the fault of a bot that gave this answer in place of a move."""
    return f"returned {reprlib.repr(answer)}, which is not a move (a, d, w or s)"


def _parse_direction(spelling: object) -> Direction | None:
    """Return the direction that a text such as "a" or "Left" names, or None if it names none."""
    if not isinstance(spelling, str):
        return None
    return _DIRECTION_BY_SPELLING.get(spelling.strip().lower())


def _checked_move(answer: object) -> Direction:
    """Return the direction that the answer names, or raise NonsenseError."""
    if move := _parse_direction(answer):
        return move
    raise NonsenseError(not_a_move(answer))


def _mapping_items(mapping: object) -> Iterable[tuple[object, object]]:
    """Return the items of a mapping. Anything else has none."""
    # None and dict are the usual cases, and testing for them is much quicker than testing for Mapping.
    if mapping is not None and isinstance(mapping, (dict, Mapping)):
        return mapping.items()
    return ()


def _checked_terms(terms: object) -> dict[str, float]:
    """Return those of the first terms of one move's score that are finite numbers, with short names."""
    kept: dict[str, float] = {}
    for name, term in islice(_mapping_items(terms), _MAX_PARTS):
        if (number := _finite_number(term)) is not None:
            # Names that are cut to the same text share a term, so that the sum stays the same.
            short_name = _plain_part_name(str(name))
            kept[short_name] = _finite_number(kept.get(short_name, 0) + number) or 0
    return kept


def _checked_count(count: object) -> int:
    """Return the count as an int, or 0 if it is no whole number, is negative or is too large to store."""
    if isinstance(count, (int, Integral)) and 0 <= int(count) < _INTEGER_LIMIT:
        return int(count)
    return 0


def _checked_scores(scores: object) -> dict[Direction, int | float] | None:
    """Return the moves' scores that are finite numbers, or None if there are none."""
    kept: dict[Direction, int | float] = {}
    for key, score in _mapping_items(scores):
        if (direction := _parse_direction(key)) and (number := _finite_number(score)) is not None:
            kept[direction] = number
    return kept or None


def _finite_number(score: object) -> int | float | None:
    """Return the score as a plain int or float, or None if it is not a finite number."""
    if type(score) is int and abs(score) < _INTEGER_LIMIT:
        return score
    with suppress(OverflowError):
        if isinstance(score, Real) and math.isfinite(score):
            return float(score)
    return None


def _checked_path(path: Iterable[Any], board: Board) -> tuple[Cell, ...]:
    """Return the path, cut off before the first step that is not a cell of the board."""
    if path is _DEFAULT_PATH:
        return ()
    cells = []
    with suppress(TypeError, ValueError):
        for x, y in islice(path, _MAX_PATH_CELLS):
            if not (0 <= x < board.width and 0 <= y < board.height):
                break
            cells.append((index(x), index(y)))
    return tuple(cells)
