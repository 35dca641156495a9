"""The cost that docs/python.md gives for `sample` is how the steps of its C really grow."""

import ctypes
import math
import os
import re
import shlex
from ctypes import c_size_t

import pytest
from helpers import ROOT, output_of, posix_only

pytestmark = posix_only("needs gcc or clang")


@pytest.fixture(scope="module")
def steps(tmp_path_factory):
    folder = tmp_path_factory.mktemp("counted")
    compiler = [*shlex.split(os.environ.get("CC", "cc")), "-fPIC"]
    counting = "-fsanitize-coverage=trace-pc"
    output_of([*compiler, counting, "-c", ROOT / "csrc/sample.c"], cwd=folder)
    counter = ROOT / "tests/deck/count_steps.c"
    output_of([*compiler, "-shared", "sample.o", counter, "-o", "sample.so"], cwd=folder)
    library = ctypes.CDLL(str(folder / "sample.so"))

    def count(cards, size, times):
        taken = ctypes.c_long.in_dll(library, "steps")
        taken.value = 0
        pool = ctypes.create_string_buffer(cards)
        hands = ctypes.create_string_buffer(size * times)
        key = bytes(range(32))
        library.pycards_sample(pool, c_size_t(cards), hands, c_size_t(size), c_size_t(times), key)
        return taken.value

    return count


def stated_power(cost, name):
    """The power to which a cost, as the page writes it, raises this name."""
    if f"`{name}`²" in cost:
        return 2
    return int(f"`{name}`" in cost)


def test_the_steps_grow_as_stated_on_each_side_of_the_stated_limit(steps):
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    row = re.search(r"(?m)^\| `sample.*\| (O.*); from over (\d+) cards, (O.*) \|$", page)
    limit = int(row[2])
    for cards, cost in (limit, row[1]), (limit + 1, row[3]):
        before = steps(cards, size=100, times=64)
        doubled = {
            "size": steps(cards, size=200, times=64),
            "times": steps(cards, size=100, times=128),
        }
        for name, after in doubled.items():
            assert math.log2(after / before) == pytest.approx(stated_power(cost, name), abs=0.2)
