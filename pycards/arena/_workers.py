"""Worker processes that stop when the run does."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager

from .._errors import InvalidValueError
from ._batch import Simulation
from ._files import imports_lock
from ._loading import MUST_BE_IMPORTABLE
from ._names import names_of
from ._result import Tally

_MOST_JOBS_ON_WINDOWS = 61  # as many as a pool can wait for there


@contextmanager
def worker_processes(
    simulation: Simulation, jobs: int
) -> Iterator[Callable[[range], Future[Tally]]]:
    chosen = multiprocessing.get_start_method(allow_none=True)
    usual = multiprocessing.get_all_start_methods()[0]
    # A fork server outlives the run, and would pass our hold on Ctrl-C to the program's own pools.
    method = (chosen or usual).replace("forkserver", "spawn")
    script = getattr(sys.modules["__main__"], "__file__", None)
    if method == "spawn" and script == "<stdin>":
        raise InvalidValueError(
            f"workers cannot load a script from standard input, and {MUST_BE_IMPORTABLE}"
        )
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_JOBS_ON_WINDOWS)
    pickled = _pickled(simulation)
    context = multiprocessing.get_context(method)

    def submit(numbers: range) -> Future[Tally]:
        if len(pool._processes) >= jobs:
            return pool.submit(_play, pickled, numbers)
        # A worker may start here. It inherits the hold, and must not inherit a bot's imports.
        with imports_lock, _ctrl_c_held():
            return pool.submit(_play, pickled, numbers)

    with ProcessPoolExecutor(jobs, context, initializer=_start_worker) as pool:
        try:
            yield submit
        except BaseException:
            _kill_workers(pool)  # as leaving the pool would wait for every batch under way
            raise
        finally:
            # Spawning a process fixes the method, but the choice is the program's to make.
            multiprocessing.set_start_method(chosen, force=True)


def _kill_workers(pool: ProcessPoolExecutor) -> None:
    """Python 3.14's own method leaves the pool's thread running, which can deadlock the exit."""
    processes = list(pool._processes.values())
    for process in processes:
        process.kill()
    for process in processes:
        process.join()
    # One may have been halfway through a reply, and the pool would wait for the rest for ever.
    with pool._result_queue._writer as replies:  # type: ignore[attr-defined]
        if sys.platform == "win32":  # where a worker killed as it starts leaves the pipe open
            replies.send(None)


def _pickled(simulation: Simulation) -> bytes:
    for bot, name in zip(simulation.bots, names_of(simulation.bots), strict=True):
        try:
            pickle.dumps(bot)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise InvalidValueError(
                f"the bot {name} cannot be sent to another process. "
                f"With jobs above 1, {MUST_BE_IMPORTABLE}"
            ) from error
    return pickle.dumps(simulation)


def _play(pickled: bytes, numbers: range) -> Tally:
    """It unpickles for itself, since a failure in the pool's own unpickling would be fatal."""
    try:
        simulation: Simulation = pickle.loads(pickled)
    except (AttributeError, ImportError) as error:
        raise InvalidValueError(
            f"a worker cannot find a bot ({error}). With jobs above 1, {MUST_BE_IMPORTABLE}"
        ) from None
    return simulation.play_batch(numbers)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    if sys.platform == "win32":  # which cannot hold it back, only ignore it
        import ctypes

        try:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [])
        try:
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    # A terminal sends Ctrl-C to the workers too, but it is for the parent to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        os._exit(1)
