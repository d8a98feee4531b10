"""The options that a user may give for a game, and how they become its setup."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from random import randrange
from typing import Any

from snakebattle.core.board import Board
from snakebattle.core.rules import Rules, default_rules
from snakebattle.games.setup import Setup
from snakebattle.mapping.library import default_map, load_map
from snakebattle.players.roster import DEFAULT_TIMEOUT_MS, Entrant


@dataclass(frozen=True)
class GameOptions:
    """The options of a game, as the flags name them. None takes the default, and 0 lifts a limit."""

    map: str | None = None
    rules: str | None = None
    seed: int | None = None
    target: int | None = None
    max_ticks: int | None = None
    food: int | None = None
    food_life: int | None = None
    wrap: bool = False
    think_ms: int | None = None
    timeout_ms: int = DEFAULT_TIMEOUT_MS

    def given_flags(self) -> list[str]:
        """Return the flags, such as "--max-ticks", of the options that differ from their defaults."""
        names = [field.name for field in fields(self) if getattr(self, field.name) != field.default]
        return [f"--{name.replace('_', '-')}" for name in names]

    def next_seed(self) -> int:
        """Return the seed for another game: the one that the user gave, or else a random one."""
        return randrange(1_000_000) if self.seed is None else self.seed

    def rules_for(self, snakes: int) -> Rules:
        """Return the chosen rule set, or the default for this many snakes, as the options change it."""
        rules = Rules.named(self.rules) if self.rules else default_rules(snakes)
        given = {
            "target": self.target,
            "max_ticks": self.max_ticks,
            "food": self.food,
            "food_life": self.food_life,
        }
        # An option of 0 means no limit, which the rules write as None.
        changes: dict[str, Any] = {name: value or None for name, value in given.items() if value is not None}
        return replace(rules, **changes)

    def setup(
        self, entrants: Sequence[Entrant], *, board: Board | None = None, rules: Rules | None = None
    ) -> Setup:
        """Return a game between these entrants. A `board` or `rules` given here overrides the options.

        The option `wrap` still applies to such a board.
        """
        rules = rules or self.rules_for(len(entrants))
        seed = self.next_seed()
        board = board or load_map(self.map or default_map(rules), seed=seed)
        if self.wrap:
            board = replace(board, wrap=True)
        return Setup(board, rules, tuple(entrants), seed, think_ms=self.think_ms, timeout_ms=self.timeout_ms)
