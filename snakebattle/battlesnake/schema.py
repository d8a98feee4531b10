"""The JSON objects of Battlesnake's API, version 1, under the API's own names, and how to decode them."""

import json
from collections.abc import Mapping
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct, field

from snakebattle.core.board import MAX_SIDE
from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.geometry import DIRECTIONS
from snakebattle.core.text import plain

T = TypeVar("T")
SideLength = Annotated[int, Meta(ge=1, le=MAX_SIDE)]
Count = Annotated[int, Meta(ge=0, le=2**31)]

MOVES = {direction.word: direction for direction in DIRECTIONS}
"""Our direction for each of the API's words: "up", "down", "left" and "right"."""
FULL_HEALTH = 100


class FormatError(SnakeBattleError):
    """Some JSON does not have the form that Battlesnake's API describes."""


class Point(Struct):
    """A cell, counted from (0, 0) at the bottom left."""

    x: int
    y: int


class Battlesnake(Struct):
    """One snake, with its body listed head first."""

    id: str
    health: Count
    body: Annotated[list[Point], Meta(min_length=1)]
    name: str = ""
    head: Point | None = None
    length: int = 0
    latency: str | int = "0"
    """The milliseconds that its last answer took."""
    shout: str = ""
    squad: str = ""
    customizations: dict[str, object] = field(default_factory=dict)


class Board(Struct):
    """The board of one turn, with the living snakes on it."""

    width: SideLength
    height: SideLength
    snakes: Annotated[list[Battlesnake], Meta(max_length=64)] = field(default_factory=list)
    food: list[Point] = field(default_factory=list)
    hazards: list[Point] = field(default_factory=list)
    """A cell that is listed several times does its damage that many times."""


class RoyaleSettings(Struct, rename="camel"):
    """The settings of the royale rules, which we send but never read."""

    shrink_every_n_turns: int = 0


class SquadSettings(Struct, rename="camel"):
    """The settings of the squad rules, which we send but never read."""

    allow_body_collisions: bool = False
    shared_elimination: bool = False
    shared_health: bool = False
    shared_length: bool = False


class RulesetSettings(Struct, rename="camel"):
    """The numbers that vary a rule set, such as how often food appears and what a hazard costs."""

    food_spawn_chance: int = 15
    minimum_food: Count = 1
    hazard_damage_per_turn: Annotated[int, Meta(ge=-(2**31), le=2**31)] = 14
    # We never read the rest, but servers in typed languages refuse a request without them.
    hazard_map: str = ""
    hazard_map_author: str = ""
    royale: RoyaleSettings = field(default_factory=RoyaleSettings)
    squad: SquadSettings = field(default_factory=SquadSettings)


class Ruleset(Struct):
    """The rules of a game, by Battlesnake's name for them, with their settings."""

    name: str = "standard"
    version: str = ""
    settings: RulesetSettings = field(default_factory=RulesetSettings)


class Game(Struct):
    """The fields of a request that stay the same all game: its id, rules, map and time limit."""

    id: str = ""
    ruleset: Ruleset = field(default_factory=Ruleset)
    map: str = "standard"
    timeout: Count = 500
    """The milliseconds that a snake has for each answer."""
    source: str = ""


class Request(Struct):
    """The body of /start, /move and /end."""

    game: Game
    turn: Count
    board: Board
    you: Battlesnake


class InfoReply(Struct):
    """A snake's answer to GET /."""

    apiversion: str | int


class MoveReply(Struct):
    """A snake's answer to /move."""

    move: str
    shout: str = ""


def decode(content: bytes, kind: type[T]) -> T:
    """Return the JSON in `content` as a `kind`, or raise a FormatError that says what is wrong with it."""
    try:
        return convert(msgspec.json.decode(content), kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise FormatError(plain(str(error))) from None


def decode_reply(content: bytes, kind: type[T]) -> T:
    """Decode a snake's answer as leniently as the official engine does, or raise FormatError.

    Keys may be in any case. Text may hold broken characters, as when a shout is cut within an emoji.
    """
    try:
        # msgspec refuses half of a surrogate pair, where the standard library's parser lets it through.
        parsed = _without_nulls(json.loads(content.decode(errors="replace")))
        if isinstance(parsed, dict):
            parsed = {key.lower(): value for key, value in parsed.items() if key.isascii()}
        return msgspec.convert(parsed, kind)
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise FormatError(plain(str(error))) from None


def convert(parsed: object, kind: type[T]) -> T:
    """Return parsed JSON as a `kind`, or raise msgspec's ValidationError.

    A null counts as a missing field, because the official engine writes one for an empty list or section.
    """
    return msgspec.convert(_without_nulls(parsed), kind)


def _without_nulls(value: object) -> object:
    """Return a copy of parsed JSON without the keys, at any depth, whose value is null."""
    if isinstance(value, list | tuple):
        return [_without_nulls(each) for each in value]
    if isinstance(value, dict | Mapping):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None}
    return value
