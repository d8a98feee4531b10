"""What games came to, in the shape of `match --json`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from snakebattle.core.state import Crash, End, Outcome, State
from snakebattle.games.game import Fault, GameEvent, ThinkingStats


@dataclass(frozen=True)
class GameResult:
    seed: int
    ticks: int
    winner: int | None
    end: End
    scores: tuple[int, ...]
    lengths: tuple[int, ...]
    crashes: tuple[Crash, ...]
    faults: tuple[Fault, ...] = field(default=(), compare=False)
    stats: tuple[ThinkingStats, ...] = field(default=(), compare=False, repr=False)

    @classmethod
    def of(cls, last: State, events: Sequence[GameEvent], stats: Iterable[ThinkingStats] = ()) -> Self:
        outcome = last.outcome or Outcome(End.UNFINISHED)
        return cls(
            last.seed,
            last.tick,
            outcome.winner,
            outcome.end,
            tuple(snake.score for snake in last.snakes),
            tuple(len(snake.body) for snake in last.snakes),
            tuple(event for event in events if isinstance(event, Crash)),
            tuple(event for event in events if isinstance(event, Fault)),
            tuple(stats),
        )

    def to_json(self) -> dict[str, Any]:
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
    name: str
    wins: int
    draws: int
    losses: int
    faults: int
    mean_think_ms: float
    max_think_ms: float

    @classmethod
    def of(cls, name: str, seat: int, games: Sequence[GameResult]) -> Self:
        stats = [game.stats[seat] for game in games]
        wins = sum(game.winner == seat for game in games)
        draws = sum(game.winner is None for game in games)
        return cls(
            name,
            wins,
            draws,
            len(games) - wins - draws,
            sum(each.faults for each in stats),
            1000 * sum(each.seconds for each in stats) / (sum(each.moves for each in stats) or 1),
            1000 * max((each.slowest for each in stats), default=0),
        )

    def to_json(self) -> dict[str, Any]:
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
    players: tuple[PlayerResult, ...]
    games: tuple[GameResult, ...]

    @classmethod
    def of(cls, names: Sequence[str], games: Sequence[GameResult]) -> Self:
        return cls(tuple(PlayerResult.of(name, seat, games) for seat, name in enumerate(names)), tuple(games))

    def to_json(self) -> dict[str, Any]:
        return {
            "players": [player.to_json() for player in self.players],
            "games": [game.to_json() for game in self.games],
        }
