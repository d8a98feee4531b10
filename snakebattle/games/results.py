"""The results of games and matches, as `run_match` returns them and `match --json` prints them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from snakebattle.core.state import Crash, End, Outcome, State
from snakebattle.games.game import Fault, GameEvent, ThinkingStats


@dataclass(frozen=True)
class GameResult:
    """How one game ended. `scores`, `lengths` and `stats` go by seat."""

    seed: int
    ticks: int
    winner: int | None
    """The winner's seat, or None if nobody won."""
    end: End
    scores: tuple[int, ...]
    lengths: tuple[int, ...]
    crashes: tuple[Crash, ...]
    faults: tuple[Fault, ...] = field(default=(), compare=False)
    stats: tuple[ThinkingStats, ...] = field(default=(), compare=False, repr=False)

    @classmethod
    def of(cls, last: State, events: Sequence[GameEvent], stats: Iterable[ThinkingStats] = ()) -> Self:
        """Return the result of the game whose last position and events these are. It may be unfinished."""
        outcome = last.outcome or Outcome(End.UNFINISHED)
        return cls(
            seed=last.seed,
            ticks=last.tick,
            winner=outcome.winner,
            end=outcome.end,
            scores=tuple(snake.score for snake in last.snakes),
            lengths=tuple(len(snake.body) for snake in last.snakes),
            crashes=tuple(event for event in events if isinstance(event, Crash)),
            faults=tuple(event for event in events if isinstance(event, Fault)),
            stats=tuple(stats),
        )

    def to_json(self) -> dict[str, Any]:
        """Return this game's entry in `match --json`."""
        return {
            "seed": self.seed,
            "ticks": self.ticks,
            "winner": self.winner,
            "end": self.end.value,
            "scores": list(self.scores),
            "lengths": list(self.lengths),
            "crashes": [
                {"player": each.player, "tick": each.tick, "cell": list(each.cell), "cause": each.cause.value}
                for each in self.crashes
            ],
        }


@dataclass(frozen=True)
class PlayerResult:
    """One player's totals over a match. A game that nobody won counts as a draw."""

    name: str
    wins: int
    draws: int
    losses: int
    faults: int
    mean_think_ms: float
    max_think_ms: float

    @classmethod
    def of(cls, name: str, seat: int, games: Sequence[GameResult]) -> Self:
        """Return the totals of the player that had this seat in these games."""
        stats = [game.stats[seat] for game in games]
        wins = sum(game.winner == seat for game in games)
        draws = sum(game.winner is None for game in games)
        moves = sum(each.moves for each in stats)
        total_ms = 1000 * sum(each.seconds for each in stats)
        return cls(
            name=name,
            wins=wins,
            draws=draws,
            losses=len(games) - wins - draws,
            faults=sum(each.faults for each in stats),
            mean_think_ms=total_ms / moves if moves else 0.0,
            max_think_ms=1000 * max((each.slowest for each in stats), default=0),
        )

    def to_json(self) -> dict[str, Any]:
        """Return this player's entry in `match --json`."""
        return {
            "name": self.name,
            "wins": self.wins,
            "draws": self.draws,
            "losses": self.losses,
            "faults": self.faults,
            "think_ms": {"mean": round(self.mean_think_ms, 3), "max": round(self.max_think_ms, 3)},
        }


@dataclass(frozen=True)
class MatchResult:
    """A whole match: each player's totals, by seat, and each game's result."""

    players: tuple[PlayerResult, ...]
    games: tuple[GameResult, ...]

    @classmethod
    def of(cls, names: Sequence[str], games: Sequence[GameResult]) -> Self:
        """Return the result of these games. `names` are the players', by seat."""
        return cls(tuple(PlayerResult.of(name, seat, games) for seat, name in enumerate(names)), tuple(games))

    def to_json(self) -> dict[str, Any]:
        """Return what `match --json` prints."""
        return {
            "players": [player.to_json() for player in self.players],
            "games": [game.to_json() for game in self.games],
        }
