"""`snakebattle serve`."""

import asyncio
import secrets
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from snakebattle.bots.interface import View
from snakebattle.cli.output import warn
from snakebattle.core.board import Board
from snakebattle.core.errors import SnakeBattleError
from snakebattle.players.player import Player
from snakebattle.players.roster import check_bot, open_player, player_name
from snakebattle.system.signals import on_stop_signals

if TYPE_CHECKING:
    from aiohttp.web import Application

_STANDARD_BOARD = Board(11, 11, name="11x11")


def serve(
    bot: Annotated[str, Argument(metavar="BOT", help="A built-in name, a .py or .c file, or a URL.")],
    host: Annotated[str, Option(metavar="ADDRESS", help="0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8000,
    seed: Annotated[int | None, Option(min=0, metavar="N", help="Fixes the bot's dice.")] = None,
) -> None:
    """Run a bot as a Battlesnake server."""
    from snakebattle.battlesnake.server import Server

    check_bot(bot, None)
    try:
        check_bot(bot, _STANDARD_BOARD)
    except SnakeBattleError as error:
        warn(f"Only smaller boards than the standard one can be played. {error}")
    seeds = count(secrets.randbelow(1_000_000) if seed is None else seed)
    opener = partial(open_player, bot, on_screen=True, niceness=0)

    def open_for(view: View) -> Player:
        return opener(view.board, seed=f"{next(seeds)}/served")

    # Its process is kept for the first game, which need not wait for Python to start.
    rehearsal = opener(_STANDARD_BOARD, seed="")
    asyncio.run(_listen(Server(open_for, warn).app, host, port, player_name(bot), rehearsal))


async def _listen(app: "Application", host: str, port: int, name: str, rehearsal: Player) -> None:
    from aiohttp import web

    while rehearsal.thinking():
        await asyncio.sleep(0.01)
    rehearsal.close()
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    restore_signals = on_stop_signals(lambda _: loop.call_soon_threadsafe(stop.set))
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError) as error:
            raise SnakeBattleError(
                f"Cannot listen on {host} port {port}: {getattr(error, 'strerror', error)}. "
                "Try another --port or --host."
            ) from None
        address = f"[{host}]" if ":" in host else host
        print(f"Serving {name} at http://{address}:{runner.addresses[0][1]} (Ctrl+C stops)", flush=True)
        await stop.wait()
    finally:
        await runner.cleanup()
        restore_signals()
