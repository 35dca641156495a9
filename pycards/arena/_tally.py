"""Counts wins exactly, so that a total does not depend on how the games were split."""

from collections.abc import Sequence
from dataclasses import dataclass

_WHOLE = 60  # which two to six winners can share evenly; WHOLE_WIN in csrc/engine/batch.h


@dataclass
class Tally:
    shares: list[int]
    games: int = 0
    moves: int = 0

    def share(self, winners: Sequence[int]) -> None:
        for winner in winners:
            self.shares[winner] += _WHOLE // len(winners)

    def add(self, other: "Tally") -> None:
        for player, share in enumerate(other.shares):
            self.shares[player] += share
        self.games += other.games
        self.moves += other.moves

    def wins(self) -> tuple[float, ...]:
        """Ints, where no tie left a fraction."""
        return tuple(each / _WHOLE if each % _WHOLE else each // _WHOLE for each in self.shares)
