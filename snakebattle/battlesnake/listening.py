"""Runs a web application on a port until the user stops it."""

import asyncio
from collections.abc import Callable

from aiohttp import web

from snakebattle.core.errors import SnakeBattleError
from snakebattle.system.signals import on_stop_signals


async def listen_until_stopped(
    app: web.Application, host: str, port: int, on_ready: Callable[[str], None]
) -> None:
    """Serve the application until a stop signal, such as Ctrl+C. `on_ready` is called with its URL.

    Port 0 takes any free port. Raise SnakeBattleError if the address cannot be used.
    """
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
        _, actual_port, *_ = runner.addresses[0]
        on_ready(f"http://{address}:{actual_port}")
        await stop.wait()
    finally:
        await runner.cleanup()
        restore_signals()
