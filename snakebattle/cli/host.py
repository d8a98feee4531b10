"""`snakebattle host`."""

from typing import Annotated

from typer import Argument, Option

from snakebattle.cli.options import GameFlags, ScreenFlags
from snakebattle.core.board import MAX_SNAKES
from snakebattle.core.errors import SnakeBattleError
from snakebattle.network.invitation import DEFAULT_PORT
from snakebattle.players.roster import HUMAN


def host(
    options: GameFlags,
    screen: ScreenFlags,
    bots: Annotated[list[str] | None, Argument(metavar="BOT", help="Bots for the other seats.")] = None,
    people: Annotated[
        int,
        Option(min=0, max=MAX_SNAKES, metavar="N", help="Seats for people, yours included. 0 is bots alone."),
    ] = 2,
    address: Annotated[
        str | None,
        Option("--host", metavar="ADDRESS", help="Where to listen.", show_default="this machine's network"),
    ] = None,
    port: Annotated[
        int, Option(min=0, max=65535, metavar="N", help="The port. 0 takes any free one.")
    ] = DEFAULT_PORT,
) -> None:
    """Host a game that friends join from a terminal or a browser."""
    from snakebattle.cli.launch import launch

    bots = bots or []
    if HUMAN in bots:
        raise SnakeBattleError("Name only bots, and give the number of people with --people.")
    if not people and not bots:
        raise SnakeBattleError("With --people 0, name the bots that play.")
    if people + len(bots) > MAX_SNAKES:
        raise SnakeBattleError(f"{MAX_SNAKES} snakes can play. Name fewer bots, or lower --people.")
    setup = options.setup([HUMAN] * people + bots)
    setup.check()
    from snakebattle.tui.screens.hosting import HostLobbyScreen

    launch(lambda: HostLobbyScreen(setup, address, port), screen, options)
