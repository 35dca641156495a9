"""The checks on a deck's numeric arguments, and the wording of its refusals."""

from collections.abc import Sized
from typing import SupportsIndex

from .. import DeckIndexError, InvalidValueError
from .._cards import JOKER_CODE, LETTER_NAMES, card_code
from .._checks import brief, in_range, integer
from .backends.contract import MAX_CARDS, NO_MEMORY, OUT_OF_REACH, TOO_FEW

PACK = bytes(card_code(rank, suit) for suit in range(4) for rank in (14, *range(2, 14)))


def new_packs(packs: int, jokers: int) -> bytes:
    packs, jokers = in_range("packs", packs, 0), in_range("jokers", jokers, 0)
    if (size := 52 * packs + jokers) > MAX_CARDS:
        raise too_many(f"make a deck of {brief(size)} cards")
    return PACK * packs + bytes([JOKER_CODE]) * jokers


def checked_count(count: int) -> int:
    """A checked count that fits a C int."""
    if type(count) is int and 0 <= count <= MAX_CARDS:
        return count
    return min(in_range("the number of cards", count, 0), OUT_OF_REACH)


def checked_index(index: SupportsIndex) -> int:
    """A checked index that fits a C int."""
    number = index if type(index) is int else integer("a deck's index", index)
    return number if -MAX_CARDS <= number <= MAX_CARDS else OUT_OF_REACH


def error_for(status: int, action: str, count: int, deck: Sized) -> Exception:
    """The error for a backend's status. ``deck`` is the one that is too small or too full."""
    if status == NO_MEMORY:
        return MemoryError(f"no memory to {action} a card")
    cards = "1 card" if count == 1 else f"{brief(int(count))} cards"
    if status == TOO_FEW:
        return DeckIndexError(f"cannot {action} {cards}: the deck has {len(deck)}")
    return too_many(f"{action} {cards} when the receiving deck has {len(deck):,}")


def too_many(action: str) -> InvalidValueError:
    return InvalidValueError(f"cannot {action}: a deck holds at most {MAX_CARDS:,} cards")


def bad_index(index: SupportsIndex, size: int) -> DeckIndexError:
    allowed = f"use {-size} to {size - 1}" if size else "the deck is empty"
    return DeckIndexError(f"index {brief(index)} is out of range: {allowed}")


def not_in_deck(code: int) -> InvalidValueError:
    return InvalidValueError(f"{LETTER_NAMES[code]} is not among these cards")
