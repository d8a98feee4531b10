"""Who scored what, worked out from a game's events."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from snakebattle.core.state import Crash, Meal, NewRound, State
from snakebattle.games.game import GameEvent


class Gain(NamedTuple):
    event: Meal | Crash
    seats: tuple[int, ...]
    points: int
    """To each of them."""


def gains(first: State, events: Sequence[GameEvent]) -> Iterator[Gain]:
    """`events` are all those since the position `first`."""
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


def score_history(first: State, so_far: Sequence[Gain]) -> list[tuple[int, ...]]:
    """Every seat's points, at first and after each gain."""
    history = [tuple(snake.score for snake in first.snakes)]
    for _, seats, points in so_far:
        history.append(tuple(score + points * (seat in seats) for seat, score in enumerate(history[-1])))
    return history
