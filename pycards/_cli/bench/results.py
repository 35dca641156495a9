"""Times benchmarks at one size or several, and finds how their times grow."""

import math
import platform
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import linear_regression

from .catalog import Benchmark
from .memory import bytes_per_card
from .timing import FEWEST_ROUNDS, Figure, Progress, Timer, is_noisy, measure_groups

_LEAST_STEP = 3  # how many times larger a size must be, to test a power that others suggest
_FARTHEST_FROM_LINE = 1.3  # times as long, or as short
_FLAT = 0.15  # a power below this is noise
_LEAST_POWER = 0.85  # one below this is a fixed cost giving way to a linear one


@dataclass(frozen=True)
class Results:
    """Those for one number of cards."""

    machine: str
    cards: int
    contenders: Sequence[str]
    benchmarks: Sequence[Benchmark]
    figures: dict[str, dict[str, Figure]]  # by benchmark, then by contender
    bytes_per_card: dict[str, float]

    @property
    def rounds(self) -> int:
        return self._all_figures()[0].rounds

    @property
    def noisy(self) -> bool:
        return self.rounds < FEWEST_ROUNDS or is_noisy(self._all_figures())

    def _all_figures(self) -> list[Figure]:
        return [figure for each in self.figures.values() for figure in each.values()]


Sweep = Sequence[Results]  # from the fewest cards to the most


def time_benchmarks(
    benchmarks: Sequence[Benchmark],
    contenders: Sequence[str],
    sizes: Sequence[int],
    seconds: float,
    progress: Progress = lambda done: None,
) -> Sweep:
    """The sizes take turns too, or a slow spell would bend a curve. A size that suits none of the
    benchmarks is left out."""
    python = f"{platform.python_implementation()} {platform.python_version()}"
    machine = f"{python}, {platform.machine()}"
    memory = bytes_per_card(contenders)
    suited = [each for each in benchmarks if each.suits_any(sizes)]
    groups = [_timers(benchmark, contenders, sizes) for benchmark in suited]
    by_size: dict[int, dict[str, dict[str, Figure]]] = {size: {} for size in sizes}
    for benchmark, group in zip(suited, measure_groups(groups, seconds, progress), strict=True):
        for (size, contender), figure in group.items():
            by_size[size].setdefault(benchmark.name, {})[contender] = figure

    sweep = []
    for size, figures in by_size.items():
        timed = [benchmark for benchmark in benchmarks if benchmark.name in figures]
        if timed:
            sweep.append(Results(machine, size, contenders, timed, figures, memory))
    return sweep


def _timers(
    benchmark: Benchmark, contenders: Sequence[str], sizes: Sequence[int]
) -> dict[tuple[int, str], Timer]:
    return {
        (size, contender): benchmark.timer(contender, size)
        for size in sizes
        for contender in contenders
        if size in benchmark.sizes and contender in benchmark.contenders
    }


def benchmarks_in(sweep: Sweep) -> list[Benchmark]:
    """Each once, in the order that they first come."""
    return list(dict.fromkeys(each for results in sweep for each in results.benchmarks))


def results_with(benchmark: Benchmark, sweep: Sweep) -> Sweep:
    return [results for results in sweep if benchmark in results.benchmarks]


def curves(benchmark: Benchmark, sweep: Sweep) -> dict[str, dict[int, float]]:
    """The nanoseconds by contender, and then by size."""
    found: dict[str, dict[int, float]] = {}
    for results in results_with(benchmark, sweep):
        for contender, figure in results.figures[benchmark.name].items():
            found.setdefault(contender, {})[results.cards] = figure.nanoseconds
    return found


def power_of(curve: dict[int, float]) -> str | None:
    """The power of the size that the times follow, such as ``n^1.0`` or ``flat``, if any.

    On logarithmic scales a power is a straight line. Any two points lie on one, so it takes a
    third, well apart from both, to show that the line is real.
    """
    least = min(curve) * _LEAST_STEP
    most = max(curve) / _LEAST_STEP
    if not any(least <= size <= most for size in curve):
        return None
    xs = [math.log(size) for size in curve]
    ys = [math.log(nanoseconds) for nanoseconds in curve.values()]
    slope, intercept = linear_regression(xs, ys)
    misses = [abs(intercept + slope * x - y) for x, y in zip(xs, ys, strict=True)]
    if max(misses) > math.log(_FARTHEST_FROM_LINE):
        return None
    if abs(slope) < _FLAT:
        return "flat"
    if slope < _LEAST_POWER:
        return None
    return f"n^{slope:.1f}"
