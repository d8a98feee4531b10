"""The signals that ask a program to stop: Ctrl+C, a kill, a closed terminal, and Ctrl+Z."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
CAN_SUSPEND = hasattr(signal, "SIGTSTP")


def on_stop_signals(handler: Callable[[int], object]) -> Callable[[], None]:
    """Call `handler` with the number of each stop signal. Return a function that restores the old handlers.

    The handler interrupts the main thread, so beside an event loop it should only `call_soon_threadsafe`.
    Only the main thread can handle signals, so a call from any other thread does nothing. Under `nohup`,
    SIGHUP stays ignored. Stop signals that were blocked are unblocked, and stay so.
    """
    old_handlers = {}
    if threading.current_thread() is threading.main_thread():
        for number in STOP_SIGNALS:
            under_nohup = number.name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN
            if not under_nohup:
                old_handlers[number] = signal.signal(number, lambda number, _frame: handler(number))
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)

    def restore() -> None:
        for number, old_handler in old_handlers.items():
            signal.signal(number, old_handler)

    return restore


@contextmanager
def stop_signals_as_interrupts() -> Iterator[list[int]]:
    """Make a stop signal raise KeyboardInterrupt, so that `with` blocks clean up. Yield the signals so far.

    Only the first interrupts, because a closing terminal sends two. If the interrupt leaves the block,
    the program exits with the status that a shell gives to that signal.
    """
    received: list[int] = []

    def interrupt(number: int) -> None:
        received.append(number)
        if len(received) == 1:
            raise KeyboardInterrupt

    restore = on_stop_signals(interrupt)
    try:
        yield received
    except KeyboardInterrupt:
        raise SystemExit(128 + (received[0] if received else signal.SIGINT)) from None
    finally:
        restore()


@contextmanager
def stop_signals_blocked() -> Iterator[None]:
    """Delay stop signals until the block ends. On Windows this does nothing.

    A process that is started inside the block gets none of them until it calls `on_stop_signals`.
    """
    if sys.platform == "win32":
        yield
    else:
        old_mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, old_mask)


def interrupt_main_thread() -> None:
    """Make the main thread run its handler of SIGINT, even if that thread is asleep."""
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


def suspend_job() -> None:
    """Stop as the terminal's own Ctrl+Z would, and return when the shell lets us go on.

    The whole process group stops, because the shell may be waiting for a script that started us.
    Where no shell could wake us again, the system ignores the signal and this returns at once.
    """
    if sys.platform != "win32":
        handlers = {each: signal.signal(each, signal.SIG_DFL) for each in (signal.SIGTSTP, signal.SIGCONT)}
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        for number, handler in handlers.items():
            signal.signal(number, handler)
