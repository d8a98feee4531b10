"""Everything that fixes a game before it starts: the board, the rules, the players and the mode."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from snakebattle.core.board import Board
from snakebattle.core.opening import new_game
from snakebattle.core.rules import SOLO, Rules
from snakebattle.core.state import State
from snakebattle.players.roster import DEFAULT_TIMEOUT_MS, Entrant, check_bot, check_entrant, player_name


class RecordEntry(NamedTuple):
    """What a mode adds to a finished game's row in the records. A free game adds nothing."""

    stage: str | None = None
    stars: int = 0
    day: date | None = None
    margin: int | None = None
    """In a daily challenge, the person's points less the opponent's."""


class NextGame(NamedTuple):
    """The game that the end card offers, besides playing the same one again."""

    label: str
    setup: "Setup | None"
    """None means that there is nothing left to play, and taking the offer leaves the game."""
    is_default: bool = False
    """Whether Enter takes this offer, where it would otherwise play again."""


@dataclass(frozen=True, kw_only=True)
class Mode:
    """What a game is played for: what it is called, how it is recorded, and what follows it.

    This class is a free game. Its subclasses are in `snakebattle.modes`.
    """

    speed: int | None = None
    """The ticks a second that the mode sets. With None, the player's settings decide."""
    overlays: tuple[str, ...] = ()
    """The overlays that are on when the game starts, besides the player's own."""
    asks_before_leaving: bool = True
    """Whether the player must confirm going back while the game is under way."""

    def title(self, setup: "Setup") -> str:
        """Return the game's name in the top line of the screen."""
        return setup.board.name

    def introduction(self) -> tuple[str, str] | None:
        """Return a heading and a sentence to show first, if any. `{pause}` stands for that action's key."""
        return None

    def opening(self, setup: "Setup") -> State:
        """Return the position that the game starts from."""
        snakes = len(setup.entrants)
        return new_game(setup.board, snakes, setup.rules, seed=setup.seed, rotation=setup.rotation)

    def goal_texts(self) -> list[str]:
        """Return the goals that earn a star each, as the player reads them."""
        return []

    def goals_met(self, last: State, events: Sequence[object]) -> list[bool]:
        """Return for each goal whether the game that ended in `last` has met it."""
        return []

    def record_entry(self, last: State, events: Sequence[object], slowest_speed: int) -> RecordEntry | None:
        """Return what the records should keep of a finished game, or None if it does not count.

        Here every game counts, except that of a snake alone under any rules but the solo ones.
        """
        is_alone = len(last.snakes) == 1
        if is_alone and last.rules.name != SOLO.name:
            return None
        return RecordEntry()

    def text_to_share(self, setup: "Setup", last: State, days_in_a_row: int) -> str:
        """Return the result as text for the player to copy, or "" if the mode has none."""
        return ""

    def rematch(self, setup: "Setup", seed: int) -> "Setup":
        """Return the game that "play again" starts, given a fresh seed that it may use."""
        return replace(setup, seed=seed)

    def next_game(self, setup: "Setup", last: State, losses_in_a_row: Mapping[str, int]) -> NextGame | None:
        """Return what to offer after the game that ended in `last`. `losses_in_a_row` is by opponent."""
        return None


@dataclass(frozen=True)
class Setup:
    """One game, ready to start. The same setup gives the same game, if its players repeat their moves."""

    board: Board
    rules: Rules
    entrants: tuple[Entrant, ...]
    """Who plays each seat. A seat is the entrant's place on the command line, whatever the rotation."""
    seed: int
    rotation: int = 0
    """How many starts each snake is moved on by, so that a match is fair."""
    think_ms: int | None = None
    """The time that a built-in bot may think for each move, or None for its own default."""
    timeout_ms: int = DEFAULT_TIMEOUT_MS
    mode: Mode = Mode()

    @property
    def names(self) -> tuple[str, ...]:
        """Each entrant's name, by seat."""
        return tuple(map(player_name, self.entrants))

    def opening(self) -> State:
        """Return the position that the game starts from."""
        return self.mode.opening(self)

    def check(self, *, on_screen: bool = True) -> None:
        """Raise SnakeBattleError now if the map, the rules or an entrant keeps the game from starting.

        Without `on_screen`, every entrant must be a bot.
        """
        self.opening()
        check = check_entrant if on_screen else check_bot
        for entrant in self.entrants:
            check(entrant, self.board)
