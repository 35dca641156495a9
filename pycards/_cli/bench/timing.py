"""Times several things so that a busy machine favours none, and says how far to trust the times."""

import time
import timeit
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import count
from statistics import median, quantiles
from typing import Any, NamedTuple, TypeVar

FEWEST_ROUNDS = 5  # for a spread that means something
LONGEST_SECONDS = 25  # for those rounds
MOST_STRETCH = 2.5  # how many times as long a run may take, to get its rounds on a busy machine
WIDE_SPREAD = 0.10

SHORTEST_BATCH = 50e-6  # seconds: far longer than reading the clock, yet seldom interrupted
BATCHES_A_TURN = 6
LONGEST_TURN = 0.01  # seconds on the processor, or a busy machine would cut the warming short
LONGEST_WAIT = 1  # seconds on the wall, for work that sleeps

Name = TypeVar("Name")
Timer = Callable[[], float]  # runs one batch of some work, and returns the seconds for one use
Progress = Callable[[float], object]  # is told what fraction is done


class Figure(NamedTuple):
    nanoseconds: float  # the median of the turns that count
    spread: float  # half the interquartile range of every round's turn, over their median
    rounds: int


def timer_for(work: str | Callable[[], object], names: dict[str, Any] | None = None) -> Timer:
    """Times a statement that uses these names, or a function, by repeating it."""
    stopwatch = timeit.Timer(work, globals=names)
    repeats = 1

    def time_a_use() -> float:
        nonlocal repeats
        while (seconds := seconds_running(stopwatch, repeats)) < SHORTEST_BATCH:
            repeats *= 2
        return seconds / repeats

    return time_a_use


def each_of(count: int, timer: Timer) -> Timer:
    """Times one of the things that the timer's work does ``count`` of."""
    return lambda: timer() / count


def step_timer(work: Callable[[], int]) -> Timer:
    """Times one step of a function that returns how many steps it took."""
    steps: list[int] = []
    stopwatch = timeit.Timer(lambda: steps.append(work()))
    return lambda: seconds_running(stopwatch) / steps.pop()


def seconds_running(stopwatch: timeit.Timer, repeats: int = 1) -> float:
    """The time that the work took, less any for which the system ran something else.

    The wall clock is fine, but runs on while we wait for a processor. The processor's clock does
    not, but is slow to read, and on Windows moves in steps of 16 ms. So each gives an upper bound.
    """
    before = time.process_time()
    on_the_wall = stopwatch.timeit(repeats)
    on_the_processor = time.process_time() - before
    return min(on_the_wall, on_the_processor + _processor_clock_step())


@cache
def _processor_clock_step() -> float:
    before = time.process_time()
    while (now := time.process_time()) == before:
        pass
    return now - before


def take_turn(timer: Timer) -> float:
    """The lower quartile of a few batches in a row. The slower ones met cold caches, because they
    came first or were interrupted, and the quickest may have had lucky cards."""
    processor_end = time.process_time() + LONGEST_TURN
    wall_end = time.perf_counter() + LONGEST_WAIT
    seconds = []
    for _ in range(BATCHES_A_TURN):
        seconds.append(timer())
        if time.process_time() > processor_end or time.perf_counter() > wall_end:
            break
    return sorted(seconds)[len(seconds) // 4]


def measure(timers: Mapping[Name, Timer], seconds: float) -> dict[Name, Figure]:
    """Times things that are to be compared, for about that long in all."""
    [figures] = measure_groups([timers], seconds)
    return figures


def measure_groups(
    groups: Sequence[Mapping[Name, Timer]], seconds: float, progress: Progress = lambda done: None
) -> list[dict[Name, Figure]]:
    """Gives each timer a turn in every round, next to those that it is compared with."""
    turns: list[dict[Name, list[float]]] = [{name: [] for name in timers} for timers in groups]
    for _ in _rounds(seconds, progress):
        for timers, own_turns in zip(groups, turns, strict=True):
            for name, timer in timers.items():
                own_turns[name].append(take_turn(timer))
    return [figures_of(own_turns) for own_turns in turns]


def figures_of(turns: Mapping[Name, Sequence[float]]) -> dict[Name, Figure]:
    """Only the group's quickest fifth of the rounds count, each scaled to their usual speed.

    A processor that shares its core has two speeds, and the slow one hurts Python more than C.
    Plain medians could even fall at the quick speed for one timer, and the slow for another.
    """
    slowness = _slowness_by_round(turns.values())
    rounds = len(slowness)
    quickest = sorted(range(rounds), key=slowness.__getitem__)[: max(3, rounds // 5)]
    usual = median(slowness[number] for number in quickest)

    figures = {}
    for name, seconds in turns.items():
        counted = [seconds[number] / slowness[number] * usual for number in quickest]
        figures[name] = Figure(round(median(counted) * 1e9, 1), _spread(seconds), rounds)
    return figures


def _slowness_by_round(turns: Iterable[Sequence[float]]) -> list[float]:
    """How many times as long as usual the middle timer took."""
    relative = []
    for seconds in turns:
        usual = median(seconds)
        relative.append([each / usual for each in seconds])
    return [median(in_a_round) for in_a_round in zip(*relative, strict=True)]


def _spread(seconds: Sequence[float]) -> float:
    if len(seconds) < 2:
        return 0.0
    low, middle, high = quantiles(seconds, method="inclusive")
    return round((high - low) / 2 / middle, 3)


def _rounds(seconds: float, progress: Progress) -> Iterator[None]:
    """Slow rounds go on past the time, until there are enough or one more would take too long."""
    wall_start = time.perf_counter()
    processor_start = time.process_time()
    progress(0)
    for rounds in count(1):
        yield
        elapsed = time.perf_counter() - wall_start
        spent = max(time.process_time() - processor_start, elapsed / MOST_STRETCH)
        after_next = elapsed + elapsed / rounds
        has_enough = rounds >= FEWEST_ROUNDS or after_next > LONGEST_SECONDS
        if spent >= seconds and has_enough:
            return
        expected = max(seconds, FEWEST_ROUNDS * spent / rounds)
        progress(spent / expected)


def is_noisy(figures: Collection[Figure]) -> bool:
    """Whether over a third have a wide spread. A few do even on a quiet machine."""
    wide = [figure for figure in figures if figure.spread > WIDE_SPREAD]
    return len(wide) > len(figures) / 3
