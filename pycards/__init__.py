"""Playing cards on a C linked-list deck, with a pure-Python fallback.

>>> from pycards import Deck
>>> deck = Deck()
>>> deck.shuffle()
>>> len(deck.deal(5)), len(deck)
(5, 47)
"""

from typing import TYPE_CHECKING, Literal

__version__ = "1.1.0"

__all__ = [
    "BACKEND",
    "BackendError",
    "CDeck",
    "Card",
    "Deck",
    "DeckIndexError",
    "IllegalMoveError",
    "InvalidValueError",
    "ParseError",
    "PyDeck",
    "PycardsError",
    "Rank",
    "Suit",
]

BACKEND: Literal["c", "python"]


# The errors are defined here so that they print as `pycards.DeckIndexError`, and before the
# imports below because every layer raises them.
class PycardsError(Exception):
    """The base of every pycards error. A wrong type is a plain ``TypeError``."""


class DeckIndexError(PycardsError, IndexError):
    """Too few cards, or an index out of range."""


class InvalidValueError(PycardsError, ValueError):
    """A value of the right type that is not allowed."""


class ParseError(InvalidValueError):
    """Text that does not name a card, a rank or a suit."""


class IllegalMoveError(InvalidValueError):
    """A well-formed move that the rules do not allow now."""


class BackendError(PycardsError, RuntimeError):
    """The backend that was asked for is unknown or not built."""


from ._cards import Card, Rank, Suit  # noqa: E402
from ._deck import CDeck, Deck, PyDeck, backend_name  # noqa: E402

if not TYPE_CHECKING:  # or type checkers would accept any name from this module

    def __getattr__(name: str) -> str:
        if name == "BACKEND":  # found here, since a backend that cannot run raises
            return backend_name(Deck)
        raise AttributeError(f"module 'pycards' has no attribute {name!r}")
