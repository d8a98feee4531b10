"""`snakebattle serve`."""

import asyncio
import secrets
import time
from functools import partial
from itertools import count
from typing import Annotated

from typer import Argument, Option

from snakebattle.bots.interface import View
from snakebattle.cli.output import warn
from snakebattle.core.board import Board
from snakebattle.core.errors import SnakeBattleError
from snakebattle.players.player import Player
from snakebattle.players.roster import check_bot, open_player, player_name

_STANDARD_BOARD = Board(11, 11, name="11x11")


def serve(
    bot: Annotated[str, Argument(metavar="BOT", help="A built-in name, a .py or .c file, or a URL.")],
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    port: Annotated[
        int, Option(min=0, max=65535, metavar="N", help="The port. 0 takes any free one.")
    ] = 8000,
    seed: Annotated[
        int | None, Option(min=0, metavar="N", help="Makes the bot's random choices repeat.")
    ] = None,
) -> None:
    """Run a bot as a Battlesnake server."""
    from snakebattle.battlesnake.listening import listen_until_stopped
    from snakebattle.battlesnake.server import Server

    check_bot(bot, None)
    try:
        check_bot(bot, _STANDARD_BOARD)
    except SnakeBattleError as error:
        warn(f"Only smaller boards than the standard one can be played. {error}")
    seeds = count(secrets.randbelow(1_000_000) if seed is None else seed)
    open_bot = partial(open_player, bot, on_screen=True, niceness=0)

    def open_for_game(view: View) -> Player:
        """Return a new player for one game, with the next seed."""
        return open_bot(view.board, seed=f"{next(seeds)}/served")

    def announce(url: str) -> None:
        print(f"Serving {player_name(bot)} at {url} (Ctrl+C stops)", flush=True)

    # A closed player's process is kept for the next game, which then need not wait for Python to start.
    warm_up = open_bot(_STANDARD_BOARD, seed="")
    while warm_up.poll_thinking():
        time.sleep(0.01)
    warm_up.close()
    asyncio.run(listen_until_stopped(Server(open_for_game, warn).app, host, port, announce))
