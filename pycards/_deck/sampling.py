"""Many random hands, stored as one byte a card."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from operator import eq
from typing import Any, SupportsIndex, overload

from .._cards import (
    CARDS,
    JOKER_CODE,
    Card,
    Rank,
    Suit,
    Values,
    cards_of,
    numbers_of,
    rank_of,
    suit_of,
)
from .._checks import brief, in_range, integer
from .._errors import DeckIndexError, InvalidValueError
from .._stored import pickled_by_name
from . import backends
from .backends.contract import Array, Backend
from .checks import check_step
from .seeds import Seed, generator_for, key_from

MAX_BYTES = 2**30
_CARDS_PER_CALL = 2**18  # between calls, Python can notice Ctrl-C and run other threads


def draw_hands(backend: Backend, codes: bytes, size: int, times: int, seed: Seed) -> Hands:
    size = in_range("size", size, 0)
    times = in_range("times", times, 0)
    if size > len(codes):
        raise DeckIndexError(f"cannot sample {brief(size)} cards: the deck has {len(codes)}")
    hand_bytes = max(size, 1)  # so that empty hands have a limit too
    if hand_bytes * times > MAX_BYTES:
        raise InvalidValueError(
            f"cannot sample {brief(times)} hands of {size}: the limit of 1 GiB allows "
            f"{MAX_BYTES // hand_bytes:,} in one call"
        )
    rng = generator_for(seed)

    hands = memoryview(bytearray(size * times))
    pool = bytearray(codes)
    step = _CARDS_PER_CALL // hand_bytes * hand_bytes  # whole hands
    for start in range(0, len(hands), step):
        backend.sample(pool, hands[start : start + step], size, key_from(rng))
    return Hands(hands, size, times, backend)


@pickled_by_name
class Hands(Sequence[tuple[Card, ...]]):
    """What ``Deck.sample`` returns: a read-only sequence of hands, each a tuple of cards.

    ``total``, ``count_rank`` and ``count_suit`` give a number for each hand, and ``ranks`` and
    ``suits`` a row for each. All are numpy arrays of ``int64``, so they need numpy.
    ``ranks`` compares with a ``Rank`` or its name, and ``suits`` with a ``Suit`` or its name, in
    ``numpy.isin`` too.

    >>> from pycards import Deck
    >>> hands = Deck("AS KS QS").sample(2, 4)
    >>> print(hands.count_suit("spades"))
    [2 2 2 2]

    ``numpy.asarray(hands)`` gives the cards' codes as ``int64``, and
    ``numpy.asarray(hands, numpy.uint8)`` gives them without a copy. Compare those only with a
    ``card.code``: numpy takes a ``Rank`` for its number.
    """

    __slots__ = ("_backend", "_codes", "_size", "_times")

    def __init__(
        self, codes: bytes | memoryview, size: int, times: int, backend: Backend | None = None
    ) -> None:
        self._codes = memoryview(codes).toreadonly()
        self._size = size
        self._times = times
        self._backend = backend or backends.DEFAULT
        if len(self._codes) != size * times:
            raise InvalidValueError(f"{len(codes)} codes do not make {times} hands of {size}")

    @property
    def ranks(self) -> Array:
        """Each card's rank, with 14 for an ace and 15 for a Joker, in a row for each hand."""
        return standing_for(rank_of, self._for_each_card([card.rank for card in CARDS]))

    @property
    def suits(self) -> Array:
        """Each card's ``suit.value``, or 4 for a Joker, in a row for each hand."""
        numbers = [card.suit.value if card.suit else 4 for card in CARDS]
        return standing_for(suit_of, self._for_each_card(numbers))

    def total(self, values: Values) -> Array:
        """The sum of the cards' values in each hand."""
        return self._totals(numbers_of(values, lambda: JOKER_CODE in self._as_array()))

    def count_rank(self, rank: Rank | int | str) -> Array:
        """The number of cards of a rank in each hand."""
        wanted = rank_of(rank)
        return self._totals([card.rank is wanted for card in CARDS])

    def count_suit(self, suit: Suit | str) -> Array:
        """The number of cards of a suit in each hand."""
        wanted = suit_of(suit)
        return self._totals([card.suit is wanted for card in CARDS])

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        codes = self._as_array()
        wanted = "int64" if dtype is None else dtype  # as arithmetic on uint8 wraps round
        if copy is False and codes.dtype != wanted:
            raise InvalidValueError("only uint8 codes come without a copy")
        return codes.astype(wanted, copy=bool(copy))

    def __len__(self) -> int:
        return self._times

    def __iter__(self) -> Iterator[tuple[Card, ...]]:
        return map(cards_of, map(self._row, range(self._times)))

    @overload
    def __getitem__(self, index: SupportsIndex) -> tuple[Card, ...]: ...
    @overload
    def __getitem__(self, index: slice) -> Hands: ...
    def __getitem__(self, index: SupportsIndex | slice) -> tuple[Card, ...] | Hands:
        if isinstance(index, slice):
            return self._slice(index)
        row = integer("an index", index)
        if not -self._times <= row < self._times:
            raise DeckIndexError(f"index {brief(row)} is out of range for {self._times} hands")
        return cards_of(self._row(row % self._times))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Hands):
            return self._times == other._times and self._codes == other._codes
        if isinstance(other, (list, tuple)):
            return len(self) == len(other) and all(map(eq, self, other))
        return NotImplemented

    def __contains__(self, hand: object) -> bool:
        return super().__contains__(_not_a_card(hand))

    def count(self, hand: object) -> int:
        """How many of the hands have just these cards, in this order."""
        return super().count(_not_a_card(hand))

    def __repr__(self) -> str:
        return f"<{self._times:,} hands of {self._size} cards>"

    def __reduce__(self) -> tuple[type[Hands], tuple[bytes, int, int]]:
        return Hands, (bytes(self._codes), self._size, self._times)

    def _slice(self, part: slice) -> Hands:
        check_step(part.step)
        rows = range(self._times)[part]
        size = self._size
        if rows.step == 1:
            chosen = self._codes[rows.start * size : rows.stop * size]
            return Hands(chosen, size, len(rows), self._backend)
        chosen = memoryview(bytearray(len(rows) * size))
        for place in range(size):  # by columns, as an object for each row would dwarf the result
            column = self._codes[place::size]
            chosen[place::size] = column[part]
        return Hands(chosen, size, len(rows), self._backend)

    def _row(self, row: int) -> bytes:
        return bytes(self._codes[row * self._size : (row + 1) * self._size])

    def _as_array(self) -> Array:
        import numpy  # here, as nothing else needs it

        return numpy.frombuffer(self._codes, numpy.uint8).reshape(self._times, self._size)

    def _for_each_card(self, numbers: Sequence[int]) -> Array:
        return _table(numbers)[self._as_array()]

    def _totals(self, numbers: Sequence[int]) -> Array:
        import numpy

        hands = self._as_array()
        table = _table(numbers)
        totals = numpy.zeros(self._times, numpy.int64)
        step = _CARDS_PER_CALL // max(self._size, 1)
        for start in range(0, self._times, step):
            rows = slice(start, start + step)
            self._backend.total_hands(hands[rows], table, totals[rows])
        return totals


def standing_for(member_of: Callable[[object], Enum], numbers: Array) -> Array:
    """The numbers, as an array that compares with whatever ``member_of`` reads."""
    from .arrays import array_class  # here, as it imports numpy

    return numbers.view(array_class(member_of))


def _not_a_card(hand: object) -> object:
    if isinstance(hand, (Card, str)):
        raise TypeError(
            f"a sample holds hands, so {brief(hand)} is never one of them: "
            "to count a card in each hand, write total(Values(cards={card: 1}))"
        )
    return hand


def _table(numbers: Sequence[int]) -> Array:
    """A number for every value of a byte, so that not even a damaged pickle reads beyond it."""
    import numpy

    table = numpy.zeros(256, numpy.int64)
    table[: len(numbers)] = numbers
    return table
