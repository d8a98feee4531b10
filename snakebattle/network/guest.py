"""A guest's connection to a host. Nothing that the host sends is ever run, opened or fetched."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import NoReturn

import aiohttp
from aiohttp import WSCloseCode, WSMsgType
from msgspec import json

from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.text import plain
from snakebattle.network.invitation import Invitation
from snakebattle.network.protocol import (
    HEARTBEAT_SECONDS,
    MAX_GUESTS,
    MAX_HOST_MESSAGE_BYTES,
    MAX_NAME_LENGTH,
    REFUSAL_HEADER,
    VERSION,
    GuestMessage,
    Hello,
    HostMessage,
    Lobby,
    Refusal,
    Refused,
)

ANSWER_SECONDS = 3
_COMPRESSION_WINDOW_BITS = 15
_REFUSALS: dict[str, str] = {
    Refusal.WRONG_CODE: "The invitation's code is wrong.\nCheck it against the host's screen.",
    Refusal.TOO_MANY_TRIES: "Too many wrong codes have come from this machine.\nTry again in a few seconds.",
    Refusal.NO_SEAT: "The game is full. Add --watch to watch it.",
    Refusal.TOO_MANY_GUESTS: f"The game is full, even for watching: it has {MAX_GUESTS} guests.",
}

_decode_message = json.Decoder(HostMessage).decode


class NoSeatError(SnakeBattleError):
    """Every seat is taken, though the guest may still watch."""


class BadMessageError(SnakeBattleError):
    """The host has sent something that breaks the protocol, or the rules of the game."""

    def __init__(self, cause: Exception) -> None:
        super().__init__(f"The host sent something that makes no sense: {plain(str(cause), 80)}.")


class Connection:
    """An open line to a host that has let this guest in."""

    lobby: Lobby
    """The host's first message."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self._socket = socket
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue()

    def send(self, message: GuestMessage) -> None:
        """Queue a message, without waiting. If the connection has ended, it is `receive` that says so."""
        self._outbox.put_nowait(json.encode(message))

    async def send_outbox(self) -> None:
        """Send the queued messages in their order, until the connection ends."""
        with suppress(ConnectionError):
            while True:
                await self._socket.send_bytes(await self._outbox.get())

    async def receive(self) -> HostMessage:
        """Return the host's next message, or raise SnakeBattleError to say why no more will come."""
        received = await self._socket.receive()
        if received.type == WSMsgType.CLOSE and received.data == WSCloseCode.GOING_AWAY:
            raise SnakeBattleError("The host has left.")
        if received.type not in (WSMsgType.BINARY, WSMsgType.TEXT):
            raise SnakeBattleError("The connection to the host was lost.")
        try:
            message: HostMessage = _decode_message(received.data)
        except (ValueError, RecursionError) as error:
            raise BadMessageError(error) from None
        if isinstance(message, Refused):
            raise _refusal_error(message)
        return message


@asynccontextmanager
async def connect(invitation: Invitation, name: str, wants_seat: bool) -> AsyncIterator[Connection]:
    """Join a host for as long as the block lasts, or raise SnakeBattleError within a few seconds."""
    tracing = aiohttp.TraceConfig()
    tracing.on_request_redirect.append(_refuse_redirect)
    async with aiohttp.ClientSession(trace_configs=[tracing]) as session:
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                socket = await session.ws_connect(
                    f"{invitation.link}/guest",
                    heartbeat=HEARTBEAT_SECONDS,
                    compress=_COMPRESSION_WINDOW_BITS,
                    max_msg_size=MAX_HOST_MESSAGE_BYTES,
                )
                await socket.send_bytes(json.encode(Hello(VERSION, plain(name, MAX_NAME_LENGTH), wants_seat)))
                connection = Connection(socket)
                first = await connection.receive()
        except (aiohttp.ClientError, OSError, UnicodeError) as error:
            raise SnakeBattleError(_why_no_connection(error, invitation.address_and_port)) from None
        if not isinstance(first, Lobby):
            raise BadMessageError(ValueError("it did not begin with its lobby"))
        connection.lobby = first
        sender = asyncio.create_task(connection.send_outbox())
        try:
            yield connection
        finally:
            sender.cancel()


async def _refuse_redirect(*_: object) -> NoReturn:
    """Raise an error, since following a redirect would fetch another address on the host's word."""
    raise aiohttp.ClientError


def _why_no_connection(error: Exception, where: str) -> str:
    """Return a message for the user that says why connecting to `where` failed, and what to check."""
    if isinstance(error, aiohttp.WSServerHandshakeError) and error.headers:
        refusal = error.headers.get(REFUSAL_HEADER, "")
        if refusal in _REFUSALS:
            return _REFUSALS[refusal]
    if isinstance(error, aiohttp.ClientConnectorError) and isinstance(error.os_error, ConnectionRefusedError):
        return f"No game is hosted at {where}.\nCheck the invitation, and that the host's lobby is open."
    if isinstance(error, TimeoutError | UnicodeError | aiohttp.ClientConnectorError | aiohttp.InvalidURL):
        return f"{where} does not answer.\nCheck the address, the network and the host's firewall."
    return f"Something answers at {where}, but not as a snakebattle game.\nCheck the invitation's port."


def _refusal_error(refused: Refused) -> SnakeBattleError:
    """Return the error that tells the user why the host refused them. A full game gives NoSeatError."""
    if refused.reason == Refusal.OTHER_VERSION:
        if refused.version > VERSION:
            return SnakeBattleError("The host has a newer version of snakebattle. Upgrade yours.")
        return SnakeBattleError("The host has an older version of snakebattle, and needs to upgrade it.")
    error = NoSeatError if refused.reason == Refusal.NO_SEAT else SnakeBattleError
    return error(_REFUSALS[refused.reason])
