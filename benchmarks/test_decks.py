"""The rows of `pycards bench`, for pytest-benchmark to group, save and compare.

pytest-benchmark times a call of a function, which takes longer than some of this work does. So
the timers of `pycards bench` do the timing, and its clock moves by what they find for one use.
"""

import time

import pytest

from pycards._cli.bench.catalog import BENCHMARKS
from pycards._cli.bench.command import USUAL_SIZES
from pycards._cli.bench.contenders import CONTENDERS
from pycards._cli.bench.timing import FEWEST_ROUNDS, take_turn

SECONDS_EACH = 0.15
BY_NAME = {each.name: each for each in BENCHMARKS}
CASES = [
    (each.name, cards, contender)
    for cards in USUAL_SIZES
    for each in BENCHMARKS
    for contender in CONTENDERS
    if cards in each.sizes and contender in each.contenders
]

turns = []  # the seconds for one use, in each round so far


def seconds_of_uses():
    return sum(turns)


@pytest.mark.benchmark(timer=seconds_of_uses)
@pytest.mark.parametrize(("name", "cards", "contender"), CASES)
def test_time(benchmark, name, cards, contender):
    timer = BY_NAME[name].timer(contender, cards)
    started = time.perf_counter()
    take_turn(timer)
    rounds = max(FEWEST_ROUNDS, round(SECONDS_EACH / (time.perf_counter() - started)))

    turns.clear()
    benchmark.group = f"{name}, {cards:,} cards"
    benchmark.pedantic(lambda: turns.append(take_turn(timer)), rounds=rounds)
    if benchmark.enabled:
        assert benchmark.stats.stats.data == pytest.approx(turns[:rounds])
