"""The model that turns how each snake stands into its chance of winning, between equal players.

A snake's strength is the sum of its terms, each times a coefficient, and its chance is in proportion
to e to the power of that strength. benchmarks/chances.py fits the coefficients to the results of games.
"""

from collections.abc import Sequence
from math import exp, inf, sqrt
from typing import NamedTuple

from snakebattle.core.state import State

_MAX_LENGTH_LEAD = 6
_MIN_SLOWNESS, _MAX_SLOWNESS = 0.7, 2.5
_POINTS_IN_A_LIFE = 30
_MIN_POINTS_LEFT = 0.05
"""Even in a game's last tick this much is taken to be left, so that a point's weight stays finite."""


class Standing(NamedTuple):
    """The figures of one snake from which its chance of winning is estimated.

    The defaults are those of a board that favours nobody.
    """

    score: int
    length: int
    is_alive: bool = True
    food: float = 0.0
    """Its chance of getting the next ordinary food."""
    gold: float = 0.0
    """Its chance of getting the gold that is on the board."""
    territory: float = 0.0
    """Its share of the cells that any snake reaches."""
    cramped: float = 0.0
    """This rises from 0 to 1 as its territory shrinks from twice its length to nothing."""
    is_sealed_in: bool = False
    hunger: float = 0.0
    """This rises from 0 to 1 as its health runs out."""


class Terms(NamedTuple):
    """The terms of one snake's strength, or the coefficient of each. Points weigh more as the end nears."""

    score: float
    """Its points."""
    score_by_slowness: float
    """Its points, times how slowly points have come. Players who guard the food also keep a lead."""
    food: float
    """The point that it stands to get from the next food."""
    gold: float
    """The points that it stands to get from the gold."""
    about_to_win: float
    """Its chance of getting a food that takes it to the target."""
    longest: float
    """Whether it would survive a head-on with any other."""
    length_lead: float
    """How much longer it is than the longest of the others, once it has had its food."""
    territory: float
    cramped: float
    sealed_in: float
    hunger: float
    crashed: float
    """Whether it has crashed, and waits for the next round."""


ROUNDS = Terms(
    score=0.45,
    score_by_slowness=1.28,
    food=1.54,
    gold=1.53,
    about_to_win=2.75,
    longest=0.07,
    length_lead=0.03,
    territory=1.0,
    cramped=-0.86,
    sealed_in=-1.0,
    hunger=0.0,
    crashed=0.0,
)
ROUNDS_CROWD = Terms(
    score=0.7,
    score_by_slowness=0.84,
    food=1.12,
    gold=1.16,
    about_to_win=4.08,
    longest=0.01,
    length_lead=0.04,
    territory=1.47,
    cramped=-1.36,
    sealed_in=-4.03,
    hunger=0.0,
    crashed=-3.59,
)
ONE_LIFE = Terms(
    score=3.04,
    score_by_slowness=-0.51,
    food=2.05,
    gold=0.0,
    about_to_win=0.0,
    longest=0.2,
    length_lead=0.06,
    territory=0.2,
    cramped=-0.77,
    sealed_in=-6.21,
    hunger=0.0,
    crashed=0.0,
)
BATTLESNAKE = Terms(
    score=0.0,
    score_by_slowness=0.0,
    food=0.0,
    gold=0.0,
    about_to_win=0.0,
    longest=0.34,
    length_lead=0.06,
    territory=0.56,
    cramped=-0.82,
    sealed_in=-3.43,
    hunger=-1.8,
    crashed=0.0,
)


def coefficients_for(state: State) -> Terms:
    """Return the coefficients that were fitted to games of this kind."""
    if state.rules.battlesnake:
        return BATTLESNAKE
    if not state.rules.rounds:
        return ONE_LIFE
    return ROUNDS if len(state.snakes) == 2 else ROUNDS_CROWD


def chances_of(state: State, standings: Sequence[Standing]) -> list[float]:
    """Return each seat's chance if the snakes of this game stood like this. The chances add up to 1."""
    coefficients = coefficients_for(state)
    strengths = [
        sum(term * coefficient for term, coefficient in zip(terms, coefficients, strict=True))
        if terms
        else -inf
        for terms in terms_of(state, standings)
    ]
    strongest = max(strengths)
    odds = [exp(strength - strongest) for strength in strengths]
    total = sum(odds)
    return [each / total for each in odds]


def terms_of(state: State, standings: Sequence[Standing]) -> list[Terms | None]:
    """Return each seat's terms, or None for a snake that is out of the game."""
    rules = state.rules
    scores = sorted((each.score for each in standings if each.is_alive or rules.rounds), reverse=True)
    # Snakes that are level at the target play on until one leads.
    goal = max(rules.target, scores[1] + 1) if rules.target else inf
    point = _weight_of_a_point(state, points_to_goal=2 * goal - scores[0] - scores[1] - 1)
    # Where a crash only costs points, so does whatever leads to one.
    survival = point if rules.rounds else 1.0

    slowness = _slowness(state)

    terms: list[Terms | None] = []
    for seat, snake in enumerate(standings):
        if not (snake.is_alive or rules.rounds):
            terms.append(None)
            continue
        others = [each for other, each in enumerate(standings) if other != seat and each.is_alive]
        longer_by = lead_after_food = 0.0
        if snake.is_alive and others:
            longer_by = snake.length - max(each.length for each in others)
            lead_after_food = snake.length + snake.food - max(each.length + each.food for each in others)
        needed = goal - snake.score
        winning_food = snake.food if needed <= 1 else 0.0
        winning_gold = snake.gold if needed <= rules.gold_worth else 0.0
        terms.append(
            Terms(
                score=point * snake.score,
                score_by_slowness=slowness * point * snake.score,
                food=point * snake.food,
                gold=point * snake.gold * min(rules.gold_worth, needed),
                about_to_win=max(winning_food, winning_gold),
                longest=float(longer_by > 0),
                length_lead=max(-_MAX_LENGTH_LEAD, min(_MAX_LENGTH_LEAD, lead_after_food)),
                territory=survival * snake.territory,
                cramped=survival * snake.cramped,
                sealed_in=survival * snake.is_sealed_in,
                hunger=snake.hunger,
                crashed=float(not snake.is_alive),
            )
        )
    return terms


def _weight_of_a_point(state: State, points_to_goal: float) -> float:
    """Return 1 over the square root of the points still to be scored, as luck grows with that root.

    With one life it is less, since a crash may decide the game first.
    """
    points_left = points_to_goal
    if state.rules.max_ticks:
        points_left = min(points_left, (state.rules.max_ticks - state.tick) / _usual_ticks_per_point(state))
    # With one life, points count only if no crash ends the game first.
    comes_to_points = 1.0 if state.rules.rounds else exp(-points_left / _POINTS_IN_A_LIFE)
    return comes_to_points / sqrt(max(_MIN_POINTS_LEFT, points_left))


def _slowness(state: State) -> float:
    """Return the ticks that a point has taken so far, as a multiple of the usual number."""
    # Two points at the usual pace are added, so that the first few ticks say little.
    points = sum(snake.score for snake in state.snakes)
    slowness = (state.tick / _usual_ticks_per_point(state) + 2) / (points + 2)
    return max(_MIN_SLOWNESS, min(_MAX_SLOWNESS, slowness))


def _usual_ticks_per_point(state: State) -> float:
    return (state.board.width + state.board.height) / 4
