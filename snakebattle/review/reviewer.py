"""Makes the review of a game: first the chances and the figures, and then each player's moments."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from snakebattle.bots.hunter import win_chances
from snakebattle.core.text import counted
from snakebattle.games.narration import distinct
from snakebattle.review.food_moments import FoodMoments
from snakebattle.review.mistake import crash_moment
from snakebattle.review.moment import CRASH_POINTS, Candidate, Moment
from snakebattle.review.races import RaceTracker
from snakebattle.review.recorded_game import RecordedGame
from snakebattle.review.report import PlayerReview, Review, ReviewProgress
from snakebattle.review.statistics import Statistics, harmful_crashes, player_statistics
from snakebattle.review.trap_moments import TrapMoments

MOMENTS_PER_PLAYER = 3
_MAX_MOMENTS_COMPARED = 5
_MAX_CANDIDATES_EXAMINED = 12
_CHANCE_PER_POINT = 0.01
"""A point counts for this much besides its effect on the chance, which in a decided game is nothing."""
_TICKS_BEFORE_A_CRASH = 8
_TICKS_PER_STEP = 100
_SHARE_OF_FIRST_PASS = 0.4


def review_game(game: RecordedGame) -> Review:
    """Return the whole review of a game. The same game always gets the same review."""
    *_, review = (step.review for step in review_in_steps(game) if step.review)
    return review


def game_statistics(game: RecordedGame) -> list[Statistics]:
    """Return each seat's accuracy and other figures, as its review gives them, but more quickly."""
    tracker = RaceTracker(game)
    for state in game.states(game.first.tick, game.last.tick):
        tracker.add(state)
    return [player_statistics(game, tracker.finished, seat) for seat in range(len(game.seats))]


def review_in_steps(game: RecordedGame, first_seat: int = 0) -> Iterator[ReviewProgress]:
    """Yield the progress of a review, and the review itself each time that it grows.

    The first review has the chances and every player's figures. Each later one adds a player's moments,
    beginning with `first_seat`, and the last is complete.
    """
    seats = range(len(game.seats))
    tracker = RaceTracker(game)
    traps = [TrapMoments(game, seat) for seat in seats]
    chances = []
    for count, state in enumerate(game.states(game.first.tick, game.last.tick)):
        if count % _TICKS_PER_STEP == 0:
            yield ReviewProgress(_SHARE_OF_FIRST_PASS * count / (game.last.tick - game.first.tick + 1))
        tracker.add(state)
        for finder in traps:
            finder.add(state)
        if by_seat := win_chances(state):
            chances.append(by_seat)

    names = distinct([seat.name for seat in game.seats])
    statistics = [player_statistics(game, tracker.finished, seat) for seat in seats]
    players = [
        PlayerReview(names[seat], statistics[seat], _facts(statistics[seat], len(seats) == 1))
        for seat in seats
    ]
    review = Review(tuple(players), game.first.tick, tuple(chances))
    yield ReviewProgress(_SHARE_OF_FIRST_PASS, review)

    for finished, seat in enumerate(sorted(seats, key=lambda seat: seat != first_seat), start=1):
        food = FoodMoments(game, tracker.finished, seat)
        mistakes = [*_crash_candidates(game, seat), *food.mistakes(), *traps[seat].mistakes()]
        successes = [*food.successes(), *traps[seat].successes()]
        moments = _costliest_moments(mistakes, review, seat)
        best = _best_moment(successes, moments, review, seat)
        players[seat] = players[seat]._replace(moments=moments, best=best, is_complete=True)
        done = 1 - (1 - _SHARE_OF_FIRST_PASS) * (1 - finished / len(seats))
        yield ReviewProgress(done, review._replace(players=tuple(players)))


def _crash_candidates(game: RecordedGame, seat: int) -> Iterator[Candidate]:
    """Yield a candidate for the mistake behind each crash that harmed this snake."""
    for crash in harmful_crashes(game, seat):
        start = max(game.first.tick, crash.tick - _TICKS_BEFORE_A_CRASH)
        yield Candidate(start, crash.tick, CRASH_POINTS, partial(crash_moment, game, crash))


def _chances_between(review: Review, seat: int, start: int, stop: int) -> list[float]:
    """Return this seat's chance at each of these ticks. In a game alone, that is a single 0."""
    ticks = review.chances[start - review.first_tick : stop - review.first_tick + 1]
    return [by_seat[seat] for by_seat in ticks] or [0.0]


def _costliest_moments(candidates: Iterable[Candidate], review: Review, seat: int) -> tuple[Moment, ...]:
    """Return the costliest mistakes that can be proved. Only those that the graph points to are examined."""

    def likely_cost(candidate: Candidate) -> float:
        """Return a guess at the chance that this candidate lost, plus a little for each of its points."""
        chances = _chances_between(review, seat, candidate.start, candidate.stop or candidate.start)
        fall = (1 - chances[0]) / 2 if candidate.stop is None else max(chances) - chances[-1]
        return fall + _CHANCE_PER_POINT * candidate.points

    found: list[tuple[float, Moment]] = []
    for candidate in sorted(candidates, key=likely_cost, reverse=True)[:_MAX_CANDIDATES_EXAMINED]:
        if len(found) < _MAX_MOMENTS_COMPARED and (moment := candidate.examine()):
            found.append(((moment.cost or 0) + _CHANCE_PER_POINT * candidate.points, moment))
    by_tick: dict[int, Moment] = {}
    for _, moment in sorted(found, key=lambda each: each[0], reverse=True):
        by_tick.setdefault(moment.tick, moment)
    chosen = list(by_tick.values())[:MOMENTS_PER_PLAYER]
    return tuple(sorted(chosen, key=lambda moment: moment.cost or 0, reverse=True))


def _best_moment(
    candidates: Iterable[Candidate], mistakes: Sequence[Moment], review: Review, seat: int
) -> Moment | None:
    """Return the proved success with the most points that has none of these mistakes in it, or None.

    Of equals, it is the one that raised the chance most.
    """

    def merit(candidate: Candidate) -> tuple[float, float]:
        """Return the candidate's points, and then how far the chance of winning rose over it."""
        chances = _chances_between(review, seat, candidate.start, candidate.stop or candidate.start)
        return candidate.points, chances[-1] - chances[0]

    moments = (candidate.examine() for candidate in sorted(candidates, key=merit, reverse=True))
    for moment in filter(None, moments):
        if not any(moment.tick <= mistake.tick < moment.played_line.end.tick for mistake in mistakes):
            return moment
    return None


def _facts(statistics: Statistics, is_alone: bool) -> tuple[str, ...]:
    """Return the lines that tell one player's luck apart from their skill, and their reaction time."""
    food, reaction = statistics.food, statistics.reaction
    facts = []
    if not is_alone and food.nearer + food.farther:
        facts.append(f"Nearer to {counted(food.nearer, 'food')}, ate {food.nearer_and_ate}")
        facts.append(f"Farther from {food.farther}, ate {food.farther_and_ate}")
    if reaction.ticks:
        facts.append(f"Reaction time: {counted(reaction.ticks, 'tick')}")
    if reaction.races_lost:
        facts.append(f"Slow starts lost {counted(reaction.races_lost, 'race')}")
    return tuple(facts)
