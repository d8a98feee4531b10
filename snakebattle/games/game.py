"""The one game loop, which the screen, matches and tournaments all use."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from snakebattle.bots.interface import Decision, View
from snakebattle.core.state import Event, SeatEvent, State
from snakebattle.core.step import step
from snakebattle.games.setup import Setup
from snakebattle.players.player import Player
from snakebattle.players.roster import open_player

THINKING_SHARE = 0.7
"""The share of a tick that a built-in bot may think for, when the tick will not wait for it."""


@dataclass(frozen=True)
class Fault(SeatEvent):
    """A bot gave no usable move, for example because it was late or raised an exception."""

    text: str


@dataclass(frozen=True)
class Printed(SeatEvent):
    """A user's bot printed something while it thought."""

    text: str


GameEvent = Event | Fault | Printed


class PlayedTick(NamedTuple):
    """One tick: what each seat decided (None if it had crashed), and what came of it."""

    decisions: list[Decision | None]
    events: list[GameEvent]
    state: State


@dataclass
class ThinkingStats:
    """One player's moves and faults in a game, and the seconds that it thought in all and at most."""

    moves: int = 0
    seconds: float = 0.0
    slowest: float = 0.0
    faults: int = 0


class Game:
    """A game under way. Alternate `ask` and `advance`, or iterate over `play`. Close it to end its bots."""

    def __init__(self, setup: Setup, *, on_screen: bool = False) -> None:
        self.setup = setup
        self.state = setup.opening()
        self.players: list[Player] = []
        self.stats = [ThinkingStats() for _ in setup.entrants]
        self._asked: list[int] = []
        try:
            for seat, entrant in enumerate(setup.entrants):
                seed = f"{setup.seed}/bot/{seat}"
                player = open_player(
                    entrant, setup.board, seed=seed, timeout_ms=setup.timeout_ms, on_screen=on_screen
                )
                self.players.append(player)
        except BaseException:
            for player in self.players:
                player.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Show every player the last position, and end their processes."""
        players, self.players, self._asked = self.players, [], []
        for seat, player in enumerate(players):
            player.close(View(self._without_seed(), seat))

    def ask(self, tick_seconds: float | None = None) -> None:
        """Ask every living player for its move, without waiting for the answers.

        `tick_seconds` is the time until the tick, if the tick will not wait for slow bots.
        """
        seconds = self.setup.think_ms / 1000 if self.setup.think_ms else None
        if tick_seconds:
            seconds = min(seconds or tick_seconds, THINKING_SHARE * tick_seconds)
        public = self._without_seed()
        self._asked = []
        for seat, snake in enumerate(public.snakes):
            if not snake.crash:
                player = self.players[seat]
                player.ask(View(public, seat, tick_seconds if player.is_users_bot else seconds))
                self._asked.append(seat)

    def replace_player(self, seat: int, player: Player) -> None:
        """Give a seat to another player, who makes its next move. The old player is closed."""
        self.players[seat].close()
        self.players[seat] = player
        if seat in self._asked:
            player.ask(View(self._without_seed(), seat))

    def _without_seed(self) -> State:
        """Return the position without its seed, which would tell a bot where food will fall."""
        return self.state._replace(seed=0)

    def poll_thinking(self) -> bool:
        """Read what every player has sent so far, and return whether any is still thinking."""
        is_anyone_thinking = False
        for seat in self._asked:
            if self.players[seat].poll_thinking():
                is_anyone_thinking = True
        return is_anyone_thinking

    def intentions(self) -> list[Decision | None]:
        """Return each seat's best decision so far.

        It is None for a person, a crashed snake or no answer yet.
        """
        return [
            player.intention() if seat in self._asked else None for seat, player in enumerate(self.players)
        ]

    def advance(self, wait: bool = True) -> PlayedTick:
        """Collect the answers and play the tick. Without `wait`, each bot's best move so far counts."""
        tick = self.state.tick + 1
        decisions: list[Decision | None] = [None] * len(self.players)
        events: list[GameEvent] = []
        for seat in self._asked:
            reply = self.players[seat].answer(wait)
            decisions[seat] = reply.decision
            stats = self.stats[seat]
            stats.moves += 1
            stats.seconds += reply.seconds
            stats.slowest = max(stats.slowest, reply.seconds)
            if reply.printed:
                events.append(Printed(tick, seat, reply.printed))
            if reply.fault:
                stats.faults += 1
                events.append(Fault(tick, seat, reply.fault))
        self._asked = []
        moves = [decision.move if decision else None for decision in decisions]
        self.state, step_events = step(self.state, moves)
        events += step_events
        return PlayedTick(decisions, events, self.state)

    def play(self) -> Iterator[PlayedTick]:
        """Play the game to its end as fast as the players answer, and yield each tick."""
        while not self.state.outcome:
            self.ask()
            yield self.advance()
