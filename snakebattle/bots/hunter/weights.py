"""What hunter values, in points. benchmarks/tune_hunter.py tunes these by self-play."""

from typing import NamedTuple

from snakebattle.core.rules import Rules


class Weights(NamedTuple):
    meal: float
    """For eating."""
    sated: float
    """How much less a meal matters for each cell that I am the longer by."""
    claim: float
    """The share of a meal that being first to reach it is worth."""
    haste: float
    """The share of a meal that each tick of delay costs."""
    larder: float
    """For each food in a snake's territory."""
    territory: float
    """For reaching the whole floor first."""
    squeeze: float
    """For holding all of the territory in sight, however little that is."""
    edge: float
    """The share of a cell's worth that it loses by lying against a wall."""
    prospect: float
    """For reaching the whole floor first at the moment when the next food appears."""
    longer: float
    """For being the one who would survive a head-on."""
    room: float
    """The territory that a snake needs, in lengths of itself."""
    cramped: float
    """Against having none of that room."""
    centre: float
    """Against being far from the middle."""
    pressure: float
    """Against each step between the two heads."""
    sight: float
    """How many steps of territory count."""


ROUNDS = Weights(
    meal=1.0, sated=0.0, claim=0.95, haste=0.03, larder=0.0, territory=0.54, squeeze=0.2, edge=0.0,
    prospect=0.5, longer=0.15, room=1.0, cramped=3.0, centre=0.25, pressure=0.06, sight=8,
)  # fmt: skip
ONE_LIFE = Weights(
    meal=1.0, sated=0.0, claim=0.95, haste=0.08, larder=0.0, territory=0.42, squeeze=0.4, edge=0.0,
    prospect=0.6, longer=0.3, room=1.0, cramped=6.0, centre=0.12, pressure=0.022, sight=8,
)  # fmt: skip
BATTLESNAKE = Weights(
    meal=2.1, sated=0.2, claim=0.56, haste=0.11, larder=0.22, territory=4.0, squeeze=1.0, edge=0.6,
    prospect=0.0, longer=1.2, room=1.8, cramped=7.0, centre=-0.1, pressure=0.025, sight=16,
)  # fmt: skip


def weights_for(rules: Rules) -> Weights:
    return BATTLESNAKE if rules.battlesnake else ROUNDS if rules.rounds else ONE_LIFE
