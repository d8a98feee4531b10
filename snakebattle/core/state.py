"""A position, and the events that can happen in one.

Positions are named tuples because those are quick to make, and every tick makes several.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from snakebattle.core.board import Board
from snakebattle.core.geometry import Cell, Direction
from snakebattle.core.rules import Rules


class Cause(StrEnum):
    """What made a snake crash."""

    WALL = "wall"
    SELF = "self"
    SNAKE = "snake"
    HEAD_ON = "head-on"
    STARVED = "starved"
    HAZARD = "hazard"
    UNKNOWN = "unknown"
    """A snake has gone from a Battlesnake game log, and no move explains it under the rules that we know."""


class End(StrEnum):
    """The way in which a game ended."""

    TARGET = "target"
    LAST_ALIVE = "last-alive"
    ALL_CRASHED = "all-crashed"
    TICK_LIMIT = "tick-limit"
    FILLED = "filled"
    """A snake alone has filled the board."""
    STALLED = "stalled"
    """Nobody has eaten for as long as `Rules.stall_factor` allows."""
    UNFINISHED = "unfinished"
    """The game was cut short."""


@dataclass(frozen=True)
class Outcome:
    """How a game ended, and who won it."""

    end: End
    winner: int | None = None
    """The winner's seat, or None for a draw or a game alone."""


@dataclass(frozen=True)
class SeatEvent:
    """Something that happened to one snake."""

    tick: int
    player: int
    """The seat of the player that it happened to."""


@dataclass(frozen=True)
class Crash(SeatEvent):
    """A snake has crashed, or has run out of health."""

    cell: Cell
    """Where the head went, which is off the board for a crash into the edge."""
    cause: Cause
    other: int | None = None
    """The seat of the snake that was hit."""


class Snake(NamedTuple):
    """One snake in a position: where it lies, its points and health, and its crash if it has had one."""

    body: tuple[Cell, ...]
    """Its cells, head first. A snake that has crashed lies as it did before its last move."""
    heading: Direction
    score: int = 0
    health: int = 0
    """It starves when this falls to 0. Under rules without hunger it means nothing."""
    crash: Crash | None = None

    @property
    def head(self) -> Cell:
        return self.body[0]

    @property
    def alive(self) -> bool:
        return self.crash is None


class State(NamedTuple):
    """A position: all that there is to know about a game between two ticks."""

    board: Board
    rules: Rules
    snakes: tuple[Snake, ...]
    """The snakes by seat, including those that have crashed."""
    food: tuple[Cell, ...]
    food_since: tuple[int, ...]
    """The tick at which each food appeared."""
    starts: tuple[Snake, ...]
    """The snakes as each round begins."""
    seed: int = 0
    tick: int = 0
    round: int = 1
    last_meal: int = 0
    """The tick at which any snake last ate."""
    hazards: tuple[Cell, ...] = ()
    """Cells that cost `rules.hazard_damage` health, once for each time that they are listed."""
    outcome: Outcome | None = None
    """How the game ended, or None while it goes on."""
    gold: Cell | None = None
    """The cell in `food` that is golden, if one is."""

    def worth(self, cell: Cell) -> int:
        """Return the points for eating here, which are 0 where there is no food."""
        if cell not in self.food:
            return 0
        return self.rules.gold_worth if cell == self.gold else 1

    def time_left(self, cell: Cell) -> int | None:
        """Return the ticks until this food vanishes or moves, so the most steps in which it can be eaten.

        It is None for food that stays, and where there is no food.
        """
        life = self.rules.gold_life if cell == self.gold else self.rules.food_life
        if not life or cell not in self.food:
            return None
        return self.food_since[self.food.index(cell)] + life - self.tick

    def occupied(self) -> set[Cell]:
        """Return the cells under living snakes."""
        return {cell for snake in self.snakes if snake.crash is None for cell in snake.body}


@dataclass(frozen=True)
class Meal(SeatEvent):
    """A snake has eaten the food on `cell`, for `worth` points."""

    cell: Cell
    worth: int = 1


@dataclass(frozen=True)
class NewRound:
    """Crashes have ended a round, and the snakes are back at their starts."""

    tick: int
    wreck: State
    """The last round as it ended, before the snakes went back to their starts."""


Event = Meal | Crash | NewRound
