"""Reads cards from text: short names at once, and any other notation through the grammar."""

from collections.abc import Iterator

from .._checks import brief
from .._errors import ParseError
from .grammar import read_cards
from .names import SHORT_NAMES, normalized, not_a_card


def parse_card(text: str) -> int:
    codes = parse_cards(text)
    code = next(codes, None)
    if code is None:
        raise not_a_card(text)
    if next(codes, None) is not None:
        raise ParseError(f"{brief(text)} names several cards, but one is needed here")
    return code


def parse_cards(text: str) -> Iterator[int]:
    """The code of each card in the text. Some errors are raised only after the last of them."""
    typed = normalized(text)
    names = typed.replace(",", " ").split()
    if all(map(SHORT_NAMES.__contains__, names)):  # the fast path, for the usual case
        return map(SHORT_NAMES.__getitem__, names)
    return read_cards(text, typed)
