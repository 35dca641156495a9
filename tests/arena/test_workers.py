"""Worker processes and executors."""

import concurrent.futures
import functools
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import Executor, Future

import pytest
from helpers import COMMAND, ROOT, exhaustive, posix_only, python_output, run

from pycards.arena import BotError, simulate
from pycards.bots import easy

HERE = ROOT / "tests/arena"


def test_a_vast_run_hands_out_only_a_few_batches_at_a_time():
    class Failing(Executor):
        def __init__(self):
            self.futures = []

        def submit(self, *work):
            self.futures.append(Future())
            if len(self.futures) == 1:
                self.futures[0].set_exception(BotError("stop"))
            return self.futures[-1]

    executor = Failing()
    with pytest.raises(BotError):
        simulate("joker", games=10**18, executor=executor)
    assert [future.cancelled() for future in executor.futures] == [False] + [True] * 63


@posix_only("sends signals")
@pytest.mark.parametrize(
    ("send", "number", "status"),
    [("killpg", "SIGINT", 130), exhaustive("kill", "SIGINT", 130), ("kill", "SIGKILL", -9)],
)
def test_workers_stop_with_the_run(send, number, status):
    arguments = "simulate gofish --bots sample_bots:sleeps easy --jobs 2 --move-timeout 0"
    with subprocess.Popen(
        [*COMMAND, *arguments.split()],
        cwd=HERE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stderr.readline().strip().isdigit()
        time.sleep(0.05)
        getattr(os, send)(process.pid, getattr(signal, number))
        # The pipe ends only when every worker, which shares it, has gone.
        errors = process.communicate(timeout=60)[1]
    assert process.returncode == status
    assert "Traceback" not in errors


AT_THE_PROMPT = """
import multiprocessing, pycards.arena
multiprocessing.set_start_method({!r})
def mine(view, rng): return view.legal_moves[0]
try: pycards.arena.simulate("gofish", [mine, "easy"], jobs=2)
except pycards.InvalidValueError as error: print(error)
"""


@pytest.mark.parametrize("method", ["spawn", pytest.param("forkserver", marks=posix_only("forks"))])
@pytest.mark.exhaustive
def test_a_bot_that_workers_cannot_import_gets_one_clear_error(method):
    script = AT_THE_PROMPT.format(method)
    for done in run([sys.executable, "-c", script]), run([sys.executable], input=script):
        assert ("must be importable" in done.stdout, done.stderr) == (True, "")


@pytest.mark.exhaustive
def test_more_jobs_than_windows_can_wait_for():
    assert simulate("gofish", games=62, seed=1, jobs=62) == simulate("gofish", games=62, seed=1)


def test_a_failed_run_leaves_no_thread_behind_and_no_start_method_chosen():
    script = """
        import multiprocessing, threading, pycards.arena
        try:
            pycards.arena.simulate("gofish", jobs=2, games=10**12, progress=lambda games: 1 / 0)
        except ZeroDivisionError:
            print(threading.active_count())
        multiprocessing.set_start_method("spawn")
    """
    assert python_output(script) == "1\n"


@pytest.mark.exhaustive
def test_a_run_ends_though_a_worker_is_stopped_halfway_through_a_reply():
    bot = f"{HERE / 'sample_bots.py'}:rambles"
    script = f"""
        from pycards.arena import BotError, simulate
        for run in range(10):
            try:
                simulate("gofish", [{bot!r}, "easy"], jobs=4)
            except BotError:
                print(run, end="")
    """
    assert python_output(script) == "0123456789"


def test_a_bot_that_kills_its_worker_stops_the_run():
    with pytest.raises(BotError, match="a worker died while easy played sample_bots:dies"):
        simulate("gofish", ["easy", "sample_bots:dies"], jobs=2)


@pytest.mark.exhaustive
def test_a_dask_worker_reads_an_edited_file_and_its_death_is_a_bot_error(tmp_path):
    (tmp_path / "main.py").write_text("""
from pathlib import Path
import dask, distributed
from pycards.arena import BotError, simulate
if __name__ == "__main__":
    dask.config.set({"distributed.scheduler.allowed-failures": 0})
    with distributed.Client(n_workers=1, dashboard_address=None, silence_logs=50) as client:
        for move in "view.legal_moves[0]", "os._exit(1)":
            Path("jo.py").write_text(f"import os; bot = lambda view, rng: {move}")
            try:
                simulate("gofish", ["jo.py:bot", "easy"], games=1, executor=client.get_executor())
                print("played")
            except BotError as error:
                print(error)
""")
    done = run([sys.executable, "main.py"], cwd=tmp_path)
    assert done.stdout.startswith("played\na worker died while jo.py:bot played easy")


@pytest.mark.exhaustive
@posix_only("sends signals")
def test_ctrl_c_while_workers_start_prints_no_traceback(tmp_path):
    (tmp_path / "main.py").write_text("""
import multiprocessing, os, signal, time
from pycards.arena import simulate
if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    multiprocessing.set_start_method("spawn")
    try:
        simulate("gofish", jobs=2, games=10**12)
    except KeyboardInterrupt:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        print("stopped")
else:  # a worker, which is not ready yet
    os.kill(os.getpid(), signal.SIGINT)
    time.sleep(0.2)
    if multiprocessing.current_process().name.endswith("1"):
        os.kill(os.getppid(), signal.SIGINT)
""")
    done = run([sys.executable, tmp_path / "main.py"])
    assert (done.stdout, done.stderr) == ("stopped\n", "")


@pytest.mark.skipif(sys.version_info < (3, 14), reason="needs InterpreterPoolExecutor")
def test_subinterpreters_serve_as_an_executor():
    options = {"bots": ["pycards.bots:hard", functools.partial(easy)], "games": 9, "seed": 1}
    with concurrent.futures.InterpreterPoolExecutor(1) as pool:
        assert simulate("gofish", executor=pool, **options) == simulate("gofish", **options)


def test_the_arena_needs_no_process_or_thread_in_a_browser():
    script = """
        import sys, threading, time
        import pycards
        sys.platform = "emscripten"
        sys.modules["multiprocessing"] = None
        del time.thread_time, threading.Thread.start
        from pycards.arena import simulate
        print(simulate("gofish", [lambda view, rng: view.legal_moves[0], "easy"], games=2).games)
    """
    assert python_output(script) == "2\n"
