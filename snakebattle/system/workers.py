"""A pool of worker processes, which end when this process ends or leaves the pool, however that happens."""

import multiprocessing
import os
import pickle
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, nullcontext, suppress
from itertools import chain, islice
from multiprocessing import Pipe, SimpleQueue
from multiprocessing.connection import Connection
from types import ModuleType
from typing import Self, TypeVar

from snakebattle import system
from snakebattle.core.errors import SnakeBattleError
from snakebattle.system.signals import on_stop_signals, stop_signals_blocked

T = TypeVar("T")
R = TypeVar("R")

# This is enough that one long game leaves no core idle, and so few that a million games take no memory.
_QUEUED_PER_JOB = 256
_MAX_WORKERS = 61 if system.NAME == "windows" else 1024

_WORKER_KILLED = "A process that was playing games was killed. Try fewer --jobs."
_SCRIPT_NOT_LOADED = (
    "A process for `jobs` ended before the first game was over. Each one imports your script to find your "
    "bot's class. So the script must be a file, define the class at its top level, and start the games "
    'under `if __name__ == "__main__":`. With jobs=1, none of that is needed.'
)


class Workers:
    """Up to `jobs` processes, which serve one `map` after another until the `with` block ends."""

    def __init__(self, jobs: int) -> None:
        self._jobs = min(jobs, _MAX_WORKERS)
        self._forks = multiprocessing.get_start_method() == "fork"
        self._imports_script: bool | None = None
        """Whether each worker imports the user's main script as it starts. The first task decides."""
        self._has_had_result = False
        # Nothing is sent through this pipe. The workers exit when our end of it closes.
        self._workers_end, self._our_end = Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(
            self._jobs,
            initializer=_set_up_worker,
            initargs=(self._workers_end, self._our_end, _cores_to_pin(self._jobs)),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        """Let the workers finish their work, or end them at once if the block raised an exception."""
        try:
            if not error_type:
                self._pool.shutdown()
        finally:
            self._our_end.close()
            self._pool.shutdown()
            self._workers_end.close()

    def map(self, work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """Yield `work(item)` for each item, in the order of the items. Both must be picklable.

        A task may use a class or function of the main script only if the pool's first task does too.
        """
        queued: deque[Future[R]] = deque()
        try:
            for item in items:
                queued.append(self._submit(work, item))
                if len(queued) >= _QUEUED_PER_JOB * self._jobs:
                    yield self._wait_for(queued.popleft())
            while queued:
                yield self._wait_for(queued.popleft())
        except BrokenProcessPool:
            if self._imports_script and not self._has_had_result:
                raise SnakeBattleError(_SCRIPT_NOT_LOADED) from None
            raise SnakeBattleError(_WORKER_KILLED) from None

    def _submit(self, work: Callable[[T], R], item: T) -> Future[R]:
        """Queue one task, which may start a worker."""
        if self._imports_script is None:
            self._imports_script = not self._forks and _refers_to_main_script((work, item))
        script = nullcontext() if self._forks or self._imports_script else _main_script_hidden()
        try:
            # A new worker must not see Ctrl+C before it has been told to ignore it.
            with stop_signals_blocked(), script:
                return self._pool.submit(work, item)
        except (EOFError, ConnectionError) as error:  # The new worker died, or the fork server did.
            raise BrokenProcessPool from error

    def _wait_for(self, future: Future[R]) -> R:
        """Return the task's result when it is done, or raise its exception."""
        while not future.done():
            wait([future], timeout=0.2)  # On Windows, Ctrl+C does not interrupt a wait.
        result = future.result()
        self._has_had_result = True
        return result


def map_on_cores(work: Callable[[T], R], items: Iterable[T], jobs: int) -> Iterator[R]:
    """Yield `work(item)` for each item in order, from a new pool of at most `jobs` processes."""
    items = iter(items)
    first_items = list(islice(items, jobs))
    with Workers(len(first_items) or 1) as workers:
        yield from workers.map(work, chain(first_items, items))


def _refers_to_main_script(task: object) -> bool:
    """Say whether the task may hold a class or function of the main script. A pickle names their module."""
    return sys.modules["__main__"].__name__.encode() in pickle.dumps(task)


@contextmanager
def _main_script_hidden() -> Iterator[None]:
    """Keep a worker that starts inside this block from running the user's script again.

    Unless it forks, multiprocessing does that, and a script with no `__main__` guard then fails.
    """
    script = sys.modules["__main__"]
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = script


def _cores_to_pin(workers: int) -> "SimpleQueue[int] | None":
    """Return a queue with a core for each worker to stay on, or None unless there is a worker for each core.

    A worker's bots then share its core, which helps because waking a process on another core is slow.
    """
    if not hasattr(os, "sched_getaffinity"):
        return None
    allowed = os.sched_getaffinity(0)
    if len(allowed) != workers:
        return None
    cores: SimpleQueue[int] = SimpleQueue()
    for core in allowed:
        cores.put(core)
    return cores


def _set_up_worker(
    workers_end: Connection, parents_end: Connection, cores: "SimpleQueue[int] | None"
) -> None:
    """Make a new worker ignore stop signals, take a core, and exit when the parent closes the pipe."""

    def exit_when_the_pipe_closes() -> None:
        with suppress(OSError):
            workers_end.poll(None)
        os._exit(1)

    on_stop_signals(lambda _: None)
    parents_end.close()  # This copy would keep the pipe open.
    if cores and hasattr(os, "sched_setaffinity"):
        with suppress(OSError):
            os.sched_setaffinity(0, [cores.get()])
    threading.Thread(target=exit_when_the_pipe_closes, daemon=True).start()
