"""Learning in a child process, because `workers` cannot start inside the running app. Both ends are here."""

import asyncio
import pickle
import socket
import sys
from collections.abc import AsyncGenerator
from contextlib import ExitStack

from snakebattle.core.errors import SnakeBattleError
from snakebattle.modes.learning import Learning, keep_learning
from snakebattle.players.process.protocol import MEMORY_LIMIT
from snakebattle.system.processes import Process, connect_to_parent

_COMMAND = (sys.executable, "-P", "-m", "snakebattle.modes.background")
# Its children inherit the limit, and a compiler is allowed this much.
_MOST_MEMORY = 2 * MEMORY_LIMIT
_NICENESS = 15
_SIZE_BYTES = 4


async def learn_in_background(learning: Learning, jobs: int) -> AsyncGenerator[Learning]:
    """As `keep_learning`. Closing it ends the child, and all that the child has started."""
    try:
        with ExitStack() as ending:
            ours, theirs = socket.socketpair()
            ending.enter_context(ours)
            with theirs:
                child = Process(_COMMAND, _MOST_MEMORY, channel=theirs)
            ending.callback(child.kill)
            child.lower_priority(_NICENESS)
            reader, writer = await asyncio.open_connection(sock=ours)
            ending.callback(writer.close)
            writer.write(pickle.dumps((learning, jobs)))
            while not learning.is_done:
                size = int.from_bytes(await reader.readexactly(_SIZE_BYTES))
                news = pickle.loads(await reader.readexactly(size))
                if isinstance(news, str):
                    raise SnakeBattleError(news)
                yield (learning := news)
    except (OSError, EOFError):
        raise SnakeBattleError("The process that was learning could not start, or was killed.") from None


def _serve(channel: socket.socket) -> None:
    def tell(news: Learning | str) -> None:
        content = pickle.dumps(news)
        channel.sendall(len(content).to_bytes(_SIZE_BYTES) + content)

    try:
        for learning in keep_learning(*pickle.load(channel.makefile("rb"))):
            tell(learning)
    except SnakeBattleError as error:
        tell(str(error))


if __name__ == "__main__":
    _serve(connect_to_parent())
