"""Running a long job in a child process, so that the screen keeps answering. Both ends are in this module.

A thread would delay the keys, and a pool of workers cannot start inside the running app, but the child can
start one.
"""

import asyncio
import pickle
import socket
import sys
from collections.abc import AsyncGenerator, Callable, Iterable
from contextlib import ExitStack
from typing import TypeVar

from snakebattle.core.errors import SnakeBattleError
from snakebattle.players.process.protocol import MEMORY_LIMIT
from snakebattle.system.processes import Process, connect_to_parent

T = TypeVar("T")

_COMMAND = (sys.executable, "-P", "-m", "snakebattle.games.background")
# The child's own children inherit its limit, and a compiler is allowed this much.
_MEMORY_LIMIT = 2 * MEMORY_LIMIT
_NICENESS = 15
_SIZE_BYTES = 4


async def run_in_background(job: Callable[[], Iterable[T]]) -> AsyncGenerator[T]:
    """Call `job` in a child process, and yield each item that it yields there.

    The job and its items must pickle. A SnakeBattleError in the job is raised here. Closing the generator
    ends the child, and everything that the child has started.
    """
    try:
        with ExitStack() as cleanup:
            ours, theirs = socket.socketpair()
            cleanup.enter_context(ours)
            with theirs:
                child = Process(_COMMAND, _MEMORY_LIMIT, channel=theirs)
            cleanup.callback(child.kill)
            child.lower_priority(_NICENESS)
            reader, writer = await asyncio.open_connection(sock=ours)
            cleanup.callback(writer.close)
            writer.write(pickle.dumps(job))
            while size := int.from_bytes(await reader.readexactly(_SIZE_BYTES)):
                item = pickle.loads(await reader.readexactly(size))
                if isinstance(item, SnakeBattleError):
                    raise item
                yield item
    except (OSError, EOFError):
        raise SnakeBattleError("The process for this work could not start, or was killed.") from None


def _run_job(channel: socket.socket) -> None:
    """Run the job that the parent sends. Each item goes back after its size, and a size of 0 is the end."""

    def send(content: bytes) -> None:
        channel.sendall(len(content).to_bytes(_SIZE_BYTES) + content)

    job = pickle.load(channel.makefile("rb"))
    try:
        for item in job():
            send(pickle.dumps(item))
        send(b"")
    except SnakeBattleError as error:
        send(pickle.dumps(SnakeBattleError(str(error))))


if __name__ == "__main__":
    _run_job(connect_to_parent())
