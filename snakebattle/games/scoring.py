"""Works out from a game's events who scored what, and when the lead changed hands."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from snakebattle.core.state import Crash, Meal, NewRound, State
from snakebattle.games.game import GameEvent


class Gain(NamedTuple):
    """The points that one meal or crash gave."""

    event: Meal | Crash
    seats: tuple[int, ...]
    points: int
    """Each of the seats got this many."""


def gains(first: State, events: Sequence[GameEvent]) -> Iterator[Gain]:
    """Yield a gain for each event that gave points. `events` are all those since the position `first`."""
    living = [seat for seat, snake in enumerate(first.snakes) if snake.alive]
    for _, of_tick in groupby(events, key=lambda event: event.tick):
        together = list(of_tick)
        crashed = {event.player for event in together if isinstance(event, Crash)}
        living = [seat for seat in living if seat not in crashed]
        for event in together:
            if isinstance(event, Meal):
                yield Gain(event, (event.player,), event.worth)
            elif isinstance(event, Crash) and living and first.rules.crash_bonus:
                yield Gain(event, tuple(living), first.rules.crash_bonus)
            elif isinstance(event, NewRound):
                living = list(range(len(first.snakes)))


def scores_by_tick(first: State, all_gains: Iterable[Gain]) -> dict[int, tuple[int, ...]]:
    """Return every seat's points at the first tick, and after each tick on which anybody scored."""
    scores = [snake.score for snake in first.snakes]
    by_tick = {first.tick: tuple(scores)}
    for gain in all_gains:
        for seat in gain.seats:
            scores[seat] += gain.points
        by_tick[gain.event.tick] = tuple(scores)
    return by_tick


def lead_changes(first: State, all_gains: Iterable[Gain]) -> dict[int, int]:
    """Return, by tick, each seat that took the lead. One that is caught and pulls ahead again has kept it."""
    changes = {}
    last_leader = None
    for tick, scores in scores_by_tick(first, all_gains).items():
        leaders = [seat for seat, score in enumerate(scores) if score == max(scores)]
        if len(leaders) == 1 and leaders[0] != last_leader:
            last_leader = leaders[0]
            if tick > first.tick:
                changes[tick] = last_leader
    return changes
