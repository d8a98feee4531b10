"""Sums up how one player did, from the races and the crashes alone, with no search by hunter."""

from collections import Counter
from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

from snakebattle.core.state import Cause, Crash
from snakebattle.core.text import counted
from snakebattle.review.escapes import find_escape
from snakebattle.review.moment import CRASH_POINTS
from snakebattle.review.races import FoodRace
from snakebattle.review.recorded_game import RecordedGame
from snakebattle.review.traps import TRAP_TICKS, find_trap

REACTION_TICKS = 3
"""What goes wrong within this many ticks of a food's appearing is put down to reaction."""
_MAX_REACTION_TICKS = 6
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
    """Says how quickly a player goes for new food that their snake is nearest to."""

    ticks: int | None
    """The median of the ticks before it set off, or None if too few foods showed that."""
    races_lost: int
    """The races in which it lost the lead before it could react."""


class Statistics(NamedTuple):
    """The figures of one player's game."""

    accuracy: float
    """From 0 to 1: how much it made of the food that it was nearest to, less its crashes."""
    food: FoodCounts
    reaction: Reaction
    tip: str
    """One piece of advice, in words that fit three lines of 28 columns."""


def player_statistics(game: RecordedGame, races: Sequence[FoodRace], seat: int) -> Statistics:
    """Return the figures of the player in this seat."""
    crashes = harmful_crashes(game, seat)
    judged = [race for race in races if race.nearest == seat and seat not in race.excused]
    # In Battlesnake food gives no points, so a snake may be right to leave it.
    lost = [] if game.first.rules.battlesnake else [race for race in judged if _is_thrown_away(race, seat)]
    reacts = has_reaction_time(game, races, seat)
    too_slow = [race for race in lost if reacts and is_lost_before_reacting(race, seat)]
    food = _count_food(races, seat)
    reaction = Reaction(_reaction_ticks(races, seat), len(too_slow))
    faults = Counter(_crash_fault(game, crash) for crash in crashes)
    faults.update("slow" if race in too_slow else "gold" if race.is_gold else "route" for race in lost)
    return Statistics(_accuracy(game, races, seat), food, reaction, _tip(game, seat, faults, food))


def harmful_crashes(game: RecordedGame, seat: int) -> list[Crash]:
    """Return this snake's crashes, except one with no known cause and one with which it won the game."""
    has_won = game.last.outcome is not None and game.last.outcome.winner == seat
    return [
        crash
        for crash in game.events
        if isinstance(crash, Crash) and crash.player == seat and crash.cause != Cause.UNKNOWN
        if not (has_won and crash.tick == game.last.tick)
    ]


def _is_thrown_away(race: FoodRace, seat: int) -> bool:
    return race.eater != seat and seat not in race.crashed


def _count_food(races: Sequence[FoodRace], seat: int) -> FoodCounts:
    nearer, farther = [], []
    for race in races:
        steps = race.steps[0]
        if race.nearest == seat:
            nearer.append(race.eater)
        elif steps and steps.get(seat) != min(steps.values()):
            farther.append(race.eater)
    return FoodCounts(len(nearer), nearer.count(seat), len(farther), farther.count(seat))


def _reaction_ticks(races: Sequence[FoodRace], seat: int) -> int | None:
    """Return the median of the ticks before setting off, leaving out food that the snake was heading for."""
    waits = []
    for race in races:
        if race.nearest == seat and seat not in race.excused:
            wait = race.ticks_to_set_off(seat)
            if wait or race.turned_at_once:
                waits.append(wait)
    return median_low(waits) if len(waits) >= _MIN_REACTIONS else None


def has_reaction_time(game: RecordedGame, races: Sequence[FoodRace], seat: int) -> bool:
    """Return whether this player needs time to notice food: it is a person, or a bot seen to be slow."""
    return game.seats[seat].is_person or bool(_reaction_ticks(races, seat))


def reacted_at(race: FoodRace, seat: int) -> int:
    """Return the first tick from which a person's move is taken to be their choice of route to this food."""
    return race.appeared + max(REACTION_TICKS, min(race.ticks_to_set_off(seat), _MAX_REACTION_TICKS))


def is_lost_before_reacting(race: FoodRace, seat: int) -> bool:
    """Return whether this snake's lead in the race was gone before a person would have reacted."""
    last_lead = race.last_tick_in_lead(seat)
    return last_lead is not None and last_lead < reacted_at(race, seat)


def _accuracy(game: RecordedGame, races: Sequence[FoodRace], seat: int) -> float:
    """Return the share that the snake earned of the points that were in its own hands.

    A food that it was nearest to earns its worth, times the shortest route over the route taken. A crash
    is three points not earned.
    """
    earned = 0.0
    possible = CRASH_POINTS * len(harmful_crashes(game, seat))
    for race in races:
        if race.nearest != seat:
            continue
        is_judged = seat not in race.excused and not game.first.rules.battlesnake
        if race.eater == seat:
            directness = min(1, race.steps[0][seat] / len(race.steps)) if is_judged else 1
            earned += race.worth * directness
            possible += race.worth
        elif is_judged and _is_thrown_away(race, seat):
            possible += race.worth
    return earned / possible if possible else 1.0


class _Tip(NamedTuple):
    points: int
    """What the fault costs each time, for choosing the worst."""
    noun: str
    text: str


_TIPS = {
    "blunder": _Tip(3, "time", "Crashed {count} with a way out. Check the next cell before the food."),
    "head-on": _Tip(3, "head-on", "Crashed in {count}. Keep off cells beside a rival's head unless longer."),
    "trapped": _Tip(3, "time", "Shut in by a rival {count}. Keep a second way out when one is near."),
    "dead-end": _Tip(3, "time", "Ran out of room {count}. Before entering a gap, find the way out."),
    "starved": _Tip(3, "time", "Ran out of health {count}. Go for food while there is health to spare."),
    "gold": _Tip(3, "time", "Missed the gold {count} when nearest to it. It is worth leaving food for."),
    "slow": _Tip(1, "race", "Lost {count} at the start. After each meal, look for the new food at once."),
    "route": _Tip(1, "food", "Missed {count} when nearest. Make every step one towards the food."),
}


def _crash_fault(game: RecordedGame, crash: Crash) -> str:
    """Return the key in `_TIPS` for this crash."""
    if crash.cause in (Cause.STARVED, Cause.HAZARD):
        return "starved"
    states = game.states_before_crash(crash.tick, TRAP_TICKS)
    if find_trap(states, crash):
        return "trapped"
    if crash.cause == Cause.HEAD_ON:
        return "head-on"
    return "blunder" if find_escape(states[-2], crash.player).is_found else "dead-end"


def _tip(game: RecordedGame, seat: int, faults: Counter[str], food: FoodCounts) -> str:
    """Return advice on the fault that cost the most points, or on the snake's luck if that cost more."""
    rules = game.first.rules
    bad_luck = (food.farther - food.nearer) / 2 if rules.rounds else 0
    points = {fault: count * _TIPS[fault].points for fault, count in faults.items()}
    if bad_luck > max(points.values(), default=1):
        return "Food fell nearer to a rival. When a race is lost, wait in the middle for the next."
    if not points:
        has_crashed = any(isinstance(event, Crash) and event.player == seat for event in game.events)
        return (
            "No fault was found."
            if has_crashed or rules.battlesnake
            else "No crash, and no race thrown away. Keep it up."
        )
    worst = max(points, key=lambda fault: points[fault])
    count = counted(faults[worst], _TIPS[worst].noun)
    return _TIPS[worst].text.format(count="once" if count == "1 time" else count)
