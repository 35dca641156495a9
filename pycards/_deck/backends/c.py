"""The C backend: a store is a linked list. No other module touches cffi."""

from ..._native import ffi, lib
from .contract import Store

NAME = "c"

_CHARS, _BYTES = ffi.typeof("char[]"), ffi.typeof("uint8_t[]")

# Looked up once: on cffi's objects a look-up costs nearly as much as a call.
_create_empty, _from_codes, _free = lib.createEmptyDeck, lib.pycards_from_codes, lib.freeDeck
_with_destructor, _hide_from_collector = ffi.gc, lib.hideFromCollector


def new(codes: bytes) -> Store:
    cards = _from_codes(codes, len(codes)) if codes else _create_empty()
    if not cards:
        raise MemoryError("no memory for a new deck")
    owner = _with_destructor(cards, _free)
    _hide_from_collector(id(owner))  # csrc/python/cffi_glue.h says why
    return owner


def codes(cards: Store) -> bytes:
    capacity = 64
    while True:  # until it fits: another thread may add cards between two calls
        buffer = ffi.new(_CHARS, capacity)
        count = lib.pycards_copy_codes(cards, buffer, capacity)
        if count <= capacity:
            snapshot: bytes = ffi.unpack(buffer, count)
            return snapshot
        capacity = 2 * count


def sample(pool: bytearray, hands: memoryview, size: int, key: bytes) -> None:
    from_pool, into_hands = ffi.from_buffer(_BYTES, pool), ffi.from_buffer(_BYTES, hands)
    lib.pycards_sample(from_pool, len(pool), into_hands, size, len(hands) // size, key)


# Bound directly, so that a Deck method reaches C with no Python call between.
size = lib.deckSize
peek = lib.pycards_peek
draw = lib.pycards_draw
draw_at = lib.pycards_draw_at
draw_into = lib.pycards_draw_into
remove = lib.pycards_remove
insert_sorted = lib.pycards_insert_sorted
cut = lib.pycards_cut
deal = lib.pycards_deal
deal_into = lib.pycards_deal_into
move_all = lib.pycards_move_all
shuffle_seeded = lib.ShuffleCard
shuffle = shuffle_keyed = lib.pycards_shuffle_keyed
riffle = lib.shuffle
sort = lib.sort
sort_ace_low = lib.pycards_sort_ace_low
count_rank = lib.pycards_count_rank
move_rank = lib.pycards_move_rank
move_pairs = lib.pycards_move_pairs
rank_bits = lib.pycards_rank_bits
