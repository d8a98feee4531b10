"""The kinds of reason that hunter gives, each with the fact that it claims.

benchmarks/reasons.py checks each fact by the game's own rules. Steps are counted round walls and after
tails. No fact knows of food that is yet to appear.
"""

from enum import Enum, auto
from typing import NamedTuple

NEAR = 5
"""A rival is near if the heads are at most this many steps apart after the move, ignoring walls."""
FEW_CELLS = 10
"""Less room than this is little, however short the snake."""


class Kind(Enum):
    """The claim that a reason makes about hunter's move."""

    TRAPPED = auto()
    """Every cell beside its head is a wall, a deadly hazard or under a snake."""
    ONLY_WAY = auto()
    """The same is true of the three moves that it does not make."""
    CORNERED = auto()
    """It has no safe move: whatever it does, it can be made to crash or starve."""
    LAST_CHANCE = auto()
    """Whatever it does, it can be made to crash or to lose the game."""
    WIN = auto()
    """It wins within that many ticks, whatever its one rival does."""
    TRAP = auto()
    """Its one rival crashes or loses the game, whatever that does."""
    POSSIBLE_WIN = auto()
    """Among several rivals, it can win in that many ticks along its path."""
    POSSIBLE_TRAP = auto()
    """Among several rivals, one can crash along its path while it lives."""
    BOTH_CRASH = auto()
    """It and the rival both crash if they keep to the paths that it expects."""
    ON_POINTS = auto()
    """Those paths end the game in that many ticks, and it does not win."""
    CUTTING_OFF = auto()
    """After this tick the rival is first to only that many cells, which is under half of its own."""
    SHORT_OF_ROOM = auto()
    """After this tick it is first to only that many cells, which is under half of the rival's."""
    GOLD = auto()
    """The move begins a shortest way to the gold, of that many steps, which arrives in time."""
    FIRST_TO_FOOD = auto()
    """The move begins a shortest way to an ordinary food, and every rival needs more steps."""
    GOLD_TOO_FAR = auto()
    """It is first to a food in that way, and cannot reach the gold in time."""
    GOLD_LOST = auto()
    """It is first to a food in that way, and a rival needs fewer steps to the gold."""
    HUNTING = auto()
    """A rival is near, and without the `attack` and `room` parts another move would score best."""
    AVOIDING_HEAD_ON = auto()
    """Another move could meet a rival that is at least as long, and this one cannot."""
    AVOIDING_TRAP = auto()
    """After the move that it names, it could be made to crash or to lose the game."""
    SHADOWING = auto()
    """A shorter rival is near, and the move is a detour from a food that it could reach no later."""
    FOOD_CAN_WAIT = auto()
    """The move is a detour from a food, and it would still arrive first."""
    LEVEL = auto()
    """Going this way, it and a rival would reach a food in the same tick."""
    NEXT_FOOD = auto()
    """There is one ordinary food, and going this way it would arrive later than a rival."""
    BEATEN = auto()
    """A rival needs fewer steps to a food."""
    DETOUR = auto()
    """No rival needs fewer steps to a food, but going this way it would arrive later than one, or never."""
    DISTANT_FOOD = auto()
    """The food is at least that many steps away, and the move leads nearer."""
    NO_FOOD = auto()
    """It can reach no ordinary food in time, within the range of its flood fill."""
    KEEPING_ROOM = auto()
    """The rules give nothing for food."""


class Reason(NamedTuple):
    """The words that explain a move, and the kind of claim that they make."""

    kind: Kind
    text: str
    """This fits two lines of 28 columns. A share of the floor in it is the snake's present territory."""
