"""The errors for a user's bot that cannot play, and the move that is made for one that has a fault."""

from snakebattle.bots.interface import Decision, View
from snakebattle.core.errors import BotError
from snakebattle.players.player import FaultKind, Reply


class BrokenBotError(BotError):
    """The bot exists but cannot play. In a tournament it forfeits.

    `reason` is short enough for a table. `details` may add the compiler's words, or advice.
    """

    def __init__(self, reason: str, details: str = "") -> None:
        super().__init__(reason, details)
        self.reason = reason
        self.details = details

    def __str__(self) -> str:
        return f"{self.reason}\n{self.details}" if self.details else self.reason


class UnsupportedBotError(BrokenBotError):
    """The file may be right, but the game cannot build it or cannot tell how to call it."""


class BoardTooLargeError(BotError):
    """A C file's map array would hold the lab's board, but not the one that was asked for."""


def straight_on(view: View, fault_kind: FaultKind, fault: str, seconds: float, printed: str = "") -> Reply:
    """Return the reply that stands in for a move with a fault: the snake keeps its heading."""
    decision = Decision(view.me.heading, reason="a fault: straight on")
    return Reply(decision, seconds, fault, printed, fault_kind)


def too_slow(seconds: float) -> str:
    """Return the words for missing a deadline of this many seconds, such as "took more than 500 ms"."""
    return f"took more than {1000 * seconds:.0f} ms"
