"""The bases by which cards, suits and ranks compare and hash, as csrc/python/comparing.c has them.

A suit equals its name, as a rank equals its number. Whatever else may be a spelling goes to
``_refuse_spelling``, which is the rule in spelling.py. Equal things must hash alike, so cards and
ranks cannot equal their names.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from .._extension import base
from .names import SUIT_NAMES

if TYPE_CHECKING:
    from typing_extensions import Self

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
                if isinstance(other, str) or type(other) is int:
                    self._refuse_spelling(other)
                return NotImplemented  # a rank or a suit is asked next, and refuses a card

    class SuitBase(_Numbered):
        __slots__ = ()
        _refuse_spelling: Callable[..., None]

        def __hash__(self) -> int:
            return hash(SUIT_NAMES[self._number])

        def __eq__(self, other: object) -> bool:
            if type(other) is type(self):
                return other is self
            if isinstance(other, str):
                if other in SUIT_NAMES:
                    return other == SUIT_NAMES[self._number]
                self._refuse_spelling(other)
            elif type(other) is int or isinstance(other, CardBase):
                self._refuse_spelling(other)
            return NotImplemented

    class RankBase:
        __slots__ = ()

        if not TYPE_CHECKING:

            def __eq__(self, other: object) -> bool:
                is_equal = int.__eq__(self, other)
                if is_equal is NotImplemented and isinstance(other, (str, CardBase)):
                    self._refuse_spelling(other)
                return is_equal

            __ne__ = object.__ne__  # the opposite of __eq__, where int's would not ask it

else:
    CardBase = base.CardBase
    SuitBase = base.SuitBase
    RankBase = base.RankBase
