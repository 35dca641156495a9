"""Turns what a deck's method is given into codes, a byte for each card, within a deck's limit."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, SupportsIndex, TypeGuard

from .._cards import (
    CARD_SPELLINGS,
    CARDS,
    JOKER_CODE,
    Card,
    code_of,
    parse_cards,
    remember,
    wrong_cards,
)
from .._checks import brief, in_range, wrong_type
from .._errors import InvalidValueError
from .backends import DeckBase
from .backends.contract import MAX_CARDS
from .checks import too_many

Cards = Card | str | Iterable[Card | str]

EVERY_CODE = bytes(range(len(CARDS)))
AS_BYTES = [bytes([code]) for code in EVERY_CODE]  # indexed by code


def codes_of(cards: Any) -> bytes:
    """The codes of whatever a method takes as ``Cards``."""
    if type(cards) is Card:
        return AS_BYTES[cards.code]
    if isinstance(cards, str):
        return _codes_in_text(cards)
    if DeckBase in type(cards).__mro__:  # isinstance would believe a mock
        codes: bytes = cards._codes()
        return codes
    try:
        each = map(code_of, cards)
    except TypeError:
        raise wrong_cards("cards", "a Card, text, or an iterable of those", cards) from None
    return _collect(each)


def is_a_deck_of_codes(codes: object) -> TypeGuard[bytes]:
    return type(codes) is bytes and len(codes) <= MAX_CARDS and not codes.strip(EVERY_CODE)


def checked_codes(codes: Iterable[SupportsIndex]) -> bytes:
    """Codes from bytes or from any other row of numbers."""
    if is_a_deck_of_codes(codes):
        return codes
    if not isinstance(codes, Iterable):
        raise wrong_type("codes", "bytes or an iterable of ints", codes)
    return _collect(in_range("a card's code", code, 0, JOKER_CODE) for code in codes)


def repeated(codes: bytes, times: int) -> bytes:
    size = len(codes) * times
    if size > MAX_CARDS:
        raise too_many(f"make a deck of {brief(size)} cards")
    return codes * times if size > 0 else b""  # with no cards, `times` may be of any size


def names_cards(text: str) -> bool:
    try:
        return bool(_codes_in_text(text))
    except InvalidValueError:
        return False


def _codes_in_text(text: str) -> bytes:
    if text in CARD_SPELLINGS:
        return AS_BYTES[CARD_SPELLINGS[text]]
    codes = _collect(parse_cards(text))
    if len(codes) == 1:
        remember(CARD_SPELLINGS, text, codes[0])
    return codes


def _collect(each: Iterator[int]) -> bytes:
    codes = bytes(islice(each, MAX_CARDS + 1))
    if len(codes) > MAX_CARDS:
        raise too_many("take in so many cards")
    return codes
