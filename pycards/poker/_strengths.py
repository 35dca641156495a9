"""The strength of one hand, or of each of many."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from .._cards import cards_of
from .._deck import Cards, Hands, codes_of, standing_for
from .._extension import WHY_NO_C, base
from ._backends import BACKENDS, DEFAULT
from ._checks import check_cards, check_hand, check_listed, check_size
from ._kind import KIND_SHIFT, Kind

_HANDS_PER_CALL = 2**16  # between calls, Python can notice Ctrl-C and run other threads


def strength(cards: Cards) -> int:
    """A number for the best hand among five to seven cards. The higher wins, and equal ones tie.

    Its six hex digits are the ``Kind`` and then the ranks of ``best_hand(cards).cards``, with 1
    for the ace of a five-high straight. That will never change, so you may store it.

    >>> hex(strength("9S 9H 9C QD QS QH 2C"))
    '0x6ccc99'
    """
    return _strength_on(DEFAULT, cards)


def _strength_on(backend: str, cards: Cards) -> int:
    codes = codes_of(cards)
    found: int = BACKENDS[backend].strength(codes)
    if not found:
        check_hand(codes)
    return found


STRENGTH_ON: dict[str, Callable[[Cards], int]] = {"python": partial(_strength_on, "python")}
if not WHY_NO_C:  # csrc/python/strength.c takes a list, a tuple or a deck straight to C
    _doc = f"strength(cards)\n--\n\n{strength.__doc__ or ''}"
    STRENGTH_ON["c"] = base.strength_fast_path(strength, "pycards.poker", _doc.encode())
if DEFAULT == "c" and not TYPE_CHECKING:
    strength = STRENGTH_ON["c"]


def strengths(hands: Iterable[Cards], held: Cards = ()) -> Any:
    """A numpy array of each hand's ``strength``, with the ``held`` cards added to every hand.

    It is quickest on a sample from ``Deck.sample``. Take ``held`` out of the deck first.

    >>> strengths(["AS AH", "KS KH"], held="2C 7D KD 9S 4H").argmax().item()
    1
    """
    import numpy  # here, as only the arrays need it

    held_codes = codes_of(held)
    check_cards(held_codes)
    check_listed(hands, "a sample or a list of hands")
    if not isinstance(hands, Hands):
        each = (strength(cards_of(held_codes + codes_of(hand))) for hand in hands)
        return numpy.fromiter(each, numpy.int64)

    rows = numpy.asarray(hands, numpy.uint8)
    check_size(len(held_codes) + rows.shape[1])
    found = numpy.empty(len(rows), numpy.int64)
    for start in range(0, len(rows), _HANDS_PER_CALL):
        part = slice(start, start + _HANDS_PER_CALL)
        BACKENDS[DEFAULT].strengths(rows[part], held_codes, found[part])
        if not found[part].all():
            check_hand(held_codes + bytes(rows[part][found[part].argmin()]))
    return found


def kinds(hands: Iterable[Cards], held: Cards = ()) -> Any:
    """A numpy array of the number of each hand's ``Kind``. The arguments are as for ``strengths``.

    It compares with a ``Kind`` or its name, in ``numpy.isin`` too.

    >>> from pycards import Deck
    >>> pairs = kinds(Deck().sample(5, 1_000, seed=1)) == "pair"
    >>> print(f"{pairs.mean():.1f}")
    0.4
    """
    found = strengths(hands, held)
    found >>= KIND_SHIFT
    return standing_for(Kind, found)
