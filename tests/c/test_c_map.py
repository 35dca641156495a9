"""Each call that docs/c.md sets beside a C function does run that function."""

import json
import re
import sys

import pytest
from helpers import ROOT, output_of

from pycards import c

PAGE = (ROOT / "docs/c.md").read_text(encoding="utf-8")
MAP = PAGE.partition("## What a Deck runs")[2]
RUNS = [
    (function, call)
    for function, calls in re.findall(r"(?m)^\| `(\w+)` \| (.*) \|$", MAP)
    for call in re.findall("`([^`]*)`", calls)
]

COUNT_CALLS = """
import ctypes, json, sys
from pycards import Card, CDeck, _native
from pycards._deck.fast_paths import PYTHON_METHODS

library = ctypes.CDLL(_native.__file__)
watched, calls = ctypes.c_void_p.in_dll(library, "watched"), ctypes.c_int.in_dll(library, "calls")

def count(function, call):
    names = {"deck": CDeck(), "hand": CDeck("7S"), "card": Card("QS")}
    watched.value, calls.value = ctypes.cast(library[function], ctypes.c_void_p).value, 0
    exec(call, names)
    return calls.value

runs = json.loads(sys.argv[1])
fast = [count(*each) for each in runs]
for name, method in PYTHON_METHODS.items():
    setattr(CDeck, name, method)
print(json.dumps({"fast path": fast, "cffi": [count(*each) for each in runs]}))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs gcc or clang")
def test_each_method_runs_its_function_by_either_route(build_with):
    folder = build_with(ROOT / "csrc/card.c")
    script = [sys.executable, "-c", COUNT_CALLS, json.dumps([*RUNS, ("sort", "deck.reverse()")])]
    counts = json.loads(output_of(script, cwd=folder))
    for route in "fast path", "cffi":
        *each, unrelated = counts[route]
        assert [run for run, count in zip(RUNS, each, strict=True) if not count] == [], route
        assert unrelated == 0


def test_the_map_places_every_function():
    functions = [name for name, value in vars(c).items() if callable(value)]
    assert [name for name in functions if f"`{name}`" not in MAP] == []
    assert {"sort", "shuffle", "draw", "insertIntoHand", "dealCards"} <= set(dict(RUNS))
