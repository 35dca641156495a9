"""The rows of `pycards bench`, for pytest-benchmark to group, save and compare.

pytest-benchmark times one test after another, so a slow spell would hit only some. It also times a
call of a function, which takes longer than some of this work does. So the chosen tests are timed
together as `pycards bench` does it, and each then plays its turns back on pytest-benchmark's clock.
"""

from collections import defaultdict

import pytest

from pycards._cli.bench.catalog import BENCHMARKS
from pycards._cli.bench.command import USUAL_SIZES
from pycards._cli.bench.contenders import CONTENDERS
from pycards._cli.bench.timing import measure_groups

SECONDS_EACH = 0.2
BY_NAME = {each.name: each for each in BENCHMARKS}
CASES = [
    (each.name, cards, contender)
    for each in BENCHMARKS
    for cards in USUAL_SIZES
    for contender in CONTENDERS
    if cards in each.sizes and contender in each.contenders
]

played_back = []


def seconds_played_back():
    return sum(played_back)


@pytest.fixture(scope="module")
def figures(request):
    """By name, and then by cards and contender, for the tests that were chosen."""
    chosen = [item.callspec.params for item in request.session.items if item.path == request.path]
    groups = defaultdict(dict)
    for params in chosen:
        name, cards, contender = params["name"], params["cards"], params["contender"]
        groups[name][cards, contender] = BY_NAME[name].timer(contender, cards)
    measured = measure_groups(list(groups.values()), SECONDS_EACH * len(chosen))
    return dict(zip(groups, measured, strict=True))


@pytest.mark.benchmark(timer=seconds_played_back)
@pytest.mark.parametrize(("name", "cards", "contender"), CASES)
def test_time(benchmark, figures, name, cards, contender):
    figure = figures[name][cards, contender]
    turns = iter(figure.turns)
    played_back.clear()
    benchmark.group = f"{name}, {cards:,} cards"
    benchmark.pedantic(lambda: played_back.append(next(turns, 0)), rounds=len(figure.turns))
    if benchmark.enabled:
        assert benchmark.stats["median"] * 1e9 == pytest.approx(figure.nanoseconds, abs=0.1)
