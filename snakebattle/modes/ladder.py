"""The ladder: a win offers the next stronger opponent, and repeated losses offer a weaker one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from snakebattle.bots.catalogue import BUILT_IN, LADDER
from snakebattle.core.state import State
from snakebattle.games.setup import Mode, NextGame, Setup
from snakebattle.players.roster import HUMAN

LOSSES_FOR_EASIER = 2
"""After this many losses in a row to one opponent, the level below is offered."""


@dataclass(frozen=True)
class LadderLevel(Mode):
    """A person's free game in which every rival is the same one of the ladder's opponents."""

    opponent: str

    def introduction(self) -> tuple[str, str]:
        """Return the level's heading, and the advice on how to beat its opponent."""
        bot = BUILT_IN[self.opponent]
        return f"Level {bot.level}: {self.opponent}", bot.advice

    def next_game(self, setup: Setup, last: State, losses_in_a_row: Mapping[str, int]) -> NextGame | None:
        """Offer the level above after a win, and the level below after repeated losses.

        Return None in any other case, or if the ladder has no such level.
        """
        index = LADDER.index(self.opponent)
        has_won = last.outcome is not None and last.outcome.winner == 0
        if has_won and index + 1 < len(LADDER):
            opponent = LADDER[index + 1]
            label = f"level {BUILT_IN[opponent].level}: {opponent}"
        elif not has_won and index > 0 and losses_in_a_row.get(self.opponent, 0) >= LOSSES_FOR_EASIER:
            opponent = LADDER[index - 1]
            label = f"easier: {opponent}"
        else:
            return None
        rivals = [opponent] * (len(setup.entrants) - 1)
        return NextGame(label, replace(setup, entrants=(HUMAN, *rivals), mode=LadderLevel(opponent)))


def on_the_ladder(setup: Setup) -> Setup:
    """Return the game as a level of the ladder, if it is one. Any other game comes back unchanged.

    It is one if a person has the first seat, and every rival is the same one of the ladder's bots.
    """
    person, *rivals = setup.entrants
    for opponent in LADDER:
        if person == HUMAN and rivals and all(rival == opponent for rival in rivals):
            return replace(setup, mode=LadderLevel(opponent))
    return setup
