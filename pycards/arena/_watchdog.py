"""Holds bots to a time limit.

The rules end every game of Go Fish, so a bot that never returns is the only way to keep one going.
"""

import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from queue import Empty, SimpleQueue
from time import perf_counter
from typing import Any, TypeVar

from .._checks import brief, wrong_type
from .._errors import InvalidValueError

Value = TypeVar("Value")

HOW_TO_LIFT_THE_LIMIT = "To debug it, lift the limit with --move-timeout 0, or move_timeout=None"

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


class Watchdog:
    """Within ``run``, raises ``TooSlow`` in this thread when a move takes too long.

    A move begins when ``is_timing`` is set, and ends at ``check``.
    """

    def __init__(self, seconds: float | None, is_timing: bool = False) -> None:
        self.seconds = seconds if _HAS_THREADS else None
        self.is_timing = is_timing
        self._moves = 0
        self._has_overrun = False
        self._next_reading = 0.0
        self._processor_time = 0.0

    def check(self) -> None:
        """Ends a move. Its bot may have swallowed the interruption."""
        if self.seconds is None:
            return
        self.is_timing = False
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

    def run(self, work: Callable[[], Value]) -> Value:
        if self.seconds is None:
            return work()
        interrupter = _Interrupter()
        finished: SimpleQueue[None] = SimpleQueue()  # which Ctrl-C cannot leave locked, as an Event
        # Not a daemon, which a subinterpreter cannot start.
        watcher = threading.Thread(target=self._watch, args=[self.seconds, finished, interrupter])

        def stop() -> None:
            finished.put(None)
            if watcher.is_alive():
                watcher.join()
            interrupter.uninstall()

        try:
            try:
                interrupter.install()
                watcher.start()
                self._processor_time = time.thread_time()
                return work()
            finally:
                stop()
        finally:
            stop()  # again, in case Ctrl-C broke into the first

    def _watch(
        self, seconds: float, finished: SimpleQueue[None], interrupter: "_Interrupter"
    ) -> None:
        # Counting looks, not reading a clock, forgives the time that a process was suspended.
        moves_seen = self._moves
        idle_looks = 0
        while True:
            with suppress(Empty):
                return finished.get(timeout=min(seconds / _LOOKS, threading.TIMEOUT_MAX))
            if self.is_timing and self._moves == moves_seen:
                idle_looks += 1
            else:
                moves_seen = self._moves
                idle_looks = 0
            if idle_looks == _LOOKS:
                idle_looks = 0
                self._has_overrun = True
                interrupter.interrupt()


class _Interrupter:
    """Lets any thread raise ``TooSlow`` in the one that made it."""

    def __init__(self) -> None:
        self._thread = threading.get_ident()
        self._previous_handler: Any = None

    def install(self) -> None:
        """A signal also breaks into a sleep or a read. Programs seldom use this one."""
        try:
            self._previous_handler = signal.getsignal(signal.SIGURG) or signal.SIG_DFL
            signal.signal(signal.SIGURG, _raise_too_slow)
        except (AttributeError, ValueError):  # on Windows, or not in the main thread
            self._previous_handler = None

    def uninstall(self) -> None:
        if self._previous_handler is not None:
            signal.signal(signal.SIGURG, self._previous_handler)

    def interrupt(self) -> None:
        if self._previous_handler is not None:
            signal.pthread_kill(self._thread, signal.SIGURG)
        elif sys.implementation.name == "pypy":  # which has no ctypes.pythonapi
            import_module("__pypy__.thread")._raise_in_thread(self._thread, TooSlow)
        else:
            import ctypes

            arguments = ctypes.c_ulong(self._thread), ctypes.py_object(TooSlow)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(*arguments)


def _raise_too_slow(*_: object) -> None:
    raise TooSlow
