"""What a student's function wants: which function it is, and all that its text says of how to feed it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from snakebattle.players.c.reading.inputs import (
    Feed,
    Role,
    are_four_numbers,
    feed_by_name,
    global_feeds,
    parameter_feeds,
)
from snakebattle.players.c.reading.outline import Function, Outline, root
from snakebattle.players.verdicts import ShapeError

SIGNATURE = "char whereGoNext(int Hx, int Hy, int Fx, int Fy)"
NEEDED = f"The shape needed is {SIGNATURE}, with a global char map[12][12] that it reads as map[y][x]."
LAB_LETTERS = "*$XH "
"""Wall, food, body, head and floor."""


# The names of the macros or constants that give each of LAB_LETTERS.
_LETTER_NAMES = ("wall", "food|money", "body", "head", "blank|black|empty|space")
_LAB_NAME = re.compile(r"where_?go_?next", re.IGNORECASE)
_LIKELY_NAME = re.compile(r"where|next|auto|smart|decide|choose|(?:\b|_)ai|ai\b", re.IGNORECASE)


class Shape(NamedTuple):
    function: str
    parameters: tuple[Feed, ...]
    globals: tuple[Feed, ...]
    letters: str
    """What the file calls each of LAB_LETTERS."""
    capitals: bool
    """It spells its moves ADWS."""
    may_return_numbers: bool
    left_to_main: tuple[str, ...]
    """Globals that the function reads, and only the rest of the program sets."""
    strange_letters: str
    """Those that it compares with, and that the lab's map never holds."""
    starts_head_first: bool | None
    """As the first values of its body's arrays suggest."""
    draws_its_start: bool
    """Its map starts as the lab's does, which makes that suggestion certain."""
    x_is_column: bool
    """The rest of its program leaves no doubt of that."""
    places_food_by_row: bool
    """It has `map[foodX][foodY]`, whatever x means to its snake."""

    def feeds(self, role: Role) -> list[Feed]:
        return [feed for feed in (*self.parameters, *self.globals) if feed.role is role]

    @property
    def has_lab_name(self) -> bool:
        return bool(_LAB_NAME.fullmatch(self.function))

    @property
    def has_lab_signature(self) -> bool:
        return self.has_lab_name and are_four_numbers([feed.variable for feed in self.parameters])


def lab_function(code: Outline) -> Function | None:
    return next((each for name, each in code.functions.items() if _LAB_NAME.fullmatch(name)), None)


def find_function(code: Outline) -> Function | None:
    """whereGoNext, or else the function that looks most like it."""
    if function := lab_function(code):
        return function
    likely = [
        each
        for each in code.functions.values()
        if each.name != "main"
        and re.search(r"\b(char|int)\b[^*]*$", each.returns)
        and (_LIKELY_NAME.search(each.name) or _spells_moves(each.body))
        and not each.uses & {"getchar", "getch", "_getch", "scanf", "cin"}
    ]
    # A helper may be right where the function that calls it is wrong.
    helpers = {name for each in likely for name in code.used_by(each) - {each.name}}
    outermost = [each for each in likely if each.name not in helpers]
    in_use = code.used_by(code.functions["main"]) if "main" in code.functions else set()
    return max(
        outermost,
        key=lambda each: (
            each.name in in_use,
            bool(_LIKELY_NAME.search(each.name)),
            _spells_moves(each.body),
        ),
        default=None,
    )


def find_shape(name: str, code: Outline) -> Shape:
    if not (function := find_function(code)):
        raise ShapeError(f"{name} has no whereGoNext, and no other function that returns a move. {NEEDED}")
    reached = code.reach(function)
    try:
        if found := re.search(r"(\bvoid|\*)$", function.returns):
            returned = "a pointer" if found[0] == "*" else "nothing"
            raise ShapeError(f"its {function.name} returns {returned}, and must return the move's letter")
        parameters = parameter_feeds(function)
        fed = global_feeds(code, function, parameters)
    except ShapeError as error:
        raise ShapeError(f"{name} has a shape that is not supported: {error}. {NEEDED}") from None
    bodies = "".join(each.body for each in reached)
    set_elsewhere = {name for each in code.functions.values() for name in each.assigns}
    set_elsewhere -= {name for each in reached for name in each.assigns}
    # A struct stays among them while the function reads a member that the game does not fill.
    unfed = {
        root(each.name) for each in code.members(function) if each not in (feed.variable for feed in fed)
    }
    set_elsewhere -= {root(each.variable.name) for each in fed} - unfed
    compared = re.findall(r"(?:[!=]=|\bcase)\s*'(.)'", bodies)
    start = _start(code)
    draws_its_start = bool(start and re.search(r'"\*X+H', code.code))
    food = {feed.axis: feed.variable.name for feed in fed if feed.role is Role.FOOD}
    return Shape(
        function.name,
        parameters,
        fed,
        _letters(code),
        capitals="'W'" in bodies and "'w'" not in bodies,
        # A function that has the letters at hand and returns their index has forgotten to look it up.
        may_return_numbers=not _spells_moves(code.code if "char" in function.returns else function.body),
        left_to_main=tuple(sorted(set_elsewhere & code.used_by(function) & set(code.variables))),
        strange_letters="".join(sorted(set(compared) - set(LAB_LETTERS + "adwsADWS"))),
        starts_head_first=start[1] if start else None,
        draws_its_start=draws_its_start,
        x_is_column=bool(
            start and draws_its_start and _is_given_column(code, function, parameters, start[0])
        ),
        places_food_by_row=f"[{food.get('x')}][{food.get('y')}]" in "".join(code.code.split()),
    )


def _spells_moves(code: str) -> bool:
    spelt = re.findall(r"""'([adws])'|"([adws]{4})\"""", code.lower())
    return len({letter for one, four in spelt for letter in one + four}) == 4


def _letters(code: Outline) -> str:
    constants = {name: value for name, value in code.macros.items() if re.fullmatch("'.'", value)}
    constants |= dict(re.findall(r"\b(\w+)\s*=\s*('.')", code.code))
    letters = "".join(
        next((value[1] for name, value in constants.items() if re.search(pattern, name.lower())), usual)
        for pattern, usual in zip(_LETTER_NAMES, LAB_LETTERS, strict=True)
    )
    # Food that looked like floor would hide that a function never eats.
    return letters if letters.count(letters[1]) == letters.count(letters[4]) == 1 else LAB_LETTERS


def _start(code: Outline) -> tuple[Feed, bool] | None:
    """The array of the body along which the snake starts, and whether it counts down."""
    for variable in code.variables.values():
        values = [int(each) for each in re.findall(r"\b\d{1,3}\b", variable.value)[:2]]
        feed = feed_by_name(variable)
        if feed and feed.role is Role.BODY and len(set(values)) == 2 and all(values):
            return feed, values[0] > values[1]
    return None


def _is_given_column(code: Outline, function: Function, parameters: Sequence[Feed], columns: Feed) -> bool:
    """Whether the program's own game puts the head's column into what the function takes for x."""
    place = next((at for at, feed in enumerate(parameters) if feed[1:3] == (Role.HEAD, "x")), None)
    if place is None:
        return columns.axis == "x" and columns.variable.name in code.used_by(function)
    call = (
        rf"\b{re.escape(function.name)}\s*\((?:[^,;]*,){{{place}}}\s*{re.escape(columns.variable.name)}\s*\["
    )
    return bool(re.search(call, code.code))
