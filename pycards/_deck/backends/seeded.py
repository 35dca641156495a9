"""The seeded algorithms in Python, number for number the same as in C.

generator.h, scatter.c, order.c and sample.c in csrc/ explain them. Seeded shuffles are permanent.
"""

from collections.abc import Iterator
from itertools import islice

Words = Iterator[int]

_WORD = 2**64 - 1
_FEW_CARDS = 8
_LANES, _SMALL_POOL = 64, 256


def words_from(seed: int | bytes) -> Words:
    """The generator's output for a 64-bit seed, or for a key of 32 bytes."""
    if not isinstance(seed, int):
        state = [int.from_bytes(seed[start : start + 8], "little") for start in range(0, 32, 8)]
        return _xoshiro(*state) if any(state) else words_from(0)
    state = []
    for step in range(1, 5):
        bits = (seed + step * 0x9E3779B97F4A7C15) & _WORD
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _WORD
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _WORD
        state.append(bits ^ bits >> 31)
    return _xoshiro(*state)


def _xoshiro(a: int, b: int, c: int, d: int) -> Words:
    while True:
        scaled = b * 5 & _WORD
        yield (scaled << 7 | scaled >> 57) * 9 & _WORD
        c ^= a
        d ^= b
        a, b, c, d = a ^ d, b ^ c, c ^ b << 17 & _WORD, (d << 45 | d >> 19) & _WORD


def next_below(words: Words, bound: int) -> int:
    while True:
        number, fraction = divmod((next(words) >> 32) * bound, 2**32)
        if fraction >= 2**32 % bound:
            return number


def shuffled(cards: bytearray | list[int], words: Words) -> list[int]:
    if len(cards) <= _FEW_CARDS:
        order = list(cards[:1])
        for card in cards[1:]:
            order.insert(next_below(words, len(order) + 1), card)
        return order

    needed = islice(words, (len(cards) + 7) // 8)
    numbers = b"".join([word.to_bytes(8, "little") for word in needed])
    piles: dict[int, list[int]] = {}
    for card, number in zip(cards, numbers, strict=False):
        piles.setdefault(number, []).append(card)
    order = []
    for number in sorted(piles):
        pile = piles[number]
        order += shuffled(pile[::-1], words) if len(pile) > 1 else pile
    return order


def riffled(cards: bytearray, times: int, seed: int | bytes | None) -> bytearray:
    """Riffled as by a person or, with no seed, perfectly."""
    order, size = cards[:], len(cards)
    if seed is None:
        half = (size + 1) // 2
        for _ in range(times if half > 1 else 0):
            order[::2], order[1::2] = order[:half], order[half:]
        return order

    words = words_from(seed)
    for _ in range(times):
        bits = "".join([f"{word:064b}"[::-1] for word in islice(words, (size + 63) // 64)])[:size]
        cut = bits.count("0")
        packets = {"0": iter(order[:cut]), "1": iter(order[cut:])}
        order = bytearray(map(next, map(packets.__getitem__, bits)))
    return order


def sample(pool: bytearray, hands: memoryview, size: int, key: bytes) -> None:
    each = _in_columns if len(pool) <= _SMALL_POOL else _by_swaps
    hands[:] = b"".join(islice(each(pool, size, words_from(key)), len(hands) // size))


def _in_columns(pool: bytearray, size: int, words: Words) -> Iterator[bytes]:
    while True:
        columns = [_column(words, len(pool) - place) for place in range(size)]
        for indexes in zip(*columns, strict=True):
            yield bytes(map(pool[:].pop, indexes))


def _column(words: Words, bound: int) -> list[int]:
    while True:
        some = list(islice(words, _LANES // 4))
        products = [(word >> shift & 0xFFFF) * bound for shift in (0, 16, 32, 48) for word in some]
        if min([product & 0xFFFF for product in products]) >= 2**16 % bound:
            return [product >> 16 for product in products]


def _by_swaps(pool: bytearray, size: int, words: Words) -> Iterator[bytes]:
    while True:
        for place in range(size):
            chosen = place + next_below(words, len(pool) - place)
            pool[place], pool[chosen] = pool[chosen], pool[place]
        yield bytes(pool[:size])
