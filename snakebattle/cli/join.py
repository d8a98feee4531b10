"""`snakebattle join`."""

from typing import Annotated

from typer import Argument, Option

from snakebattle.cli.options import ScreenFlags
from snakebattle.core.errors import SnakeBattleError
from snakebattle.network.invitation import Invitation


def join(
    screen: ScreenFlags,
    invitation: Annotated[str, Argument(metavar="INVITATION", help="As the host's lobby shows it.")],
    watch: Annotated[bool, Option("--watch", help="Take no seat.")] = False,
    name: Annotated[
        str | None,
        Option("--name", metavar="NAME", help="What the others see.", show_default="as in the settings"),
    ] = None,
) -> None:
    """Join a game that a friend hosts."""
    from snakebattle.cli.launch import launch

    if screen.speed:
        raise SnakeBattleError("Only the host sets the speed. Leave out --speed.")
    parsed = Invitation.parse(invitation)
    from snakebattle.tui.screens.joining import GuestLobbyScreen

    launch(lambda: GuestLobbyScreen(parsed, name, wants_seat=not watch), screen)
