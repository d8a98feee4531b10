"""The one shape that the game loop sees, whoever is behind it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import StrEnum
from time import perf_counter
from typing import NamedTuple

from snakebattle.bots.interface import Bot, Decision, View
from snakebattle.core.geometry import Direction


class FaultKind(StrEnum):
    """The kinds of fault."""

    LATE = "late"
    NONSENSE = "nonsense"
    """An answer that is not a move."""
    FLOOD = "flood"
    INPUT = "input"
    EXIT = "exit"
    CRASH = "crash"
    OTHER = "other"


class Reply(NamedTuple):
    decision: Decision
    seconds: float = 0.0
    fault: str = ""
    """Why the bot gave no usable move. The decision then goes straight on."""
    printed: str = ""
    fault_kind: FaultKind | None = None
    """The kind of the fault."""


class Player(ABC):
    """Plays one game. Each tick, all the living are asked before any is made to answer."""

    outside = False
    """A user's bot. `--think-ms` is not for it, and `View.seconds` is its deadline."""

    is_person = False
    """Whether a person steers it. A round then waits for their first key, and a tick waits for nobody."""

    @abstractmethod
    def ask(self, view: View) -> None:
        """Start thinking about this position."""

    def thinking(self) -> bool:
        """Take in what has arrived, without waiting, and say whether `answer` would have to wait."""
        return False

    def intention(self) -> Decision | None:
        """The best decision so far for the position last asked about, if there is one."""
        return None

    @abstractmethod
    def answer(self, wait: bool = True) -> Reply:
        """The move. Without `wait`, the deadline is now."""

    def steer(self, direction: Direction) -> None:  # noqa: B027 (only a person steers)
        """Take a turn that a person has asked for."""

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
