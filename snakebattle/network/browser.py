"""The door for browsers. Each gets a process on the host that joins as a guest and sends it the screen."""

import asyncio
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct, convert, json
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from snakebattle.network.invitation import Invitation
from snakebattle.network.limits import paced_messages

MAX_BROWSERS = 8
MAX_COLUMNS, MAX_ROWS = 300, 100
STATIC_FOLDER = Path(str(files("textual_serve"))) / "static"
"""textual-serve's terminal emulator and its font."""
INVITATION_VARIABLE = "SNAKEBATTLE_INVITATION"
"""The environment variable that invites a browser's process. Other users could read it in an argument."""

_PROGRAM = (sys.executable, "-P", "-m", "snakebattle.tui.browser_app")
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' data:; frame-ancestors 'none'",
    # A page that the browser kept for its Back button would go on holding a seat.
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
}
_QUIT_SECONDS = 0.5


class _Size(Struct):
    """The size of a browser's terminal, in columns and rows."""

    width: Annotated[int, Meta(ge=1)] = 80
    height: Annotated[int, Meta(ge=1)] = 24

    def within_limits(self) -> tuple[int, int]:
        """Return the columns and rows, each cut to the most that is allowed."""
        return min(self.width, MAX_COLUMNS), min(self.height, MAX_ROWS)


class _PageMessage(Struct, array_like=True):
    """What textual-serve's script sends: keys as "stdin", a size as "resize", and others that are ignored."""

    kind: str
    content: str | _Size = ""


def page() -> web.Response:
    """Return the page that the link opens. It may load nothing from any other site."""
    html = (files("snakebattle.network") / "page.html").read_text("utf-8")
    return web.Response(text=html, content_type="text/html", headers=_PAGE_HEADERS)


async def show_guest_screen(request: web.Request, socket: web.WebSocketResponse, joins: Invitation) -> None:
    """Run a guest's screen for one browser until either ends. Raise ValueError for a malformed message."""
    size = convert(dict(request.query), _Size, strict=False)
    with TemporaryDirectory(prefix="snakebattle-", ignore_cleanup_errors=True) as home:
        screen = _GuestProcess(socket, joins, home, wants_seat=request.match_info["role"] == "play")
        try:
            await screen.start(*size.within_limits())
            async for data in paced_messages(socket):
                match json.decode(data, type=_PageMessage):
                    case _PageMessage("stdin", str(keys)):
                        await screen.send_bytes(keys.encode())
                    case _PageMessage("resize", _Size() as size):
                        await screen.set_terminal_size(*size.within_limits())
        finally:
            await screen.stop()


class _GuestProcess(AppService):
    """textual-serve's link to an app, started without a shell and with an empty data folder of its own."""

    def __init__(self, socket: web.WebSocketResponse, joins: Invitation, home: str, wants_seat: bool) -> None:
        async def close() -> None:
            await socket.close()

        super().__init__(
            "",
            write_bytes=socket.send_bytes,
            write_str=socket.send_str,
            close=close,
            download_manager=DownloadManager(),
        )
        self._arguments = [] if wants_seat else ["--watch"]
        self._variables = {"SNAKEBATTLE_HOME": home, INVITATION_VARIABLE: str(joins), "NO_COLOR": ""}

    async def _open_app_process(self, width: int = 80, height: int = 24) -> Process:
        """Start the process that draws the guest's screen at this size, and return it."""
        environment = self._build_environment(width, height) | self._variables
        self._process = await asyncio.create_subprocess_exec(
            *_PROGRAM, *self._arguments, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment
        )
        self._stdin = self._process.stdin
        return self._process

    async def run(self) -> None:
        """Pass on what the app draws, and close the browser's socket however the app ends."""
        with suppress(ConnectionError):
            await super().run()
        await self.remote_close()

    async def stop(self) -> None:
        """Ask the app to quit, and kill it if it does not, as when it waits for a browser to read."""
        if not self._process:
            return
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(super().stop(), _QUIT_SECONDS)
        finally:
            with suppress(ProcessLookupError):
                self._process.kill()
        await self._process.communicate()
