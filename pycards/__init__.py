"""Playing cards on a C linked-list deck, with a pure-Python fallback.

>>> from pycards import Deck
>>> deck = Deck()
>>> deck.shuffle()
>>> len(deck.deal(5)), len(deck)
(5, 47)
"""

from typing import TYPE_CHECKING, Literal

from ._cards import Card, Rank, Suit, Values
from ._deck import Cards, CDeck, Deck, Hands, PyDeck, Ranks, Seed, backend_name
from ._errors import (
    BackendError,
    DeckIndexError,
    IllegalMoveError,
    InvalidValueError,
    ParseError,
    PycardsError,
)

__version__ = "2.0.0"

__all__ = [
    "BACKEND",
    "BackendError",
    "CDeck",
    "Card",
    "Cards",
    "Deck",
    "DeckIndexError",
    "Hands",
    "IllegalMoveError",
    "InvalidValueError",
    "ParseError",
    "PyDeck",
    "PycardsError",
    "Rank",
    "Ranks",
    "Seed",
    "Suit",
    "Values",
]

BACKEND: Literal["c", "python"]

if not TYPE_CHECKING:  # or type checkers would accept any name from this module

    def __getattr__(name: str) -> str:
        if name == "BACKEND":  # found here, since a backend that cannot run raises
            return backend_name(Deck)
        raise AttributeError(f"module 'pycards' has no attribute {name!r}")
