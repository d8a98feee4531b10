"""An HTTP server that lets any of our players take part in Battlesnake games."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from time import perf_counter
from typing import Protocol

from aiohttp import web

from snakebattle.battlesnake.positions import read_view
from snakebattle.battlesnake.schema import FormatError, Request, decode
from snakebattle.bots.interface import Decision, View
from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.state import State
from snakebattle.core.text import plain

MAX_REQUEST_BYTES = 2**20
MAX_GAMES = 64
IDLE_SECONDS = 60.0
"""A game that has sent no request for this long is forgotten."""
_MAX_TIMEOUT_MS = 30_000
_POLL_SECONDS = 0.001
_SHARE_OF_TIME_TO_THINK = 0.93

_SessionKey = tuple[str, str]
"""The ids of a game and of a snake in it."""


class ServedPlayer(Protocol):
    """The methods of `players.player.Player` that the server calls. None of them may block."""

    def ask(self, view: View) -> None: ...

    def poll_thinking(self) -> bool: ...

    def answer(self, wait: bool = True) -> tuple[Decision, float, str, str, object]: ...

    def close(self, last: View | None = None) -> None: ...


@dataclass
class _Session:
    """What the server keeps from turn to turn for one snake in one game."""

    player: ServedPlayer
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    last_used: float = field(default_factory=perf_counter)
    last_state: State | None = None
    last_move_seconds: float | None = None
    """How long the server took over the last move, which tells it the network's share of the latency."""

    async def think_until(self, deadline: float) -> None:
        """Wait until the player has finished thinking, or the deadline has come."""
        while self.player.poll_thinking() and perf_counter() < deadline:
            await asyncio.sleep(_POLL_SECONDS)


class Server:
    """Answers Battlesnake's four requests. Its `app` is the aiohttp application to run."""

    def __init__(self, open_player: Callable[[View], ServedPlayer], report: Callable[[str], None]) -> None:
        """`open_player` makes a player for each game. `report` is given each fault and printed line."""
        self._open_player = open_player
        self._report = report
        self._sessions: dict[_SessionKey, _Session] = {}
        self.app = web.Application(client_max_size=MAX_REQUEST_BYTES, middlewares=[_errors_as_json])
        self.app.router.add_get("/", self._info)
        self.app.router.add_post("/start", self._start)
        self.app.router.add_post("/move", self._move)
        self.app.router.add_post("/end", self._end)
        self.app.cleanup_ctx.append(self._close_idle_sessions)

    async def _info(self, _: web.Request) -> web.Response:
        """Answer GET / with the API's version, and the snake's author and colour."""
        return web.json_response({"apiversion": "1", "author": "snakebattle", "color": "#3fb950"})

    async def _start(self, http: web.Request) -> web.Response:
        """Open a player for this game, and answer once it has loaded or a move's time has passed."""
        arrived = perf_counter()
        request = decode(await http.read(), Request)
        session = self._find_or_open_session(request, read_view(request))
        # A bot that loads now does not load in its first move's time.
        async with session.lock:
            await session.think_until(arrived + _seconds_to_answer(request, None))
        return web.json_response({})

    async def _move(self, http: web.Request) -> web.Response:
        """Answer with the player's best move by the deadline, and report its fault and what it printed."""
        arrived = perf_counter()
        request = decode(await http.read(), Request)
        known = self._sessions.get(_session_key(request))
        view = read_view(request, known.last_state if known else None)
        session = self._find_or_open_session(request, view)
        deadline = arrived + _seconds_to_answer(request, session.last_move_seconds)
        async with session.lock:
            seconds = max(_POLL_SECONDS, _SHARE_OF_TIME_TO_THINK * (deadline - perf_counter()))
            session.player.ask(view._replace(seconds=seconds))
            await session.think_until(deadline)
            decision, _, fault, printed, _ = session.player.answer(wait=False)
        session.last_state = view.state
        session.last_move_seconds = perf_counter() - arrived
        for line in [*printed.split("\n"), fault]:
            if line:
                self._report(f"game {plain(request.game.id, 9)} turn {request.turn}: {line}")
        return web.json_response({"move": decision.move.word, "shout": decision.reason})

    async def _end(self, http: web.Request) -> web.Response:
        """Close the player of this game, if it has one."""
        key = _session_key(decode(await http.read(), Request))
        if session := self._sessions.get(key):
            async with session.lock:
                self._close_session(key)
        return web.json_response({})

    def _find_or_open_session(self, request: Request, view: View) -> _Session:
        """Return the session of the request's snake, opening one if need be, and mark it as just used.

        Raise SnakeBattleError if it is new and the server is full.
        """
        key = _session_key(request)
        if key not in self._sessions:
            if len(self._sessions) >= MAX_GAMES:
                raise SnakeBattleError(f"This server plays {MAX_GAMES} games at a time. Try again later.")
            self._sessions[key] = _Session(self._open_player(view))
        self._sessions[key].last_used = perf_counter()
        return self._sessions[key]

    def _idle_keys(self) -> list[_SessionKey]:
        """Return the keys of the sessions whose games seem to have been abandoned."""
        long_ago = perf_counter() - IDLE_SECONDS
        return [
            key
            for key, each in self._sessions.items()
            if each.last_used < long_ago and not each.lock.locked()
        ]

    def _close_session(self, key: _SessionKey) -> None:
        """Forget this session if it exists, and close its player."""
        if session := self._sessions.pop(key, None):
            session.player.close(View(session.last_state) if session.last_state else None)

    async def _close_idle_sessions(self, _: web.Application) -> AsyncIterator[None]:
        """Close idle sessions for as long as the server runs, and all the rest when it stops."""

        async def close_periodically() -> None:
            while True:
                await asyncio.sleep(IDLE_SECONDS / 4)
                for key in self._idle_keys():
                    self._close_session(key)

        task = asyncio.create_task(close_periodically())
        yield
        task.cancel()
        for key in list(self._sessions):
            self._close_session(key)


def _session_key(request: Request) -> _SessionKey:
    return request.game.id, request.you.id


def _seconds_to_answer(request: Request, last_move_seconds: float | None) -> float:
    """Return the game's timeout, less a safety margin and whatever the network took last turn.

    At least 40% of the timeout is always left.
    """
    timeout = min(request.game.timeout or 500, _MAX_TIMEOUT_MS) / 1000
    margin = min(max(0.025, 0.15 * timeout), 0.1)
    if last_move_seconds is not None:
        you = next((snake for snake in request.board.snakes if snake.id == request.you.id), request.you)
        with suppress(ValueError, OverflowError):
            margin += max(0, int(you.latency or 0) / 1000 - last_move_seconds)
    return max(timeout - margin, 0.4 * timeout)


@web.middleware
async def _errors_as_json(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    """Answer a malformed request with status 400, and one that cannot be played with 503."""
    try:
        return await handler(request)
    except (FormatError, web.RequestPayloadError) as error:
        return web.json_response({"error": f"This is not a Battlesnake request: {error}"}, status=400)
    except SnakeBattleError as error:
        return web.json_response({"error": str(error)}, status=503)
