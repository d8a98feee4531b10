"""The ways in which one shape may be meant, which only trying can tell apart."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum, auto
from itertools import permutations, product
from typing import Any, NamedTuple

from snakebattle.core.geometry import DIRECTIONS, Direction
from snakebattle.players.c.reading.inputs import Role
from snakebattle.players.c.reading.shapes import LAB_LETTERS, Shape
from snakebattle.players.trials import Trial, trials


class Reading(NamedTuple):
    row_first: bool = False
    """What the file calls x is the row."""
    food_row_first: bool = False
    """The same, for the food alone."""
    head_first: bool = False
    pair_reversed: bool = False
    """An array of two coordinates has y before x."""
    letters: str = LAB_LETTERS
    fills_assigned: bool = False
    """Even the globals that the function sets itself are filled."""
    numbers: tuple[int, ...] = ()
    """What it returns for left, right, up and down, if not the letters."""

    def x_is_row(self, role: Role) -> bool:
        return self.row_first or (self.food_row_first and role is Role.FOOD)


def _head_orders(shape: Shape) -> list[bool]:
    likelier = bool(shape.starts_head_first)
    return [likelier, not likelier] if shape.feeds(Role.BODY) and not shape.draws_its_start else [likelier]


def _has_pair(shape: Shape) -> bool:
    return any(not feed.axis for role in (Role.HEAD, Role.FOOD) for feed in shape.feeds(role))


# For each field of Reading, the values that a shape leaves open, likeliest first. No row turns the map
# alone, reorders the letters of the moves, or turns the food unasked: those would hide real mistakes.
_CHOICES: dict[str, Callable[[Shape], Iterable[Any]]] = {
    "fills_assigned": lambda shape: [False, any(feed.assigned for feed in shape.globals)],
    "letters": lambda shape: [LAB_LETTERS, shape.letters],
    "pair_reversed": lambda shape: [False, _has_pair(shape)],
    "food_row_first": lambda shape: [False, shape.places_food_by_row],
    "row_first": lambda shape: [False, not shape.x_is_column],
    "head_first": _head_orders,
}
_NUMBERINGS = (
    *permutations(range(4)),
    *permutations(range(1, 5)),
    (75, 77, 72, 80),  # the arrow keys, as getch gives them
)
# The kinds of trial in which the way to the food is free, and those in which it is not.
_DIRECT = ("open", "food beside", "decoy")
_BLOCKED = ("body", "wall", "food behind")
_MOST_TIMEOUTS = 3
LAB_FLOOR = 100

Ask = Callable[[Reading, Trial], Direction | int | None]
"""Gives the move, a number that is none, or None for a fault. Raises TimeoutError."""


class Sense(IntEnum):
    """What a function's answers show under a reading, from the most to the least."""

    PLAYS = auto()
    """It always heads for the food or never crashes, which a wrong reading would not bring about."""
    STEERS = auto()
    """It has a move for each way that the food lies, but mixes them up."""
    IS_FIXED = auto()
    """It gives one answer, or fails, whatever it is fed."""
    NONE = auto()


class Fit(NamedTuple):
    sense: Sense
    mistakes: int
    """How many kinds it would take to explain the answers."""
    cost: float
    reading: Reading


def readings(shape: Shape) -> list[Reading]:
    values = (dict.fromkeys(choices(shape)) for choices in _CHOICES.values())
    return [Reading(**dict(zip(_CHOICES, each, strict=True))) for each in product(*values)]


def best_fit(shape: Shape, ask: Ask) -> Fit:
    """The reading that leaves the fewest mistakes. Of equals, the likeliest."""
    # Most who leave one end of the body out mean the head, so a step onto the tail hints at the wrong end.
    order_unknown = bool(shape.feeds(Role.BODY)) and shape.starts_head_first is None
    tried = [each for each in trials() if each.kind in (*_DIRECT, *_BLOCKED, *["tail"] * order_unknown)]
    fits, timeouts = [], 0
    for reading in readings(shape):
        try:
            answers = [ask(reading, trial) for trial in tried]
        except TimeoutError:
            answers, timeouts = [None] * len(tried), timeouts + 1
        numbered = shape.may_return_numbers and not any(isinstance(each, Direction) for each in answers)
        for numbers in [(), *(each for each in _NUMBERINGS if numbered and set(each) <= set(answers))]:
            fits.append(_fit(reading._replace(numbers=numbers), tried, answers))
        if timeouts == _MOST_TIMEOUTS or any(not fit.cost for fit in fits):
            break
    best = min(fits, key=lambda fit: fit[:3])
    # Another reading must prove itself before it replaces the likeliest.
    return best if best.sense <= Sense.STEERS else fits[0]


def _fit(reading: Reading, tried: Sequence[Trial], answers: Sequence[Direction | int | None]) -> Fit:
    meanings: dict[object, Direction] = dict(zip(reading.numbers or DIRECTIONS, DIRECTIONS, strict=True))
    moves = dict(zip(tried, map(meanings.get, answers), strict=True))
    crashes = Counter(trial.crash(move) if move else "fault" for trial, move in moves.items())
    del crashes[None]
    detours = Counter(
        trial.kind for trial, move in moves.items() if trial.kind in _DIRECT and move != trial.towards
    )
    onto_tail = sum(trial.kind == "tail" and move == trial.towards for trial, move in moves.items())
    if not (crashes and detours["open"]):
        sense = Sense.PLAYS
    elif {move for trial, move in moves.items() if trial.kind == "open"} == set(DIRECTIONS):
        sense = Sense.STEERS
    else:
        sense = Sense.IS_FIXED if len(set(answers)) == 1 else Sense.NONE
    cost = 10 * detours["open"] + 2 * crashes.total() + detours.total() + onto_tail / 10
    return Fit(sense, len(crashes) + len(detours), cost, reading)


def describe(shape: Shape, reading: Reading) -> list[str]:
    """The reading in a student's words, phrase by phrase."""

    def names(role: Role) -> list[str]:
        feeds = [feed for feed in shape.feeds(role) if reading.fills_assigned or not feed.assigned]
        return list(dict.fromkeys(feed.variable.name for feed in feeds))

    phrases = [] if shape.has_lab_name else [f"calls {shape.function}"]
    phrases += [f"reads {name}[row][column]" for name in names(Role.MAP)]
    for role, place in product((Role.HEAD, Role.FOOD, Role.BODY), (shape.parameters, shape.globals)):
        if feeds := [feed for feed in place if feed.role is role and feed.variable.name in names(role)]:
            y_first = feeds[0].axis == "y" if feeds[0].axis else reading.pair_reversed
            phrase = f"{role} from {' and '.join(feed.variable.name for feed in feeds)}"
            phrase += ", row first" * (reading.x_is_row(role) != y_first)
            phrases.append(
                phrase + f", head {'first' if reading.head_first else 'last'}" * (role is Role.BODY)
            )
    bounds = [feed.variable.bounds[0] for feed in shape.feeds(Role.BODY)]
    if (longest := min(map(int, filter(str.isdecimal, bounds)), default=LAB_FLOOR)) < LAB_FLOOR:
        phrases.append(f"only the {longest} cells nearest the head fit there")
    phrases += [f"length from {name}" for name in names(Role.LENGTH)]
    phrases += [f"the last move's letter from {name}" for name in names(Role.HEADING)]
    if reading.letters != LAB_LETTERS:
        phrases.append(f"its own letters: {legend(reading.letters)}")
    if reading.numbers:
        meanings = sorted(zip(reading.numbers, DIRECTIONS, strict=True))
        phrases.append("returns " + ", ".join(f"{number} for {move.word}" for number, move in meanings))
    return phrases


def legend(letters: str) -> str:
    meanings = ("wall", "food", "body", "head", "floor")
    return ", ".join(f"'{letter}' {meaning}" for letter, meaning in zip(letters, meanings, strict=True))
