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

_PERSON = 0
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
_LIMITS = ("crashes", "ticks", "hunger")
"""The goals to stay within. The others are to be reached."""


class Goal(NamedTuple):
    text: str
    measure: str
    number: int

    def is_met(self, measures: Mapping[str, int]) -> bool:
        done = measures[self.measure]
        return done <= self.number if self.measure in _LIMITS else done >= self.number


@dataclass(frozen=True, kw_only=True)
class Stage(Mode):
    """One stage of the campaign: a row of stages.toml."""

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
        """A game of this stage."""
        options = GameOptions(map=self.map, rules=self.rules, seed=seed, target=self.target, food=self.food)
        return replace(options.setup([HUMAN, *self.opponents]), mode=self)

    def title(self, setup: Setup) -> str:
        return self.name

    def introduction(self) -> tuple[str, str]:
        return self.name, self.lesson

    def goal_texts(self) -> list[str]:
        return [goal.text for goal in self.goals]

    def goals_met(self, last: State, events: Sequence[object]) -> list[bool]:
        """Without the win, no goal counts."""
        measures = measure_game(last, events)
        return [_has_won(last) and goal.is_met(measures) for goal in self.goals]

    def record_entry(self, last: State, events: Sequence[object], slowest_speed: int) -> RecordEntry:
        return RecordEntry(stage=self.name, stars=sum(self.goals_met(last, events)))

    def next_game(self, setup: Setup, last: State, losses_in_a_row: Mapping[str, int]) -> NextGame | None:
        if not _has_won(last):
            return None
        if self == stages()[-1]:
            return NextGame("campaign complete!", None, is_default=True)
        following = stages()[stages().index(self) + 1]
        return NextGame(following.name, following.setup(setup.seed), is_default=True)


def _has_won(last: State) -> bool:
    """Whether the person has beaten the rivals or, with no rival, has reached the target."""
    if last.outcome is None:
        return False
    if len(last.snakes) == 1:
        return last.outcome.end is End.TARGET
    return last.outcome.winner == _PERSON


def measure_game(last: State, events: Iterable[object]) -> dict[str, int]:
    """What the person did in a game, in the terms of the goals."""
    events = list(events)
    meals = [event for event in events if isinstance(event, Meal)]
    crashes = [event for event in events if isinstance(event, Crash)]
    my_meals = [meal for meal in meals if meal.player == _PERSON]
    my_crash_ticks = {crash.tick for crash in crashes if crash.player == _PERSON}
    mine, *others = (snake.score for snake in last.snakes)
    runs = groupby(meal.player for meal in meals)
    fed_at = [0, *(meal.tick for meal in my_meals), last.tick]
    return {
        "wins": _has_won(last),
        "lead": mine - max(others, default=0),
        "food": len(my_meals),
        "gold": sum(meal.worth > 1 for meal in my_meals),
        "streak": max((len(list(run)) for seat, run in runs if seat == _PERSON), default=0),
        "knockouts": sum(crash.other == _PERSON and crash.tick not in my_crash_ticks for crash in crashes),
        "crashes": len(my_crash_ticks),
        "ticks": last.tick,
        "hunger": max(later - earlier for earlier, later in pairwise(fed_at)),
    }


@cache
def stages() -> tuple[Stage, ...]:
    text = (files("snakebattle.modes") / "stages.toml").read_text("utf-8")
    return tuple(_read_stage(**row) for row in tomllib.loads(text)["stage"])


def is_open(stage: Stage, stars: Mapping[str, int]) -> bool:
    """The first stage is open, and a win opens the next. `stars` are by the stages' names."""
    place = stages().index(stage)
    return place == 0 or any(stars.get(each.name) for each in stages()[place - 1 : place + 1])


def _read_stage(
    goals: dict[str, int], opponents: Iterable[str] = (), overlays: Iterable[str] = (), **row: Any
) -> Stage:
    win = Goal("Win" if opponents else f"Reach {row['target']} points", "wins", 1)
    further = [Goal(_GOAL_TEXTS[kind].format(number), kind, number) for kind, number in goals.items()]
    return Stage(opponents=tuple(opponents), overlays=tuple(overlays), goals=(win, *further), **row)
