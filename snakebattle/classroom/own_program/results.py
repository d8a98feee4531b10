"""What was seen of a student's own program, or the reason why nothing can be said of it."""

from enum import Enum
from statistics import fmean
from typing import NamedTuple


class NoResult(Enum):
    """Why nothing can be said of a program, as a sentence for the user. None shows a mistake in it."""

    NO_MAIN = "We found no main to run."
    DOES_NOT_BUILD = "We could not build its own program here."
    CONCURRENT = "Its own program starts a timer, a thread or a process, and we do not run those."
    ASKS_FOR_KEYS = "Its own program asks for keys, and we did not see its snake steer itself."
    NO_MATRIX = "We saw no matrix with walls and an H for the head in the output of its own program."
    CANNOT_FOLLOW = "We could not follow a snake through the matrices that its own program printed."
    OVER_LIMIT = "We had to stop its own program before we saw its game end."


class OwnGame(NamedTuple):
    """What one run of a student's program showed: the food eaten, the moves made, and how it ended."""

    food: int
    """This is how much food the matrices show it eating."""
    moves: int
    is_lower_bound: bool
    """Whether a crash, a pause or the lab's limit on length ended it, or a last meal may be unprinted."""
    had_way_out: bool
    """Whether the program exited although the snake in `last_frame` had room to go on."""
    last_frame: tuple[str, ...]
    """These are the rows of the last matrix before any collision, with one character for each cell."""
    hangs: bool
    """Whether it ran on until we stopped it, with the head in one place for hundreds of matrices."""
    overrun: str
    """This says where it first went outside an array, as in "index 20, at my.c line 9", or is ""."""


class OwnProgram(NamedTuple):
    """Every game that the program was run for. None is left out."""

    games: tuple[OwnGame, ...]

    @property
    def food(self) -> float:
        """The mean of the food eaten in a game, on the program's own board."""
        return fmean(game.food for game in self.games)

    @property
    def is_lower_bound(self) -> bool:
        """Whether `food` must be given as "at least", and not held against the program."""
        return any(game.is_lower_bound for game in self.games)

    @property
    def never_moves(self) -> bool:
        """Whether every run printed hundreds of matrices, all with the head where it began."""
        return not any(game.moves for game in self.games)

    @property
    def position(self) -> tuple[str, ...]:
        """The rows of the last matrix of the game in which it ate least."""
        return min(self.games, key=lambda game: game.food).last_frame

    def as_json(self) -> dict[str, object]:
        """Return the `own_program` of `grade --json`."""
        return {"games": len(self.games), "food": round(self.food, 1), "at_least": self.is_lower_bound}
