"""What a bot sees, and what it answers."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from snakebattle.core.board import Board
from snakebattle.core.geometry import Cell, Direction
from snakebattle.core.state import Snake, State


class View(NamedTuple):
    """A position as one player may see it. It is read-only, and shows no pending move or future food."""

    state: State
    seat: int = 0
    """The index of this player's snake in `state.snakes`."""
    seconds: float | None = None
    """The time to think. With None a bot should do a fixed amount of work, so that games repeat."""

    @property
    def board(self) -> Board:
        """The walls and the floor, which do not change during a game."""
        return self.state.board

    @property
    def me(self) -> Snake:
        """This player's own snake."""
        return self.state.snakes[self.seat]

    @property
    def head(self) -> Cell:
        """The cell of this player's head."""
        return self.me.body[0]

    @property
    def food(self) -> tuple[Cell, ...]:
        """The cells that hold food, golden food included."""
        return self.state.food

    @property
    def rivals(self) -> tuple[Snake, ...]:
        """The other living snakes."""
        return tuple(
            snake for seat, snake in enumerate(self.state.snakes) if seat != self.seat and snake.alive
        )

    def beside(self, direction: Direction | str) -> Cell:
        """Return the cell that this move leads to."""
        return self.board.neighbour(self.head, Direction(direction))

    def worth(self, cell: Cell) -> int:
        """Return the points for eating here: more for golden food, and 0 where there is no food."""
        return self.state.worth(cell)

    def time_left(self, cell: Cell) -> int | None:
        """Return the most steps in which this food can be eaten before it goes, or None if it stays."""
        return self.state.time_left(cell)

    def is_free(self, cell: Cell) -> bool:
        """Return whether the cell is blank or food now. A tail counts as taken."""
        snakes = self.state.snakes
        return cell in self.board.floor and not any(snake.alive and cell in snake.body for snake in snakes)


class Decision(NamedTuple):
    """A move, with the thinking behind it for the overlays: each move's score, a path and a reason."""

    move: Direction
    scores: Mapping[Direction, int | float] | None = None
    path: Sequence[Cell] = ()
    """The cells that the bot expects to walk, starting with this move's."""
    reason: str = ""
    higher_is_better: bool = False
    rival_path: Sequence[Cell] = ()
    """The cells that it expects a rival to walk meanwhile."""
    parts: Mapping[Direction, Mapping[str, float]] | None = None
    """For each move, named terms that add up to its score. A move may be absent."""
    bounds: Collection[Direction] = ()
    """The moves whose score is only a bound: the true one is no better."""
    depth: int = 0
    """The ticks that it read ahead."""
    nodes: int = 0
    """The positions that it looked at."""


class Bot(Protocol):
    """Anything that can choose a snake's moves. One instance plays one game."""

    def where_go_next(self, view: View) -> Decision:
        """Return the move to make from this position."""


@runtime_checkable
class Searcher(Protocol):
    """A bot whose best move so far can be used before it has finished."""

    def deepen(self, view: View) -> Iterator[Decision]:
        """Yield the best decision so far as the search goes on. The caller may stop at any of them."""
