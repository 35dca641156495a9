"""The checks on the cards and the hands that poker is given."""

from collections.abc import Iterable, Mapping, Set

from .._cards import CARDS, JOKER_CODE
from .._checks import wrong_type
from .._errors import InvalidValueError


def check_cards(codes: bytes) -> None:
    seen = set()
    for code in codes:
        if code >= JOKER_CODE:
            raise InvalidValueError("poker is played without Jokers")
        if code in seen:
            raise InvalidValueError(f"{CARDS[code]} appears twice, and poker has one of each card")
        seen.add(code)


def check_size(size: int) -> None:
    if not 5 <= size <= 7:
        raise InvalidValueError(f"a poker hand has five to seven cards, not {size:,}")


def check_hand(codes: bytes) -> None:
    check_size(len(codes))
    check_cards(codes)


def check_listed(hands: object, allowed: str) -> None:
    """Results come in the order of the hands, and a set has none."""
    if isinstance(hands, (str, Set, Mapping)) or not isinstance(hands, Iterable):
        raise wrong_type("hands", allowed, hands)
