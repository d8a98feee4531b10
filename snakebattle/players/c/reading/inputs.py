"""What each of a function's parameters and globals stands for, as far as its name and type tell."""

import re
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from snakebattle.players.c.reading.outline import POINTER, Function, Outline, Variable, global_of
from snakebattle.players.faults import UnsupportedBotError


class Role(StrEnum):
    """What the game puts into a parameter or a global."""

    MAP = auto()
    HEAD = auto()
    FOOD = auto()
    BODY = auto()
    LENGTH = auto()
    HEADING = auto()


class Input(NamedTuple):
    """A parameter or a global that the game fills before each call."""

    variable: Variable
    role: Role
    axis: str = ""
    """This is "x" or "y" for a coordinate. It is "" for anything else, such as an array of both."""
    is_assigned: bool = False
    """The function sets this global itself, so it may be the function's own memory."""


_AXES = {"x": "x", "col": "x", "column": "x", "j": "x", "y": "y", "row": "y", "i": "y"}
_AXIS = f"(?P<axis>{'|'.join(_AXES)})"
_FOOD = r"(?:snake)?(?:f|\$|food|money|apple|fruit)(?:pos|position|place|location)?"
_HEAD = r"(?:snake)?(?:h|head)(?:pos|position)?"
_MAP = r".*(?:map|board|grid|field).*"
_SNAKE = r"(?:ai)?sna[ck]+e?(?:ai)?"
# Each row has a role, the pairs of brackets after the name, and the name in lower case without underscores.
_USUAL_NAMES = (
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


def input_by_name(variable: Variable) -> Input | None:
    """Return the input that this variable is, if it has one of the names that students usually give."""
    name = re.sub(r"[_.\[\]]", "", variable.name.lower())
    for role, dimensions, pattern in _USUAL_NAMES:
        if len(variable.bounds) == dimensions and (found := re.fullmatch(pattern, name)):
            return Input(variable, role, _AXES.get(found.groupdict().get("axis", ""), ""))
    return None


def are_four_numbers(variables: Sequence[Variable]) -> bool:
    """Say whether there are four and none is an array, as with the lab's own parameters."""
    return len(variables) == 4 and not any(each.bounds for each in variables)


def parameter_inputs(outline: Outline, function: Function) -> tuple[Input, ...]:
    """Return an input for each parameter, in order. Raise UnsupportedBotError if one has no meaning."""
    named = [_named_parameter(function, each) for each in function.parameters]
    inputs = {place: each for place, each in enumerate(named) if each}
    # Four plain numbers are the lab's own, even if one happens to be called `len`.
    if are_four_numbers(function.parameters) and len(inputs) != 2:
        inputs = {}
    others = {place: each for place, each in enumerate(function.parameters) if place not in inputs}
    inputs |= _coordinates(others)
    compared = {letter for each in outline.reachable_from(function) for letter in each.body.compared_letters}
    for each in inputs.values():
        is_letter = each.variable.has_type_word("char") or compared & set("adwsADWS")
        if each.role is Role.HEADING and not is_letter:
            raise UnsupportedBotError(
                f"the game cannot tell which numbers its parameter {each.variable.name} takes"
            )
    return tuple(inputs[place] for place in sorted(inputs))


def _named_parameter(function: Function, parameter: Variable) -> Input | None:
    """Return the input for a parameter, or None for a plain number, which may be a coordinate."""
    if len(parameter.bounds) == 2:
        return Input(_checked_map(parameter, is_parameter=True), Role.MAP)
    named = input_by_name(parameter)
    is_number = parameter.holds_integers or parameter.base_type in ("float", "double")
    if not is_number or (parameter.bounds and not named):
        name = parameter.name or parameter.type
        raise UnsupportedBotError(f"the game cannot tell what {function.name}'s parameter {name} is for")
    return named if named and (parameter.bounds or named.role in (Role.LENGTH, Role.HEADING)) else None


def _coordinates(parameters: dict[int, Variable]) -> dict[int, Input]:
    """Return an input for each parameter by its place, as a coordinate of the head or the food.

    Names decide if they can, and else the head comes first. Raise UnsupportedBotError unless there are 0, 2
    or 4.
    """
    if len(parameters) not in (0, 2, 4):
        names = ", ".join(each.name for each in parameters.values())
        raise UnsupportedBotError(f"the game cannot tell which of {names} are the head and the food")
    named = {place: input_by_name(each) for place, each in parameters.items()}
    food = [place for place, each in named.items() if each and each.role is Role.FOOD]
    if len(food) != 2:
        food = list(parameters)[2:]
    head = [place for place in parameters if place not in food]
    inputs = {}
    for role, places in ((Role.FOOD, food), (Role.HEAD, head)):
        is_y_first = [_axis_in_name(parameters[place]) for place in places] == ["y", "x"]
        for place, axis in zip(places, "yx" if is_y_first else "xy", strict=False):
            inputs[place] = Input(parameters[place], role, axis)
    return inputs


def _axis_in_name(variable: Variable) -> str:
    """Return "x" or "y" if the name ends as in `Hx` or `row`, and otherwise ""."""
    ending = re.search(f"{_AXIS}$", variable.name.lower())
    return _AXES[ending[0]] if ending else ""


def global_inputs(outline: Outline, function: Function, parameters: Sequence[Input]) -> tuple[Input, ...]:
    """Return the globals to fill, the map first. Raise UnsupportedBotError if its map cannot be drawn."""
    names = outline.names_used_by(function)
    used = [each for name, each in outline.variables.items() if name in names]
    used += outline.members_used_by(function)
    assigned = {name for each in outline.reachable_from(function) for name in each.body.assigns}
    inputs = [
        found._replace(is_assigned=global_of(each.name) in assigned)
        for each in used
        if (found := input_by_name(each)) and _can_be_filled(found)
    ]
    if not any(each.role is Role.BODY for each in (*inputs, *parameters)):
        # On its own, `length` may as well be the board's.
        inputs = [
            each for each in inputs if each.role is not Role.LENGTH or "sna" in each.variable.name.lower()
        ]
    if board := _find_map(outline, used, any(each.role is Role.MAP for each in parameters)):
        inputs.insert(0, Input(board, Role.MAP))
    return tuple(inputs)


def _can_be_filled(found: Input) -> bool:
    """Say whether a global with a usual name also has a type that the game can fill."""
    variable = found.variable
    if found.role is Role.MAP or POINTER in variable.bounds or "const" in variable.type:
        return False
    return variable.has_type_word("char") if found.role is Role.HEADING else variable.holds_integers


def _is_drawable(grid: Variable) -> bool:
    """Say whether this is a two-dimensional array of char that the game may write to."""
    is_array = len(grid.bounds) == 2 and POINTER not in grid.bounds
    return is_array and grid.has_type_word("char") and not grid.has_type_word("const")


def _is_named_like_a_map(variable: Variable) -> bool:
    """Say whether this is an array, a pointer or a vector with a name such as `map`, `board` or `grid`."""
    holds_cells = variable.bounds or "vector" in variable.type
    return bool(holds_cells and re.fullmatch(_MAP, variable.name.lower()))


def _find_map(outline: Outline, used: list[Variable], has_map_parameter: bool) -> Variable | None:
    """Return the global that is the board, or None. Raise UnsupportedBotError if it is unclear or unfit."""
    drawable_in_use = [each for each in used if _is_drawable(each)]
    # One that seems unused may be reached through a pointer.
    drawable = [each for each in outline.variables.values() if _is_drawable(each)]
    # The first of these lists that is not empty holds the board.
    candidates = [
        [each for each in (*used, *drawable) if each.name == "map"][:1],
        [each for each in drawable_in_use if _is_named_like_a_map(each)],
    ]
    if not has_map_parameter:
        candidates += [drawable_in_use, [each for each in used if _is_named_like_a_map(each)][:1]]
    candidates.append([each for each in drawable if _is_named_like_a_map(each)][:1])
    if not has_map_parameter and len(drawable) == 1:
        candidates.append(drawable)
    boards = next((each for each in candidates if each), [])
    if len(boards) > 1:
        names = ", ".join(each.name for each in boards)
        raise UnsupportedBotError(f"the game cannot tell which of {names} is the board")
    if boards and boards[0].has_type_word("const"):
        raise UnsupportedBotError(f"its board, {boards[0].name}, must be an array of char that is not const")
    return _checked_map(boards[0], is_parameter=False) if boards else None


def _checked_map(variable: Variable, *, is_parameter: bool) -> Variable:
    """Return the variable, or raise UnsupportedBotError if the map cannot be drawn into it."""
    # A parameter such as `char (*map)[12]` is given an array.
    fixed_bounds = variable.bounds[1:] if is_parameter else variable.bounds
    if not variable.has_type_word("char") or len(variable.bounds) != 2 or POINTER in fixed_bounds:
        raise UnsupportedBotError(f"its board, {variable.name}, must be an array of char")
    return variable
