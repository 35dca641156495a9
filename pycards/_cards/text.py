"""Reads text as cards: a plain list of short names here, and anything else by the grammar."""

from collections.abc import Iterator

from .._checks import brief
from .._errors import ParseError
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
    if all(map(SHORT_NAMES.__contains__, names)):
        return map(SHORT_NAMES.__getitem__, names)

    from .grammar import codes_in  # here, to keep `import pycards` quick

    return codes_in(text, typed)
