"""`snakebattle watch`."""

from snakebattle.cli.options import Bots, GameFlags, ScreenFlags
from snakebattle.core.errors import BotError
from snakebattle.players.roster import HUMAN


def watch(bots: Bots, options: GameFlags, screen: ScreenFlags) -> None:
    """Watch AI against AI, or one AI alone."""
    from snakebattle.cli.launch import launch_game

    if HUMAN in bots:
        raise BotError("`watch` is for bots. To take part, use `snakebattle play`.")
    launch_game(bots, options, screen)
