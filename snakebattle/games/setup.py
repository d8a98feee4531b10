"""Everything that fixes a game before it starts."""

from dataclasses import dataclass

from snakebattle.core.board import Board
from snakebattle.core.opening import new_game
from snakebattle.core.rules import Rules
from snakebattle.core.state import State
from snakebattle.players.roster import DEFAULT_TIMEOUT_MS, Entrant, check_entrant, player_name


@dataclass(frozen=True)
class Setup:
    board: Board
    rules: Rules
    entrants: tuple[Entrant, ...]
    """By seat. Rotation moves the starts, so a seat is always the place on the command line."""
    seed: int
    rotation: int = 0
    think_ms: int | None = None
    timeout_ms: int = DEFAULT_TIMEOUT_MS
    resume: State | None = None
    """The position that the game is taken over from."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(map(player_name, self.entrants))

    def opening(self) -> State:
        if self.resume:
            return self.resume._replace(seed=self.seed)
        return new_game(self.board, len(self.entrants), self.rules, seed=self.seed, rotation=self.rotation)

    def check(self) -> None:
        """Raise now whatever would keep the game from starting."""
        self.opening()
        for entrant in self.entrants:
            check_entrant(entrant, self.board)
