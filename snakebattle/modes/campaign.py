"""The campaign: its stages, which are in stages.toml, and the goals that earn their stars."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from snakebattle.core.state import Crash, End, Meal, State
from snakebattle.games.options import GameOptions
from snakebattle.games.setup import Mode, NextGame, RecordEntry, Setup
from snakebattle.players.roster import HUMAN

_PERSON_SEAT = 0
_GOAL_TEXTS = {
    "lead": "Win by {} points",
    "food": "Eat {} food",
    "gold": "Eat {} golden food",
    "streak": "Eat {} food in a row",
    "knockouts": "Make a rival hit you",
    "crashes": "Never crash",
    "ticks": "Finish in {} ticks",
    "hunger": "Eat every {} ticks",
}
_UPPER_LIMITS = ("crashes", "ticks", "hunger")
"""The measures that must stay at or below a goal's number. The others must reach it."""


class Goal(NamedTuple):
    """One thing to do in a stage, which earns a star: a measure of the game, and the number it needs."""

    text: str
    measure: str
    """A key of what `measure_game` returns."""
    number: int

    def is_met(self, measures: Mapping[str, int]) -> bool:
        """Return whether a game with these measures, from `measure_game`, meets the goal."""
        done = measures[self.measure]
        return done <= self.number if self.measure in _UPPER_LIMITS else done >= self.number


@dataclass(frozen=True, kw_only=True)
class Stage(Mode):
    """One stage of the campaign, from stages.toml: its map, rules, opponents, lesson and goals."""

    name: str
    """The records keep stars under this name, so a stage that is renamed loses them."""
    map: str
    rules: str
    speed: int
    opponents: tuple[str, ...]
    lesson: str
    """What the stage teaches. It names keys by their actions, as in `{scores}`."""
    goals: tuple[Goal, ...]
    """Each earns a star. The first is to win."""
    target: int
    food: int | None = None

    def setup(self, seed: int) -> Setup:
        """Return a game of this stage, with the person in the first seat."""
        options = GameOptions(map=self.map, rules=self.rules, seed=seed, target=self.target, food=self.food)
        return replace(options.setup([HUMAN, *self.opponents]), mode=self)

    def title(self, setup: Setup) -> str:
        return self.name

    def introduction(self) -> tuple[str, str]:
        return self.name, self.lesson

    def goal_texts(self) -> list[str]:
        return [goal.text for goal in self.goals]

    def goals_met(self, last: State, events: Sequence[object]) -> list[bool]:
        """Return for each goal whether the game has met it. Without the win, no goal counts."""
        measures = measure_game(last, events)
        return [_has_won(last) and goal.is_met(measures) for goal in self.goals]

    def record_entry(self, last: State, events: Sequence[object], slowest_speed: int) -> RecordEntry:
        """Return the stage's name and the stars that the game earned."""
        return RecordEntry(stage=self.name, stars=sum(self.goals_met(last, events)))

    def next_game(self, setup: Setup, last: State, losses_in_a_row: Mapping[str, int]) -> NextGame | None:
        """Offer the next stage after a win, or the way out after winning the last. Else return None."""
        if not _has_won(last):
            return None
        if self == stages()[-1]:
            return NextGame("campaign complete!", None, is_default=True)
        following = stages()[stages().index(self) + 1]
        return NextGame(following.name, following.setup(setup.seed), is_default=True)


def _has_won(last: State) -> bool:
    """Return whether the person has beaten the rivals or, with no rival, has reached the target."""
    if last.outcome is None:
        return False
    if len(last.snakes) == 1:
        return last.outcome.end is End.TARGET
    return last.outcome.winner == _PERSON_SEAT


def measure_game(last: State, events: Iterable[object]) -> dict[str, int]:
    """Return what the person did in a game, as a number for each measure that a goal can name.

    A streak is meals in a row with no rival's between them. A knockout is a rival's crash into the person
    that the person survives. Hunger is the most ticks that they went without a meal.
    """
    events = list(events)
    meals = [event for event in events if isinstance(event, Meal)]
    crashes = [event for event in events if isinstance(event, Crash)]
    my_meals = [meal for meal in meals if meal.player == _PERSON_SEAT]
    my_crash_ticks = {crash.tick for crash in crashes if crash.player == _PERSON_SEAT}
    mine, *others = (snake.score for snake in last.snakes)
    runs_by_eater = groupby(meal.player for meal in meals)
    meal_ticks = [0, *(meal.tick for meal in my_meals), last.tick]
    return {
        "wins": int(_has_won(last)),
        "lead": mine - max(others, default=0),
        "food": len(my_meals),
        "gold": sum(meal.worth > 1 for meal in my_meals),
        "streak": max((len(list(run)) for seat, run in runs_by_eater if seat == _PERSON_SEAT), default=0),
        "knockouts": sum(
            crash.other == _PERSON_SEAT and crash.tick not in my_crash_ticks for crash in crashes
        ),
        "crashes": len(my_crash_ticks),
        "ticks": last.tick,
        "hunger": max(later - earlier for earlier, later in pairwise(meal_ticks)),
    }


@cache
def stages() -> tuple[Stage, ...]:
    """Return the campaign's stages, in the order in which they are played."""
    text = (files("snakebattle.modes") / "stages.toml").read_text("utf-8")
    return tuple(_read_stage(**row) for row in tomllib.loads(text)["stage"])


def is_open(stage: Stage, stars: Mapping[str, int]) -> bool:
    """Return whether a stage may be played: it is the first, or it or the one before has been won.

    `stars` has the stars earned so far, by the stages' names.
    """
    index = stages().index(stage)
    if index == 0:
        return True
    previous = stages()[index - 1]
    return bool(stars.get(previous.name) or stars.get(stage.name))


def _read_stage(
    goals: dict[str, int], opponents: Iterable[str] = (), overlays: Iterable[str] = (), **row: Any
) -> Stage:
    """Return the stage for one table of stages.toml, with winning as its first goal."""
    win = Goal("Win" if opponents else f"Reach {row['target']} points", "wins", 1)
    other_goals = [Goal(_GOAL_TEXTS[kind].format(number), kind, number) for kind, number in goals.items()]
    return Stage(opponents=tuple(opponents), overlays=tuple(overlays), goals=(win, *other_goals), **row)
