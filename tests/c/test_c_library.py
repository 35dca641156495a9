"""The C library by itself, under the sanitizers. test_card.c has the checks."""

import pytest
from helpers import ROOT, SANITIZERS, compile_c, output_of, posix_only

from pycards import PyDeck

pytestmark = [pytest.mark.exhaustive, posix_only("needs the sanitizers")]


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    flags = [*SANITIZERS, "-O0", "-include", ROOT / "tests/c/allocator.h"]
    return compile_c(ROOT / "tests/c/test_card.c", tmp_path_factory.mktemp("c"), *flags)


def test_every_length_and_failed_allocation(program):
    assert output_of([program, "check", "300"]) == "checked lengths 0 to 300\n"


@pytest.mark.parametrize("seed", [0, 42, 2**64 - 1])
def test_c_programs_shuffle_sort_and_print_as_python_does(program, seed):
    deck = PyDeck(jokers=1)
    deck.shuffle(seed)
    shuffled = deck.describe()
    deck.sort()
    assert output_of([program, "print", str(seed)]) == shuffled + deck.describe()
