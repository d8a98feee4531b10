"""Sums up how one player did, from the races and the crashes alone, with no search by hunter."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import median_high
from typing import NamedTuple

from snakebattle.core.state import Cause, Crash
from snakebattle.review.moment import CRASH_POINTS
from snakebattle.review.races import FoodRace
from snakebattle.review.recorded_game import RecordedGame
from snakebattle.review.tips import Weakness, choose_tip, weakness_behind

_MIN_REACTIONS = 3


class FoodCounts(NamedTuple):
    """Counts foods by where the snake was when each appeared, which is luck, and by whether it ate them."""

    nearer: int
    """The foods that it was nearer to than any rival."""
    nearer_and_ate: int
    farther: int
    """The foods that a rival was nearer to."""
    farther_and_ate: int


class Reaction(NamedTuple):
    """Says how quickly a player goes for new food."""

    ticks: int | None
    """The median of the ticks before it set off, or None if too few foods showed that."""
    races_lost: int
    """The races in which it lost the lead before it had reacted."""


class Statistics(NamedTuple):
    """One player's accuracy, counts of food, reaction time and tip, from one game."""

    accuracy: float
    """The share that it earned of the points in its own hands, from 0 to 1. With none at stake it is 1."""
    food: FoodCounts
    reaction: Reaction
    tip: str
    """One piece of advice, in words that fit three lines of 28 columns."""


def player_statistics(game: RecordedGame, races: Sequence[FoodRace], seat: int) -> Statistics:
    """Return the figures of the player in this seat.

    The points in a snake's own hands are those of each food that it was nearest to, and CRASH_POINTS for each
    of its crashes. Alone it can lose no race, so a food earns the shortest route over the route taken. A
    missed food does not count if the snake was excused or crashed, or under Battlesnake rules. With no points
    at stake, the accuracy is 1.
    """
    earned = 0.0
    losses: dict[Weakness, list[float]] = defaultdict(list)
    for crash in harmful_crashes(game, seat):
        losses[weakness_behind(game, crash)].append(CRASH_POINTS)
    is_slow_to_react = has_reaction_time(game, races, seat)
    for race in races:
        if race.nearest != seat:
            continue
        # In Battlesnake food wins nothing by itself, so a snake may be right to leave it.
        is_judged = seat not in race.excused and not game.first.rules.battlesnake
        if race.eater == seat:
            is_route_judged = is_judged and len(game.seats) == 1
            directness = race.steps[0][seat] / len(race.steps) if is_route_judged else 1
            earned += race.worth * directness
            if directness < 1:
                losses[Weakness.DETOUR].append(race.worth * (1 - directness))
        elif is_judged and seat not in race.crashed:
            losses[_why_missed(race, seat, is_slow_to_react)].append(race.worth)
    at_stake = earned + sum(sum(points) for points in losses.values())
    food = _count_food(races, seat)
    reaction = Reaction(_reaction_ticks(game, races, seat), len(losses.get(Weakness.SLOW_START, ())))
    return Statistics(earned / at_stake if at_stake else 1.0, food, reaction, _tip(game, seat, losses, food))


def _why_missed(race: FoodRace, seat: int, is_slow_to_react: bool) -> Weakness:
    """Return why the snake missed a food that it was nearest to: a slow start, or else plain missing it."""
    if is_slow_to_react and (race.last_tick_in_lead(seat) or 0) < race.reacted_at(seat):
        return Weakness.SLOW_START
    return Weakness.MISSED_GOLD if race.is_gold else Weakness.MISSED_FOOD


def _tip(game: RecordedGame, seat: int, losses: dict[Weakness, list[float]], food: FoodCounts) -> str:
    """Return the tip for the costliest weakness. In a race for points that was lost, luck may be that."""
    weaknesses = dict(losses)
    if game.first.rules.rounds and not _has_won(game, seat):
        fair_share = (food.nearer + food.farther) / len(game.seats)
        weaknesses[Weakness.FAR_FROM_FOOD] = [fair_share - food.nearer]
    return choose_tip(weaknesses, is_alone=len(game.seats) == 1)


def _has_won(game: RecordedGame, seat: int) -> bool:
    return game.last.outcome is not None and game.last.outcome.winner == seat


def harmful_crashes(game: RecordedGame, seat: int) -> list[Crash]:
    """Return this snake's crashes, except one with no known cause and one with which it won the game."""
    return [
        crash
        for crash in game.events
        if isinstance(crash, Crash) and crash.player == seat and crash.cause != Cause.UNKNOWN
        if not (_has_won(game, seat) and crash.tick == game.last.tick)
    ]


def _count_food(races: Sequence[FoodRace], seat: int) -> FoodCounts:
    """Count the foods that appeared while this snake was in the round.

    One for which it tied as the nearest, or that no snake could reach, is left out.
    """
    nearer, farther = [], []
    for race in races:
        steps = race.steps[0]
        if race.nearest == seat:
            nearer.append(race.eater)
        elif steps and seat in race.runners and steps.get(seat) != min(steps.values()):
            farther.append(race.eater)
    return FoodCounts(len(nearer), nearer.count(seat), len(farther), farther.count(seat))


def _reaction_ticks(game: RecordedGame, races: Sequence[FoodRace], seat: int) -> int | None:
    """Return the median ticks before the snake set off for a food that it had to turn for.

    Return None if fewer than three foods showed that.
    """
    waits = []
    for race in races:
        # A bot may leave on purpose the food that a rival is nearer to, but a person looks at each.
        is_wanted = race.nearest == seat or (game.seats[seat].is_person and seat in race.steps[0])
        if is_wanted and seat not in race.excused and not game.first.rules.battlesnake:
            wait = race.ticks_to_set_off(seat)
            if wait is not None and (wait or seat in race.turned_at_once):
                waits.append(wait)
    return median_high(waits) if len(waits) >= _MIN_REACTIONS else None


def has_reaction_time(game: RecordedGame, races: Sequence[FoodRace], seat: int) -> bool:
    """Return whether this player needs time to notice food: it is a person, or a bot seen to be slow."""
    return game.seats[seat].is_person or bool(_reaction_ticks(game, races, seat))
