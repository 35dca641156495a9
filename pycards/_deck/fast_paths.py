"""Puts the C fast paths on the deck classes, in place of the methods marked for them.

A fast path handles a method's usual case, and calls the method for everything else. It takes
its signature and its docstring from the method. csrc/python/fast_paths.c has them all.
"""

import random
from collections.abc import Callable
from itertools import product
from types import FunctionType
from typing import Any, TypeVar

from .._cards import CARD_SPELLINGS, CARDS, RANK_SPELLINGS, SUIT_SPELLINGS, Suit
from .._extension import WHY_NO_C, base
from .backends import C
from .packs import sort_places

PYTHON_METHODS: dict[str, Any] = {}  # those that have a fast path

Method = TypeVar("Method", bound=Callable[..., Any])


def fast_path(method: Method) -> Method:
    """Marks a method of ``Deck`` for ``install_fast_paths`` to replace."""
    PYTHON_METHODS[method.__name__] = method
    return method


def install_fast_paths(deck: Any, c_deck: Any, py_deck: Any) -> None:
    if WHY_NO_C:
        return
    c: Any = C
    every_order = product((False, True), repeat=3)
    places = b"".join([bytes(sort_places(*flags)) for flags in every_order])
    is_connected = base.connect(
        deck if deck._backend is C else None,
        c_deck,
        random.Random,
        CARDS,
        tuple(Suit),
        CARD_SPELLINGS,
        RANK_SPELLINGS,
        SUIT_SPELLINGS,
        places,
        c.pointer_at,
        random.getrandbits,
    )
    if not is_connected:
        return  # they serve an earlier import of the package, so this one does without

    deck.__signature__ = _ClassSignature()
    for name, method in PYTHON_METHODS.items():
        description = _describe(method)
        # Each class gets its own: inherited, a fast path is slower, and no use to a PyDeck.
        for cls in deck, c_deck, py_deck:
            if cls._backend is C:
                setattr(cls, name, base.fast_path(cls, name, method, *description))
            else:
                setattr(cls, name, _as_method_of(cls, method))


def _as_method_of(cls: type, method: Any) -> Any:
    """A copy that pickle can find: it looks a method up on the class that the method names."""
    copy = FunctionType(method.__code__, method.__globals__, argdefs=method.__defaults__)
    copy.__kwdefaults__ = method.__kwdefaults__
    copy.__annotations__ = method.__annotations__
    copy.__qualname__ = f"{cls.__name__}.{method.__name__}"
    return copy


class _ClassSignature:
    """Newer Pythons cannot work out how to call a class whose ``__init__`` is a fast path."""

    def __get__(self, deck: object, cls: Any) -> object:
        import inspect

        if deck is None and inspect.ismethoddescriptor(cls.__init__):
            return inspect.signature(PYTHON_METHODS["__init__"].__get__(cls))
        raise AttributeError("__signature__")


def _describe(method: Any) -> tuple[bytes, tuple[str, ...], int]:
    """The docstring beneath a signature that ``inspect`` can read, the parameters' names, and
    how many of them are positional. ``inspect`` itself is too slow to import."""
    code = method.__code__
    positional = code.co_varnames[1 : code.co_argcount]
    keyword_only = code.co_varnames[code.co_argcount : code.co_argcount + code.co_kwonlyargcount]

    last_defaults = method.__defaults__ or ()
    defaults = dict(zip(reversed(positional), reversed(last_defaults), strict=False))
    defaults |= method.__kwdefaults__ or {}

    parts = ["$self", *positional]
    if keyword_only:
        parts += ["*", *keyword_only]
    signature = ", ".join(
        f"{part}={defaults[part]!r}" if part in defaults else part for part in parts
    )
    doc = f"{method.__name__}({signature})\n--\n\n{method.__doc__ or ''}"
    return doc.encode(), positional + keyword_only, len(positional)
