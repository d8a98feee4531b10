"""A learner's games, generation by generation. All that it learns from is how they end."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from statistics import fmean
from typing import Any, NamedTuple, Self

from snakebattle.bots.learner.bot import FEATURES, FEATURES_ALONE, Learner, bot_source
from snakebattle.bots.learner.search import GENERATION_SIZE, WeightDistribution, Weights
from snakebattle.core.text import counted, plain
from snakebattle.games.match import play_games, play_in_worker, schedule
from snakebattle.games.results import GameResult
from snakebattle.games.setup import Setup
from snakebattle.players.roster import Entrant

GAMES = 400
MOST_TICKS = 2000
"""Where the rules set no limit. On a large map one good game would take minutes."""
# planner's games are slow, and the learning waits for them.
_REFERENCE_GAMES = {"classic": 20, "planner": 4}
# Beyond the seeds that other games draw, so that those are always new to it.
_SEEDS = range(10**6, 10**9)

Play = Callable[[Sequence[Setup]], Iterable[GameResult]]


class Generation(NamedTuple):
    games: int
    """Played so far, this generation's included."""
    mean: float
    """Its points a game."""
    wins: float
    """The share of its games that it won."""


@dataclass(frozen=True)
class Learning:
    """How far a learner has come."""

    setup: Setup
    """The learner takes the first seat, whoever has it here."""
    goal: int
    distribution: WeightDistribution
    generations: tuple[Generation, ...] = ()
    references: dict[str, float] = field(default_factory=dict)
    """The points a game of built-in bots in the learner's place. It never sees them."""
    faults: Counter[str] = field(default_factory=Counter)
    """The rival's."""

    @classmethod
    def begin(cls, setup: Setup, games: int = GAMES) -> Self:
        return cls(
            setup, games, WeightDistribution.untrained(FEATURES if setup.entrants[1:] else FEATURES_ALONE)
        )

    @property
    def rival(self) -> str | None:
        return next(iter(self.setup.names[1:]), None)

    @property
    def games(self) -> int:
        return self.generations[-1].games if self.generations else 0

    @property
    def is_done(self) -> bool:
        return self.games >= self.goal

    @property
    def weights(self) -> Weights:
        return self.distribution.weights

    def setup_for(self, pupil: Entrant) -> Setup:
        rules = replace(self.setup.rules, max_ticks=self.setup.rules.max_ticks or MOST_TICKS)
        return replace(self.setup, rules=rules, entrants=(pupil, *self.setup.entrants[1:]))

    def to_python(self) -> str:
        games, against = counted(self.games, "game"), f"against {self.rival}" if self.rival else "alone"
        story = f"Learnt in {games} {against} on {self.setup.board.name}, with --seed {self.setup.seed}."
        return bot_source(self.weights, plain(story, 200))

    def to_json(self) -> dict[str, Any]:
        return {
            "seed": self.setup.seed,
            "generations": [
                {"games": each.games, "mean": each.mean, "wins": each.wins if self.rival else None}
                for each in self.generations
            ],
            "weights": self.weights,
            "references": self.references,
        }


def keep_learning(learning: Learning, jobs: int) -> Iterator[Learning]:
    """Go on to the goal. There is news after the references, and after each generation."""
    with _cores(min(jobs, GENERATION_SIZE)) as play:
        if not learning.references:
            yield (learning := replace(learning, references=_references(learning, play)))
        while not learning.is_done:
            yield (learning := _after_a_generation(learning, play))


@contextmanager
def _cores(jobs: int) -> Iterator[Play]:
    if jobs == 1:
        yield play_games
    else:
        from snakebattle.system.workers import Workers

        with Workers(jobs) as workers:
            yield partial(workers.map, play_in_worker)


def _references(learning: Learning, play: Play) -> dict[str, float]:
    return {
        bot: fmean(result.scores[0] for result in play(schedule(learning.setup_for(bot), games)))
        for bot, games in _REFERENCE_GAMES.items()
    }


def _after_a_generation(learning: Learning, play: Play) -> Learning:
    number, size = len(learning.generations), min(GENERATION_SIZE, learning.goal - learning.games)
    random = Random(f"{learning.setup.seed}/generation/{number}")
    tried = [learning.distribution.sample(random) for _ in range(size)]
    # All get the same start and the same seed, which takes some of the luck out of comparing them.
    seed, rotation = random.choice(_SEEDS), number % len(learning.setup.entrants)
    setups = [replace(learning.setup_for(Learner(each)), seed=seed, rotation=rotation) for each in tried]
    results = list(play(setups))
    ranked = sorted(zip(tried, results, strict=True), key=lambda pair: _merit(pair[1]), reverse=True)
    generation = Generation(
        learning.games + size,
        fmean(result.scores[0] for result in results),
        fmean(result.winner == 0 for result in results),
    )
    return replace(
        learning,
        distribution=learning.distribution.updated([weights for weights, _ in ranked]),
        generations=(*learning.generations, generation),
        faults=learning.faults + Counter(fault.text for result in results for fault in result.faults),
    )


def _merit(result: GameResult) -> tuple[bool, int, int]:
    """A win, then the lead in points, and then a long life."""
    own, *rivals = result.scores
    return result.winner == 0, own - max(rivals, default=0), result.ticks
