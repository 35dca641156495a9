"""``Card``: its 53 objects, finding them by name or by code, and showing several."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, Literal, NoReturn, final

from .._checks import brief, in_range, wrong_type
from .._errors import InvalidValueError
from .._stored import pickled_by_name
from .comparing import CardBase
from .enums import RANKS, SUITS, Rank, Suit, rank_of, suit_of
from .grammar import parse_card
from .names import (
    GLYPHS,
    JOKER_CODE,
    LETTER_NAMES,
    SYMBOL_NAMES,
    USUAL_NAMES,
    normalized,
    remember,
)

# A set compares what hashes alike, and a card refuses to be compared with a rank or a small int.
# A fixed hash keeps a set of cards in one order from run to run.
_FIRST_HASH = 2**29


@final
@pickled_by_name
class Card(CardBase):
    """An immutable playing card, made from its name or from a rank and a suit.

    Cards sort by rank and then by suit, with the Joker last. Compare a card with another
    ``Card``: comparing it with a name, a code, a rank or a suit raises ``TypeError``.

    >>> card = Card("queen of spades")
    >>> print(card, card.rank, card.suit)
    Q♠ queen spades
    >>> card == Card(Rank.QUEEN, Suit.SPADES) == Card(12, "s")
    True
    """

    # Slots, as a property takes five times as long to read.
    __slots__ = {  # noqa: RUF023
        "rank": "A ``Rank``.",
        "suit": "A ``Suit``, or ``None`` for a Joker.",
        "color": "``red`` or ``black``, or ``None`` for a Joker.",
        "code": "A number from 0 to 51, ``4 * (rank - 2) + suit.value``, or 52 for a Joker.",
    }
    __match_args__ = ("rank", "suit")

    rank: Rank
    # Any stands for a Joker's None, as in typeshed, so that ordinary code need not rule it out.
    suit: Suit | Any
    color: Literal["red", "black"] | Any
    code: int

    # There is one object for each card.
    def __new__(cls, rank: Card | Rank | int | str, suit: Suit | str | None = None) -> Card:
        if type(rank) is not Rank:
            if suit is None and isinstance(rank, (Card, str)):
                return CARDS[code_of(rank)]
            rank = rank_of(rank)
        if rank is _JOKER.rank:
            _check_no_suit(suit)
            return _JOKER
        if type(suit) is not Suit:
            if suit is None:
                raise InvalidValueError(f"the {rank} needs a suit: only a Joker has none")
            suit = suit_of(suit)
        return _CARDS_OF_RANK[rank][suit._number]

    @staticmethod
    def from_code(code: int) -> Card:
        """The card with this ``code``, from 0 to 52.

        >>> Card.from_code(Card("QS").code)
        Card('QS')
        """
        return CARDS[in_range("a card's code", code, 0, JOKER_CODE)]

    @property
    def name(self) -> str:
        """The card in words, such as ``ten of spades`` or ``joker``."""
        return f"{self.rank} of {self.suit}" if self.suit else str(self.rank)

    @property
    def abbrev(self) -> str:
        """``Ts``, ``9h`` or ``Joker``: the form that poker evaluators read."""
        if self.suit is None:
            return "Joker"
        name = LETTER_NAMES[self.code].replace("10", "T")
        return name[0] + name[1].lower()

    @property
    def glyph(self) -> str:
        """The one Unicode character that pictures the card, such as ``🂭``."""
        return GLYPHS[self.code]

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Card cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a Card cannot be changed")

    def __init_subclass__(cls) -> NoReturn:
        raise TypeError("Card cannot be subclassed")

    def __str__(self) -> str:
        return SYMBOL_NAMES[self.code]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Card({LETTER_NAMES[self.code]!r})"

    def _repr_html_(self) -> str:
        return draw_cards([self])

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (LETTER_NAMES[self.code],)


def _make_card(code: int) -> Card:
    suit = None if code == JOKER_CODE else SUITS[code % 4]
    card = object.__new__(Card)
    object.__setattr__(card, "_number", _FIRST_HASH + code)
    object.__setattr__(card, "code", code)
    object.__setattr__(card, "rank", RANKS[code // 4])
    object.__setattr__(card, "suit", suit)
    object.__setattr__(card, "color", suit and suit.color)
    return card


# Indexed by code.
CARDS: tuple[Card, ...] = tuple(map(_make_card, range(JOKER_CODE + 1)))
_JOKER = CARDS[JOKER_CODE]
_CARDS_OF_RANK = {card.rank: CARDS[card.code : card.code + 4] for card in CARDS[::4]}

# The codes of the spellings met so far, which C looks up too.
CARD_SPELLINGS = dict(USUAL_NAMES)


def _check_no_suit(suit: object) -> None:
    """Allows what a table of cards may have in a Joker's column for the suit."""
    if isinstance(suit, str) and normalized(suit) in ("", "red", "black", "joker"):
        return
    if suit is not None:
        raise InvalidValueError(f"a Joker has no suit, but {brief(suit_of(suit))} was given")


def cards_of(codes: bytes) -> tuple[Card, ...]:
    if len(codes) > 1:  # itemgetter is the quickest way, but gives a tuple only for several
        cards: tuple[Card, ...] = itemgetter(*codes)(CARDS)
        return cards
    return (CARDS[codes[0]],) if codes else ()


def describe(cards: Iterable[Card]) -> str:
    """The text that ``printDeck`` prints: a line for each run of one rank."""
    lines = []
    for rank, run in groupby(cards, lambda card: card.rank):
        names = [f"{rank} {card.suit}" if card.suit else str(rank) for card in run]
        lines.append(", ".join(names) + "\n")
    return "".join(lines)


def draw_cards(cards: Sequence[Card]) -> str:
    from ..pictures._svg import for_notebook  # here, as that layer is above this one

    return for_notebook(cards)


def code_of(card: object) -> int:
    """The code of a card or of a card's name."""
    if type(card) is Card:
        return card.code
    if isinstance(card, str):
        if card in CARD_SPELLINGS:
            return CARD_SPELLINGS[card]
        return remember(CARD_SPELLINGS, card, parse_card(card))
    raise wrong_cards("a card", "a Card or its name", card)


def wrong_cards(name: str, allowed: str, value: object) -> TypeError:
    error = wrong_type(name, allowed, value)
    if isinstance(value, (Rank, Suit)):
        kind = type(value).__name__.lower()
        return TypeError(f"{error}: a deck has count_{kind}, of_{kind} and take_{kind} for that")
    if hasattr(type(value), "__index__"):
        return TypeError(f"{error}: Card.from_code and Deck.from_codes read cards' codes")
    return error
