"""The shape of a student's file: which function to call, and all that the text says of how to call it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from snakebattle.players.c.reading.inputs import (
    Input,
    Role,
    are_four_numbers,
    global_inputs,
    input_by_name,
    parameter_inputs,
)
from snakebattle.players.c.reading.outline import Function, Outline, global_of, spells_all_moves
from snakebattle.players.faults import UnsupportedBotError

SHAPE_NEEDED = (
    "The shape needed is char whereGoNext(int Hx, int Hy, int Fx, int Fy), "
    "with a global char map[12][12] that it reads as map[y][x]."
)
LAB_LETTERS = "*$XH "
"""These are the lab's letters for wall, food, body, head and floor."""

# These find the names of the macros or constants that give each of LAB_LETTERS.
_LETTER_NAMES = ("wall", "food|money", "body", "head", "blank|black|empty|space")
_LAB_NAME = re.compile(r"where_?go_?next", re.IGNORECASE)
_LIKELY_NAME = re.compile(r"where|next|auto|smart|decide|choose|(?:\b|_)ai|ai\b", re.IGNORECASE)
_KEYBOARD_CALLS = {"getchar", "getch", "_getch", "scanf", "cin"}


class Shape(NamedTuple):
    """What the text of a file says about its function. `conventions.py` settles the rest by trying."""

    function: str
    namespace: str
    parameters: tuple[Input, ...]
    globals: tuple[Input, ...]
    letters: str
    """These are the file's own letters for each of LAB_LETTERS."""
    spells_moves_in_capitals: bool
    may_return_numbers: bool
    may_remember: bool
    """It keeps a value from one call to the next, so a position from nowhere may be unfair to it."""
    unset_globals: tuple[str, ...]
    """It reads these globals, and neither it nor the game gives them the values that its program would."""
    cell_letters: str
    """These are the characters with which it compares the cells of the map."""
    drawn_letters: str
    """These are the characters that the rest of the file may put into its own map."""
    drawn_size: tuple[int, int] | None
    """These are the columns and rows of the map that the file starts with, if it spells them out."""
    starts_head_first: bool | None
    """This is what the first values in the arrays of its body suggest, if they have any."""
    draws_lab_start: bool
    """Its map starts as the lab's does, which makes `starts_head_first` certain."""
    x_is_column: bool
    """The rest of its program leaves no doubt that x is the column."""
    places_food_by_row: bool
    """It has `map[foodX][foodY]`, whatever x means to its snake."""
    draws_x_first: bool
    """The rest of the file puts its snake into its map as in `map[snakeX[i]][snakeY[i]]`."""
    has_main: bool

    def inputs(self, role: Role) -> list[Input]:
        """Return the parameters and globals that have this role."""
        return [each for each in (*self.parameters, *self.globals) if each.role is role]

    @property
    def has_lab_name(self) -> bool:
        """Whether the function is called whereGoNext, in any case."""
        return bool(_LAB_NAME.fullmatch(self.function))

    @property
    def has_lab_signature(self) -> bool:
        """Whether the function is a whereGoNext of four numbers, as the lab asks."""
        return self.has_lab_name and are_four_numbers([each.variable for each in self.parameters])


def lab_function(outline: Outline) -> Function | None:
    """Return whereGoNext, whatever its case and underscores, or None if the file does not define it."""
    named = (each for each in outline.functions.values() if _LAB_NAME.fullmatch(each.name))
    # The lab's sheet has pseudocode that starts with "function whereGoNext", and reports quote it.
    return next((each for each in named if each.returns.type != "function"), None)


def find_function(outline: Outline) -> Function | None:
    """Return whereGoNext, or else the function that looks most like it, or None if none does."""
    if function := lab_function(outline):
        return function
    likely = [each for each in outline.functions.values() if _may_choose_a_move(each)]
    # A helper may be right where the function that calls it is wrong.
    helpers = {name for each in likely for name in outline.names_used_by(each) - {each.name}}
    main = outline.functions.get("main")
    called_by_main = outline.names_used_by(main) if main else set()

    def likeness(function: Function) -> tuple[bool, ...]:
        """Return a key that prefers a function that main calls, a likely name, and all four moves."""
        has_likely_name = bool(_LIKELY_NAME.search(function.name))
        return function.name in called_by_main, has_likely_name, spells_all_moves(function.literals)

    return max((each for each in likely if each.name not in helpers), key=likeness, default=None)


def _may_choose_a_move(function: Function) -> bool:
    """Say whether its result, and its name or letters, are those of a function that chooses a move."""
    returns = function.returns
    if function.name == "main" or function.body.uses & _KEYBOARD_CALLS or returns.bounds:
        return False
    returns_a_move = returns.has_type_word("char") or returns.has_type_word("int")
    return returns_a_move and bool(_LIKELY_NAME.search(function.name) or spells_all_moves(function.literals))


def find_shape(file_name: str, outline: Outline) -> Shape:
    """Return the shape of this file, or raise UnsupportedBotError if the game cannot call it."""
    function = find_function(outline)
    if not function:
        reason = f"{file_name} has no whereGoNext, and we found no other function that returns a move."
        raise UnsupportedBotError(reason, SHAPE_NEEDED)
    try:
        _check_callable(function)
        parameters = parameter_inputs(outline, function)
        filled = global_inputs(outline, function, parameters)
    except UnsupportedBotError as error:
        raise UnsupportedBotError(cannot_call(file_name, function.name, str(error)), SHAPE_NEEDED) from None

    reached = outline.reachable_from(function)
    literals = {text for each in reached for text in each.literals}
    # A function that has the letters at hand and returns their index has forgotten to look it up.
    letters_at_hand = outline.literals if function.returns.has_type_word("char") else function.literals
    rows = _drawn_rows(outline)
    start = _starting_body(outline)
    draws_lab_start = bool(start and any(re.match(r"\*X+H", row) for row in rows))
    food = {each.axis: each.variable.name for each in filled if each.role is Role.FOOD}
    cell_indices = {indices for each in outline.functions.values() for indices in each.body.cell_indices}
    return Shape(
        function.name,
        function.namespace,
        parameters,
        filled,
        letters=_own_letters(outline, rows),
        spells_moves_in_capitals="W" in literals and "w" not in literals,
        may_return_numbers=not spells_all_moves(letters_at_hand),
        may_remember=_may_remember(outline, reached),
        unset_globals=_unset_globals(outline, function, filled),
        cell_letters="".join(sorted({letter for each in reached for letter in each.body.cell_letters})),
        drawn_letters=_drawn_letters(outline, reached, rows),
        drawn_size=(len(rows[0]), len(rows)) if rows else None,
        starts_head_first=start.is_head_first if start else None,
        draws_lab_start=draws_lab_start,
        x_is_column=bool(
            start and draws_lab_start and _takes_as_x(outline, function, parameters, start.array)
        ),
        places_food_by_row=(food.get("x"), food.get("y")) in cell_indices,
        draws_x_first=_draws_x_first(outline, reached),
        has_main="main" in outline.functions,
    )


def cannot_call(file_name: str, function_name: str, cause: str) -> str:
    """Return the sentence that refuses a file, and that owns up to it if we only guessed its function."""
    if _LAB_NAME.fullmatch(function_name):
        return f"{file_name} has a shape that is not supported: {cause}."
    return f"{file_name} has no whereGoNext, so we tried {function_name} in its place, but {cause}."


def _check_callable(function: Function) -> None:
    """Raise UnsupportedBotError if the game could not get a move by calling this function."""
    if function.is_method:
        raise UnsupportedBotError(f"its {function.name} is a member of a class")
    if function.returns.bounds:
        raise UnsupportedBotError(f"its {function.name} returns a pointer, and not the move's letter")
    if function.returns.has_type_word("void"):
        raise UnsupportedBotError(f"its {function.name} returns nothing, and not the move's letter")


def _may_remember(outline: Outline, reached: Sequence[Function]) -> bool:
    """Say whether these functions have a static variable, or read a global before they set it."""
    assigned = {name for each in reached for name in each.body.assigns} & outline.variables.keys()
    return any(each.body.has_static_local or each.body.reads_first & assigned for each in reached)


def _unset_globals(outline: Outline, function: Function, filled: Sequence[Input]) -> tuple[str, ...]:
    """Return the globals that the function reads and would find without their proper values."""
    reached = outline.reachable_from(function)
    others = [each for each in outline.functions.values() if each not in reached]
    set_here = {name for each in reached for name in each.body.assigns}
    set_elsewhere = {name for each in others for name in each.body.assigns}
    never_set = {name for name, each in outline.variables.items() if not each.initializer} - set_here
    # What the function itself sets before anything reads it is only its scratch space.
    scratch = function.body.assigns - function.body.reads_first
    read = {name for each in reached for name in each.body.reads_first} - scratch
    # A struct counts as filled only if every member that the function reads is.
    variables = [each.variable for each in filled]
    partly_filled = {
        global_of(each.name) for each in outline.members_used_by(function) if each not in variables
    }
    wholly_filled = {global_of(each.name) for each in variables} - partly_filled
    return tuple(sorted((read & outline.variables.keys() & (set_elsewhere | never_set)) - wholly_filled))


def _drawn_rows(outline: Outline) -> list[str]:
    """Return the rows with which the file's own map starts, if they are written as strings."""
    for variable in outline.variables.values():
        rows = re.findall(r'"([^"]*)"', variable.initializer)
        if len(variable.bounds) == 2 and len(rows) > 4 and len(set(rows[0])) == 1:
            return rows
    return []


def _drawn_letters(outline: Outline, reached: Sequence[Function], rows: Sequence[str]) -> str:
    """Return the characters in the file's starting map, and in functions other than `reached`."""
    others = [each for each in outline.functions.values() if each not in reached]
    letters = {text for each in others for text in each.literals if len(text) == 1}
    return "".join(sorted(letters.union(*rows)))


def _draws_x_first(outline: Outline, reached: Sequence[Function]) -> bool:
    """Say whether a function other than `reached` uses the snake's x as the map's first index."""
    others = [each for each in outline.functions.values() if each not in reached]
    first_indices = [first for each in others for first, _ in each.body.cell_indices]
    return any(re.match(r"(?i)(snake|head|body|h)(\w*|\[.*\]\.|\.)x\b", index) for index in first_indices)


def _own_letters(outline: Outline, rows: Sequence[str]) -> str:
    """Return the file's letter for each of LAB_LETTERS, from its constants and its starting map.

    The lab's letter fills each gap. If food or floor would share a letter with anything, the result is
    LAB_LETTERS.
    """
    usual = rows[0][0] + LAB_LETTERS[1:] if rows else LAB_LETTERS
    letters = ""
    for pattern, default in zip(_LETTER_NAMES, usual, strict=True):
        named = (letter for name, letter in outline.named_letters.items() if re.search(pattern, name.lower()))
        letters += next(named, default)
    food, floor = letters[1], letters[4]
    # Food that looked like floor would hide that a function never eats.
    return letters if letters.count(food) == letters.count(floor) == 1 else LAB_LETTERS


class _StartingBody(NamedTuple):
    """What the first values in the arrays of the snake's body show."""

    array: Input
    """This is the array of the coordinate along which the snake lies."""
    is_head_first: bool


def _starting_body(outline: Outline) -> _StartingBody | None:
    """Return how the snake lies at the start, or None if the file does not spell that out."""
    for variable in outline.variables.values():
        values = [int(each) for each in re.findall(r"\b\d{1,3}\b", variable.initializer)[:2]]
        array = input_by_name(variable)
        if array and array.role is Role.BODY and len(set(values)) == 2 and all(values):
            return _StartingBody(array, values[0] > values[1])
    return None


def _takes_as_x(outline: Outline, function: Function, parameters: Sequence[Input], columns: Input) -> bool:
    """Say whether the file's own game gives the function an element of `columns` as the head's x."""
    array = columns.variable.name
    places = [place for place, each in enumerate(parameters) if (each.role, each.axis) == (Role.HEAD, "x")]
    if not places:
        return columns.axis == "x" and array in outline.names_used_by(function)
    calls = [call for each in outline.functions.values() for call in each.body.calls]
    given = [call.arguments[places[0] :] for call in calls if call.function == function.name]
    return any(arguments[0].startswith(f"{array}[") for arguments in given if arguments)
