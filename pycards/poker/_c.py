"""The C backend, which reaches csrc/poker.c through cffi. poker.h explains the calls."""

from typing import Any

from .._deck import Hands
from .._native import ffi, lib


def _as_set(codes: bytes) -> int:
    return sum(1 << code for code in codes)


def strength(codes: bytes) -> int:
    return int(lib.pycards_poker_strength(codes, len(codes)))


def strengths(rows: Any, held: bytes, found: Any) -> None:
    times, size = rows.shape
    hands = ffi.from_buffer("uint8_t[]", rows)
    results = ffi.from_buffer("int64_t[]", found)
    lib.pycards_poker_strengths(hands, size, times, _as_set(held), results)


class Showdown:
    def __init__(self, hands: list[bytes], board: bytes, to_come: int, pot: int) -> None:
        fields = len(hands), list(map(_as_set, hands)), _as_set(board), to_come, pot
        self._struct = ffi.new("struct showdown *", fields)
        self.winnings = self._struct.winnings[0 : len(hands)]
        self.winning_kinds = self._struct.winningKinds

    def every_deal(self, deck: bytes) -> None:
        lib.pycards_poker_every_deal(self._struct, _as_set(deck))

    def these_deals(self, deals: Hands) -> None:
        codes = ffi.from_buffer("uint8_t[]", deals._codes)
        lib.pycards_poker_these_deals(self._struct, codes, len(deals))
