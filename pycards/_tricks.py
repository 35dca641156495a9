"""``TrickRules``: which cards may be played to a trick, and which one wins it."""

from __future__ import annotations

from collections.abc import Iterable, Set

from ._cards import CARDS, LETTER_NAMES, Card, Rank, Suit, Values, suit_of
from ._checks import wrong_type
from ._deck import Cards, Deck, Ranks
from ._errors import InvalidValueError
from ._stored import pickled_by_name

_ONE_SUIT = [card for card in CARDS if card.suit is Suit.HEARTS]  # from the two to the ace


@pickled_by_name
class TrickRules:
    """The rules of a game of tricks in which players must follow suit if they can.

    ``trumps`` is a suit, or ``None`` for no trumps. ``ranks`` is the order within a suit, and those
    that it leaves out come below the rest. ``top`` has cards that are trumps above all others,
    whatever their suit. Both run from the lowest up. A Joker that is not in ``top`` raises
    ``ValueError`` wherever it appears.

    >>> from pycards import TrickRules
    >>> whist = TrickRules("spades")
    >>> whist.winner("KH AD 9H"), whist.winner("KH 2S AH")
    (0, 1)
    >>> skat = TrickRules("clubs", ranks="7 8 9 Q K 10 A", top="JD JH JS JC")
    >>> skat.winner("KH 10H QH"), skat.winner("AC JD 10C")
    (1, 1)
    """

    def __init__(
        self, trumps: Suit | str | None = None, *, ranks: Ranks | None = None, top: Cards = ()
    ) -> None:
        order = Values.order(ranks=() if ranks is None else ranks)
        # Pickles hold these three by name.
        self._trumps = None if trumps is None else suit_of(trumps)
        self._ranks = tuple(card.rank for card in sorted(_ONE_SUIT, key=order))
        self._top = _in_order("top", top)
        for place, card in enumerate(self._top):
            if card in self._top[:place]:
                raise InvalidValueError(f"top names {card!r} twice: name twins only once")

    def playable(self, hand: Cards, trick: Cards = ()) -> Deck:
        """A new deck of the hand's cards that may be played to the trick so far.

        Those are the cards of the suit that was led. If there are none, or the trick is empty, any
        card may be played.

        >>> from pycards import TrickRules
        >>> euchre = TrickRules("hearts", top="JD JH")
        >>> euchre.playable("JD 9C AS", trick="AH"), euchre.playable("JD 9C AS", trick="AD")
        (Deck('JD'), Deck('JD 9C AS'))
        """
        held = hand if isinstance(hand, Deck) else Deck(hand)
        played = _in_order("a trick", trick)
        self._check_jokers([*held, *played])
        following = []
        if played:
            led = self._suit_in_play(played[0])
            following = [card for card in held if self._suit_in_play(card) is led]
        return held[:0] + (following or held)  # the slice keeps the hand's backend

    def winner(self, trick: Cards) -> int:
        """The index of the card that wins the trick so far, which is in the order played.

        The highest trump wins, or else the highest card of the suit that was led. Of twins, the
        first wins.

        >>> from pycards import TrickRules
        >>> TrickRules("hearts", top="JD JH").winner("AH JD 9H 10C")
        1
        """
        played = _in_order("a trick", trick)
        if not played:
            raise InvalidValueError("a trick with no cards has no winner")
        self._check_jokers(played)
        led = self._suit_in_play(played[0])
        trumps = [card for card in played if self._suit_in_play(card) is self._trumps]
        following = [card for card in played if self._suit_in_play(card) is led]
        return played.index(max(trumps or following, key=self._height))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, TrickRules):
            return NotImplemented
        return self._terms() == other._terms()

    def __hash__(self) -> int:
        return hash(self._terms())

    def __repr__(self) -> str:
        arguments = []
        if self._trumps is not None:
            arguments.append(f"'{self._trumps}'")
        if list(self._ranks) != sorted(self._ranks):
            ranks = " ".join(rank.symbol for rank in self._ranks)
            arguments.append(f"ranks='{ranks}'")
        if self._top:
            top = " ".join(LETTER_NAMES[card.code] for card in self._top)
            arguments.append(f"top='{top}'")
        return f"{type(self).__name__}({', '.join(arguments)})"

    def _terms(self) -> tuple[object, ...]:
        return self._trumps, self._ranks, self._top

    def _suit_in_play(self, card: Card) -> Suit | None:
        """With no trumps, the cards of ``top`` are a suit of their own, which is ``None``."""
        return self._trumps if card in self._top else card.suit

    def _height(self, card: Card) -> int:
        """A card's place within its suit in play."""
        if card in self._top:
            return len(self._ranks) + self._top.index(card)
        return self._ranks.index(card.rank)

    def _check_jokers(self, cards: Iterable[Card]) -> None:
        if any(card.rank is Rank.JOKER and card not in self._top for card in cards):
            raise InvalidValueError(
                "these rules give a Joker no place: list it in top, as in top='Joker'"
            )


def _in_order(name: str, cards: Cards) -> tuple[Card, ...]:
    if isinstance(cards, Set):
        raise wrong_type(name, "cards in an order, such as a list", cards)
    return tuple(Deck(cards))
