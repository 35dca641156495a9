"""The exceptions that the layers share."""


class PycardsError(Exception):
    """The base of every pycards error. A wrong type is an ordinary ``TypeError``."""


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


# They print, and pickles name them, as `pycards.DeckIndexError` and so on.
for _error in (
    PycardsError,
    DeckIndexError,
    InvalidValueError,
    ParseError,
    IllegalMoveError,
    BackendError,
):
    _error.__module__ = "pycards"
