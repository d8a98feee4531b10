"""What keeps the uninvited out of a host, and keeps the invited from overloading it."""

import asyncio
from collections.abc import AsyncIterator
from time import monotonic

from aiohttp import WSMsgType, web

from snakebattle.network.invitation import is_same_code
from snakebattle.network.protocol import REFUSAL_HEADER, Refusal

MAX_MESSAGES_A_SECOND = 100
WRONG_CODE_SECONDS = 1.0
_MAX_WAITING_TRIES = 2


class CodeCheck:
    """Checks the code in a request's path. Each wrong one makes its address wait for a second."""

    def __init__(self, code: str) -> None:
        self._code = code
        self._next_answer_at: dict[str | None, float] = {}

    async def require(self, request: web.Request) -> None:
        """Return if the request has the right code, and raise an HTTP error if not.

        After wrong codes from its address, even the right one waits its turn, and is refused if too many are
        waiting.
        """
        now = monotonic()
        self._next_answer_at = {address: at for address, at in self._next_answer_at.items() if at > now}
        # A right code waits its turn too, or a quick answer would give it away among many tries at once.
        answer_at = self._next_answer_at.get(request.remote, now)
        if answer_at - now > WRONG_CODE_SECONDS * (_MAX_WAITING_TRIES - 0.5):
            raise web.HTTPTooManyRequests(
                text="Too many wrong codes have come from your address. Try again in a few seconds.",
                headers={REFUSAL_HEADER: Refusal.TOO_MANY_TRIES},
            )
        is_right = is_same_code(request.match_info["code"], self._code)
        if not is_right:
            self._next_answer_at[request.remote] = answer_at + WRONG_CODE_SECONDS
        await asyncio.sleep(answer_at - now)
        if not is_right:
            raise web.HTTPForbidden(
                text="The code in this link is wrong. Check it against the host's screen.",
                headers={REFUSAL_HEADER: Refusal.WRONG_CODE},
            )


async def paced_messages(socket: web.WebSocketResponse) -> AsyncIterator[str | bytes]:
    """Yield a socket's messages until it ends. Past the limit of a second, the rest wait for the next."""
    second_began, received = monotonic(), 0
    async for message in socket:
        if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
            return
        yield message.data
        received += 1
        if received == MAX_MESSAGES_A_SECOND:
            await asyncio.sleep(second_began + 1 - monotonic())
            second_began, received = monotonic(), 0
