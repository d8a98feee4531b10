"""Picks the events of a game that are worth a line in the log, and words them."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from snakebattle.core.state import Crash, Meal
from snakebattle.games.game import Fault, GameEvent, Printed
from snakebattle.games.narration import crash_phrase
from snakebattle.games.scoring import Gain, gains, lead_changes, scores_by_tick
from snakebattle.review.races import find_robbed_seat
from snakebattle.review.traps import TRAP_TICKS, find_trap
from snakebattle.storage.replay import Replay

_MILESTONE_POINTS = 10
_CACHED_EVENTS = 200


class HighlightKind(Enum):
    """What an entry of the log is about. `PLAY` is a change of lead, a score reached, or a stolen food."""

    PLAY = auto()
    GOLD = auto()
    CRASH = auto()
    FAULT = auto()
    PRINTED = auto()


class Highlight(NamedTuple):
    """One entry of the log."""

    tick: int
    seat: int
    phrase: str
    """These words follow the name of the seat's player."""
    kind: HighlightKind
    points: str = ""
    """This says who scored by a crash, such as "+3 to hunter"."""


class Highlights:
    """Finds the highlights of one replay, which may still be growing. `with_cells` adds crash coordinates."""

    def __init__(self, replay: Replay, names: Sequence[str], with_cells: bool) -> None:
        self._replay, self._names, self._with_cells = replay, names, with_cells
        # Judging a meal or a crash plays part of the game again, and stepping back asks for each once more.
        self._of_meal = lru_cache(_CACHED_EVENTS)(self._judge_meal)
        self._of_crash = lru_cache(_CACHED_EVENTS)(self._judge_crash)

    def among(self, events: Sequence[GameEvent]) -> Iterator[Highlight]:
        """Yield the highlights of these consecutive events of the replay, in order."""
        all_gains = list(gains(self._replay.first, self._replay.events))
        gain_from = {gain.event: gain for gain in all_gains}
        standings = self._standings(all_gains)
        for tick, of_tick in groupby(events, key=lambda event: event.tick):
            for event in of_tick:
                if isinstance(event, Crash):
                    yield self._of_crash(event)._replace(points=self._describe_gain(gain_from.get(event)))
                elif isinstance(event, Meal) and (highlight := self._of_meal(event)):
                    yield highlight
                elif isinstance(event, Fault):
                    yield Highlight(tick, event.player, event.text, HighlightKind.FAULT)
                elif isinstance(event, Printed):
                    yield Highlight(tick, event.player, f"› {event.text}", HighlightKind.PRINTED)
            if tick in standings:
                yield standings[tick]

    def _standings(self, all_gains: Sequence[Gain]) -> dict[int, Highlight]:
        """Return, by tick, the changes of the lead or, for a snake alone, every tenth point.

        Battlesnake rules with no target have no lead.
        """
        first = self._replay.first
        if len(first.snakes) == 1:
            return {
                tick: Highlight(tick, 0, f"reached {score} points", HighlightKind.PLAY)
                for tick, (score,) in scores_by_tick(first, all_gains).items()
                if score % _MILESTONE_POINTS == 0
            }
        if first.rules.battlesnake and not first.rules.target:  # where points decide nothing
            return {}
        phrase = "took the lead" if first.rules.rounds else "took the lead on points"
        return {
            tick: Highlight(tick, seat, phrase, HighlightKind.PLAY)
            for tick, seat in lead_changes(first, all_gains).items()
        }

    def _describe_gain(self, gain: Gain | None) -> str:
        """Return who scored and how much, such as "+3 to hunter", or "" for no gain."""
        if not gain:
            return ""
        scorer = self._names[gain.seats[0]] if len(gain.seats) == 1 else "each survivor"
        return f"+{gain.points} to {scorer}"

    def _judge_crash(self, crash: Crash) -> Highlight:
        """Return the entry for a crash. A proved trap is told as the trapper's, unless cells are wanted."""
        trap = find_trap(self._replay.states_before_crash(crash.tick, TRAP_TICKS), crash)
        if trap and not self._with_cells:
            return Highlight(
                crash.tick, trap.trapper, f"trapped {self._names[trap.victim]}", HighlightKind.CRASH
            )
        phrase = crash_phrase(crash, self._names, self._with_cells)
        return Highlight(crash.tick, crash.player, phrase, HighlightKind.CRASH)

    def _judge_meal(self, meal: Meal) -> Highlight | None:
        """Return the entry for gold or for a stolen food, or None for an ordinary meal."""
        if meal.worth > 1:
            return Highlight(meal.tick, meal.player, f"ate the gold: +{meal.worth}", HighlightKind.GOLD)
        robbed = find_robbed_seat(self._replay, meal)
        if robbed is None:
            return None
        return Highlight(meal.tick, meal.player, f"stole food from {self._names[robbed]}", HighlightKind.PLAY)
