"""The Python backend: a store is a bytearray of codes, top card first."""

import os
import random
from _thread import RLock  # what threading.RLock gives, without loading that module
from collections.abc import Callable, Iterable

from ... import InvalidValueError
from . import seeded
from .contract import COMPLETES_FOUR, DONE, MAX_CARDS, TOO_FEW, TOO_MANY

NAME = "python"

# One lock for all decks, so that two deals in opposite directions cannot deadlock. It is
# reentrant because a finalizer or a signal handler may use a deck in the middle of a call.
lock = RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release
    )

_ACE, _JOKER = 14, 15
_RANK = [2 + code // 4 for code in range(53)]
_RANK_ACE_LOW = [1 if rank == _ACE else rank for rank in _RANK]
_CODES = {rank: bytes(range(4 * rank - 8, 4 * rank - 4)) for rank in _RANK}
# Tables for translate, which lets a search run at the speed of C.
_TO_RANK = bytes(_RANK).ljust(256)
_TO_IS_ABOVE = {rank: bytes(other > rank for other in _RANK).ljust(256) for rank in _CODES}
_OTHER_CODES = {rank: bytes(range(53)).translate(None, _CODES[rank]) for rank in _CODES}

new = bytearray
size = len
sample = seeded.sample


def codes(cards: bytearray) -> bytes:
    with lock:
        return bytes(cards)


def peek(cards: bytearray, index: int) -> int:
    with lock:
        try:
            return cards[index]
        except IndexError:
            return TOO_FEW


def draw_at(cards: bytearray, index: int = 0) -> int:
    with lock:
        try:
            code = cards[index]
        except IndexError:
            return TOO_FEW
        del cards[index]  # unlike pop, this takes constant time at the top
        return code


draw = draw_at


def draw_into(cards: bytearray, hand: bytearray) -> int:
    with lock:
        code = draw_at(cards)
        if code < 0:
            return code
        insert_sorted(hand, code)
        return code | _flag_if_four(hand, _RANK[code])


def _flag_if_four(hand: bytearray, rank: int) -> int:
    return COMPLETES_FOUR if count_rank(hand, rank) == 4 else 0


def remove(cards: bytearray, code: int) -> int:
    with lock:
        try:
            cards.remove(code)
        except ValueError:
            return TOO_FEW
        return DONE


def insert_sorted(hand: bytearray, code: int) -> int:
    with lock:
        if len(hand) >= MAX_CARDS:
            return TOO_MANY
        place = hand.translate(_TO_IS_ABOVE[_RANK[code]]).find(1)
        hand.insert(len(hand) if place < 0 else place, code)
        return DONE


def cut(cards: bytearray, count: int) -> int:
    with lock:
        if count > len(cards):
            return TOO_FEW
        cards[:] = cards[count:] + cards[:count]
        return DONE


def deal(cards: bytearray, empty: bytearray, count: int) -> int:
    with lock:
        if count > len(cards):
            return TOO_FEW
        empty += cards[:count]
        del cards[:count]
        return DONE


def move_all(cards: bytearray, other: bytearray, bottom: bool) -> int:
    with lock:
        if len(cards) + len(other) > MAX_CARDS:
            return TOO_MANY
        if bottom:
            other += cards
        else:
            other[:0] = cards
        del cards[:]
        return DONE


# A finalizer or a signal handler can run during any call, and may change the very deck in
# hand. So each primitive below works from a snapshot, starts again if that has gone stale,
# and makes no call between that check and its last change.
_ATTEMPTS = range(100)
_KEPT_CHANGING = "a finalizer or a signal handler kept changing the deck, so nothing was done"


def deal_into(cards: bytearray, hand: bytearray, count: int) -> int:
    with lock:
        for _ in _ATTEMPTS:
            dealt, held = cards[:count], hand[:]
            if len(dealt) < count:
                return TOO_FEW
            if len(held) + count > MAX_CARDS:
                return TOO_MANY
            merged = _merged(held, dealt)
            if cards[:count] == dealt and hand == held:
                hand[:] = merged
                del cards[:count]
                return DONE
    raise InvalidValueError(_KEPT_CHANGING)


def move_rank(cards: bytearray, hand: bytearray, rank: int) -> int:
    with lock:
        for _ in _ATTEMPTS:
            before = cards[:]
            taken = before.translate(None, _OTHER_CODES[rank])
            if not taken:
                return 0
            kept = before.translate(None, _CODES[rank])
            held = hand[:]
            merged = _merged(held, taken)
            if cards == before and hand == held:
                hand[:] = merged
                cards[:] = kept
                return sum({1 << code % 4 for code in taken}) | _flag_if_four(hand, rank)
    raise InvalidValueError(_KEPT_CHANGING)


def move_pairs(cards: bytearray, empty: bytearray) -> None:
    with lock:
        for _ in _ATTEMPTS:
            before = cards[:]
            kept, pairs = _split_pairs(before)
            if cards == before:
                empty += pairs
                cards[:] = kept
                return
    raise InvalidValueError(_KEPT_CHANGING)


def _reorder(cards: bytearray, order: Callable[[bytes], Iterable[int]]) -> None:
    with lock:
        for _ in _ATTEMPTS:
            before = bytes(cards)
            after = bytearray(order(before))
            if cards == before:
                cards[:] = after
                return
    raise InvalidValueError(_KEPT_CHANGING)


def _merged(hand: bytearray, dealt: bytearray) -> bytearray:
    """The hand with each dealt card before the first one of higher rank."""
    merged = bytearray()
    start = end = 0
    last_rank = None
    for code in sorted(dealt, key=_RANK.__getitem__):
        if _RANK[code] != last_rank and end < len(hand):
            last_rank = _RANK[code]
            place = hand.translate(_TO_IS_ABOVE[last_rank]).find(1)
            start, end = end, len(hand) if place < 0 else place
            merged += hand[start:end]
        merged.append(code)
    return merged + hand[end:]


def _split_pairs(cards: bytearray) -> tuple[bytearray, bytearray]:
    """The cards that find no partner, and the pairs in the order of their first cards."""
    waiting: dict[int, int] = {}
    partners: dict[int, int] = {}
    kept = []
    for place, rank in enumerate(cards.translate(_TO_RANK)):
        if rank == _JOKER:
            kept.append(place)
        elif rank in waiting:
            partners[waiting.pop(rank)] = place
        else:
            waiting[rank] = place
    return (
        bytearray([cards[place] for place in sorted([*kept, *waiting.values()])]),
        bytearray([cards[place] for pair in sorted(partners.items()) for place in pair]),
    )


def _shuffled(cards: bytes) -> list[int]:
    order = list(cards)
    random.shuffle(order)
    return order


def shuffle(cards: bytearray, key: bytes) -> None:
    _reorder(cards, _shuffled)


def shuffle_seeded(cards: bytearray, seed: int) -> None:
    _reorder(cards, lambda before: seeded.shuffled(before, seeded.words_from_seed(seed)))


def shuffle_keyed(cards: bytearray, key: bytes) -> None:
    _reorder(cards, lambda before: seeded.shuffled(before, seeded.words_from_key(key)))


def riffle(cards: bytearray, times: int) -> None:
    def riffled(before: bytes) -> bytearray:
        order = bytearray(before)
        half = (len(order) + 1) // 2
        for _ in range(times if half > 1 else 0):
            order[::2], order[1::2] = order[:half], order[half:]
        return order

    _reorder(cards, riffled)


def sort(cards: bytearray) -> None:
    _reorder(cards, lambda before: sorted(before, key=_RANK.__getitem__))


def sort_ace_low(cards: bytearray) -> None:
    _reorder(cards, lambda before: sorted(before, key=_RANK_ACE_LOW.__getitem__))


def count_rank(cards: bytearray, rank: int) -> int:
    return codes(cards).translate(_TO_RANK).count(rank)


def rank_bits(cards: bytearray) -> int:
    return sum({1 << rank for rank in codes(cards).translate(_TO_RANK)})
