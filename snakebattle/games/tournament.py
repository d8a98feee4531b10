"""A round-robin tournament, in which every bot plays every other."""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import combinations
from math import comb
from typing import NamedTuple

from snakebattle.core.errors import BotError
from snakebattle.games.match import Spectator, play_games, schedule
from snakebattle.games.ratings import Rating, fit_ratings
from snakebattle.games.results import GameResult
from snakebattle.games.setup import Setup
from snakebattle.players.faults import BrokenBotError
from snakebattle.players.roster import Alias, check_bot

MAX_BOTS = 200
WIN, DRAW, LOSS = 1, 0.5, 0


@dataclass(eq=False)
class Contestant:
    """A bot in a tournament, with its results so far."""

    bot: Alias
    with_known_paths: Callable[[str], str] = str
    """This rewrites a message about the bot's file, so that it names the file as the user knows it."""
    wins: int = 0
    draws: int = 0
    losses: int = 0
    faults: int = 0
    first_fault: str = ""
    forfeit: str = ""
    """This says why it cannot play, and is "" if it can."""
    points: dict["Contestant", float] = field(default_factory=dict, repr=False)
    """These are the points that it has taken from each rival that it has met."""

    @property
    def name(self) -> str:
        return self.bot.name

    def add_result(self, rival: "Contestant", points: float) -> None:
        """Count a game against this rival. `points` is `WIN`, `DRAW` or `LOSS`."""
        self.points[rival] = self.points.get(rival, 0) + points
        if points == WIN:
            self.wins += 1
        elif points == DRAW:
            self.draws += 1
        else:
            self.losses += 1


class Standing(NamedTuple):
    """One contestant's rank and rating in the table."""

    rank: int
    """The best has rank 1, and those with the same rating share a rank."""
    contestant: Contestant
    rating: Rating


class Tournament:
    """Every pair of contestants plays the same seeds, from both starts. Call `load_bots`, and then `play`."""

    def __init__(self, contestants: Sequence[Contestant], setup: Setup, games: int) -> None:
        """Each pair will play `games` games, which are like `setup` but for its entrants."""
        if not 2 <= len(contestants) <= MAX_BOTS:
            raise BotError(f"A tournament takes 2 to {MAX_BOTS} bots, and this one has {len(contestants)}.")
        setup.opening()  # This raises an error now if the map has no room for two snakes.
        # They are sorted so that the order of the arguments changes nothing.
        self.contestants = sorted(contestants, key=lambda contestant: contestant.name)
        self.played = 0
        """This many games have been played so far."""
        self.setup, self._games = setup, games

    @property
    def forfeits(self) -> list[Contestant]:
        """Return the contestants that cannot play."""
        return [each for each in self.contestants if each.forfeit]

    @property
    def total(self) -> int:
        """Return the number of games in the whole tournament."""
        return self._games * comb(len(self._able_to_play), 2)

    @property
    def _able_to_play(self) -> list[Contestant]:
        return [each for each in self.contestants if not each.forfeit]

    def load_bots(self, jobs: int) -> Generator[Contestant, None, None]:
        """Compile and load each bot, and yield its contestant. One that cannot play forfeits.

        Raise BotError at the end if none can play.
        """

        def load(contestant: Contestant) -> Contestant:
            """Return the contestant, with its `forfeit` set if its bot cannot play."""
            try:
                if not contestant.forfeit:
                    check_bot(contestant.bot, self.setup.board)
            except BrokenBotError as error:
                contestant.forfeit = contestant.with_known_paths(str(error))
            return contestant

        with ThreadPoolExecutor(jobs) as pool:
            yield from pool.map(load, self.contestants)
        if not self._able_to_play:
            raise BotError(f"None of the bots can play. {self.contestants[0].forfeit}")

    def play(self, jobs: int, spectators: Sequence[Spectator] = ()) -> Generator[None, None, None]:
        """Play the games on `jobs` cores, and yield after each one has been counted."""
        setups = (replace(setup, entrants=(one.bot, other.bot)) for setup, one, other in self._pairings())
        with closing(play_games(setups, jobs, spectators)) as results:
            for result, (_, one, other) in zip(results, self._pairings(), strict=True):
                _count_game(result, one, other)
                self.played += 1
                yield

    def standings(self) -> list[Standing]:
        """Return the standings so far, best first, without the contestants that forfeit."""
        contestants = self._able_to_play
        ratings = fit_ratings([[one.points.get(other, 0) for other in contestants] for one in contestants])
        standings = []
        for contestant, rating in zip(contestants, ratings, strict=True):
            better = [other for other in ratings if other.elo > rating.elo]
            standings.append(Standing(len(better) + 1, contestant, rating))
        return sorted(standings, key=lambda standing: standing.rank)

    def _pairings(self) -> Iterator[tuple[Setup, Contestant, Contestant]]:
        """Yield the setup and the two contestants of each game."""
        # All pairs play once before any plays twice, so that standings cut short are still fair.
        for setup in schedule(self.setup, self._games):
            for one, other in combinations(self._able_to_play, 2):
                yield setup, one, other


def _count_game(result: GameResult, *pair: Contestant) -> None:
    """Add a game's result and faults to its two contestants, who are given in the order of their seats."""
    for seat, contestant in enumerate(pair):
        rival = pair[1 - seat]
        if result.winner is None:
            contestant.add_result(rival, DRAW)
        else:
            contestant.add_result(rival, WIN if result.winner == seat else LOSS)
    for fault in result.faults:
        contestant = pair[fault.player]
        contestant.faults += 1
        contestant.first_fault = contestant.first_fault or fault.text
