"""A fair way to time several things, and to tell how far the times can be trusted."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import count
from statistics import median, quantiles
from typing import NamedTuple, TypeVar

FEWEST_ROUNDS = 5  # for a spread that means something
LONGEST_SECONDS = 25  # for those rounds, so that four sizes end in two minutes on a slow machine
WIDE_SPREAD = 0.10

Name = TypeVar("Name")
Timer = Callable[[], float]  # prepares fresh inputs, and returns the seconds that one use takes


class Figure(NamedTuple):
    nanoseconds: float  # the median
    spread: float  # half the interquartile range, as a fraction of the median
    rounds: int

    @classmethod
    def of(cls, seconds: list[float]) -> "Figure":
        middle = median(seconds)
        spread = 0.0
        if len(seconds) > 1 and middle:
            low, _, high = quantiles(seconds, method="inclusive")
            spread = (high - low) / 2 / middle
        return cls(round(middle * 1e9, 1), round(spread, 3), len(seconds))


def measure(timers: Mapping[Name, Timer], rounds: Iterable[object]) -> dict[Name, Figure]:
    """Runs each timer once a round. They take turns, so a slow spell hits all alike."""
    seconds: dict[Name, list[float]] = {name: [] for name in timers}
    for _ in rounds:
        for name, time_once in timers.items():
            seconds[name].append(time_once())
    return {name: Figure.of(times) for name, times in seconds.items()}


def interleaved(timers: Mapping[Name, Timer], rounds: Iterable[object]) -> dict[Name, float]:
    """Each timer's median in nanoseconds."""
    return {name: figure.nanoseconds for name, figure in measure(timers, rounds).items()}


def rounds_for(seconds: float, progress: Callable[[float], object]) -> Iterator[None]:
    """Rounds until the time is up. ``progress`` is told what fraction is done.

    Slow rounds go on until there are enough of them, or one more would take too long.
    """
    start = time.perf_counter()
    progress(0)
    for rounds in count(1):
        yield
        elapsed = time.perf_counter() - start
        after_next = elapsed + elapsed / rounds
        has_enough = rounds >= FEWEST_ROUNDS or after_next > LONGEST_SECONDS
        if elapsed >= seconds and has_enough:
            return
        expected = max(seconds, FEWEST_ROUNDS * elapsed / rounds)
        progress(elapsed / expected)


def is_noisy(figures: Collection[Figure]) -> bool:
    """Whether over a third have a wide spread. A few do even on a quiet machine."""
    wide = [figure for figure in figures if figure.spread > WIDE_SPREAD]
    return len(wide) > len(figures) / 3
