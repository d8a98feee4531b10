"""The host's one port: it lets in those who have the code, and connects them to the room."""

import asyncio
import errno
import logging
import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from weakref import WeakSet

from aiohttp import WSCloseCode, web
from msgspec import json

from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.text import plain
from snakebattle.network import browser
from snakebattle.network.invitation import ADDRESS_VARIABLE, LOOPBACK, Invitation, machine_address, new_code
from snakebattle.network.limits import CodeCheck, paced_messages
from snakebattle.network.member import Member
from snakebattle.network.protocol import (
    HEARTBEAT_SECONDS,
    MAX_GUEST_MESSAGE_BYTES,
    VERSION,
    AnyHello,
    GuestMessage,
    Hello,
    Refusal,
    Refused,
)
from snakebattle.network.room import Room

MAX_CONNECTIONS = 200
ADMISSION_SECONDS = 10
"""A connection is closed after this long, unless it has become a guest's or a browser's WebSocket."""
_EVERY_ADDRESS = "0.0.0.0"
_FAREWELL_SECONDS = 1

_Conversation = Callable[[web.Request, web.WebSocketResponse, asyncio.Transport], Awaitable[None]]
_decode_message = json.Decoder(GuestMessage).decode
# These log each malformed request, and with no handler Python would print that over the screen.
for _library in ("aiohttp", "textual-serve"):
    logging.getLogger(_library).addHandler(logging.NullHandler())


class Server:
    """Serves one room. Call `start`, and `stop` when the host is done."""

    _own_invitation: Invitation
    """How a process on this machine joins."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._code = new_code()
        self._code_check = CodeCheck(self._code)
        self._sockets: set[web.WebSocketResponse] = set()
        self._admitted: WeakSet[asyncio.BaseTransport] = WeakSet()
        self._listener: asyncio.Server | None = None
        self._browsers = 0
        app = web.Application()
        app.router.add_static("/static", browser.STATIC_FOLDER)
        app.router.add_get("/{code}", self._serve_page)
        app.router.add_get("/{code}/", self._serve_page)
        app.router.add_get("/{code}/browser/{role:play|watch}", self._serve_browser)
        app.router.add_get("/{code}/guest", self._serve_guest)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=_FAREWELL_SECONDS)

    async def start(self, address: str | None, port: int) -> Invitation:
        """Listen, and return the invitation. Raise SnakeBattleError if the address or port cannot be used.

        With no `address` it takes the one in the environment's `ADDRESS_VARIABLE`, or else listens on the
        machine's network. Port 0 takes any free port.
        """
        address = address or os.environ.get(ADDRESS_VARIABLE) or machine_address()
        await self._runner.setup()
        try:
            self._listener = await asyncio.get_running_loop().create_server(self._accept, address, port)
        except (OSError, UnicodeError) as error:
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                raise SnakeBattleError(
                    f"Port {port} is in use, perhaps by another game.\n"
                    "Choose another with `snakebattle host --port N`."
                ) from None
            raise SnakeBattleError(
                f"Cannot listen on {plain(address)} port {port}. Give --host one of this machine's "
                "addresses, and --port a number above 1023."
            ) from None
        _, port, *_ = self._listener.sockets[0].getsockname()
        self._own_invitation = Invitation(
            LOOPBACK if address == _EVERY_ADDRESS else address, port, self._code
        )
        return Invitation(machine_address() if address == _EVERY_ADDRESS else address, port, self._code)

    async def stop(self) -> None:
        """Tell every guest that the host is leaving, and close the port."""
        if self._listener:
            self._listener.close()
        farewells = [socket.close(code=WSCloseCode.GOING_AWAY) for socket in self._sockets]
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*farewells), _FAREWELL_SECONDS)
        await self._runner.cleanup()

    def _accept(self) -> asyncio.Protocol:
        """Return the handler of a new connection, which is closed in time unless it is admitted."""
        assert self._runner.server
        is_one_too_many = len(self._runner.server.connections) >= MAX_CONNECTIONS
        handler = self._runner.server()

        def close_unless_admitted() -> None:
            if handler.transport and handler.transport not in self._admitted:
                handler.transport.abort()

        seconds = 0.01 if is_one_too_many else ADMISSION_SECONDS
        asyncio.get_running_loop().call_later(seconds, close_unless_admitted)
        return handler

    async def _serve_page(self, request: web.Request) -> web.Response:
        """Answer the invitation's link with the page, if the code is right and a browser has room."""
        await self._code_check.require(request)
        self._require_room_for_a_browser()
        return browser.page()

    def _require_room_for_a_browser(self) -> None:
        """Raise an HTTP error if the host already has as many browsers as it allows."""
        if self._browsers >= browser.MAX_BROWSERS:
            raise web.HTTPServiceUnavailable(
                text=f"The game is full: it has {browser.MAX_BROWSERS} browsers. Join from a terminal."
            )

    async def _serve_browser(self, request: web.Request) -> web.StreamResponse:
        """Serve a browser's WebSocket until it ends, if it has the code, comes from our page and has room."""
        await self._code_check.require(request)
        if request.headers.get("Origin") != f"http://{request.host}":
            raise web.HTTPForbidden
        self._require_room_for_a_browser()
        self._browsers += 1
        try:
            return await self._serve_socket(request, self._talk_to_browser)
        finally:
            self._browsers -= 1

    async def _serve_guest(self, request: web.Request) -> web.StreamResponse:
        """Serve a guest's WebSocket until it ends, if it has the code and does not come from a web page."""
        await self._code_check.require(request)
        # Only browsers send an Origin, and no web page has any business here.
        if "Origin" in request.headers:
            raise web.HTTPForbidden
        return await self._serve_socket(request, self._talk_to_guest)

    async def _serve_socket(self, request: web.Request, talk: _Conversation) -> web.StreamResponse:
        """Make the request a WebSocket for `talk`, and hang up if that raises ValueError."""
        if not (transport := request.transport):
            raise web.HTTPGone
        socket = web.WebSocketResponse(heartbeat=HEARTBEAT_SECONDS, max_msg_size=MAX_GUEST_MESSAGE_BYTES)
        await socket.prepare(request)
        self._sockets.add(socket)
        try:
            await talk(request, socket, transport)
            # In aiohttp 3.10, `stop` ends the talk before it has said why.
            await socket.close(code=WSCloseCode.GOING_AWAY)
        except (ValueError, RecursionError):
            await socket.close(code=WSCloseCode.POLICY_VIOLATION)
        except ConnectionError:
            pass
        finally:
            self._sockets.remove(socket)
            transport.abort()
        return socket

    async def _talk_to_browser(
        self, request: web.Request, socket: web.WebSocketResponse, transport: asyncio.Transport
    ) -> None:
        """Admit the connection, and run a guest's screen for it until either ends."""
        self._admitted.add(transport)
        await browser.show_guest_screen(request, socket, self._own_invitation)

    async def _talk_to_guest(
        self, request: web.Request, socket: web.WebSocketResponse, transport: asyncio.Transport
    ) -> None:
        """Pass messages between a guest and the room. Raise ValueError for one that breaks the protocol.

        A guest who has another version, or whom the room refuses, is told why and disconnected.
        """
        messages = paced_messages(socket)
        first, member = await anext(messages, b""), Member(hang_up=transport.abort)
        if json.decode(first, type=AnyHello).version == VERSION:
            refusal = self._room.admit(member, json.decode(first, type=Hello))
        else:
            refusal = Refusal.OTHER_VERSION
        if refusal:
            await socket.send_bytes(json.encode(Refused(refusal, VERSION)))
            await socket.close()
            return
        self._admitted.add(transport)
        sender = asyncio.create_task(_send_outbox(member, socket))
        try:
            async for data in messages:
                self._room.receive(member, _decode_message(data))
        finally:
            sender.cancel()
            self._room.remove(member)


async def _send_outbox(member: Member, socket: web.WebSocketResponse) -> None:
    """Send the member's queued messages in their order, until the connection ends."""
    with suppress(ConnectionError):
        while True:
            await socket.send_bytes(await member.outbox.get())
            await asyncio.sleep(0)  # a latecomer's long backlog must not hold up a tick
