"""Bots that go wrong in every way, for the tests to name."""

import contextlib
import os
import time


def lowest(view, rng):
    print("thinking")
    return str(view.legal_moves[0])


def raises(view, rng):
    return 1 / 0 if len(view.books[0]) == 10 else view.legal_moves[0]


def divides(view, rng):
    return half_of(view)


def half_of(view):
    return view / 2


def slips(view, rng):
    """Only now and then, by its generator."""
    return "joker" if rng.random() < 0.002 else rng.choice(view.legal_moves)


def asks_itself(view, rng):
    return [view.legal_moves[0], view.seat]


def rambles(view, rng):
    raise ValueError("on and " * 100_000)


def cheats(view, rng):
    return "joker"


def forgets(view, rng):
    pass


def exits(view, rng):
    raise SystemExit(0)


def dies(view, rng):
    os._exit(3)


def spins(view, rng):
    while True:
        with contextlib.suppress(Exception):
            sum(range(100))


def swallows(view, rng):
    try:
        time.sleep(3600)
    except BaseException:
        return view.legal_moves[0]


def keeps_the_gil(view, rng):
    began = time.process_time()
    sum(range(10**6))
    sum(range(int(10**6 / (time.process_time() - began))))  # one call, of a second
    return view.legal_moves[0]


def sleeps(view, rng):
    print(os.getpid(), flush=True)
    time.sleep(3600)
