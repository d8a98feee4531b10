"""Elo-scale ratings fitted to all the results at once (Bradley-Terry), so their order cannot matter."""

from collections.abc import Sequence
from math import exp, log, sqrt
from typing import NamedTuple

AVERAGE = 1500
_ELO = 400 / log(10)
# The belief, before any game, that bots lie within this of the average keeps an unbeaten one finite.
_PRIOR_VARIANCE = (500 / _ELO) ** 2
_Z_95 = 1.96

Matrix = list[list[float]]


class Rating(NamedTuple):
    """A rating and its 95% interval."""

    elo: int
    low: int
    high: int


def rate(points: Sequence[Sequence[float]]) -> list[Rating]:
    """`points[i][j]` is what bot i took from bot j: 1 for each win, and a half for each draw."""
    count = len(points)
    strengths = [0.0] * count
    for _ in range(100):  # Newton's method, which needs about eight
        slope, curvature = _derivatives(points, strengths)
        covariance = _inverse(curvature)
        steps = [sum(a * b for a, b in zip(row, slope, strict=True)) for row in covariance]
        longest = max(map(abs, steps), default=0)
        strengths = [each + step / max(1, longest) for each, step in zip(strengths, steps, strict=True)]
        if longest < 1e-6:
            break
    ratings = []
    for bot, strength in enumerate(strengths):
        # Ratings are relative to the field, so doubt about the level of the whole field is left out.
        margin = _Z_95 * _ELO * sqrt(max(0, covariance[bot][bot] - _PRIOR_VARIANCE / count))
        elo = AVERAGE + _ELO * strength
        ratings.append(Rating(round(elo), round(elo - margin), round(elo + margin)))
    return ratings


def _derivatives(points: Sequence[Sequence[float]], strengths: list[float]) -> tuple[list[float], Matrix]:
    """The log-posterior's gradient, and its Hessian negated."""
    slope = [-strength / _PRIOR_VARIANCE for strength in strengths]
    curvature = [[0.0] * len(strengths) for _ in strengths]
    for bot, strength in enumerate(strengths):
        curvature[bot][bot] = 1 / _PRIOR_VARIANCE
        for rival, rival_strength in enumerate(strengths):
            games = points[bot][rival] + points[rival][bot]
            expected = 1 / (1 + exp(rival_strength - strength))
            slope[bot] += points[bot][rival] - games * expected
            curvature[bot][bot] += games * expected * (1 - expected)
            curvature[bot][rival] -= games * expected * (1 - expected)
    return slope, curvature


def _inverse(matrix: Matrix) -> Matrix:
    """Gauss-Jordan. The matrix is positive definite, so it needs no pivoting."""
    size = len(matrix)
    rows = [row + [float(index == column) for column in range(size)] for index, row in enumerate(matrix)]
    for index in range(size):
        pivot = rows[index] = [value / rows[index][index] for value in rows[index]]
        for other, row in enumerate(rows):
            if other != index:
                rows[other] = [value - row[index] * by for value, by in zip(row, pivot, strict=True)]
    return [row[size:] for row in rows]
