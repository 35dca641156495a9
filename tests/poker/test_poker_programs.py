"""Poker in a new interpreter, on the backend that the environment names."""

from helpers import posix_only, python_output


def test_it_is_imported_when_asked_for_and_needs_no_numpy(backend):
    script = """
        import inspect, pickle, sys
        sys.modules["numpy"] = None
        import pycards
        assert "pycards.poker" not in sys.modules
        from pycards import poker
        assert pickle.loads(pickle.dumps(poker.strength)) is poker.strength
        assert list(inspect.signature(poker.strength).parameters) == ["cards"]
        assert "higher wins" in poker.strength.__doc__
        print(inspect.isbuiltin(poker.strength), poker.best_hand("AS AH 2C 3D 9S"))
        print(poker.odds(pycards.Deck() - "2H 5H 9H KH", 1, "2H 5H 9H KH")[poker.Kind.FLUSH])
        print(poker.equity(["AS AH", None], "AC AD 9S", times=50, seed=1))
    """
    lines = python_output(script, PYCARDS_BACKEND=backend).splitlines()
    assert lines == [f"{backend == 'c'} pair of aces", "3/16", "(1.0, 0.0)"]


@posix_only("needs setitimer")
def test_ctrl_c_stops_a_long_call(backend):
    script = """
        import signal
        from pycards import poker
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_REAL, 0.02)
        try:
            poker.equity([None, None], times=10**15)
        except KeyboardInterrupt:
            print("stopped")
    """
    assert python_output(script, PYCARDS_BACKEND=backend) == "stopped\n"


def test_threads_may_make_the_first_call_together(backend):
    script = """
        from concurrent.futures import ThreadPoolExecutor
        from threading import Barrier
        from pycards import Deck, poker

        def rank(start):
            start.wait()
            strengths = tuple(map(poker.strength, Deck().sample(7, 200, seed=1)))
            return strengths, poker.equity(["AS KS", "QH QD"], "2S 7S QC")

        print(len(set(ThreadPoolExecutor(4).map(rank, [Barrier(4)] * 4))))
    """
    assert python_output(script, PYCARDS_BACKEND=backend) == "1\n"
