"""Playing one student's games within their time to think, and keeping one to show to them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from snakebattle.classroom.evidence import is_enclosed
from snakebattle.core.geometry import DIRECTIONS
from snakebattle.core.state import Cause, State
from snakebattle.core.step import step
from snakebattle.games.game import Game, PlayedTick
from snakebattle.games.match import Spectator, play_game
from snakebattle.games.results import GameResult
from snakebattle.games.setup import Setup


class MarkedGame(NamedTuple):
    """The opening and the ticks of one game that a student was marked on."""

    opening: State
    ticks: list[PlayedTick]


class _OutOfTimeError(Exception):
    """The bot has used up its time to think before its games are over."""


@dataclass
class MarkedGames:
    """Plays a student's games for as long as they have time to think left, and keeps the results."""

    seconds_left: float
    seconds_per_game: float
    """Each game adds this much to `seconds_left` as it starts."""
    hangs_when_trapped: bool = False
    """Such a bot is not asked where every move crashes, which would cost a timeout in every game."""
    results: list[GameResult] = field(default_factory=list)
    """These are the games that were played to their end."""
    _examples: dict[tuple[Cause, int], MarkedGame] = field(default_factory=dict)

    def play(self, setups: Iterable[Setup], spectator: Spectator) -> None:
        """Play these games in order for the spectator, and stop early if the time to think runs out."""
        with suppress(_OutOfTimeError):
            for setup in setups:
                self.seconds_left += self.seconds_per_game
                self.results.append(play_game(setup, [self._watch, spectator]))
                self.seconds_left -= self.results[-1].stats[0].seconds

    def typical_crash(self) -> MarkedGame | None:
        """Return a game that ends in the commonest kind of crash with the middle score, if any crashed."""
        crashes = [(result.crashes[0].cause, result.scores[0]) for result in self.results if result.crashes]
        if not crashes:
            return None
        [(commonest, _)] = Counter(cause for cause, _ in crashes).most_common(1)
        scores = sorted(score for cause, score in crashes if cause == commonest)
        return self._examples[commonest, scores[len(scores) // 2]]

    def _watch(self, game: Game, ticks: Iterator[PlayedTick]) -> Iterator[PlayedTick]:
        """Yield a game's ticks, and keep them if they end in a crash. Raise if the time to think runs out.

        With `hangs_when_trapped`, a tick in which every move crashes is played without asking the bot.
        """
        marked = MarkedGame(game.state, [])
        while not game.state.outcome:
            if game.stats[0].seconds > self.seconds_left:
                raise _OutOfTimeError
            before = game.state
            tick = game.advance() if self.hangs_when_trapped and _is_trapped(before) else next(ticks)
            marked.ticks.append(tick)
            yield tick
        snake = game.state.snakes[0]
        if snake.crash:
            self._examples.setdefault((snake.crash.cause, snake.score), marked)


def _is_trapped(state: State) -> bool:
    """Say whether every move crashes. An enclosed snake may still be able to follow its tail."""
    return is_enclosed(state) and all(step(state, [move])[0].snakes[0].crash for move in DIRECTIONS)
