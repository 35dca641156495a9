"""The nine kinds of poker hand."""

from enum import IntEnum

from .._cards import Named, cannot_compare, tokens
from .._checks import brief
from .._errors import InvalidValueError
from .._stored import pickled_by_name

KIND_SHIFT = 20  # a strength has a hex digit for each of five cards, and then its kind


@pickled_by_name
class Kind(Named, IntEnum):
    """A kind of hand: an int from ``HIGH_CARD`` = 0 to ``STRAIGHT_FLUSH`` = 8.

    It prints in words. Comparing it with a name, such as ``"flush"``, raises ``TypeError``.

    >>> print(Kind.FULL_HOUSE, Kind.FULL_HOUSE > Kind("flush"))
    full house True
    """

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8

    @classmethod
    def _missing_(cls, value: object) -> "Kind":
        name = "_".join(tokens(value)).upper() if isinstance(value, str) else ""
        if name in cls.__members__:
            return cls[name]
        names = ", ".join(f"'{kind}'" for kind in cls)
        raise InvalidValueError(f"{brief(value)} is not a Kind: use 0 to 8, or one of {names}")

    def __eq__(self, other: object) -> bool:
        if names_a_kind(other):
            raise cannot_compare("kind", other, "a Kind, such as Kind.FLUSH")
        return int.__eq__(self, other)

    __ne__ = object.__ne__  # the opposite of __eq__, where int's would not ask it
    __hash__ = int.__hash__


def names_a_kind(text: object) -> bool:
    """Whether this is text with any of the words by which hands are known."""
    words = "high", "pair", "kind", "trips", "straight", "flush", "house", "quads"
    return isinstance(text, str) and any(word in text.lower() for word in words)
