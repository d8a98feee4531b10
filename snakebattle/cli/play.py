"""`snakebattle play`."""

from typing import Annotated

from typer import Argument, Option

from snakebattle.cli.options import GameFlags, ScreenFlags
from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.rules import SOLO
from snakebattle.players.roster import HUMAN


def play(
    options: GameFlags,
    screen: ScreenFlags,
    players: Annotated[
        list[str] | None,
        Argument(metavar="PLAYER", help="Up to three bots, or `human` for a second person. Default: greedy."),
    ] = None,
    solo: Annotated[bool, Option("--solo", help="Play alone.")] = False,
    daily: Annotated[bool, Option("--daily", help="Play today's challenge, the same for all.")] = False,
) -> None:
    """Play against the AI, against a friend, or alone."""
    from snakebattle.cli.launch import launch_game

    players = players or []
    if daily:
        changes = list(players)
        if solo:
            changes.append("--solo")
        changes += options.given_flags()
        if screen.speed:
            changes.append("--speed")
        if changes:
            raise SnakeBattleError(
                f"The daily challenge is the same for everybody. Leave out {', '.join(changes)}."
            )
        _launch_daily(screen)
        return
    if solo and players:
        raise SnakeBattleError("--solo plays alone. Leave out either it or the other players.")
    if players.count(HUMAN) > 1:
        raise SnakeBattleError("Two people fit at one keyboard, and you are the first. Name `human` once.")
    alone = solo or (options.rules or "").lower() == SOLO.name
    if not players and not alone:
        players = ["greedy"]
    launch_game([HUMAN, *players], options, screen)


def _launch_daily(screen: ScreenFlags) -> None:
    from snakebattle.cli.launch import launch
    from snakebattle.modes.daily import daily, today
    from snakebattle.tui.screens.game import GameScreen

    launch(lambda: GameScreen(daily(today())), screen)
