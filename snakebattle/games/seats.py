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


class Seat(NamedTuple):
    """The name and the kind of whoever plays one snake."""

    name: str
    kind: str
    """One of "human", a built-in bot's name, "learner" and "outside". It is never a path or a URL to run."""

    @classmethod
    def of(cls, name: str, entrant: Entrant) -> Self:
        """The seat of this entrant, under this name."""
        if origin(entrant) in (Origin.PERSON, Origin.BUILT_IN):
            return cls(name, as_argument(entrant))
        return cls(name, LEARNER if isinstance(entrant, Learner) else OUTSIDE)

    @property
    def is_person(self) -> bool:
        return self.kind == HUMAN

    @property
    def is_you(self) -> bool:
        """Whether sentences address this player as "you", as in "You win"."""
        return self.is_person and self.name == UNNAMED_PERSON

    @property
    def measures_round_walls(self) -> bool:
        """Whether it is known to count the steps round the walls, where whereGoNext measures through them."""
        return self.kind == LEARNER or (self.kind in BUILT_IN and BUILT_IN[self.kind].searches)


def seats_of(entrants: Sequence[Entrant], own_name: str = UNNAMED_PERSON) -> list[Seat]:
    """The seats of a game. The first person goes by `own_name`, and any others by their number."""
    names = [f"Player {number}" for number in range(1, entrants.count(HUMAN) + 1)]
    if len(names) == 1 or own_name != UNNAMED_PERSON:
        names[:1] = [own_name]
    people = iter(names)
    return [
        Seat.of(next(people) if entrant == HUMAN else player_name(entrant), entrant) for entrant in entrants
    ]
