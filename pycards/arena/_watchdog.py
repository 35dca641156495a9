"""Holds bots to a time limit.

The rules end every game of Go Fish, so a bot that never returns is the only way to keep one going.
"""

import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from time import perf_counter

from .._checks import brief, wrong_type
from .._errors import InvalidValueError

_LOOKS = 10  # per time limit
_HAS_THREADS = sys.platform not in ("emscripten", "wasi")  # a browser's Python has none


class TooSlow(BaseException):
    """Not an ``Exception``, so that a bot's ``except Exception`` does not swallow it."""


def checked_seconds(seconds: float | None) -> float | None:
    if seconds is None:
        return None
    if not hasattr(seconds, "__float__"):
        raise wrong_type("move_timeout", "a number of seconds or None", seconds)
    if not seconds > 0:
        raise InvalidValueError(f"move_timeout must be above 0, not {brief(seconds)}")
    if seconds > sys.maxsize:  # perhaps too large for a float
        return sys.float_info.max
    return float(seconds)


# Pickled environments name this class and its module: never rename or move it.
class Watchdog:
    """Within ``with``, raises ``TooSlow`` in this thread when ``check`` is too long in coming."""

    def __init__(self, seconds: float | None) -> None:
        self.seconds = seconds if _HAS_THREADS else None
        self._moves = 0
        self._has_overrun = False
        self._next_reading = 0.0
        self._processor_time = 0.0

    def check(self) -> None:
        """Ends a move. Its bot may have swallowed the interruption."""
        if self.seconds is None:
            return
        self._moves += 1
        if perf_counter() > self._next_reading:
            # One long compiled call can keep the GIL from the watcher, but it shows on this
            # clock, which is too slow to read at every move.
            now = time.thread_time()
            interval = self.seconds / _LOOKS
            if now - self._processor_time > self.seconds + interval:
                self._has_overrun = True
            self._processor_time = now
            self._next_reading = perf_counter() + interval
        if self._has_overrun:
            raise TooSlow

    def __enter__(self) -> None:
        with ExitStack() as stack:
            if self.seconds is not None:
                finished = threading.Event()
                interrupt = _interrupter(stack)
                # Not a daemon, which a subinterpreter cannot start.
                watcher = threading.Thread(
                    target=self._watch, args=[self.seconds, finished, interrupt]
                )
                stack.callback(finished.set)  # even if Ctrl-C strikes as it starts
                watcher.start()
                stack.callback(watcher.join)
                stack.callback(finished.set)  # callbacks run last first
                self._processor_time = time.thread_time()
            self._cleanup = stack.pop_all()

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def _watch(
        self, seconds: float, finished: threading.Event, interrupt: Callable[[], object]
    ) -> None:
        # Counting looks, not reading a clock, forgives the time that a process was suspended.
        moves_seen = self._moves
        idle_looks = 0
        while not finished.wait(min(seconds / _LOOKS, threading.TIMEOUT_MAX)):
            if self._moves == moves_seen:
                idle_looks += 1
            else:
                moves_seen = self._moves
                idle_looks = 0
            if idle_looks == _LOOKS:
                idle_looks = 0
                self._has_overrun = True
                interrupt()


def _interrupter(stack: ExitStack) -> Callable[[], object]:
    """A function that any thread can call to raise ``TooSlow`` in this one."""
    thread = threading.get_ident()
    try:
        # A signal also breaks into a sleep or a read. Programs seldom use this one.
        previous = signal.signal(signal.SIGURG, _raise_too_slow)
    except (AttributeError, ValueError):  # on Windows, or not in the main interpreter's main thread
        if sys.implementation.name == "pypy":  # which has no ctypes.pythonapi
            return partial(import_module("__pypy__.thread")._raise_in_thread, thread, TooSlow)
        import ctypes

        arguments = ctypes.c_ulong(thread), ctypes.py_object(TooSlow)
        return lambda: ctypes.pythonapi.PyThreadState_SetAsyncExc(*arguments)
    stack.callback(signal.signal, signal.SIGURG, previous or signal.SIG_DFL)
    return lambda: signal.pthread_kill(thread, signal.SIGURG)


def _raise_too_slow(*_: object) -> None:
    raise TooSlow
