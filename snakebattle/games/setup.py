"""Everything that fixes a game before it starts."""

from dataclasses import dataclass
from datetime import date

from snakebattle.core.board import Board
from snakebattle.core.opening import new_game
from snakebattle.core.rules import Rules
from snakebattle.core.state import State
from snakebattle.players.roster import DEFAULT_TIMEOUT_MS, Entrant, check_bot, check_entrant, player_name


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
    trial: bool = False
    """A try of a map in the making, which sets no record."""
    stage: str = ""
    """The stage of the campaign that this game is."""
    day: date | None = None
    """The day whose daily challenge this game is."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(map(player_name, self.entrants))

    def opening(self) -> State:
        if self.resume:
            return self.resume._replace(seed=self.seed)
        return new_game(self.board, len(self.entrants), self.rules, seed=self.seed, rotation=self.rotation)

    def check(self, *, on_screen: bool = True) -> None:
        """Raise now whatever would keep the game from starting."""
        self.opening()
        check = check_entrant if on_screen else check_bot
        for entrant in self.entrants:
            check(entrant, self.board)
