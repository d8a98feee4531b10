"""Who sits in each seat of a game, as the screen and the replays know them."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from snakebattle.bots.catalogue import BUILT_IN
from snakebattle.bots.learner.bot import Learner
from snakebattle.players.roster import HUMAN, Entrant, Origin, as_argument, origin, player_name

UNNAMED_PERSON = "You"
"""What a person is called until they choose a name."""
LEARNER = "learner"
OUTSIDE = "outside"
"""The kind of every bot that is not ours, such as a user's file or URL. Replays store this word."""


class Seat(NamedTuple):
    """The name and the kind of whoever plays one snake. A plain `seat` is an index into a list of these."""

    name: str
    kind: str
    """One of "human", a built-in bot's name, "learner" and "outside". It is never a path or a URL to run."""

    @classmethod
    def of(cls, name: str, entrant: Entrant) -> Self:
        """Return the seat of this entrant, under this name."""
        if origin(entrant) in (Origin.PERSON, Origin.BUILT_IN):
            return cls(name, as_argument(entrant))
        return cls(name, LEARNER if isinstance(entrant, Learner) else OUTSIDE)

    @property
    def is_person(self) -> bool:
        """Whether a person plays this snake, and not a bot."""
        return self.kind == HUMAN

    @property
    def is_you(self) -> bool:
        """Whether sentences address this player as "you", as in "You win"."""
        return self.is_person and self.name == UNNAMED_PERSON

    @property
    def is_greedy(self) -> bool:
        """Whether it is known to take the free cell that is nearest the food, as whereGoNext does."""
        return self.kind in BUILT_IN and not BUILT_IN[self.kind].searches

    @property
    def measures_round_walls(self) -> bool:
        """Whether it is known to count the steps round the walls, where whereGoNext measures through them."""
        return self.kind == LEARNER or (self.kind in BUILT_IN and BUILT_IN[self.kind].searches)


def seats_of(entrants: Sequence[Entrant], own_name: str = UNNAMED_PERSON) -> list[Seat]:
    """Return a game's seats. A person alone goes by `own_name`, and several people by their numbers.

    The first of several people keeps `own_name` if they have chosen it.
    """
    names = [f"Player {number}" for number in range(1, entrants.count(HUMAN) + 1)]
    if names and (len(names) == 1 or own_name != UNNAMED_PERSON):
        names[0] = own_name
    seats = []
    for entrant in entrants:
        name = names.pop(0) if entrant == HUMAN else player_name(entrant)
        seats.append(Seat.of(name, entrant))
    return seats
