"""A Battlesnake server as a player. Requests run on a thread, so that several think side by side."""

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
from snakebattle.players.player import FaultKind, Player, Reply
from snakebattle.players.verdicts import BrokenBotError, straight_on, too_slow

T = TypeVar("T")

LARGEST_REPLY = 2**16
_GREETING_SECONDS = 5.0
_FAREWELL_SECONDS = 1.0


class _NoAnswerError(Exception):
    """Says what the server did in place of answering."""

    def __init__(self, text: str, fault_kind: FaultKind = FaultKind.OTHER) -> None:
        super().__init__(text)
        self.fault_kind = fault_kind


class _Client:
    """The thread and the connections that all of a process's URL players share."""

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._session: aiohttp.ClientSession | None = None
        self._pending: set[Future[Any]] = set()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        atexit.register(self._shut_down)

    def submit(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        self._pending.add(future)
        future.add_done_callback(self._pending.discard)
        return future

    async def fetch(self, url: str, action: str, request: schema.Request | None, seconds: float) -> bytes:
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
                async for chunk in response.content.iter_chunked(LARGEST_REPLY):
                    if len(content := content + chunk) > LARGEST_REPLY:
                        raise _NoAnswerError(f"sent a reply of more than {LARGEST_REPLY // 1024} kB")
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
        with suppress(KeyboardInterrupt, TimeoutError):
            concurrent.futures.wait(self._pending.copy(), _FAREWELL_SECONDS)
            if self._session:
                self.submit(self._session.close()).result(_FAREWELL_SECONDS)


@cache
def _client(pid: int) -> _Client:
    """A fork gets a client of its own, since the thread stays behind."""
    return _Client()


def check_url(url: str, name: str) -> None:
    client = _client(os.getpid())
    try:
        content = client.submit(client.fetch(url, "", None, _GREETING_SECONDS)).result()
        version = schema.decode_reply(content, schema.InfoReply).apiversion
    except _NoAnswerError as error:
        raise BrokenBotError(f"{name} {error}. Is a Battlesnake server running there?") from None
    except schema.FormatError:
        version = None
    if str(version) != "1":
        raise BrokenBotError(f'{name} is not a Battlesnake: GET / must answer {{"apiversion": "1"}}.')


class UrlPlayer(Player):
    """Each round is one Battlesnake game, with an id, a /start and an /end of its own."""

    outside = True

    def __init__(self, url: str, timeout_ms: int, *, may_block: bool) -> None:
        self._url, self._timeout, self._may_block = url, timeout_ms / 1000, may_block
        self._client = _client(os.getpid())
        self._in_order = asyncio.Lock()
        self._view: View | None = None
        self._reply: Future[Reply] | None = None

    def ask(self, view: View) -> None:
        if self._reply:
            self._reply.cancel()
        self._limit = view.seconds or self._timeout
        if not self._view or self._view.state.round != view.state.round:
            if self._view:
                self._notify("end", self._view)
            self._game_id, self._first_tick = str(uuid.uuid4()), view.state.tick
            self._latency = 0.0
            self._notify("start", view)
        self._view = view
        self._reply = self._client.submit(self._move(view, self._request(view), self._limit))

    def thinking(self) -> bool:
        return self._reply is not None and not self._reply.done()

    def intention(self) -> Decision | None:
        if not self._reply or self.thinking():
            return None
        reply = self._reply.result()
        return None if reply.fault else reply.decision

    def answer(self, wait: bool = True) -> Reply:
        assert self._reply is not None and self._view is not None
        if wait or self._reply.done():
            reply = self._reply.result()
        else:
            reply = straight_on(self._view, FaultKind.LATE, too_slow(self._limit), self._limit)
        self._latency = min(reply.seconds, self._limit)
        return reply

    def close(self, last: View | None = None) -> None:
        if self._view and self._reply:
            self._reply.cancel()
            same_round = last and last.state.round == self._view.state.round
            sent = self._notify("end", last if last and same_round else self._view)
            self._view = self._reply = None
            if self._may_block:
                concurrent.futures.wait([sent], _FAREWELL_SECONDS)

    def _request(self, view: View) -> schema.Request:
        turn = view.state.tick - self._first_tick
        timeout_ms, latency_ms = max(1, round(1000 * self._limit)), round(1000 * self._latency)
        return write_request(view, self._game_id, turn, timeout_ms, latency_ms)

    def _notify(self, action: str, view: View) -> Future[None]:
        request = self._request(view)

        async def send() -> None:
            async with self._in_order:
                # As in the official engine, nothing depends on the reply.
                with suppress(_NoAnswerError):
                    await self._client.fetch(self._url, action, request, self._timeout)

        return self._client.submit(send())

    async def _move(self, view: View, request: schema.Request, seconds: float) -> Reply:
        async with self._in_order:
            began = perf_counter()
            try:
                answer = schema.decode_reply(
                    await self._client.fetch(self._url, "move", request, seconds), schema.MoveReply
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
