"""Worker processes that stop when the run does."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager


@contextmanager
def worker_processes(jobs: int) -> Iterator[Executor]:
    with ProcessPoolExecutor(jobs, initializer=_start_worker) as pool:
        try:
            yield pool
        except BaseException:
            # Leaving the pool would wait for every batch under way.
            if hasattr(pool, "kill_workers"):
                pool.kill_workers()
            else:  # before Python 3.14
                for process in list(pool._processes.values()):
                    process.kill()
            raise


def _start_worker() -> None:
    # A terminal sends Ctrl-C to the workers too, but it is for the parent to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
