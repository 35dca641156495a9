"""The seeded algorithms in Python, number for number the same as in C.

generator.h, scatter.c, order.c and sample.c in csrc/ explain them. Seeded shuffles are permanent.
"""

from collections.abc import Iterator
from itertools import islice

Numbers = Iterator[int]  # random, and of 64 bits each

_MASK = 2**64 - 1
_FEW_CARDS = 8
_LANES = 64
_SMALL_POOL = 256


def numbers_from(seed: int | bytes) -> Numbers:
    """The generator's output for a 64-bit seed, or for a key of 32 bytes."""
    if isinstance(seed, int):
        return _xoshiro(*_split_mix(seed))
    state = [int.from_bytes(seed[start : start + 8], "little") for start in range(0, 32, 8)]
    if not any(state):  # which would give zeros for ever
        return numbers_from(0)
    return _xoshiro(*state)


def _split_mix(seed: int) -> list[int]:
    state = []
    for step in range(1, 5):
        bits = (seed + step * 0x9E3779B97F4A7C15) & _MASK
        bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & _MASK
        state.append(bits ^ (bits >> 31))
    return state


def _xoshiro(a: int, b: int, c: int, d: int) -> Numbers:
    # The rotations are written out, as a call for each would slow every shuffle.
    while True:
        scaled = (b * 5) & _MASK
        yield (((scaled << 7) | (scaled >> 57)) * 9) & _MASK
        shifted = (b << 17) & _MASK
        c ^= a
        d ^= b
        b ^= c
        a ^= d
        c ^= shifted
        d = ((d << 45) | (d >> 19)) & _MASK


def next_below(numbers: Numbers, bound: int) -> int:
    while True:
        product = (next(numbers) >> 32) * bound
        fraction = product & 0xFFFF_FFFF
        if fraction >= bound or fraction >= 2**32 % bound:  # the first test saves the division
            return product >> 32


def shuffled(cards: bytearray | list[int], numbers: Numbers) -> list[int]:
    if len(cards) <= _FEW_CARDS:
        order = list(cards[:1])
        for card in cards[1:]:
            order.insert(next_below(numbers, len(order) + 1), card)
        return order

    needed = islice(numbers, (len(cards) + 7) // 8)
    random_bytes = b"".join([number.to_bytes(8, "little") for number in needed])
    piles: dict[int, list[int]] = {}
    for card, byte in zip(cards, random_bytes, strict=False):
        piles.setdefault(byte, []).append(card)
    order = []
    for byte in sorted(piles):
        pile = piles[byte]
        if len(pile) > 1:
            pile = shuffled(pile[::-1], numbers)  # reversed, as C puts each card on top
        order += pile
    return order


def riffled(cards: bytearray, times: int, seed: int | bytes | None) -> bytearray:
    """Riffled as by a person or, with no seed, perfectly."""
    if seed is None:
        return _riffled_perfectly(cards, times)
    return _riffled_by_hand(cards, times, numbers_from(seed))


def _riffled_perfectly(cards: bytearray, times: int) -> bytearray:
    order = cards[:]
    if len(order) <= 2:
        return order
    half = (len(order) + 1) // 2
    for _ in range(times):
        top = order[:half]
        bottom = order[half:]
        order[::2] = top
        order[1::2] = bottom
    return order


def _riffled_by_hand(cards: bytearray, times: int, numbers: Numbers) -> bytearray:
    order = cards[:]
    size = len(order)
    for _ in range(times):
        # Bits as text, lowest first, let the last line deal every card with no Python step.
        needed = islice(numbers, (size + 63) // 64)
        bits = "".join([f"{number:064b}"[::-1] for number in needed])[:size]
        cut = bits.count("0")
        packets = {"0": iter(order[:cut]), "1": iter(order[cut:])}
        order = bytearray(map(next, map(packets.__getitem__, bits)))
    return order


def sample(pool: bytearray, hands: memoryview, size: int, key: bytes) -> None:
    method = _in_columns if len(pool) <= _SMALL_POOL else _by_swaps
    endless_hands = method(pool, size, numbers_from(key))
    hands[:] = b"".join(islice(endless_hands, len(hands) // size))


def _in_columns(pool: bytearray, size: int, numbers: Numbers) -> Iterator[bytes]:
    while True:
        columns = [_column(numbers, len(pool) - place) for place in range(size)]
        for indexes in zip(*columns, strict=True):
            left = pool[:]
            yield bytes(map(left.pop, indexes))


def _column(numbers: Numbers, bound: int) -> list[int]:
    """An index below the bound for each lane, from 16 bits each."""
    surplus = 2**16 % bound
    while True:
        some = list(islice(numbers, _LANES // 4))
        products = [
            ((number >> shift) & 0xFFFF) * bound for shift in (0, 16, 32, 48) for number in some
        ]
        if min([product & 0xFFFF for product in products]) >= surplus:
            return [product >> 16 for product in products]


def _by_swaps(pool: bytearray, size: int, numbers: Numbers) -> Iterator[bytes]:
    while True:
        for place in range(size):
            chosen = place + next_below(numbers, len(pool) - place)
            pool[place], pool[chosen] = pool[chosen], pool[place]
        yield bytes(pool[:size])
