"""What each of a function's parameters and globals stands for, as far as its name and type tell."""

import re
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from snakebattle.players.c.reading.outline import POINTER, Function, Outline, Variable, root
from snakebattle.players.verdicts import ShapeError


class Role(StrEnum):
    MAP = auto()
    HEAD = auto()
    FOOD = auto()
    BODY = auto()
    LENGTH = auto()
    HEADING = auto()


_AXES = {"x": "x", "col": "x", "column": "x", "j": "x", "y": "y", "row": "y", "i": "y"}
_AXIS = f"(?P<axis>{'|'.join(_AXES)})"
_FOOD = r"(?:snake)?(?:f|\$|food|money|apple|fruit)(?:pos|position|place|location)?"
_HEAD = r"(?:snake)?(?:h|head)(?:pos|position)?"
_MAP = r".*(?:map|board|grid|field).*"
_SNAKE = r"(?:ai)?sna[ck]+e?(?:ai)?"
# A role, the pairs of brackets after the name, and the name in lower case without underscores.
_NAMES = (
    (Role.MAP, 2, _MAP),
    (Role.HEAD, 0, _HEAD + _AXIS),
    (Role.HEAD, 0, _AXIS + "head"),
    (Role.HEAD, 1, r"(?:snake)?head(?:pos|position)?"),
    (Role.FOOD, 0, _FOOD + _AXIS),
    (Role.FOOD, 0, _AXIS + "(?:food|money)"),
    (Role.FOOD, 1, r"(?:food|money|apple|fruit)(?:pos|position|place|location|xy)?"),
    (Role.BODY, 1, rf"(?:{_SNAKE}|body|snakebody)(?:pos)?{_AXIS}"),
    (Role.LENGTH, 0, rf"(?:{_SNAKE}|body|s|cur|current)?(?:len|length|lenth|lenght)|snakesize"),
    (Role.HEADING, 0, r"(?:last|prev|pre|cur|current)?dir(?:e\w*)?|(?:last|prev|pre)(?:move|key|step)?"),
)


class Feed(NamedTuple):
    """A parameter or a global that the game fills."""

    variable: Variable
    role: Role
    axis: str = ""
    """x or y, or neither for an array of both."""
    assigned: bool = False
    """The function sets this global itself, so it may be the function's own memory."""


def feed_by_name(variable: Variable) -> Feed | None:
    name = re.sub(r"[_.\[\]]", "", variable.name.lower())
    for role, dimensions, pattern in _NAMES:
        if len(variable.bounds) == dimensions and (found := re.fullmatch(pattern, name)):
            return Feed(variable, role, _AXES.get(found.groupdict().get("axis", ""), ""))
    return None


def _is_number(variable: Variable) -> bool:
    return not variable.has("unknown") and not variable.has("struct")


def are_four_numbers(variables: Sequence[Variable]) -> bool:
    return len(variables) == 4 and not any(each.bounds for each in variables)


def parameter_feeds(function: Function) -> tuple[Feed, ...]:
    feeds: dict[Variable, Feed] = {}
    for each in function.parameters:
        feed = Feed(_checked_map(each, True), Role.MAP) if len(each.bounds) == 2 else feed_by_name(each)
        if not _is_number(each) or (each.bounds and not feed):
            raise ShapeError(f"the game cannot tell what {function.name}'s parameter {each.name} is for")
        if feed and (each.bounds or feed.role in (Role.LENGTH, Role.HEADING)):
            feeds[each] = feed
    if are_four_numbers(function.parameters) and len(feeds) != 2:
        feeds = {}
    coordinates = [each for each in function.parameters if each not in feeds]
    if len(coordinates) not in (0, 2, 4):
        names = ", ".join(each.name for each in coordinates)
        raise ShapeError(f"the game cannot tell which of {names} are the head and the food")
    food = [each for each in coordinates if (feed := feed_by_name(each)) and feed.role is Role.FOOD]
    food = food if len(food) == 2 else coordinates[2:]
    for role, pair in ((Role.FOOD, food), (Role.HEAD, [each for each in coordinates if each not in food])):
        ends = [re.search(f"{_AXIS}$", each.name.lower()) for each in pair]
        axes = "yx" if [end and _AXES[end[0]] for end in ends] == ["y", "x"] else "xy"
        feeds |= {each: Feed(each, role, axis) for each, axis in zip(pair, axes, strict=False)}
    return tuple(feeds[each] for each in function.parameters)


def _checked_map(variable: Variable, is_parameter: bool = False) -> Variable:
    if not variable.has("char") or len(variable.bounds) != 2 or POINTER in variable.bounds[is_parameter:]:
        raise ShapeError(f"its board, {variable.name}, must be an array of char")
    return variable


def global_feeds(code: Outline, function: Function, parameters: Sequence[Feed]) -> tuple[Feed, ...]:
    names = code.used_by(function)
    used = [each for name, each in code.variables.items() if name in names]
    used += code.members(function)
    assigned = {name for each in code.reach(function) for name in each.assigns}
    feeds = [
        feed._replace(assigned=root(each.name) in assigned)
        for each in used
        if (feed := feed_by_name(each)) and feed.role is not Role.MAP
        if re.fullmatch(r"((static|extern|unsigned|signed|short|long|int|char)\b\s*)+", each.type)
        if POINTER not in each.bounds and (feed.role is not Role.HEADING or each.has("char"))
    ]
    if not any(feed.role is Role.BODY for feed in (*feeds, *parameters)):
        # On its own, `length` may as well be the board's.
        feeds = [
            each for each in feeds if each.role is not Role.LENGTH or "sna" in each.variable.name.lower()
        ]
    board = _board(code, used, any(feed.role is Role.MAP for feed in parameters))
    return (*([Feed(board, Role.MAP)] if board else []), *feeds)


def _is_drawable(grid: Variable) -> bool:
    return len(grid.bounds) == 2 and POINTER not in grid.bounds and grid.has("char") and not grid.has("const")


def _is_called_a_board(variable: Variable) -> bool:
    holds_cells = variable.bounds or "vector" in variable.type
    return bool(holds_cells and re.fullmatch(_MAP, variable.name.lower()))


def _board(code: Outline, used: list[Variable], is_parameter: bool) -> Variable | None:
    own = code.variables.get("map")
    # One that seems unused may be reached through a pointer.
    declared = [*filter(_is_drawable, code.variables.values())]
    drawable = [*filter(_is_drawable, used)]
    choices = (
        [own] if own and (own in used or own in declared) else [],
        [*filter(_is_called_a_board, drawable)],
        [] if is_parameter else drawable,
        [] if is_parameter else [*filter(_is_called_a_board, used)][:1],
        [*filter(_is_called_a_board, declared)][:1],
        [] if is_parameter or len(declared) > 1 else declared,
    )
    boards = next(filter(None, choices), [])
    if len(boards) > 1:
        raise ShapeError(
            f"the game cannot tell which of {', '.join(each.name for each in boards)} is the board"
        )
    if boards and boards[0].has("const"):
        raise ShapeError(f"its board, {boards[0].name}, must be an array of char that is not const")
    return _checked_map(boards[0]) if boards else None
