"""Stops a bot that never returns.

The rules end every game of Go Fish, so that is the only way to keep one going for ever.
"""

import ctypes
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_LOOKS = 10  # per time limit


class TooSlow(BaseException):
    """Not an ``Exception``, so that a bot's ``except Exception`` does not swallow it."""


@contextmanager
def watchdog(seconds: float | None, progress: Callable[[], int]) -> Iterator[None]:
    """Raises ``TooSlow`` in this thread when ``progress()`` stays the same for too long."""
    if seconds is None:
        yield
        return
    finished = threading.Event()

    def watch(interrupt: Callable[[], object]) -> None:
        # Counting looks, not reading a clock, forgives the time that a process was suspended.
        last, idle_looks = progress(), 0
        while not finished.wait(min(seconds / _LOOKS, threading.TIMEOUT_MAX)):
            now = progress()
            last, idle_looks = now, idle_looks + 1 if now == last else 0
            if idle_looks == _LOOKS:
                idle_looks = 0
                interrupt()

    with _interrupter() as interrupt:
        watcher = threading.Thread(target=watch, args=[interrupt], daemon=True)
        watcher.start()
        try:
            yield
        finally:
            finished.set()
            watcher.join()


@contextmanager
def _interrupter() -> Iterator[Callable[[], object]]:
    """A function that any thread can call to raise ``TooSlow`` in this one."""
    thread = threading.get_ident()
    if threading.current_thread() is threading.main_thread() and hasattr(signal, "SIGURG"):
        # A signal also breaks into a sleep or a read. Programs seldom use this one.
        previous = signal.signal(signal.SIGURG, _raise_too_slow)
        try:
            yield lambda: signal.pthread_kill(thread, signal.SIGURG)
        finally:
            signal.signal(signal.SIGURG, previous or signal.SIG_DFL)
    else:
        arguments = ctypes.c_ulong(thread), ctypes.py_object(TooSlow)
        yield lambda: ctypes.pythonapi.PyThreadState_SetAsyncExc(*arguments)


def _raise_too_slow(*_: object) -> None:
    raise TooSlow
