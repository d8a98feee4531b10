"""Work on several cores, by processes that end when this one stops caring, however that happens."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from itertools import chain, islice
from multiprocessing import Pipe, SimpleQueue
from multiprocessing.connection import Connection
from typing import Self, TypeVar

from snakebattle import system
from snakebattle.core.errors import SnakeBattleError
from snakebattle.system.signals import on_stop_signals, stop_signals_blocked

T = TypeVar("T")
R = TypeVar("R")

# Enough that one long game leaves no core idle, and few enough that a million games take no memory.
_QUEUED_PER_JOB = 256
_MOST_WORKERS = 61 if system.NAME == "windows" else 1024
_MOST_WORKERS = 61 if system.NAME == "windows" else 1024


class Workers:
    """Processes that stay for one `map` after another, until the `with` block ends."""

    def __init__(self, jobs: int) -> None:
        self._jobs = min(jobs, _MOST_WORKERS)
        self._lifeline, self._held = Pipe(duplex=False)
        enlisting = self._lifeline, self._held, _cores_for(self._jobs)
        self._pool = ProcessPoolExecutor(self._jobs, initializer=_enlist, initargs=enlisting)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, trouble: object, *_: object) -> None:
        try:
            if not trouble:
                self._pool.shutdown()
        finally:
            self._held.close()
            self._pool.shutdown()
            self._lifeline.close()

    def map(self, work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """Like `map`, in the same order."""
        queued: deque[Future[R]] = deque()
        try:
            for item in items:
                # A worker that this starts must not see Ctrl+C before it has learnt to ignore it.
                with stop_signals_blocked():
                    queued.append(self._pool.submit(work, item))
                if len(queued) >= _QUEUED_PER_JOB * self._jobs:
                    yield _result(queued.popleft())
            while queued:
                yield _result(queued.popleft())
        except BrokenProcessPool:
            raise SnakeBattleError("A process that was playing games was killed. Try fewer --jobs.") from None


def map_on_cores(work: Callable[[T], R], items: Iterable[T], jobs: int) -> Iterator[R]:
    """One `Workers.map`, with no more processes than items."""
    items = iter(items)
    first = list(islice(items, jobs))
    with Workers(len(first) or 1) as workers:
        yield from workers.map(work, chain(first, items))


def _result(future: Future[R]) -> R:
    while not future.done():
        wait([future], 0.2)  # on Windows, Ctrl+C does not end a wait
    return future.result()


def _cores_for(workers: int) -> "SimpleQueue[int] | None":
    """A core for each worker to keep, if they use them all: waking a bot on another core is slow."""
    if not hasattr(os, "sched_getaffinity") or len(allowed := os.sched_getaffinity(0)) != workers:
        return None
    cores: SimpleQueue[int] = SimpleQueue()
    for core in allowed:
        cores.put(core)
    return cores


def _enlist(lifeline: Connection, held: Connection, cores: "SimpleQueue[int] | None") -> None:
    def end_with_parent() -> None:
        with suppress(OSError):
            lifeline.poll(None)
        os._exit(1)

    on_stop_signals(lambda _: None)
    held.close()
    if cores and hasattr(os, "sched_setaffinity"):
        with suppress(OSError):
            os.sched_setaffinity(0, [cores.get()])
    threading.Thread(target=end_with_parent, daemon=True).start()
