"""What a backend provides: storage primitives, with no argument checks or messages.

Cards are codes. Counts are never negative, no number is beyond ``OUT_OF_REACH``, and two
stores in one call differ. Each primitive is atomic. One that can fail returns a negative
status and changes nothing.
"""

from typing import TYPE_CHECKING, Any

from ..._errors import InvalidValueError

if TYPE_CHECKING:
    from typing import Protocol
else:
    Protocol = object  # a real one would slow the import

# These match csrc/operations.h.
MAX_CARDS = 100_000
DONE = 0
TOO_FEW = -1
TOO_MANY = -2
NO_MEMORY = -3
CHANGED = -4
UNEQUAL = -5
UNSORTED = -6

NO_PLACE = 255
OUT_OF_REACH = MAX_CARDS + 1  # stands in for any larger count or index

# Work that starts from a snapshot starts again if it finds that the deck has changed.
ATTEMPTS = range(100)

Store = Any
Array = Any  # numpy's, which is imported only by those who ask for one


def kept_changing() -> InvalidValueError:
    """The error for when no attempt is left."""
    return InvalidValueError("other code kept changing the deck, so nothing was done")


class Backend(Protocol):
    NAME: str

    def new(self, codes: bytes, /) -> Store:
        """What to assign to a deck's ``_store``, for it to hold just these cards."""

    def size(self, cards: Store, /) -> int: ...
    def codes(self, cards: Store, /) -> bytes: ...

    def memory(self, cards: Store, /) -> int:
        """The bytes that the cards take, beyond the deck's own object."""

    # These return a code, or TOO_FEW.
    def peek(self, cards: Store, index: int, /) -> int: ...
    def draw_at(self, cards: Store, index: int, /) -> int: ...

    def find(self, cards: Store, code: int, start: int, stop: int, /) -> int:
        """The index of the first such card within the slice, or ``TOO_FEW``."""

    # These return a status.
    def insert(self, cards: Store, index: int, codes: bytes, /) -> int: ...
    def set_at(self, cards: Store, index: int, code: int, /) -> int: ...
    def remove(self, cards: Store, codes: bytes, /) -> int: ...
    def cut(self, cards: Store, count: int, /) -> int: ...
    def deal(self, cards: Store, empty: Store, count: int, /) -> int: ...
    def move_all(self, cards: Store, other: Store, bottom: bool, /) -> int: ...

    def insert_sorted(self, hand: Store, code: int, /) -> int:
        """Inserts after the cards of no higher rank, or returns ``UNSORTED``."""

    def insert_sorted_by(self, hand: Store, code: int, places: bytes, /) -> int:
        """The same by each code's place. Returns ``CHANGED`` if a card has ``NO_PLACE``."""

    def deal_into(self, cards: Store, hand: Store, count: int, /) -> int:
        """Does what ``insert_sorted`` does, with each of the top cards."""

    def set_slice(self, cards: Store, part: slice, codes: bytes | None, /) -> int:
        """Replaces a slice of three ints as in a list, or for ``None`` deletes it.

        Returns ``UNEQUAL`` if the slice has a step and does not cover just so many cards.
        """

    def deal_round(self, cards: Store, hands: list[Store], size: int, /) -> int:
        """Deals to empty hands in turn, ``size`` cards to each or, for -1, all."""

    def arrange(self, cards: Store, codes: bytes, /) -> int:
        """Puts the cards in this order, or returns ``CHANGED`` if they are not these cards."""

    def clear(self, cards: Store, /) -> object: ...
    def reverse(self, cards: Store, /) -> None: ...
    def shuffle_seeded(self, cards: Store, seed: int, /) -> None: ...
    def shuffle_keyed(self, cards: Store, key: bytes, /) -> None: ...

    def riffle(self, cards: Store, times: int, seed: int | bytes | None, /) -> None:
        """Riffles as a person does, by a seed or a key; or, given neither, perfectly."""

    def sort(self, cards: Store, /) -> None:
        """Sorts stably by rank. In C this is the merge sort of card.c."""

    def sort_by(self, cards: Store, places: list[int], /) -> None:
        """Sorts stably by the place, from 0 to 52, that ``places`` gives each code."""

    def move_matching(self, cards: Store, empty: Store, wanted: bytes, /) -> object:
        """Moves out every card that has one of these codes."""

    def move_pairs(self, cards: Store, empty: Store, /) -> object:
        """Moves out what ``Deck.discard_pairs`` returns, one pair after another."""

    def sample(self, pool: bytearray, hands: memoryview, size: int, key: bytes, /) -> None:
        """Fills ``hands`` with hands of one or more codes from ``pool``, which it reorders."""

    def total_hands(self, hands: Array, numbers: Array, totals: Array, /) -> None:
        """Fills ``totals`` with the sum for each row of codes. Each byte has one of ``numbers``."""
