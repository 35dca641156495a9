"""The one rule for comparing a card, a rank or a suit with something else.

Compared with something that spells a card, a rank or a suit, each is right or raises ``TypeError``.
Anything else is simply unequal. The bases in comparing.py answer where they can be right: for
their own class, a rank's number and a suit's name. They bring every other spelling here.
"""

from contextlib import suppress
from functools import lru_cache

from .._checks import brief
from .._errors import InvalidValueError
from .card import Card
from .enums import Rank, Suit
from .names import JOKER_CODE

_LONGEST_NAME = 100

Thing = Card | Rank | Suit

# What each can be taken for, the likeliest first. A rank and a suit have nothing in common, so
# "unequal" is right for those two.
_TAKEN_FOR = {Card: (Card, Rank, Suit, int), Rank: (Rank, Card), Suit: (Suit, Card, int)}


def cannot_compare(kind: str, spelling: object, instead: str) -> TypeError:
    return TypeError(f"cannot compare a {kind} with {brief(spelling)}: write {instead}")


def refuse_spelling(thing: Thing, other: Thing | str | int) -> None:
    """Raises if to answer "unequal" could be wrong."""
    meanings = _meanings_of(other)
    for kind in _TAKEN_FOR[type(thing)]:
        if kind in meanings:
            raise cannot_compare(_kind_of(thing), other, _advice(thing, other, meanings[kind]))


def _meanings_of(other: Thing | str | int) -> dict[type, object]:
    if isinstance(other, str):
        return _named_by(other) if len(other) <= _LONGEST_NAME else {}
    if type(other) is int and not 0 <= other <= JOKER_CODE:  # no code, rank or suit's value
        return {}
    return {type(other): other}


@lru_cache
def _named_by(text: str) -> dict[type, object]:
    meanings: dict[type, object] = {}
    for kind in _TAKEN_FOR:
        with suppress(InvalidValueError):
            meanings[kind] = kind(text)
    return meanings


def _kind_of(thing: object) -> str:
    return type(thing).__name__.lower()


def _advice(thing: Thing, other: object, meaning: object) -> str:
    if type(meaning) is type(thing):
        return f"{meaning!r}, or {type(meaning).__name__}(text)"
    if type(other) is int and type(thing) is Card:
        return "card.code or card.rank, which are numbers"
    if type(other) is int:
        return "suit.value for its number, or for a sample, hands.suits == suit"
    if isinstance(other, str) and type(meaning) is Card:
        return f"{meaning!r}.{_kind_of(thing)}"
    part = meaning if type(thing) is Card else thing
    test = f"card.{_kind_of(part)} == {part!r}"
    return f"{test}, or to search a hand, any({test} for card in hand)"


for _class in _TAKEN_FOR:
    _class._refuse_spelling = refuse_spelling  # type: ignore[attr-defined]
