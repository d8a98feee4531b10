"""A position in the search. Its cells are bitboards, and it is never changed once it has successors.

These are classes with slots, because the search builds three for every tick and named tuples take longer.
"""

from dataclasses import dataclass


@dataclass(slots=True)
class BitSnake:
    """A snake as the search holds it, with each cell as one bit of an integer."""

    head: int
    trail: tuple[int, ...]
    """The cell that its tail frees on each coming tick, or 0 for none. It is as long as the snake."""
    health: int
    """Under rules without hunger this is always 1."""
    meal_plies: tuple[int, ...]
    """The plies at which it has eaten ordinary food since the search began."""
    gold_ply: int = 0
    """The ply at which it has eaten the gold, or 0 if it has not."""


NO_RIVAL = BitSnake(head=0, trail=(0,), health=1, meal_plies=())
"""This stands in for the rival of a snake that plays alone."""


@dataclass(slots=True)
class Position:
    """The two snakes, the free cells and the food, `ply` ticks after the search began."""

    me: BitSnake
    rival: BitSnake
    free: int
    """The floor cells that no snake lies on."""
    food: int
    """The food that is left, gold included. No new food appears in the search."""
    ply: int = 0
    me_alive: bool = True
    rival_alive: bool = True
    next_food_value: float = 0.0
    """What my place was worth for the next food when the last one went. It is 0 until then."""
    previous: "Position | None" = None
    surprises: int = 0
    """How many of the rival's moves so far went against its habit. It stays 0 for a rival without one."""

    def passable(self) -> int:
        """Return the cells that are free, or that a tail may leave in this tick."""
        return self.free | self.me.trail[0] | self.rival.trail[0]

    def line(self) -> list["Position"]:
        """Return the position after each tick from the start of the search, ending with this one."""
        if self.previous is None:
            return []
        return [*self.previous.line(), self]
