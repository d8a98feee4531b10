"""A position, and what can happen to it. Named tuples, because a tick builds several."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from snakebattle.core.board import Board
from snakebattle.core.geometry import Cell, Direction
from snakebattle.core.rules import Rules


class Cause(StrEnum):
    WALL = "wall"
    SELF = "self"
    SNAKE = "snake"
    HEAD_ON = "head-on"
    STARVED = "starved"
    HAZARD = "hazard"
    UNKNOWN = "unknown"
    """A snake has gone from a Battlesnake game log, and no move explains it under the rules that we know."""


class End(StrEnum):
    TARGET = "target"
    LAST_ALIVE = "last-alive"
    ALL_CRASHED = "all-crashed"
    TICK_LIMIT = "tick-limit"
    FILLED = "filled"
    STALLED = "stalled"
    UNFINISHED = "unfinished"


@dataclass(frozen=True)
class Outcome:
    end: End
    winner: int | None = None
    """A seat, or None for a draw or a game alone."""


@dataclass(frozen=True)
class SeatEvent:
    """Something that happened to one snake."""

    tick: int
    player: int
    """The seat of the player that it happened to."""


@dataclass(frozen=True)
class Crash(SeatEvent):
    cell: Cell
    """Where the head went, which is off the board for a crash into the edge."""
    cause: Cause
    other: int | None = None
    """The seat of the snake that was hit."""


class Snake(NamedTuple):
    body: tuple[Cell, ...]
    """Head first. A snake that has crashed lies as it did before its last move."""
    heading: Direction
    score: int = 0
    health: int = 0
    crash: Crash | None = None

    @property
    def head(self) -> Cell:
        return self.body[0]

    @property
    def alive(self) -> bool:
        return self.crash is None


class State(NamedTuple):
    board: Board
    rules: Rules
    snakes: tuple[Snake, ...]
    """By seat, those that have crashed included."""
    food: tuple[Cell, ...]
    food_since: tuple[int, ...]
    """The tick at which each food appeared."""
    starts: tuple[Snake, ...]
    """The snakes as each round begins."""
    seed: int = 0
    tick: int = 0
    round: int = 1
    last_meal: int = 0
    hazards: tuple[Cell, ...] = ()
    """Cells that cost `rules.hazard_damage` health, once for each time that they are listed."""
    outcome: Outcome | None = None
    gold: Cell | None = None
    """The one of `food` that is golden."""

    def worth(self, cell: Cell) -> int:
        """The points for eating here: 0 where there is no food."""
        if cell not in self.food:
            return 0
        return self.rules.gold_worth if cell == self.gold else 1

    def time_left(self, cell: Cell) -> int | None:
        """Ticks until this food vanishes or moves, so the most steps in which it can be eaten.

        None for food that stays, and where there is no food.
        """
        life = self.rules.gold_life if cell == self.gold else self.rules.food_life
        if not life or cell not in self.food:
            return None
        return self.food_since[self.food.index(cell)] + life - self.tick

    def occupied(self) -> set[Cell]:
        """The cells under living snakes."""
        return {cell for snake in self.snakes if snake.crash is None for cell in snake.body}


@dataclass(frozen=True)
class Meal(SeatEvent):
    cell: Cell
    worth: int = 1


@dataclass(frozen=True)
class NewRound:
    tick: int
    wreck: State
    """The last round as it ended, before the snakes went back to their starts."""


Event = Meal | Crash | NewRound
