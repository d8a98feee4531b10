"""The interface through which the game loop asks for moves, from a person, a bot, a file or a URL."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import StrEnum
from time import perf_counter
from typing import NamedTuple

from snakebattle.bots.interface import Bot, Decision, View
from snakebattle.core.geometry import Direction


class FaultKind(StrEnum):
    """The way in which a bot failed to give a usable move."""

    LATE = "late"
    NONSENSE = "nonsense"
    """Its answer was not a move."""
    FLOOD = "flood"
    """It printed too much at once."""
    INPUT = "input"
    """It tried to read standard input."""
    EXIT = "exit"
    """It ended its own process."""
    CRASH = "crash"
    """Its process crashed, which is not the same as its snake crashing."""
    OTHER = "other"
    """Anything else, such as an exception."""


class Reply(NamedTuple):
    """A player's answer for one tick: its decision, how long it thought, any fault, and what it printed."""

    decision: Decision
    seconds: float = 0.0
    fault: str = ""
    """Why the bot gave no usable move. The decision then goes straight on."""
    printed: str = ""
    fault_kind: FaultKind | None = None
    """This is None if there was no fault."""


class Player(ABC):
    """Plays one game. Each tick, all the living are asked before any is made to answer."""

    is_users_bot = False
    """Whether it is a user's file or URL. `--think-ms` does not apply, and `View.seconds` is its deadline."""

    is_person = False
    """Whether a person steers it. A round then waits for their first key, and a tick waits for nobody."""

    @abstractmethod
    def ask(self, view: View) -> None:
        """Start thinking about this position."""

    def poll_thinking(self) -> bool:
        """Read what the bot has sent, without waiting, and return whether it is still thinking."""
        return False

    def intention(self) -> Decision | None:
        """Return the best decision so far for the position last asked about, if there is one."""
        return None

    @abstractmethod
    def answer(self, wait: bool = True) -> Reply:
        """Return the reply for the position last asked about. Without `wait`, the deadline is now."""

    def steer(self, direction: Direction) -> None:  # noqa: B027 (only a person steers)
        """Queue a change of direction that a person has asked for."""

    def forget_turns(self) -> None:  # noqa: B027
        """Drop the turns that have been asked for and not yet made."""

    @property
    def queued_turns(self) -> Sequence[Direction]:
        """The turns that a person has asked for and not yet made. Each tick makes the first of them."""
        return ()

    @property
    def next_turn(self) -> Direction | None:
        """The turn that the next tick will make, if a person has asked for one."""
        return self.queued_turns[0] if self.queued_turns else None

    def close(self, last: View | None = None) -> None:  # noqa: B027 (most players hold nothing)
        """Let go of any process or connection. `last` is the final position, if the game began."""


class InlinePlayer(Player):
    """A trusted bot that thinks in this process, as soon as it is asked."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    def ask(self, view: View) -> None:
        began = perf_counter()
        decision = self._bot.where_go_next(view)
        self._reply = Reply(decision, perf_counter() - began)

    def intention(self) -> Decision:
        return self._reply.decision

    def answer(self, wait: bool = True) -> Reply:
        return self._reply
