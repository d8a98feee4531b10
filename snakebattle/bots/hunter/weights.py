"""What hunter values, in points. benchmarks/tune_hunter.py tunes these by self-play."""

from typing import NamedTuple

from snakebattle.core.rules import Rules


class Weights(NamedTuple):
    territory: float
    """For reaching the whole floor first."""
    claim: float
    """The share of a meal that being nearest to it is worth."""
    haste: float
    """The share of a meal that each tick of delay costs."""
    longer: float
    """For being the one who would survive a head-on."""
    cramped: float
    """Against having less room than length."""
    centre: float
    """Against being far from the middle."""


ROUNDS = Weights(territory=0.8, claim=0.8, haste=0.1, longer=0.2, cramped=3.0, centre=0.2)
ONE_LIFE = Weights(territory=1.0, claim=0.8, haste=0.1, longer=0.3, cramped=6.0, centre=0.3)
BATTLESNAKE = Weights(territory=4.0, claim=0.6, haste=0.1, longer=0.5, cramped=6.0, centre=0.3)


def weights_for(rules: Rules) -> Weights:
    return BATTLESNAKE if rules.battlesnake else ROUNDS if rules.rounds else ONE_LIFE
