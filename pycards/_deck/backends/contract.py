"""What a backend provides: storage primitives, with no argument checks or messages.

Cards are codes. Counts are never negative, no number is beyond ``OUT_OF_REACH``, and two
stores in one call differ. Each primitive is atomic. One that can fail returns a negative
status and changes nothing.
"""

from typing import Any, Protocol

# These match csrc/operations.h.
MAX_CARDS = 100_000
DONE, TOO_FEW, TOO_MANY, NO_MEMORY = 0, -1, -2, -3
COMPLETES_FOUR = 64  # a flag added to a result: the hand now holds four of the rank moved

OUT_OF_REACH = MAX_CARDS + 1  # stands in for any larger count or index

Store = Any


class Backend(Protocol):
    NAME: str

    def new(self, codes: bytes, /) -> Store: ...
    def size(self, cards: Store, /) -> int: ...
    def codes(self, cards: Store, /) -> bytes: ...

    # These return a code, or TOO_FEW.
    def peek(self, cards: Store, index: int, /) -> int: ...
    def draw(self, cards: Store, /) -> int: ...
    def draw_at(self, cards: Store, index: int, /) -> int: ...

    # These return a status.
    def remove(self, cards: Store, code: int, /) -> int: ...
    def insert_sorted(self, hand: Store, code: int, /) -> int: ...
    def cut(self, cards: Store, count: int, /) -> int: ...
    def deal(self, cards: Store, empty: Store, count: int, /) -> int: ...
    def deal_into(self, cards: Store, hand: Store, count: int, /) -> int: ...
    def move_all(self, cards: Store, other: Store, bottom: bool, /) -> int: ...

    def shuffle_seeded(self, cards: Store, seed: int, /) -> None: ...
    def shuffle_keyed(self, cards: Store, key: bytes, /) -> None: ...
    def riffle(self, cards: Store, times: int, /) -> None: ...
    def sort(self, cards: Store, /) -> None: ...
    def sort_ace_low(self, cards: Store, /) -> None: ...
    def count_rank(self, cards: Store, rank: int, /) -> int: ...

    def shuffle(self, cards: Store, key: bytes, /) -> None:
        """Shuffles by the key or by the ``random`` module, whichever is the quicker."""

    def draw_into(self, cards: Store, hand: Store, /) -> int:
        """Deals one card into a hand that has room. Returns its flagged code, or TOO_FEW."""

    def move_rank(self, cards: Store, hand: Store, rank: int, /) -> int:
        """Deals a whole rank into a hand that has room. Returns a bit per suit moved, flagged."""

    def move_pairs(self, cards: Store, empty: Store, /) -> None:
        """Moves out what ``Deck.discard_pairs`` returns, one pair after another."""

    def rank_bits(self, cards: Store, /) -> int:
        """The sum of ``1 << rank`` over the distinct ranks held."""

    def sample(self, pool: bytearray, hands: memoryview, size: int, key: bytes, /) -> None:
        """Fills ``hands`` with hands of one or more codes from ``pool``, which it reorders."""
