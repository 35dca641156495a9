"""The checks on a deck's arguments, and the wording of its errors."""

from collections.abc import Sized
from typing import SupportsIndex

from .._cards import LETTER_NAMES
from .._checks import brief, in_range, integer, wrong_type
from .._errors import DeckIndexError, InvalidValueError
from .backends.contract import MAX_CARDS, NO_MEMORY, OUT_OF_REACH, TOO_FEW, UNEQUAL, UNSORTED


def checked_count(count: int) -> int:
    """A checked count that fits a C int."""
    if type(count) is int and 0 <= count <= MAX_CARDS:
        return count
    return min(in_range("the number of cards", count, 0), OUT_OF_REACH)


def checked_index(index: SupportsIndex) -> int:
    """A checked index that fits a C int."""
    number = index if type(index) is int else integer("a deck's index", index)
    if -MAX_CARDS <= number <= MAX_CARDS:
        return number
    return OUT_OF_REACH if number > 0 else -OUT_OF_REACH


def check_key(key: object) -> None:
    if not callable(key):
        raise wrong_type("key", "a function", key)


def check_step(step: object) -> None:
    if step == 0:
        raise InvalidValueError("a slice's step cannot be zero")


def checked_slice(part: slice) -> slice:
    """The same slice as three C ints."""
    step = 1 if part.step is None else checked_index(part.step)
    check_step(step)
    far_end = OUT_OF_REACH if step > 0 else -OUT_OF_REACH
    start = -far_end if part.start is None else checked_index(part.start)
    stop = far_end if part.stop is None else checked_index(part.stop)
    return slice(start, stop, step)


def error_for(status: int, action: str, count: int, deck: Sized) -> Exception:
    """The error for a backend's status. ``deck`` is the one that is too small or too full."""
    if status == NO_MEMORY:
        return MemoryError(f"no memory to {action} a card")
    if status == UNSORTED:
        return InvalidValueError(
            "the hand is not in the order asked for, which with no key is by rank, ace high: sort "
            "it first, give insert_sorted the key that it is sorted by, or use extend"
        )
    cards = "1 card" if count == 1 else f"{brief(int(count))} cards"
    if status == TOO_FEW:
        return DeckIndexError(f"cannot {action} {cards}: the deck has {len(deck)}")
    if status == UNEQUAL:
        return InvalidValueError(
            f"cannot {action} {cards}: a slice with a step takes just as many as it covers"
        )
    return too_many(f"{action} {cards} when the receiving deck has {len(deck):,}")


def too_many(action: str) -> InvalidValueError:
    return InvalidValueError(f"cannot {action}: a deck holds at most {MAX_CARDS:,} cards")


def bad_index(index: SupportsIndex, size: int) -> DeckIndexError:
    allowed = f"use {-size} to {size - 1}" if size else "the deck is empty"
    return DeckIndexError(f"index {brief(index)} is out of range: {allowed}")


def not_in_deck(wanted: bytes, present: bytes) -> InvalidValueError:
    """Names the first of the wanted cards that the deck lacks."""
    lacking = (code for code in dict.fromkeys(wanted) if wanted.count(code) > present.count(code))
    code = next(lacking, wanted[0])  # another thread may have added it since
    message = f"{LETTER_NAMES[code]} is not among these cards"
    if wanted.count(code) > 1:
        message += f" {wanted.count(code)} times"
    return InvalidValueError(message)


def check_format(version: int, newest: int) -> None:
    """Checks the format of a pickled deck or game."""
    if version not in range(1, newest + 1):
        raise InvalidValueError(
            f"this pickle has format {brief(version)}, but this pycards reads none after "
            f"format {newest}: upgrade pycards to load it"
        )
