"""The Python backend: a store is a bytearray of codes, top card first."""

from __future__ import annotations  # or each call would work out its plan's annotations

import atexit
import os
import sys
from _thread import RLock  # what threading.RLock gives, without loading that module
from bisect import bisect_right
from collections.abc import Callable
from typing import Any

from . import seeded
from .contract import (
    ATTEMPTS,
    CHANGED,
    DONE,
    MAX_CARDS,
    NO_PLACE,
    TOO_FEW,
    TOO_MANY,
    UNEQUAL,
    UNSORTED,
    Array,
    kept_changing,
)

NAME = "python"

# One lock for all decks, so that two deals in opposite directions cannot deadlock. It is
# reentrant because a finalizer or a signal handler may use a deck in the middle of a call.
lock: Any = RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release
    )


class _LockAtExit:
    """Python's last act is to run finalizers alone, after stopping daemon threads where they
    stand. One of those may hold the lock for ever, so it is then passed by."""

    def __init__(self) -> None:
        self._lock = lock
        self._is_alone = sys.is_finalizing

    def __enter__(self) -> None:
        if not self._is_alone():
            self._lock.acquire()

    def __exit__(self, *_: object) -> None:
        if not self._is_alone():
            self._lock.release()


@atexit.register
def _prepare_to_exit() -> None:
    global lock
    lock = _LockAtExit()


_JOKER = 15
_EVERY_CODE = bytes(range(53))
_RANK = [2 + code // 4 for code in _EVERY_CODE]
_TO_RANK = bytes(_RANK).ljust(256)  # for translate

new = bytearray
size = len
memory = sys.getsizeof
sample = seeded.sample


def total_hands(hands: Array, numbers: Array, totals: Array) -> None:
    numbers.take(hands).sum(axis=1, out=totals)


def clear(cards: bytearray) -> None:
    with lock:
        del cards[:]


def codes(cards: bytearray) -> bytes:
    with lock:
        return bytes(cards)


if getattr(sys, "_is_gil_enabled", lambda: True)():  # then one copy needs no lock
    codes = bytes  # type: ignore[assignment]


def peek(cards: bytearray, index: int) -> int:
    with lock:
        try:
            return cards[index]
        except IndexError:
            return TOO_FEW


def find(cards: bytearray, code: int, start: int, stop: int) -> int:
    with lock:
        return cards.find(code, start, stop)  # whose -1 is TOO_FEW


def draw_at(cards: bytearray, index: int) -> int:
    with lock:
        try:
            code = cards[index]
        except IndexError:
            return TOO_FEW
        del cards[index]  # unlike pop, this takes constant time at the top
        return code


def set_at(cards: bytearray, index: int, code: int) -> int:
    with lock:
        try:
            cards[index] = code
        except IndexError:
            return TOO_FEW
        return DONE


def insert(cards: bytearray, index: int, codes: bytes) -> int:
    with lock:
        if len(cards) + len(codes) > MAX_CARDS:
            return TOO_MANY
        cards[index:index] = codes
        return DONE


def insert_sorted(hand: bytearray, code: int) -> int:
    return insert_sorted_by(hand, code, _TO_RANK)


def insert_sorted_by(hand: bytearray, code: int, places: bytes) -> int:
    with lock:
        order = list(hand.translate(places.ljust(256)))
        if NO_PLACE in order:
            return CHANGED
        if order != sorted(order):
            return UNSORTED
        if len(hand) >= MAX_CARDS:
            return TOO_MANY
        hand.insert(bisect_right(order, places[code]), code)
        return DONE


def remove(cards: bytearray, codes: bytes) -> int:
    if len(codes) != 1:
        return _remove_several(cards, codes)
    with lock:
        try:
            cards.remove(codes[0])
        except ValueError:
            return TOO_FEW
        return DONE


def cut(cards: bytearray, count: int) -> int:
    with lock:
        if count > len(cards):
            return TOO_FEW
        cards[:] = cards[count:] + cards[:count]
        return DONE


def reverse(cards: bytearray) -> None:
    with lock:
        cards.reverse()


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


# The remaining primitives take several steps, between which a finalizer or a signal handler may
# change the very deck in hand. So each is a plan, which works out the new cards from a snapshot,
# or else returns the status of a failure.

_Both = tuple[bytearray, bytearray]
_NO_DECK = bytearray()  # always empty


def _change_both(
    cards: bytearray,
    other: bytearray,
    plan: Callable[[bytearray, bytearray], _Both | int],
    depth: int | None = None,
) -> int:
    """Replaces the cards, or their top ``depth``, and the other deck, as the plan says."""
    for _ in ATTEMPTS:
        with lock:
            before = cards[:depth]
            other_before = other[:]
            outcome = plan(before, other_before)
            if isinstance(outcome, int):
                return outcome
            after, other_after = outcome
            # No call may come between this check and the last change. Nor may a jump, which is a
            # chance for Python 3.10 to run a handler: the changes go inside the `if`.
            if cards[:depth] == before and other == other_before:
                other[:] = other_after
                cards[:depth] = after
                return DONE
    raise kept_changing()


def _change(
    cards: bytearray, plan: Callable[[bytearray], bytearray | int], depth: int | None = None
) -> int:
    """The same for one deck."""

    def for_both(before: bytearray, nothing: bytearray) -> _Both | int:
        outcome = plan(before)
        if isinstance(outcome, int):
            return outcome
        return outcome, nothing

    return _change_both(cards, _NO_DECK, for_both, depth)


def _remove_several(cards: bytearray, codes: bytes) -> int:
    def plan(before: bytearray) -> bytearray | int:
        kept = before
        for code in set(codes):
            kept = kept.replace(bytes([code]), b"", codes.count(code))
        if len(before) - len(kept) < len(codes):
            return TOO_FEW
        return kept

    return _change(cards, plan)


def set_slice(cards: bytearray, part: slice, codes: bytes | None) -> int:
    def plan(before: bytearray) -> bytearray | int:
        if codes is not None and part.step != 1 and len(codes) != len(before[part]):
            return UNEQUAL
        after = before[:]
        after[part] = codes or b""  # a bytearray then deletes the slice, even with a step
        if len(after) > MAX_CARDS:
            return TOO_MANY
        return after

    return _change(cards, plan)


def arrange(cards: bytearray, codes: bytes) -> int:
    def plan(before: bytearray) -> bytearray | int:
        # Counting takes no memory to speak of, so this can undo a call that ran out.
        if any(before.count(code) != codes.count(code) for code in _EVERY_CODE):
            return CHANGED
        return bytearray(codes)

    return _change(cards, plan)


def deal_into(cards: bytearray, hand: bytearray, count: int) -> int:
    def plan(dealt: bytearray, hand_before: bytearray) -> _Both | int:
        if len(dealt) < count:
            return TOO_FEW
        if len(hand_before) + count > MAX_CARDS:
            return TOO_MANY
        ranks = list(hand_before.translate(_TO_RANK))
        if ranks != sorted(ranks):
            return UNSORTED
        return bytearray(), bytearray(sorted(hand_before + dealt, key=_RANK.__getitem__))

    return _change_both(cards, hand, plan, count)


def deal_round(cards: bytearray, hands: list[bytearray], size: int) -> int:
    players = len(hands)
    count = None if size < 0 else size * players

    def plan(dealt: bytearray) -> bytearray | int:
        if count is not None and len(dealt) < count:
            return TOO_FEW
        for seat, hand in enumerate(hands):  # which nobody else has yet
            hand[:] = dealt[seat::players]
        return bytearray()

    return _change(cards, plan, count)


def move_matching(cards: bytearray, empty: bytearray, wanted: bytes) -> None:
    def plan(before: bytearray, nothing: bytearray) -> _Both | int:
        kept = before.translate(None, wanted)
        if kept == before:
            return DONE
        return kept, before.translate(None, bytes(kept))

    _change_both(cards, empty, plan)


def move_pairs(cards: bytearray, empty: bytearray) -> None:
    _change_both(cards, empty, lambda before, nothing: _split_pairs(before))


def shuffle_seeded(cards: bytearray, seed: int | bytes) -> None:
    _change(cards, lambda before: bytearray(seeded.shuffled(before, seeded.numbers_from(seed))))


shuffle_keyed = shuffle_seeded


def riffle(cards: bytearray, times: int, seed: int | bytes | None) -> None:
    _change(cards, lambda before: seeded.riffled(before, times, seed))


def sort_by(cards: bytearray, places: list[int]) -> None:
    _change(cards, lambda before: bytearray(sorted(before, key=places.__getitem__)))


def sort(cards: bytearray) -> None:
    sort_by(cards, _RANK)


def _split_pairs(cards: bytearray) -> _Both:
    """The cards that find no partner, and the pairs in the order of their first cards."""
    waiting: dict[int, int] = {}  # by rank, the place of a card with no partner yet
    pairs = []
    jokers = []
    for place, rank in enumerate(cards.translate(_TO_RANK)):
        if rank == _JOKER:
            jokers.append(place)
        elif rank in waiting:
            pairs.append((waiting.pop(rank), place))
        else:
            waiting[rank] = place
    lone_places = sorted([*jokers, *waiting.values()])
    kept = bytearray([cards[place] for place in lone_places])
    paired = bytearray([cards[place] for pair in sorted(pairs) for place in pair])
    return kept, paired
