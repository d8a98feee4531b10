"""The cross-entropy method: try variations on the weights, and move to the mean of the best few."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean, pstdev
from typing import Self

Weights = dict[str, float]

GENERATION_SIZE = 20
"""How many sets of weights are tried before the distribution changes. Each plays one game."""
_ELITE_SHARE = 0.25
_MIN_SPREAD = 0.2


@dataclass(frozen=True)
class WeightDistribution:
    """A normal distribution for each weight: `weights` has the means, and `spreads` the deviations.

    The means are the best guess so far. Training never takes a spread below `_MIN_SPREAD`.
    """

    weights: Weights
    spreads: Weights

    @classmethod
    def untrained(cls, features: Collection[str]) -> Self:
        """Return the distribution that training starts from, with every weight at 0."""
        return cls(dict.fromkeys(features, 0.0), dict.fromkeys(features, 1.0))

    def sample(self, random: Random) -> Weights:
        """Return a set of weights to try, drawn at random around the best guess."""
        return {name: random.gauss(weight, self.spreads[name]) for name, weight in self.weights.items()}

    def updated(self, ranked: Sequence[Weights]) -> "WeightDistribution":
        """Return the distribution moved towards the best of the samples, which `ranked` lists first.

        A generation that was cut short moves it less.
        """
        elite_size = max(1, round(len(ranked) * _ELITE_SHARE))
        elite = ranked[:elite_size]
        step_size = len(ranked) / GENERATION_SIZE
        weights, spreads = {}, {}
        for name, weight in self.weights.items():
            tried, spread = [each[name] for each in elite], self.spreads[name]
            # Rounded, so that a bot's file can hold exactly these.
            weights[name] = round(weight + step_size * (fmean(tried) - weight), 2)
            # One game is mostly luck. With no least spread, the search would settle on a lucky guess.
            spreads[name] = spread + step_size * (pstdev(tried) + _MIN_SPREAD - spread)
        return WeightDistribution(weights, spreads)
