"""Ratings on the Elo scale. They are a Bradley-Terry fit to all the games at once, so order cannot matter."""

from collections.abc import Sequence
from math import exp, log, sqrt
from typing import NamedTuple

AVERAGE = 1500
_ELO_PER_STRENGTH = 400 / log(10)
# Before any game, a bot is believed to be about 500 from the average. That keeps an unbeaten one finite.
_PRIOR_VARIANCE = (500 / _ELO_PER_STRENGTH) ** 2
_Z_95 = 1.96

Matrix = list[list[float]]


class Rating(NamedTuple):
    """`elo` is the rating, and its 95% interval goes from `low` to `high`."""

    elo: int
    low: int
    high: int


def fit_ratings(points: Sequence[Sequence[float]]) -> list[Rating]:
    """Return each bot's rating. `points[i][j]` is what bot i took from bot j, where a win is worth 1."""
    count = len(points)
    # The difference between two strengths is the log of the odds that the stronger bot wins.
    strengths = [0.0] * count
    for _ in range(100):  # This is Newton's method, which needs about eight rounds.
        gradient, curvature = _derivatives(points, strengths)
        covariance = _inverse(curvature)
        steps = [sum(a * b for a, b in zip(row, gradient, strict=True)) for row in covariance]
        longest = max(map(abs, steps), default=0)
        strengths = [each + step / max(1, longest) for each, step in zip(strengths, steps, strict=True)]
        if longest < 1e-6:
            break
    ratings = []
    for bot, strength in enumerate(strengths):
        # Ratings are relative to the field, so doubt about the level of the whole field is left out.
        margin = _Z_95 * _ELO_PER_STRENGTH * sqrt(max(0, covariance[bot][bot] - _PRIOR_VARIANCE / count))
        elo = AVERAGE + _ELO_PER_STRENGTH * strength
        ratings.append(Rating(round(elo), round(elo - margin), round(elo + margin)))
    return ratings


def _derivatives(points: Sequence[Sequence[float]], strengths: list[float]) -> tuple[list[float], Matrix]:
    """Return the gradient of the log-posterior at these strengths, and its Hessian negated."""
    gradient = [-strength / _PRIOR_VARIANCE for strength in strengths]
    curvature = [[0.0] * len(strengths) for _ in strengths]
    for bot, strength in enumerate(strengths):
        curvature[bot][bot] = 1 / _PRIOR_VARIANCE
        for rival, rival_strength in enumerate(strengths):
            games = points[bot][rival] + points[rival][bot]
            expected = 1 / (1 + exp(rival_strength - strength))
            gradient[bot] += points[bot][rival] - games * expected
            curvature[bot][bot] += games * expected * (1 - expected)
            curvature[bot][rival] -= games * expected * (1 - expected)
    return gradient, curvature


def _inverse(matrix: Matrix) -> Matrix:
    """Return the inverse of a positive definite matrix, by Gauss-Jordan elimination without pivoting."""
    size = len(matrix)
    rows = [row + [float(index == column) for column in range(size)] for index, row in enumerate(matrix)]
    for index in range(size):
        pivot = [value / rows[index][index] for value in rows[index]]
        rows[index] = pivot
        for other, row in enumerate(rows):
            if other != index:
                rows[other] = [value - row[index] * by for value, by in zip(row, pivot, strict=True)]
    return [row[size:] for row in rows]
