"""What is said and done when an outside bot fails."""

from snakebattle.bots.interface import Decision, View
from snakebattle.core.errors import BotError
from snakebattle.players.player import FaultKind, Reply


class BrokenBotError(BotError):
    """The bot exists but cannot play. In a tournament it forfeits."""


class ShapeError(BrokenBotError):
    """The file may be right, but the game cannot tell how to call it."""


def straight_on(view: View, fault_kind: FaultKind, fault: str, seconds: float, printed: str = "") -> Reply:
    return Reply(
        Decision(view.me.heading, reason="a fault: straight on"), seconds, fault, printed, fault_kind
    )


def too_slow(seconds: float) -> str:
    return f"took more than {1000 * seconds:.0f} ms"
