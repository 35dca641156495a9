"""Measures the memory that each further card takes."""

import sys
from collections.abc import Callable, Sequence, Sized
from itertools import pairwise

from ..._deck import PyDeck

_PACKS = 200


def bytes_per_card(contenders: Sequence[str]) -> dict[str, float]:
    if sys.implementation.name != "cpython":  # the others have no tracemalloc
        return {}
    pack = list(PyDeck())
    measures: dict[str, Callable[[], float]] = {
        "c": _node_spacing,
        "python": lambda: _traced(lambda: PyDeck(packs=_PACKS)),
        "list": lambda: _traced(lambda: pack * _PACKS),
    }
    return {each: round(measure(), 1) for each, measure in measures.items() if each in contenders}


def _traced(make: Callable[[], Sized]) -> float:
    import tracemalloc

    was_tracing = tracemalloc.is_tracing()
    tracemalloc.start()
    try:
        before, _ = tracemalloc.get_traced_memory()
        cards = make()
        after, _ = tracemalloc.get_traced_memory()
    finally:
        if not was_tracing:
            tracemalloc.stop()
    return (after - before) / len(cards)


def _node_spacing() -> float:
    """Python cannot trace C's malloc. But the closest that it puts two nodes is what one costs,
    with malloc's own overhead."""
    from ..._native import ffi, lib  # here, as it may not be built

    decks = [ffi.gc(lib.createFullDeck(), lib.freeDeck) for _ in range(_PACKS)]
    addresses = []
    for deck in decks:
        node = deck.head
        while node:
            addresses.append(int(ffi.cast("uintptr_t", node)))
            node = node.next
    return min(higher - lower for lower, higher in pairwise(sorted(addresses)))
