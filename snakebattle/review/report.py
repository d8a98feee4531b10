"""Holds all that a review says of a game."""

from typing import NamedTuple

from snakebattle.review.moment import Moment
from snakebattle.review.statistics import Statistics


class PlayerReview(NamedTuple):
    """One player's figures, costliest moments and best moment."""

    name: str
    statistics: Statistics
    facts: tuple[str, ...]
    """Up to four lines of at most 28 columns, on the player's luck with food and on their reaction."""
    moments: tuple[Moment, ...] = ()
    """Up to three moves that cost this player most, with the costliest first."""
    best: Moment | None = None
    """The best thing that this player did, if anything stands out."""
    is_complete: bool = False
    """Whether the search for this player's moments has finished."""

    def to_json(self) -> dict[str, object]:
        """Return this player's entry in `review --json`, which lists the costly moments elsewhere."""
        return {
            "name": self.name,
            "accuracy": round(self.statistics.accuracy, 3),
            "food": self.statistics.food._asdict(),
            "reaction": self.statistics.reaction._asdict(),
            "tip": self.statistics.tip,
            "best": self.best.to_json() if self.best else None,
        }


class Review(NamedTuple):
    """The review of one game: each player's part, and everybody's chance of winning at each tick."""

    players: tuple[PlayerReview, ...]
    """The players by seat."""
    first_tick: int
    chances: tuple[tuple[float, ...], ...]
    """Each seat's chance of winning, at every tick from `first_tick` on. A game alone has none."""

    def to_json(self) -> dict[str, object]:
        """Return what `review --json` prints."""
        return {
            "players": [player.to_json() for player in self.players],
            "first_tick": self.first_tick,
            "chances": [[round(chance, 4) for chance in by_seat] for by_seat in self.chances],
            "moments": [moment.to_json() for player in self.players for moment in player.moments],
        }


class ReviewProgress(NamedTuple):
    """How much of a review is done, with the review so far if it has grown."""

    done: float
    """The share of the work that is done, from 0 to 1."""
    review: Review | None = None
    """The review so far, or None if nothing has been added to it since the last step."""
