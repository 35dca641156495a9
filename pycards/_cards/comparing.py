"""How cards, suits and ranks compare and hash. csrc/python/comparing.c has the same in C.

A suit equals its name, as a rank equals its number. Any other spelling of the same kind of thing
raises ``TypeError``, from the class's ``_refuse_spelling``. All else is simply unequal.

Equal things must hash alike, so cards and ranks cannot equal their names: a rank hashes as its
number, and a card as its code, which keeps a set of cards in one order from run to run.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from .._checks import brief
from .._errors import InvalidValueError
from .._extension import base
from .names import SUIT_NAMES

_LONGEST_NAME = 100
Thing = TypeVar("Thing")

if TYPE_CHECKING:
    from typing_extensions import Self


def spelled_by(spelling: object, read: Callable[[Any], Thing]) -> Thing | None:
    """What ``read`` makes of this, or ``None`` if it spells no such thing."""
    if isinstance(spelling, str) and len(spelling) > _LONGEST_NAME:
        return None
    try:
        return read(spelling)
    except InvalidValueError:
        return None


def cannot_compare(kind: str, spelling: object, instead: str) -> TypeError:
    return TypeError(f"cannot compare a {kind} with {brief(spelling)}: write {instead}")


def apply_ufunc(thing: Any, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
    """numpy's hook, by which an array of numbers compares with a card's code or a suit's value."""
    import numpy

    arrays = [each for each in inputs if isinstance(each, numpy.ndarray)]
    # numpy passes a lone number as an array with no dimensions, and that is no array of codes.
    has_numbers = any(array.ndim and array.dtype.kind in "iuf" for array in arrays)
    stand_in = thing._number if has_numbers else numpy.array(thing, dtype=object)
    inputs = tuple(stand_in if each is thing else each for each in inputs)
    return getattr(ufunc, method)(*inputs, **options)


# Type checkers are shown only the suit's __eq__. They then flag `card.rank in {"J", "Q"}`, which
# no code of ours can catch, as a set compares only what hashes alike.
if TYPE_CHECKING or base is None:

    class _Numbered:
        __slots__ = ("_number",)
        _number: int

        def __lt__(self, other: Self) -> bool:
            return self._number < other._number if type(other) is type(self) else NotImplemented

        def __le__(self, other: Self) -> bool:
            return self._number <= other._number if type(other) is type(self) else NotImplemented

        def __gt__(self, other: Self) -> bool:
            return self._number > other._number if type(other) is type(self) else NotImplemented

        def __ge__(self, other: Self) -> bool:
            return self._number >= other._number if type(other) is type(self) else NotImplemented

    class CardBase(_Numbered):
        __slots__ = ()

        def __hash__(self) -> int:
            return self._number

        if not TYPE_CHECKING:

            def __eq__(self, other: object) -> bool:
                if type(other) is type(self):
                    return other is self
                if isinstance(other, str):
                    self._refuse_spelling(other)
                return NotImplemented

    class SuitBase(_Numbered):
        __slots__ = ()
        _refuse_spelling: Callable[..., None]

        def __hash__(self) -> int:
            return hash(SUIT_NAMES[self._number])

        def __eq__(self, other: object) -> bool:
            if type(other) is type(self):
                return other is self
            if isinstance(other, str) and other in SUIT_NAMES:
                return other == SUIT_NAMES[self._number]
            if isinstance(other, str) or type(other) is int:
                self._refuse_spelling(other)
            return NotImplemented

    class RankBase:
        __slots__ = ()

        if not TYPE_CHECKING:

            def __eq__(self, other: object) -> bool:
                if isinstance(other, str):
                    self._refuse_spelling(other)
                return int.__eq__(self, other)

            __ne__ = object.__ne__  # the opposite of __eq__, where int's would not ask it

else:
    CardBase = base.CardBase
    SuitBase = base.SuitBase
    RankBase = base.RankBase
