"""A player that asks a Battlesnake server for its moves.

The requests run on another thread, so that several servers can think at the same time.
"""

import asyncio
import atexit
import concurrent.futures
import os
import threading
import uuid
from collections.abc import Coroutine
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from time import perf_counter
from typing import Any, TypeVar
from urllib.parse import urlsplit

import aiohttp
import msgspec

from snakebattle.battlesnake import schema
from snakebattle.battlesnake.positions import write_request
from snakebattle.bots.interface import Decision, View
from snakebattle.core.text import plain
from snakebattle.players.faults import BrokenBotError, straight_on, too_slow
from snakebattle.players.player import FaultKind, Player, Reply

T = TypeVar("T")

MAX_REPLY_BYTES = 2**16
_CHECK_TIMEOUT_SECONDS = 5.0
_CLOSE_TIMEOUT_SECONDS = 1.0


class _NoAnswerError(Exception):
    """A server gave no usable answer. The message says what it did instead."""

    def __init__(self, text: str, fault_kind: FaultKind = FaultKind.OTHER) -> None:
        super().__init__(text)
        self.fault_kind = fault_kind


class _HttpClient:
    """The thread and the connections that all of a process's URL players share."""

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._session: aiohttp.ClientSession | None = None
        self._pending: set[Future[Any]] = set()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        atexit.register(self._shut_down)

    def submit(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        """Start a coroutine on the client's thread, and return the future of its result."""
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        self._pending.add(future)
        future.add_done_callback(self._pending.discard)
        return future

    async def fetch(self, url: str, action: str, request: schema.Request | None, seconds: float) -> bytes:
        """Return the body of the server's answer, or raise _NoAnswerError after `seconds` at most.

        It posts the request to an action such as "move". With no action and no request, it gets the URL.
        """
        self._session = self._session or aiohttp.ClientSession(
            headers={"Content-Type": "application/json"},
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(),
        )
        parts = urlsplit(url)
        target = parts._replace(path=f"{parts.path.rstrip('/')}/{action}").geturl() if action else url
        method, body = ("POST", msgspec.json.encode(request)) if request else ("GET", None)
        content = b""
        try:
            async with (
                asyncio.timeout(seconds),
                self._session.request(method, target, data=body) as response,
            ):
                if response.status != 200:
                    raise _NoAnswerError(f"answered /{action} with status {response.status}")
                async for chunk in response.content.iter_chunked(MAX_REPLY_BYTES):
                    content += chunk
                    if len(content) > MAX_REPLY_BYTES:
                        raise _NoAnswerError(f"sent a reply of more than {MAX_REPLY_BYTES // 1024} kB")
        except TimeoutError:
            raise _NoAnswerError(too_slow(seconds), FaultKind.LATE) from None
        except aiohttp.TooManyRedirects:
            raise _NoAnswerError(f"answered /{action} with too many redirects") from None
        except aiohttp.ClientConnectorError as error:
            raise _NoAnswerError(f"could not be reached ({plain(str(error.strerror), 80)})") from None
        except (aiohttp.ClientError, OSError, ValueError) as error:
            raise _NoAnswerError(f"gave no proper reply ({type(error).__name__})") from None
        return content

    def _shut_down(self) -> None:
        """Give the last requests a moment to be sent, and close the connections."""
        with suppress(KeyboardInterrupt, TimeoutError):
            concurrent.futures.wait(self._pending.copy(), _CLOSE_TIMEOUT_SECONDS)
            if self._session:
                self.submit(self._session.close()).result(_CLOSE_TIMEOUT_SECONDS)


@cache
def _http_client(pid: int) -> _HttpClient:
    """Return this process's client. A forked process needs its own, since threads are not forked."""
    return _HttpClient()


def check_url(url: str, name: str) -> None:
    """Raise BrokenBotError unless a server at this URL says that it speaks version 1 of the API."""
    client = _http_client(os.getpid())
    try:
        content = client.submit(client.fetch(url, "", None, _CHECK_TIMEOUT_SECONDS)).result()
        version = schema.decode_reply(content, schema.InfoReply).apiversion
    except _NoAnswerError as error:
        raise BrokenBotError(f"{name} {error}. Is a Battlesnake server running there?") from None
    except schema.FormatError:
        version = None
    if str(version) != "1":
        raise BrokenBotError(f'{name} is not a Battlesnake: GET / must answer {{"apiversion": "1"}}.')


class UrlPlayer(Player):
    """Plays through a Battlesnake server, which sees each of our rounds as a game of its own."""

    is_users_bot = True

    def __init__(self, url: str, timeout_ms: int, *, may_block: bool) -> None:
        """With `may_block`, closing the player waits a moment for its /end request to be sent."""
        self._url = url
        self._timeout_seconds = timeout_ms / 1000
        self._may_block = may_block
        self._http = _http_client(os.getpid())
        self._one_request_at_a_time = asyncio.Lock()
        self._view: View | None = None
        self._reply: Future[Reply] | None = None

    def ask(self, view: View) -> None:
        """Post /move in the background. A new round first posts /end for the last one, and /start."""
        if self._reply:
            self._reply.cancel()
        self._seconds_allowed = view.seconds or self._timeout_seconds
        if not self._view or self._view.state.round != view.state.round:
            if self._view:
                self._notify("end", self._view)
            self._game_id, self._first_tick = str(uuid.uuid4()), view.state.tick
            self._latency_seconds = 0.0
            self._notify("start", view)
        self._view = view
        self._reply = self._http.submit(
            self._fetch_move(view, self._write_request(view), self._seconds_allowed)
        )

    def poll_thinking(self) -> bool:
        return self._reply is not None and not self._reply.done()

    def intention(self) -> Decision | None:
        """Return the server's move if it has come, or None while it thinks or after a fault."""
        if not self._reply or self.poll_thinking():
            return None
        reply = self._reply.result()
        return None if reply.fault else reply.decision

    def answer(self, wait: bool = True) -> Reply:
        """Return the server's reply. Without `wait`, one that has not come is late, and goes straight on."""
        assert self._reply is not None and self._view is not None
        if wait or self._reply.done():
            reply = self._reply.result()
        else:
            reply = straight_on(
                self._view, FaultKind.LATE, too_slow(self._seconds_allowed), self._seconds_allowed
            )
        self._latency_seconds = min(reply.seconds, self._seconds_allowed)
        return reply

    def close(self, last: View | None = None) -> None:
        """Cancel any request for a move and post /end, if a round has begun.

        It sends the position `last` if that is of the same round, and else the last one asked about.
        """
        if self._view and self._reply:
            self._reply.cancel()
            same_round = last and last.state.round == self._view.state.round
            sent = self._notify("end", last if last and same_round else self._view)
            self._view = self._reply = None
            if self._may_block:
                concurrent.futures.wait([sent], _CLOSE_TIMEOUT_SECONDS)

    def _write_request(self, view: View) -> schema.Request:
        """Return the request for this view, with its turn counted from the start of the round."""
        turn = view.state.tick - self._first_tick
        timeout_ms = max(1, round(1000 * self._seconds_allowed))
        latency_ms = round(1000 * self._latency_seconds)
        return write_request(view, self._game_id, turn, timeout_ms, latency_ms)

    def _notify(self, action: str, view: View) -> Future[None]:
        """Send a /start or an /end request in the background, and return a future to wait on."""
        request = self._write_request(view)

        async def send() -> None:
            async with self._one_request_at_a_time:
                # As in the official engine, nothing depends on the reply.
                with suppress(_NoAnswerError):
                    await self._http.fetch(self._url, action, request, self._timeout_seconds)

        return self._http.submit(send())

    async def _fetch_move(self, view: View, request: schema.Request, seconds: float) -> Reply:
        """Return the server's move, or a reply that goes straight on and names the fault."""
        async with self._one_request_at_a_time:
            began = perf_counter()
            try:
                answer = schema.decode_reply(
                    await self._http.fetch(self._url, "move", request, seconds), schema.MoveReply
                )
            except _NoAnswerError as error:
                fault_kind, fault = error.fault_kind, str(error)
            except schema.FormatError as error:
                fault_kind, fault = FaultKind.OTHER, f"answered /move with bad JSON ({error})"
            else:
                if move := schema.MOVES.get(answer.move):
                    return Reply(Decision(move, reason=plain(answer.shout)), perf_counter() - began)
                fault_kind = FaultKind.NONSENSE
                fault = f"returned {plain(answer.move, 30)!r}, which is not a move (up, down, left or right)"
        return straight_on(view, fault_kind, fault, perf_counter() - began)
