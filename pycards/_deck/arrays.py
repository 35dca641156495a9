"""Arrays of the numbers of an enum, such as a sample's suits. Importing this imports numpy."""

import operator
from collections.abc import Callable, Iterable
from enum import Enum
from functools import cache
from typing import Any

import numpy

from .._cards import Card


def _on_numbers(compare: Callable[[Any, Any], Any]) -> Any:
    return lambda self, other: compare(numpy.asarray(self), self._as_numbers(other))


class _Numbers(numpy.ndarray[Any, Any]):
    """Numbers that stand for an enum's members, and so compare with those and with their names.

    A plain array would find a name unequal everywhere, and take a rank for a suit's number.
    """

    _member_of: Callable[[object], Enum]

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

    def _isin(self, element: Any, test_elements: Any, *args: Any, **options: Any) -> Any:
        wanted = self._as_numbers(test_elements)
        return numpy.isin(self._as_numbers(element), wanted, *args, **options)

    def _as_numbers(self, given: Any) -> Any:
        if self.dtype.kind in "SU":  # after astype(str), it is only text
            return numpy.asarray(given)
        if isinstance(given, (Card, Enum, str)):
            return self._member_of(given).value
        if hasattr(given, "__array__"):
            array = numpy.asarray(given)
            return array if array.dtype.kind in "biuf" else self._as_numbers(array.tolist())
        if isinstance(given, Iterable):
            return [self._as_numbers(each) for each in given]
        return given


@cache
def array_class(member_of: Callable[[object], Enum]) -> type:
    return type("Numbers", (_Numbers,), {"_member_of": staticmethod(member_of)})
