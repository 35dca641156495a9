"""Many random hands, stored as one byte a card."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import SupportsIndex, overload

from .._cards import Card, cards_of
from .._checks import brief, in_range, integer
from .._errors import DeckIndexError, InvalidValueError
from .backends.contract import Backend
from .checks import check_step
from .seeds import Seed, int_seed, is_generator, key_from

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
    rng = seed if seed is None or is_generator(seed) else Random(int_seed(seed))

    hands = memoryview(bytearray(size * times))
    pool = bytearray(codes)
    step = _CARDS_PER_CALL // hand_bytes * hand_bytes  # whole hands
    for start in range(0, len(hands), step):
        backend.sample(pool, hands[start : start + step], size, key_from(rng))
    return Hands(hands, size, times)


# Pickles name this class: never rename it.
class Hands(Sequence[tuple[Card, ...]]):
    """What ``Deck.sample`` returns. ``numpy.asarray`` gives its codes without a copy."""

    __slots__ = ("_codes", "_size", "_times")

    def __init__(self, codes: bytes | memoryview, size: int, times: int) -> None:
        self._codes = memoryview(codes).toreadonly()
        self._size = size
        self._times = times
        if len(self._codes) != size * times:  # or numpy would read beyond the buffer
            raise InvalidValueError(f"{len(codes)} codes do not make {times} hands of {size}")

    @property
    def __array_interface__(self) -> dict[str, object]:
        shape = self._times, self._size
        return {"version": 3, "shape": shape, "typestr": "|u1", "data": self._codes}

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
        if not isinstance(other, Hands):
            return NotImplemented
        return self._times == other._times and self._codes == other._codes

    def __repr__(self) -> str:
        return f"<{self._times:,} hands of {self._size} cards>"

    def __reduce__(self) -> tuple[type[Hands], tuple[bytes, int, int]]:
        return Hands, (bytes(self._codes), self._size, self._times)

    def _slice(self, part: slice) -> Hands:
        check_step(part.step)
        rows = range(self._times)[part]
        size = self._size
        if rows.step == 1:
            return Hands(self._codes[rows.start * size : rows.stop * size], size, len(rows))
        chosen = memoryview(bytearray(len(rows) * size))
        for place in range(size):  # by columns, as an object for each row would dwarf the result
            column = self._codes[place::size]
            chosen[place::size] = column[part]
        return Hands(chosen, size, len(rows))

    def _row(self, row: int) -> bytes:
        return bytes(self._codes[row * self._size : (row + 1) * self._size])
