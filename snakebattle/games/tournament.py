"""A round robin: who is in it, its games, and the standings at any moment."""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import combinations
from math import comb
from typing import NamedTuple

from snakebattle.core.errors import BotError
from snakebattle.games.match import Spectator, play_games, schedule
from snakebattle.games.ratings import Rating, rate
from snakebattle.games.results import GameResult
from snakebattle.games.setup import Setup
from snakebattle.players.roster import Alias, check_bot
from snakebattle.players.verdicts import BrokenBotError

MOST_BOTS = 200


@dataclass(eq=False)
class Contestant:
    bot: Alias
    reword: Callable[[str], str] = str
    """Rewrites a message about the bot's file, so that it names the file as the user knows it."""
    wins: int = 0
    draws: int = 0
    losses: int = 0
    faults: int = 0
    first_fault: str = ""
    forfeit: str = ""
    """Why it cannot play."""
    points: dict["Contestant", float] = field(default_factory=dict, repr=False)
    """What it has taken from each rival that it has met."""

    def score(self, rival: "Contestant", points: float) -> None:
        self.points[rival] = self.points.get(rival, 0) + points
        self.wins += points == 1
        self.draws += points == 0.5
        self.losses += points == 0


class Standing(NamedTuple):
    rank: int
    """Shared by those whose rating is the same."""
    contestant: Contestant
    rating: Rating


class Tournament:
    """Every pair plays the same seeds from both starts. `setup` gives all but the entrants."""

    def __init__(self, contestants: Sequence[Contestant], setup: Setup, games: int) -> None:
        if not 2 <= len(contestants) <= MOST_BOTS:
            raise BotError(f"A tournament takes 2 to {MOST_BOTS} bots, and this one has {len(contestants)}.")
        setup.opening()
        # By name, so that the order of the arguments changes nothing.
        self.contestants = sorted(contestants, key=lambda each: each.bot.name)
        self.played = 0
        self._setup, self._games = setup, games

    @property
    def forfeits(self) -> list[Contestant]:
        return [each for each in self.contestants if each.forfeit]

    @property
    def total(self) -> int:
        return self._games * comb(len(self._field), 2)

    @property
    def _field(self) -> list[Contestant]:
        return [each for each in self.contestants if not each.forfeit]

    def admit(self, jobs: int) -> Iterator[Contestant]:
        """Compile and load each bot. One that cannot play forfeits, and has no games."""

        def admit(contestant: Contestant) -> Contestant:
            try:
                if not contestant.forfeit:
                    check_bot(contestant.bot, self._setup.board)
            except BrokenBotError as error:
                contestant.forfeit = contestant.reword(str(error))
            return contestant

        with ThreadPoolExecutor(jobs) as pool:
            yield from pool.map(admit, self.contestants)
        if not self._field:
            raise BotError(f"None of the bots can play. {self.contestants[0].forfeit}")

    def play(self, jobs: int, spectators: Sequence[Spectator] = ()) -> Generator[None, None, None]:
        """Yields after each game, with the standings up to date."""
        setups = (replace(setup, entrants=(one.bot, other.bot)) for setup, one, other in self._fixtures())
        with closing(play_games(setups, jobs, spectators)) as results:
            for result, (_, one, other) in zip(results, self._fixtures(), strict=True):
                _enter(result, one, other)
                self.played += 1
                yield

    def standings(self) -> list[Standing]:
        """Best first, and without the forfeits."""
        field = self._field
        ratings = rate([[one.points.get(other, 0) for other in field] for one in field])
        standings = [
            Standing(1 + sum(other.elo > rating.elo for other in ratings), contestant, rating)
            for contestant, rating in zip(field, ratings, strict=True)
        ]
        return sorted(standings, key=lambda standing: standing.rank)

    def _fixtures(self) -> Iterator[tuple[Setup, Contestant, Contestant]]:
        # All pairs play once before any plays twice, so that standings cut short are still fair.
        for setup in schedule(self._setup, self._games):
            for one, other in combinations(self._field, 2):
                yield setup, one, other


def _enter(result: GameResult, *pair: Contestant) -> None:
    for seat, contestant in enumerate(pair):
        contestant.score(pair[1 - seat], 0.5 if result.winner is None else result.winner == seat)
    for fault in result.faults:
        contestant = pair[fault.player]
        contestant.faults += 1
        contestant.first_fault = contestant.first_fault or fault.text
