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

__version__ = "2.1.0"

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
    "Odds",
    "ParseError",
    "PyDeck",
    "PycardsError",
    "Rank",
    "Ranks",
    "Seed",
    "Suit",
    "TrickRules",
    "Values",
]

BACKEND: Literal["c", "python"]

if TYPE_CHECKING:
    from ._odds import Odds
    from ._tricks import TrickRules
else:  # type checkers would accept any name from a module with __getattr__
    # These files load only when they are asked for, to keep `import pycards` quick.
    _FILES = {"Odds": "._odds", "TrickRules": "._tricks"}

    def __getattr__(name: str) -> object:
        if name == "BACKEND":  # found here, since a backend that cannot run raises
            return backend_name(Deck)
        if name in _FILES:
            from importlib import import_module

            return getattr(import_module(_FILES[name], __name__), name)
        raise AttributeError(f"module 'pycards' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*globals(), *_FILES]
