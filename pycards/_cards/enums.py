"""Ranks and suits."""

from __future__ import annotations

from enum import Enum, IntEnum
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from .._checks import brief, in_range, wrong_type
from .._errors import InvalidValueError
from .._stored import pickled_by_name
from .comparing import RankBase, SuitBase
from .names import RANK_LETTERS, SUIT_SYMBOLS, parse_rank, parse_suit, remember


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "text", value)
    return value


def _is_for_a_number(spec: str) -> bool:
    """Whether text cannot have this format, or would be padded with zeros."""
    try:
        return "0" in format("", spec)
    except ValueError:
        return True


class Named(Enum):
    """A member that prints as its name in lower-case words, the same on every Python version."""

    if TYPE_CHECKING:  # type checkers take this for the lookup, which reads names too

        def __init__(self, value: object) -> None: ...

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")

    def __format__(self, spec: str) -> str:
        if spec and _is_for_a_number(spec):
            return format(self.value, spec)
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"

    @classmethod
    def _missing_(cls, value: object) -> Named:
        if isinstance(value, str):
            return rank_of(value) if cls is Rank else suit_of(value)
        values = [member.value for member in cls]
        raise InvalidValueError(
            f"{brief(value)} is not a {cls.__name__}: use {min(values)} to {max(values)}, or a name"
        )


@pickled_by_name
class Rank(RankBase, Named, IntEnum):
    """A card's rank: an int from ``TWO`` = 2 to ``ACE`` = 14, and ``JOKER`` = 15.

    A rank equals its number, and prints as its name. Comparing it with a name, such as ``"K"``,
    or with a card raises ``TypeError``. Where an ace counts as one, use ``low``.

    >>> print(Rank("Q"), Rank.QUEEN + 1, Rank.ACE.low)
    queen 13 1
    """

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

    __hash__ = int.__hash__

    @classmethod
    def parse(cls, text: str) -> Rank:
        """The rank that the text names. Other text raises ``ParseError``.

        >>> Rank.parse("q"), Rank.parse("Sixes")
        (Rank.QUEEN, Rank.SIX)
        """
        number = parse_rank(_text("a rank's name", text))
        return RANKS[number - 2]

    @cached_property
    def low(self) -> int:
        """The rank's number as a plain int, with 1 for an ace."""
        return 1 if self is Rank.ACE else int(self)

    @property
    def plural(self) -> str:
        """The name for several cards of the rank, such as ``twos``, ``sixes`` or ``queens``."""
        return "sixes" if self is Rank.SIX else f"{self}s"

    @property
    def symbol(self) -> str:
        """``2`` to ``10``, ``J``, ``Q``, ``K``, ``A`` or ``Joker``, as a card prints it."""
        return "Joker" if self is Rank.JOKER else RANK_LETTERS[self - 2]


@pickled_by_name
class Suit(SuitBase, Named):
    """A card's suit. A Joker has none. Suits sort as hearts, spades, clubs, diamonds.

    A suit equals the name that it prints. Comparing it with another spelling, such as ``"S"``,
    or with a card raises ``TypeError``.

    >>> Suit.SPADES == "spades", Suit("spades").symbol, Suit.SPADES.color
    (True, '♠', 'black')
    """

    HEARTS = 0
    SPADES = 1
    CLUBS = 2
    DIAMONDS = 3

    def __init__(self, value: object) -> None:
        self._number = self._value_

    @classmethod
    def parse(cls, text: str) -> Suit:
        """The suit that the text names. Other text raises ``ParseError``.

        >>> Suit.parse("s"), Suit.parse("♥"), Suit.parse("Clubs")
        (Suit.SPADES, Suit.HEARTS, Suit.CLUBS)
        """
        return SUITS[parse_suit(_text("a suit's name", text))]

    @property
    def symbol(self) -> str:
        """``♥``, ``♠``, ``♣`` or ``♦``."""
        return SUIT_SYMBOLS[self._number]

    @property
    def color(self) -> Literal["red", "black"]:
        """``red`` for hearts and diamonds, and ``black`` for spades and clubs."""
        return "red" if self in (Suit.HEARTS, Suit.DIAMONDS) else "black"


RANKS = tuple(Rank)
SUITS = tuple(Suit)

# The spellings met so far, which C looks up too. A table of cards may give a court as a number.
RANK_SPELLINGS: dict[str, Rank] = {str(rank.value): rank for rank in RANKS}
SUIT_SPELLINGS: dict[str, Suit] = {str(suit): suit for suit in SUITS}


def rank_of(rank: object) -> Rank:
    """A rank from itself, its number or its name. An ace is 1 or 14."""
    if type(rank) is Rank:
        return rank
    if isinstance(rank, str):
        if rank in RANK_SPELLINGS:
            return RANK_SPELLINGS[rank]
        named = RANK_SPELLINGS.get(rank.strip()) or Rank.parse(rank)
        return remember(RANK_SPELLINGS, rank, named)
    if not hasattr(rank, "__index__"):
        raise wrong_type("a rank", "a Rank, its number or its name", rank)
    lowest = 2 if rank is True else 1  # True equals 1, but is a slip and never an ace
    number = in_range("a rank's number", rank, lowest, 15)
    return Rank.ACE if number == 1 else RANKS[number - 2]


def suit_of(suit: object) -> Suit:
    """A suit from itself or its name."""
    if type(suit) is Suit:
        return suit
    if isinstance(suit, str):
        if suit in SUIT_SPELLINGS:
            return SUIT_SPELLINGS[suit]
        return remember(SUIT_SPELLINGS, suit, Suit.parse(suit))
    raise wrong_type("a suit", "a Suit or its name", suit)
