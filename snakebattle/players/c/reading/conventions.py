"""What a file's text leaves open, such as whether x is the row, and settling it by trying each way."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum, auto
from itertools import product
from typing import Any, NamedTuple

from snakebattle.core.geometry import DIRECTIONS, Direction
from snakebattle.players.c.reading.inputs import Input, Role
from snakebattle.players.c.reading.shapes import LAB_LETTERS, Shape
from snakebattle.players.trials import LAB_FLOOR_CELLS, Trial, TrialKind, all_trials

_BLOCKED_KINDS = (TrialKind.BODY_AHEAD, TrialKind.WALL_AHEAD, TrialKind.FOOD_BEHIND)
_MOST_TIMEOUTS = 3


class Convention(NamedTuple):
    """One way to fill a function's inputs and to understand its answer."""

    row_first: bool = False
    """What the file calls x is the row."""
    food_row_first: bool = False
    """What the file calls the food's x is the row, though the snake's x may be the column."""
    head_first: bool = False
    """The arrays of the body start with the head."""
    pair_reversed: bool = False
    """An array of two coordinates has y before x."""
    letters: str = LAB_LETTERS
    """The map is drawn with these for wall, food, body, head and floor."""
    fills_assigned: bool = False
    """Even the globals that the function sets itself are filled."""
    numbers: tuple[int, ...] = ()
    """It returns these for left, right, up and down. This is empty if it returns letters."""

    def x_is_row(self, role: Role) -> bool:
        """Say whether what the file calls x is the row, for an input with this role."""
        return self.row_first or (self.food_row_first and role is Role.FOOD)


RawAnswer = Direction | int | None
"""A function's answer is a move, a number that is no move, or None for any other fault."""


class Behaviour(IntEnum):
    """What a function's answers show under one convention, from the most sensible to the least."""

    PLAYS = auto()
    """It always heads for the food or never crashes, which a wrong convention would not bring about."""
    STEERS = auto()
    """It has a different move for each way that the food lies, but not always the right one."""
    NEVER_VARIES = auto()
    """It gives one answer, or fails, in every position."""
    ERRATIC = auto()


class Fit(NamedTuple):
    """How well one convention explains a function's answers. Less is better in each field."""

    behaviour: Behaviour
    kinds_of_mistake: int
    weighted_mistakes: float
    convention: Convention


def possible_conventions(shape: Shape) -> list[Convention]:
    """Return the conventions that this shape leaves open, the likeliest first.

    None transposes the map alone, or reorders the letters of the moves, since that would hide real mistakes.
    """
    likely_order = bool(shape.starts_head_first)
    order_is_open = bool(shape.inputs(Role.BODY)) and not shape.draws_lab_start
    has_pair = any(not each.axis for each in (*shape.inputs(Role.HEAD), *shape.inputs(Role.FOOD)))
    choices: dict[str, list[Any]] = {
        "fills_assigned": [False, any(each.is_assigned for each in shape.globals)],
        "letters": [shape.letters, LAB_LETTERS],
        "pair_reversed": [False, has_pair],
        "food_row_first": [False, shape.places_food_by_row],
        "row_first": [False, not shape.x_is_column],
        "head_first": [likely_order, not likely_order] if order_is_open else [likely_order],
    }
    combinations = dict.fromkeys(product(*choices.values()))
    return [Convention(**dict(zip(choices, values, strict=True))) for values in combinations]


def best_fit(shape: Shape, ask: Callable[[Convention, Trial], RawAnswer]) -> Fit:
    """Return the convention under which the function makes the fewest mistakes, and of equals the likeliest.

    `ask` calls the function in one position, and raises TimeoutError if it takes too long. If the function
    steers under none, the likeliest is returned, whatever its mistakes. The search stops at the first
    flawless one, or once three have timed out.
    """
    trials = [each for each in all_trials() if each.has_free_way or each.kind in _BLOCKED_KINDS]
    if shape.inputs(Role.BODY) and shape.starts_head_first is None:
        # Most who skip one end of the body mean the head, so a step onto the tail hints at the wrong end.
        trials += [each for each in all_trials() if each.kind is TrialKind.TAIL_AHEAD]
    fits, timeouts = [], 0
    for convention in possible_conventions(shape):
        try:
            answers = [ask(convention, trial) for trial in trials]
        except TimeoutError:
            answers = [None] * len(trials)
            timeouts += 1
        if shape.may_return_numbers:
            convention = convention._replace(numbers=_numbers_for_moves(trials, answers))
        fits.append(_measure_fit(convention, trials, answers))
        is_flawless = fits[-1].behaviour is Behaviour.PLAYS and not fits[-1].weighted_mistakes
        if timeouts == _MOST_TIMEOUTS or is_flawless:
            break
    best = min(fits, key=lambda fit: (fit.behaviour, fit.kinds_of_mistake, fit.weighted_mistakes))
    # Another convention must prove itself before it replaces the likeliest.
    return best if best.behaviour <= Behaviour.STEERS else fits[0]


def _numbers_for_moves(trials: Sequence[Trial], answers: Sequence[RawAnswer]) -> tuple[int, ...]:
    """Return its numbers for food to the left, right, above and below, or () unless all four differ."""
    pairs = zip(trials, answers, strict=True)
    numbers = [each for trial, each in pairs if trial.kind is TrialKind.OPEN and isinstance(each, int)]
    return tuple(numbers) if len(set(numbers)) == len(DIRECTIONS) else ()


def _measure_fit(convention: Convention, trials: Sequence[Trial], answers: Sequence[RawAnswer]) -> Fit:
    """Return how sensible these answers to the trials are under this convention."""
    meanings: dict[RawAnswer, Direction] = dict(
        zip(convention.numbers or DIRECTIONS, DIRECTIONS, strict=True)
    )
    crashes, detours, weighted = _count_mistakes(trials, answers, meanings)
    pairs = zip(trials, answers, strict=True)
    in_the_open = {answer: trial.towards_food for trial, answer in pairs if trial.kind is TrialKind.OPEN}
    if not (crashes and detours[TrialKind.OPEN]):
        behaviour = Behaviour.PLAYS
    elif in_the_open.keys() == meanings.keys():
        behaviour = Behaviour.STEERS
        # Judge it by what it seems to mean, so that swapped letters do not decide the convention.
        crashes, detours, weighted = _count_mistakes(trials, answers, in_the_open)
    else:
        behaviour = Behaviour.NEVER_VARIES if len(set(answers)) == 1 else Behaviour.ERRATIC
    return Fit(behaviour, len(crashes) + len(detours), weighted, convention)


def _count_mistakes(
    trials: Sequence[Trial], answers: Sequence[RawAnswer], meanings: Mapping[RawAnswer, Direction]
) -> tuple[Counter[str], Counter[TrialKind], float]:
    """Return the crashes by cause, the detours by kind, and a sum in which each has its weight."""
    crashes: Counter[str] = Counter()
    detours: Counter[TrialKind] = Counter()
    steps_onto_tail = 0
    for trial, answer in zip(trials, answers, strict=True):
        move = meanings.get(answer)
        if cause := (trial.avoidable_crash(move) if move else "fault"):
            crashes[cause] += 1
        if trial.has_free_way and move != trial.towards_food:
            detours[trial.kind] += 1
        if trial.kind is TrialKind.TAIL_AHEAD and move == trial.towards_food:
            steps_onto_tail += 1
    weighted = 10 * detours[TrialKind.OPEN] + 2 * crashes.total() + detours.total() + steps_onto_tail / 10
    return crashes, detours, weighted


def describe_call(shape: Shape, convention: Convention) -> list[str]:
    """Return phrases that tell a student how the game calls the function, such as "food in Fx and Fy"."""

    def filled(inputs: Sequence[Input], role: Role) -> list[Input]:
        """Return those inputs with this role that the game fills under this convention."""
        with_role = [each for each in inputs if each.role is role]
        return [each for each in with_role if convention.fills_assigned or not each.is_assigned]

    def names(role: Role) -> list[str]:
        """Return the names of the variables that the game fills for this role, each once."""
        return list(dict.fromkeys(each.variable.name for each in filled(shape.inputs(role), role)))

    phrases = [] if shape.has_lab_name else [f"the function is {shape.function}"]
    phrases += [f"board in {name}[row][column]" for name in names(Role.MAP)]
    for role in (Role.HEAD, Role.FOOD, Role.BODY):
        groups = filled(shape.parameters, role), filled(shape.globals, role)
        phrases += [_describe_coordinates(group, convention) for group in groups if group]
    bounds = [each.variable.bounds[0] for each in shape.inputs(Role.BODY)]
    longest = min((int(bound) for bound in bounds if bound.isdecimal()), default=LAB_FLOOR_CELLS)
    if longest < LAB_FLOOR_CELLS:
        phrases.append(f"only the {longest} cells nearest the head fit there")
    phrases += [f"length in {name}" for name in names(Role.LENGTH)]
    phrases += [f"the last move's letter in {name}" for name in names(Role.HEADING)]
    if convention.letters != LAB_LETTERS:
        phrases.append(f"its own letters: {describe_letters(convention.letters)}")
    if convention.numbers:
        meanings = sorted(zip(convention.numbers, DIRECTIONS, strict=True))
        phrases.append("it returns " + ", ".join(f"{number} for {move.word}" for number, move in meanings))
    return phrases


def _describe_coordinates(inputs: Sequence[Input], convention: Convention) -> str:
    """Return a phrase such as "head in Hx and Hy, row first"."""
    role, axis = inputs[0].role, inputs[0].axis
    phrase = f"{role} in {' and '.join(each.variable.name for each in inputs)}"
    is_y_first = axis == "y" if axis else convention.pair_reversed
    if convention.x_is_row(role) != is_y_first:
        phrase += ", row first"
    if role is Role.BODY:
        phrase += ", head first" if convention.head_first else ", head last"
    return phrase


def describe_letters(letters: str) -> str:
    """Return a legend such as "'*' wall, '$' food, …" for letters in the order of LAB_LETTERS."""
    meanings = ("wall", "food", "body", "head", "floor")
    return ", ".join(f"'{letter}' {meaning}" for letter, meaning in zip(letters, meanings, strict=True))
