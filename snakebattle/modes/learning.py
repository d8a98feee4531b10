"""Trains the learner, generation by generation. All that it learns from is how its games end."""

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

DEFAULT_GAMES = 400
MAX_TICKS = 2000
"""The tick limit where the rules set none. On a large map one good game would take minutes."""
# planner's games are slow, and the learning waits for them.
_REFERENCE_GAMES = {"classic": 20, "planner": 4}
# Beyond the seeds that other games draw, so that those are always new to it.
_SEEDS = range(10**6, 10**9)

PlayGames = Callable[[Sequence[Setup]], Iterable[GameResult]]


class Generation(NamedTuple):
    """The results of one generation's games, which are one point on the learning curve."""

    games: int
    """The games played so far, this generation's included."""
    mean: float
    """The learner's mean points a game in this generation."""
    wins: float
    """The share of its games that it won."""


@dataclass(frozen=True)
class Learning:
    """A training run so far: the weights, the learning curve, and the games wanted.

    It is never changed: `keep_learning` yields a new one at each step.
    """

    setup: Setup
    """The learner takes the first seat, whoever has it here."""
    games_wanted: int
    distribution: WeightDistribution
    generations: tuple[Generation, ...] = ()
    references: dict[str, float] = field(default_factory=dict)
    """The points a game of built-in bots in the learner's place. It never sees them."""
    faults: Counter[str] = field(default_factory=Counter)
    """How often the rival has had each fault, by the fault's text."""

    @classmethod
    def begin(cls, setup: Setup, games: int = DEFAULT_GAMES) -> Self:
        """Return a learner that knows nothing yet, and is to learn from this many games."""
        features = FEATURES if len(setup.entrants) > 1 else FEATURES_ALONE
        return cls(setup, games, WeightDistribution.untrained(features))

    @property
    def rival(self) -> str | None:
        """The rival's name, or None if it learns alone."""
        names = self.setup.names
        return names[1] if len(names) > 1 else None

    @property
    def games(self) -> int:
        """The number of games that it has played so far."""
        return self.generations[-1].games if self.generations else 0

    @property
    def is_done(self) -> bool:
        """Whether it has played as many games as were asked for."""
        return self.games >= self.games_wanted

    @property
    def weights(self) -> Weights:
        """Its best guess so far at the weight of each feature."""
        return self.distribution.weights

    def setup_for(self, entrant: Entrant) -> Setup:
        """Return the training game with this entrant in the learner's seat, and with a tick limit."""
        rules = replace(self.setup.rules, max_ticks=self.setup.rules.max_ticks or MAX_TICKS)
        return replace(self.setup, rules=rules, entrants=(entrant, *self.setup.entrants[1:]))

    def to_python(self) -> str:
        """Return the text of a bot's file that plays by the present weights."""
        games = counted(self.games, "game")
        against = f"against {self.rival}" if self.rival else "alone"
        origin = f"Learnt in {games} {against} on {self.setup.board.name}, with --seed {self.setup.seed}."
        return bot_source(self.weights, plain(origin, 200))

    def to_json(self) -> dict[str, Any]:
        """Return what `learn --json` prints."""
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
    """Train until it is done, playing `jobs` games at once, and yield the progress.

    It yields once the reference bots have been measured, and then after each generation.
    """
    with _game_runner(min(jobs, GENERATION_SIZE)) as play:
        if not learning.references:
            learning = replace(learning, references=_measure_references(learning, play))
            yield learning
        while not learning.is_done:
            learning = _play_generation(learning, play)
            yield learning


@contextmanager
def _game_runner(jobs: int) -> Iterator[PlayGames]:
    """Provide a function that plays games: in this process for one job, or else in a pool of workers."""
    if jobs == 1:
        yield play_games
    else:
        from snakebattle.system.workers import Workers

        with Workers(jobs) as workers:
            yield partial(workers.map, play_in_worker)


def _measure_references(learning: Learning, play: PlayGames) -> dict[str, float]:
    """Return the mean points a game of each reference bot, when it plays in the learner's seat."""
    return {
        bot: fmean(result.scores[0] for result in play(schedule(learning.setup_for(bot), games)))
        for bot, games in _REFERENCE_GAMES.items()
    }


def _play_generation(learning: Learning, play: PlayGames) -> Learning:
    """Play one game for each of a generation's samples, and return the learning with what they taught."""
    number = len(learning.generations)
    size = min(GENERATION_SIZE, learning.games_wanted - learning.games)
    random = Random(f"{learning.setup.seed}/generation/{number}")
    tried = [learning.distribution.sample(random) for _ in range(size)]
    # All get the same start and the same seed, which takes some of the luck out of comparing them.
    seed = random.choice(_SEEDS)
    rotation = number % len(learning.setup.entrants)
    setups = [replace(learning.setup_for(Learner(each)), seed=seed, rotation=rotation) for each in tried]
    results = list(play(setups))
    ranked = sorted(zip(tried, results, strict=True), key=lambda pair: _fitness(pair[1]), reverse=True)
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


def _fitness(result: GameResult) -> tuple[bool, int, int]:
    """Return the key that ranks the learner's games: a win, then the lead in points, then a long life."""
    own, *rivals = result.scores
    return result.winner == 0, own - max(rivals, default=0), result.ticks
