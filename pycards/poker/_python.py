"""The Python backend. csrc/poker.c explains the method, and gives the same results.

A hand is the sum of its cards' keys. From its lowest bits up, a key has a hex digit that counts
each rank, one that counts each suit, and a bit for each card.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import combinations
from math import comb
from typing import Any

from .._deck import Hands
from ._kind import KIND_SHIFT, Kind

_EACH_RANK = 0x1111111111111
_RANKS = 0xF * _EACH_RANK
_SUITS_SHIFT = 52
_CARDS_SHIFT = 68
_NO_CARDS = 0x3333 << _SUITS_SHIFT  # so that five of a suit make 8
_FLUSHES = 0x8888 << _SUITS_SHIFT
_KEYS = [
    (1 << code // 4 * 4) + (1 << _SUITS_SHIFT + code % 4 * 4) + (1 << _CARDS_SHIFT + code)
    for code in range(52)
]
_KEYS += [0] * (256 - 52)


def _ranks_with(counts: int, copies: int) -> int:
    return (counts + (8 - copies) * _EACH_RANK) >> 3 & _EACH_RANK


def _straight_in(counts: int) -> int:
    held = _ranks_with(counts, 1)
    held = held << 4 | held >> 48  # an ace is also a one
    starts = held & held >> 4 & held >> 8 & held >> 12 & held >> 16
    return 0x54321 + starts.bit_length() // 4 * 0x11111 if starts else 0


def _in_groups(kind: Kind, counts: int, *sizes: int) -> int:
    found = int(kind)
    for size in sizes:
        rank = _ranks_with(counts, size).bit_length() // 4
        counts &= ~(0xF << 4 * rank)
        found = found << 4 * size | (2 + rank) * (0x11111 >> 20 - 4 * size)
    return found


@cache  # of at most 4,719 flushes
def _flush_strength(counts: int) -> int:
    if straight := _straight_in(counts):
        return Kind.STRAIGHT_FLUSH << KIND_SHIFT | straight
    return _in_groups(Kind.FLUSH, counts, 1, 1, 1, 1, 1)


@cache  # of at most 73,775 ways to hold ranks
def _strength_of_ranks(counts: int) -> int:
    pairs = _ranks_with(counts, 2).bit_count()
    has_three = _ranks_with(counts, 3)
    if _ranks_with(counts, 4):
        return _in_groups(Kind.FOUR_OF_A_KIND, counts, 4, 1)
    if has_three and pairs > 1:
        return _in_groups(Kind.FULL_HOUSE, counts, 3, 2)
    if straight := _straight_in(counts):
        return Kind.STRAIGHT << KIND_SHIFT | straight
    if has_three:
        return _in_groups(Kind.THREE_OF_A_KIND, counts, 3, 1, 1)
    if pairs > 1:
        return _in_groups(Kind.TWO_PAIR, counts, 2, 2, 1)
    if pairs:
        return _in_groups(Kind.PAIR, counts, 2, 1, 1, 1)
    return _in_groups(Kind.HIGH_CARD, counts, 1, 1, 1, 1, 1)


def _strength_of(hand: int) -> int:
    if flushes := hand & _FLUSHES:
        suit = (flushes >> _SUITS_SHIFT).bit_length() // 4 - 1
        return _flush_strength(hand >> _CARDS_SHIFT + suit & _EACH_RANK)
    return _strength_of_ranks(hand & _RANKS)


def _plus(hand: int, codes: Iterable[int]) -> int:
    for code in codes:
        hand += _KEYS[code]
    return hand


def strength(codes: bytes) -> int:
    hand = _plus(_NO_CARDS, codes)
    is_possible = 5 <= (hand >> _CARDS_SHIFT).bit_count() == len(codes) <= 7
    return _strength_of(hand) if is_possible else 0


def strengths(rows: Any, held: bytes, found: Any) -> None:
    found[:] = [strength(held + row.tobytes()) for row in rows]


def _deals_by_rank(codes: Iterable[int], most: int) -> list[list[tuple[int, int]]]:
    """For each number of cards, the key of each choice of ranks, and the ways to deal it."""
    deals: list[list[tuple[int, int]]] = [[(0, 1)]] + [[] for _ in range(most)]
    for rank, copies in Counter(_KEYS[code] & _RANKS for code in codes).items():
        for size in range(most, 0, -1):
            for taken in range(1, min(copies, size) + 1):
                choices = comb(copies, taken)
                fewer = deals[size - taken]
                deals[size] += [(key + taken * rank, ways * choices) for key, ways in fewer]
    return deals


class Showdown:
    def __init__(self, hands: list[bytes], board: bytes, to_come: int, pot: int) -> None:
        self._hands = hands
        self._board = board
        self._to_come = to_come
        self._pot = pot
        self._known = [_plus(_NO_CARDS, hand + board) for hand in hands]
        self.winnings = [0] * len(hands)
        self.winning_kinds = [0] * len(Kind)

    def _settle(self, hands: list[int], dealt: int, ways: int) -> None:
        each = [_strength_of(hand + dealt) for hand in hands]
        best = max(each)
        share = self._pot // each.count(best) * ways
        for player, found in enumerate(each):
            if found == best:
                self.winnings[player] += share
        self.winning_kinds[best >> KIND_SHIFT] += ways

    def these_deals(self, deals: Hands) -> None:
        unknown = [player for player, hand in enumerate(self._hands) if not hand]
        for deal in deals:
            keys = [_KEYS[card.code] for card in deal]
            pockets = iter(keys[self._to_come :])
            hands = self._known[:]
            for player in unknown:
                hands[player] += next(pockets) + next(pockets)
            self._settle(hands, sum(keys[: self._to_come]), 1)

    def every_deal(self, deck: bytes) -> None:
        for ranks, ways in _deals_by_rank(deck, self._to_come)[-1]:
            self._settle(self._known, ranks, ways)
        for suit in range(4):
            self._put_flushes_right(deck, suit)

    def _put_flushes_right(self, deck: bytes, suit: int) -> None:
        held = [sum(code % 4 == suit for code in hand + self._board) for hand in self._hands]
        needed = max(5 - max(held), 0)
        suited = [_KEYS[code] for code in deck if code % 4 == suit]
        rests = _deals_by_rank([code for code in deck if code % 4 != suit], self._to_come - needed)
        for size in range(needed, self._to_come + 1):
            for cards in map(sum, combinations(suited, size)):
                for ranks, ways in rests[self._to_come - size]:
                    self._settle(self._known, cards + ranks, ways)
                    self._settle(self._known, (cards + ranks) & _RANKS, -ways)
