"""`snakebattle play`."""

from typing import Annotated

from typer import Argument, Option

from snakebattle.cli.options import GameOptions, ScreenOptions
from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.rules import SOLO
from snakebattle.players.roster import HUMAN


def play(
    options: GameOptions,
    screen: ScreenOptions,
    players: Annotated[
        list[str] | None,
        Argument(metavar="PLAYER", help="Up to three bots, or `human` for a second person. Default: greedy."),
    ] = None,
    solo: Annotated[bool, Option("--solo", help="Play alone.")] = False,
) -> None:
    """Play against the AI, against a friend, or alone."""
    from snakebattle.cli.launch import launch_game

    if solo and players:
        raise SnakeBattleError("--solo plays alone. Leave out either it or the other players.")
    if (players or []).count(HUMAN) > 1:
        raise SnakeBattleError("Two people fit at one keyboard, and you are the first. Name `human` once.")
    alone = solo or (options.rules or "").lower() == SOLO.name
    launch_game([HUMAN, *(players or ([] if alone else ["greedy"]))], options, screen)
