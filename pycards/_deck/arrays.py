"""The arrays of a sample's ranks and suits. Importing this imports numpy."""

import operator
from collections.abc import Callable, Iterable
from typing import Any

import numpy

from .._cards import Card, Rank, Suit, rank_of, suit_of


def _on_numbers(compare: Callable[[Any, Any], Any]) -> Any:
    return lambda self, other: compare(numpy.asarray(self), self._as_numbers(other))


class _Numbers(numpy.ndarray[Any, Any]):
    """Numbers that stand for ranks or for suits, and so compare with those and with their names.

    A plain array would find a name unequal everywhere, and take a rank for a suit's number.
    """

    __eq__ = _on_numbers(operator.eq)
    __ne__ = _on_numbers(operator.ne)
    __lt__ = _on_numbers(operator.lt)
    __le__ = _on_numbers(operator.le)
    __gt__ = _on_numbers(operator.gt)
    __ge__ = _on_numbers(operator.ge)

    def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
        if function is numpy.isin:
            return self._isin(*args, **options)
        return super().__array_function__(function, types, args, options)

    def __array_wrap__(self, result: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """What is worked out from the numbers is a plain array, or a plain number."""
        return numpy.asarray(result)[()]

    def __repr__(self) -> str:
        return repr(numpy.asarray(self))

    def __reduce_ex__(self, protocol: Any) -> Any:
        return numpy.asarray(self).__reduce_ex__(protocol)

    def _number_of(self, given: object) -> int:
        raise NotImplementedError

    def _isin(self, element: Any, test_elements: Any, *args: Any, **options: Any) -> Any:
        wanted = self._as_numbers(test_elements)
        return numpy.isin(self._as_numbers(element), wanted, *args, **options)

    def _as_numbers(self, given: Any) -> Any:
        if isinstance(given, (Card, Rank, Suit, str)):
            return self._number_of(given)
        if hasattr(given, "__array__"):
            array = numpy.asarray(given)
            return array if array.dtype.kind in "biuf" else self._as_numbers(array.tolist())
        if isinstance(given, Iterable):
            return [self._as_numbers(each) for each in given]
        return given


class RankNumbers(_Numbers):
    def _number_of(self, rank: object) -> int:
        return rank_of(rank).value


class SuitNumbers(_Numbers):
    def _number_of(self, suit: object) -> int:
        return suit_of(suit).value
