"""The C backend: a store is a cffi pointer to the linked list inside a deck."""

from functools import partial
from operator import attrgetter
from typing import Any

from ..._native import ffi, lib
from . import seeded
from .contract import ATTEMPTS, DONE, Array, Store, kept_changing

NAME = "c"

pointer_at = partial(ffi.cast, ffi.typeof("Deck"))
_BYTES = ffi.typeof("uint8_t[]")
_DECKS = ffi.typeof("Deck[]")


def _fill(deck: Any, codes: bytes) -> None:
    if lib.pycards_fill(deck._pointer, codes, len(codes)):
        raise MemoryError("no memory for a new deck")


# A deck's list is part of it, so assigning to its store refills that list.
STORE = property(attrgetter("_pointer"), _fill)
new = bytes


def clear(cards: Store) -> None:
    lib.pycards_fill(cards, b"", 0)


def codes(cards: Store) -> bytes:
    capacity = 64
    while True:  # until it fits: another thread may add cards between two calls
        buffer = ffi.new(_BYTES, capacity)
        count = lib.pycards_copy_codes(cards, buffer, capacity)
        if count <= capacity:
            snapshot: bytes = ffi.buffer(buffer, count)[:]
            return snapshot
        capacity = 2 * count


def memory(cards: Store) -> int:
    return int(lib.deckSize(cards) * ffi.sizeof("struct card"))


def insert(cards: Store, index: int, codes: bytes) -> int:
    return int(lib.pycards_insert(cards, index, codes, len(codes)))


def set_slice(cards: Store, part: slice, codes: bytes | None) -> int:
    count = -1 if codes is None else len(codes)
    return int(lib.pycards_set_slice(cards, part.start, part.stop, part.step, codes or b"", count))


def remove(cards: Store, codes: bytes) -> int:
    return int(lib.pycards_remove(cards, codes, len(codes)))


def arrange(cards: Store, codes: bytes) -> int:
    return int(lib.pycards_arrange(cards, codes, len(codes)))


def deal_round(cards: Store, hands: list[Store], size: int) -> int:
    # Given the list itself, cffi would raise SystemError and not MemoryError if memory ran out.
    return int(lib.pycards_deal_round(cards, ffi.new(_DECKS, hands), len(hands), size))


def move_matching(cards: Store, empty: Store, wanted: bytes) -> None:
    lib.pycards_move_matching(cards, empty, sum([1 << code for code in wanted]))


def riffle(cards: Store, times: int, seed: int | bytes | None) -> None:
    if seed is None:
        too_long = lib.pycards_riffle(cards, times)
    elif isinstance(seed, int):
        too_long = lib.pycards_riffle_seeded(cards, times, seed)
    else:
        too_long = lib.pycards_riffle_keyed(cards, times, seed)
    if too_long:
        _long_riffle(cards, times, seed)


def _long_riffle(cards: Store, times: int, seed: int | bytes | None) -> None:
    """Python works out the order, where Ctrl-C can stop it, and C then relinks."""
    for _ in ATTEMPTS:
        order = seeded.riffled(bytearray(codes(cards)), times, seed)
        if arrange(cards, bytes(order)) == DONE:
            return
    raise kept_changing()


def sample(pool: bytearray, hands: memoryview, size: int, key: bytes) -> None:
    from_pool = ffi.from_buffer(_BYTES, pool)
    into_hands = ffi.from_buffer(_BYTES, hands)
    lib.pycards_sample(from_pool, len(pool), into_hands, size, len(hands) // size, key)


def total_hands(hands: Array, numbers: Array, totals: Array) -> None:
    times, size = hands.shape
    from_hands = ffi.from_buffer(_BYTES, hands)
    from_numbers = ffi.from_buffer("int64_t[]", numbers)
    into_totals = ffi.from_buffer("int64_t[]", totals)
    lib.pycards_total_hands(from_hands, size, times, from_numbers, into_totals)


# Bound directly, so that a Deck method reaches C with no Python call between.
size = lib.deckSize
peek = lib.pycards_peek
find = lib.pycards_find
set_at = lib.pycards_set
draw_at = lib.pycards_draw_at
insert_sorted = lib.pycards_insert_sorted
insert_sorted_by = lib.pycards_insert_sorted_by
cut = lib.pycards_cut
deal = lib.pycards_deal
deal_into = lib.pycards_deal_into
move_all = lib.pycards_move_all
move_pairs = lib.pycards_move_pairs
reverse = lib.pycards_reverse
sort = lib.sort
sort_by = lib.pycards_sort_by
shuffle_seeded = lib.pycards_shuffle_seeded
shuffle_keyed = lib.pycards_shuffle_keyed
