"""The C library by itself. test_card.c has the checks, and counts its allocations."""

import pytest
from helpers import ROOT, SANITIZERS, compile_c, exhaustive, output_of, posix_only

from pycards import PyDeck

pytestmark = posix_only("needs gcc or clang")


def compiled(folder, *flags):
    allocator = ["-include", ROOT / "tests/c/allocator.h"]
    return compile_c(ROOT / "tests/c/test_card.c", folder, "-O0", *allocator, *flags)


@pytest.mark.parametrize(("longest", "flags"), [(60, []), exhaustive(300, SANITIZERS)])
def test_every_length_and_failed_allocation(tmp_path, longest, flags):
    program = compiled(tmp_path, *flags)
    assert output_of([program, "check", str(longest)]) == f"checked lengths 0 to {longest}\n"


@pytest.mark.exhaustive
def test_c_programs_shuffle_sort_and_print_as_python_does(tmp_path):
    program = compiled(tmp_path, *SANITIZERS)
    for seed in 0, 42, 2**64 - 1:
        deck = PyDeck(jokers=1)
        deck.shuffle(seed)
        shuffled = deck.describe()
        deck.sort()
        assert output_of([program, "print", str(seed)]) == shuffled + deck.describe()
