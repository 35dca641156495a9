"""A ranked hand, with its five cards and its name."""

from collections.abc import Collection
from functools import total_ordering

from .._cards import Card, Rank, cannot_compare, cards_of, rank_of
from .._deck import Cards, codes_of
from .._errors import InvalidValueError
from .._stored import pickled_by_name
from ._kind import KIND_SHIFT, Kind, names_a_kind
from ._strengths import strength

_WEAKEST, _STRONGEST = 0x075432, 0x8EDCBA
_NAMES = {  # from the ranks of the five cards
    Kind.HIGH_CARD: "{0} high",
    Kind.PAIR: "pair of {0.plural}",
    Kind.TWO_PAIR: "two pair, {0.plural} and {2.plural}",
    Kind.THREE_OF_A_KIND: "three of a kind, {0.plural}",
    Kind.STRAIGHT: "straight, {0} high",
    Kind.FLUSH: "flush, {0} high",
    Kind.FULL_HOUSE: "full house, {0.plural} over {3.plural}",
    Kind.FOUR_OF_A_KIND: "four of a kind, {0.plural}",
    Kind.STRAIGHT_FLUSH: "straight flush, {0} high",
}


@pickled_by_name
@total_ordering
class PokerHand:
    """What ``best_hand`` returns. Hands compare and hash by strength alone, so equal ones tie."""

    def __init__(self, cards: Cards) -> None:
        left = list(cards_of(codes_of(cards)))
        self._strength = strength(left)
        if self.kind in (Kind.FLUSH, Kind.STRAIGHT_FLUSH):
            suits = [card.suit for card in left]
            left = [card for card in left if suits.count(card.suit) >= 5]
        best = []
        for shift in 16, 12, 8, 4, 0:
            rank = rank_of(self._strength >> shift & 0xF)
            best.append(next(card for card in left if card.rank is rank))
            left.remove(best[-1])
        self._cards = tuple(best)

    @property
    def kind(self) -> Kind:
        """The ``Kind``. A royal flush is a ``STRAIGHT_FLUSH``."""
        return Kind(self._strength >> KIND_SHIFT)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The best five cards. Those that decide come first, so a low ace comes last."""
        return self._cards

    @property
    def strength(self) -> int:
        """The number that ``poker.strength`` gives."""
        return self._strength

    def __eq__(self, other: object) -> bool:
        if isinstance(other, PokerHand):
            return self._strength == other._strength
        if isinstance(other, Kind) or names_a_kind(other):
            raise cannot_compare("hand", other, "hand.kind == Kind.FLUSH, or another Kind")
        if _spells_a_hand(other):
            raise cannot_compare("hand", other, "hand.cards or hand.strength, or best_hand(cards)")
        return NotImplemented

    def __lt__(self, other: "PokerHand") -> bool:
        return self._strength < other._strength if isinstance(other, PokerHand) else NotImplemented

    def __hash__(self) -> int:
        return self._strength

    def __str__(self) -> str:
        ranks = [card.rank for card in self._cards]
        if self.kind is Kind.STRAIGHT_FLUSH and ranks[0] is Rank.ACE:
            return "royal flush"
        return _NAMES[self.kind].format(*ranks)

    def __repr__(self) -> str:
        return f"PokerHand('{' '.join(card.abbrev for card in self._cards)}')"

    def __reduce__(self) -> tuple[type["PokerHand"], tuple[tuple[Card, ...]]]:
        return PokerHand, (self._cards,)


def _spells_a_hand(other: object) -> bool:
    """Whether this could be a hand's strength, or its cards."""
    if type(other) is int:
        return _WEAKEST <= other <= _STRONGEST
    try:
        return isinstance(other, Collection) and strength(other) > 0
    except (TypeError, InvalidValueError):
        return False


def best_hand(cards: Cards) -> PokerHand:
    """The best poker hand among five to seven cards.

    >>> hand = best_hand("AS 2D 3C 4H 5S KD KH")
    >>> print(hand)
    straight, five high
    >>> print(*hand.cards)
    5♠ 4♥ 3♣ 2♦ A♠
    >>> hand > best_hand("KS KD KH 9C 2S")
    True
    """
    return PokerHand(cards)
