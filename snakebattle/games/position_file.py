"""Reads one position from a file: a map with snakes and food drawn in, or a Battlesnake /move body."""

import re
from dataclasses import replace
from pathlib import Path

from snakebattle.battlesnake.positions import read_view
from snakebattle.battlesnake.schema import FormatError, Request, decode
from snakebattle.core.errors import MapError, SnakeBattleError
from snakebattle.core.opening import drawn_position
from snakebattle.core.state import State
from snakebattle.games.options import GameOptions
from snakebattle.mapping.formats.reader import read_map, read_map_text

_JSON_OBJECT = re.compile(r'\s*\{\s*"[^"]*"\s*:')
"""Matches the start of a JSON object. The colon tells it from a map pasted as a C array."""
_RULE_FLAGS = ("--rules", "--target", "--max-ticks", "--food", "--food-life", "--wrap")


def read_position(path: Path, options: GameOptions) -> State:
    """Return the position in a file, with the snake that is to move in the first seat.

    A map takes its rules from `options`. Raise SnakeBattleError if the file holds no position.
    """
    text = read_map_text(path)
    if _JSON_OBJECT.match(text):
        return _parse_move_request(text, options)
    try:
        board = read_map(path)
    except MapError:
        # A broken .json file gets JSON's error. For UTF-16, with its NUL bytes, the map's error is clearer.
        if path.suffix.lower() == ".json" and "\0" not in text:
            return _parse_move_request(text, options)
        raise
    if not (board.starts and board.starts[0]):
        raise MapError(f"{path} has no snake. Draw its head as H and its body as X.")
    if not board.food:
        raise MapError(f"{path} has no food. Draw it as $.")
    snakes = sum(start is not None for start in board.starts)
    return drawn_position(replace(board, wrap=board.wrap or options.wrap), options.rules_for(snakes))


def _parse_move_request(text: str, options: GameOptions) -> State:
    """Return a /move body as `serve` shows it to a bot, with `you` in the first seat."""
    try:
        request = decode(text.encode(), Request)
    except FormatError as error:
        raise FormatError(f"This is not the body of a Battlesnake /move request: {error}.") from None
    if options.rules == "battlesnake":  # which agrees with the body
        options = replace(options, rules=None)
    for flag in options.given_flags():
        if flag in _RULE_FLAGS:
            raise SnakeBattleError(f"A /move body has its own rules. Leave out {flag}.")
    if request.game.ruleset.name == "squad":
        raise FormatError("No bot here knows the squad rules.")
    if all(snake.id != request.you.id for snake in request.board.snakes):
        raise FormatError("`you` is not among the board's snakes, so it has no move to make.")
    return read_view(request).state
