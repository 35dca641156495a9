"""The array of a sample's ranks or suits. Importing this imports numpy."""

from typing import Any

import numpy

from .._cards import cannot_compare


class CardNumbers(numpy.ndarray[Any, Any]):
    """Refuses to be compared with a name, which numpy would find unequal everywhere."""

    def __eq__(self, other: object) -> Any:
        return numpy.asarray(self) == _not_text(other)

    def __ne__(self, other: object) -> Any:
        return numpy.asarray(self) != _not_text(other)

    def __array_wrap__(self, result: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """What is worked out from the numbers is a plain array, or a plain number."""
        return numpy.asarray(result)[()]

    def __repr__(self) -> str:
        return repr(numpy.asarray(self))

    def __reduce_ex__(self, protocol: Any) -> Any:
        return numpy.asarray(self).__reduce_ex__(protocol)


def _not_text(other: object) -> object:
    if isinstance(other, str):
        raise cannot_compare("sample's numbers", other, "a Rank or a Suit, such as Suit.SPADES")
    return other
