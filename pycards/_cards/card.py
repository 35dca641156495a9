"""Ranks, suits and cards."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import Enum, IntEnum
from functools import total_ordering
from itertools import groupby
from operator import itemgetter
from typing import Any, Literal, NoReturn, final

from .._checks import brief, in_range, wrong_type
from .._errors import InvalidValueError
from .grammar import parse_card
from .names import (
    GLYPHS,
    JOKER_CODE,
    LETTER_NAMES,
    RANK_LETTERS,
    SUIT_SYMBOLS,
    SYMBOL_NAMES,
    USUAL_NAMES,
    card_code,
    parse_rank,
    parse_suit,
)


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "text", value)
    return value


class _Named(Enum):
    """A member that prints as its name in lower case, the same on every Python version."""

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        if spec.endswith("d"):
            return format(self.value, spec)
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        name = cls.__name__
        values = [member.value for member in cls]
        raise InvalidValueError(
            f"{brief(value)} is not a {name}: "
            f"use {min(values)} to {max(values)}, or {name}.parse for text"
        )


class Rank(_Named, IntEnum):
    """A card's rank, from ``TWO`` = 2 to ``ACE`` = 14, and ``JOKER`` = 15."""

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14
    JOKER = 15

    @classmethod
    def parse(cls, text: str) -> Rank:
        """The rank that text such as ``"7"``, ``"q"`` or ``"Kings"`` names."""
        number = parse_rank(_text("a rank's name", text))
        return _RANKS[number - 2]

    @property
    def plural(self) -> str:
        """``twos``, ``sixes`` or ``queens``."""
        return "sixes" if self is Rank.SIX else f"{self}s"

    @property
    def symbol(self) -> str:
        """``2`` to ``10``, ``J``, ``Q``, ``K``, ``A`` or ``Joker``, as a card prints it."""
        return "Joker" if self is Rank.JOKER else RANK_LETTERS[self - 2]


@total_ordering
class Suit(_Named):
    """A card's suit, ordered by its value. A Joker has none."""

    HEARTS = 0
    SPADES = 1
    CLUBS = 2
    DIAMONDS = 3

    @classmethod
    def parse(cls, text: str) -> Suit:
        """The suit that text such as ``"s"``, ``"♠"`` or ``"Spades"`` names."""
        return cls(parse_suit(_text("a suit's name", text)))

    @property
    def symbol(self) -> str:
        """``♥``, ``♠``, ``♣`` or ``♦``."""
        return SUIT_SYMBOLS[self.value]

    @property
    def color(self) -> Literal["red", "black"]:
        return "red" if self in (Suit.HEARTS, Suit.DIAMONDS) else "black"

    def __lt__(self, other: Suit) -> bool:
        if not isinstance(other, Suit):
            return NotImplemented
        return self.value < other.value


@final
@total_ordering
class Card:
    """An immutable playing card: ``Card("QS")`` or ``Card(Rank.QUEEN, Suit.SPADES)``.

    Cards are ordered by rank, then suit, which is also the order of their codes.
    """

    # Slots, as a property takes five times as long to read.
    __slots__ = {  # noqa: RUF023
        "rank": "A ``Rank``.",
        "suit": "A ``Suit``, or ``None`` for a Joker.",
        "code": "``4 * (rank - 2) + suit``, and 52 for a Joker.",
    }
    __match_args__ = ("rank", "suit")

    rank: Rank
    # Any stands for a Joker's None, as in typeshed, so that ordinary code need not rule it out.
    suit: Suit | Any
    code: int

    # There is one object for each card, so identity serves as equality.
    def __new__(cls, rank: Card | Rank | int | str, suit: Suit | str | None = None) -> Card:
        if suit is None and isinstance(rank, (Card, str)):
            return CARDS[code_of(rank)]
        rank = rank_of(rank)
        if suit is not None:
            suit = suit_of(suit)
        if rank is Rank.JOKER:
            if suit is not None:
                raise InvalidValueError(f"a Joker has no suit, but {brief(suit)} was given")
            return CARDS[JOKER_CODE]
        if suit is None:
            raise InvalidValueError(f"the {rank} needs a suit: only a Joker has none")
        return CARDS[card_code(rank, suit.value)]

    @staticmethod
    def from_code(code: int) -> Card:
        """The card with this ``code``, from 0 to 52."""
        return CARDS[in_range("a card's code", code, 0, JOKER_CODE)]

    @property
    def name(self) -> str:
        """``ten of spades``, or ``joker``."""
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

    @property
    def color(self) -> Literal["red", "black"] | Any:
        """``None`` for a Joker."""
        return self.suit.color if self.suit else None

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Card cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a Card cannot be changed")

    def __init_subclass__(cls) -> NoReturn:
        raise TypeError("Card cannot be subclassed")

    def __hash__(self) -> int:
        return self.code  # unlike the default, this orders a set the same way in every run

    def __lt__(self, other: Card) -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return self.code < other.code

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


_RANKS = tuple(Rank)
_SUITS = tuple(Suit)


def _make_card(code: int) -> Card:
    card = object.__new__(Card)
    object.__setattr__(card, "code", code)
    object.__setattr__(card, "rank", _RANKS[code // 4])
    object.__setattr__(card, "suit", None if code == JOKER_CODE else _SUITS[code % 4])
    return card


# Indexed by code.
CARDS: tuple[Card, ...] = tuple(map(_make_card, range(JOKER_CODE + 1)))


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
    from .notebook import as_html  # here, to keep `import pycards` quick

    return as_html(cards)


def code_of(card: object) -> int:
    """The code of a card or of a card's name."""
    if type(card) is Card:
        return card.code
    if isinstance(card, str):
        if card in USUAL_NAMES:
            return USUAL_NAMES[card]
        return parse_card(card)
    raise wrong_type("a card", "a Card or its name", card)


def rank_of(rank: object) -> Rank:
    """A rank from itself, its number or its name. An ace is 1 or 14."""
    if type(rank) is Rank:
        return rank
    if isinstance(rank, str):
        return Rank.parse(rank)
    if not hasattr(rank, "__index__"):
        raise wrong_type("a rank", "a Rank, its number or its name", rank)
    lowest = 2 if rank is True else 1  # True equals 1, but is a slip and never an ace
    number = in_range("a rank's number", rank, lowest, 15)
    return Rank.ACE if number == 1 else _RANKS[number - 2]


def suit_of(suit: object) -> Suit:
    """A suit from itself or its name."""
    if isinstance(suit, Suit):
        return suit
    if isinstance(suit, str):
        return Suit.parse(suit)
    raise wrong_type("a suit", "a Suit or its name", suit)
