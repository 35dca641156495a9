"""Counts wins, and says what a simulation found."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import NormalDist

from .._stored import pickled_by_name

_Z = NormalDist().inv_cdf(0.975)
_WHOLE_WIN = 60  # which two to six winners can share evenly, as in csrc/engine/batch.h


@dataclass
class Tally:
    """Counts in whole numbers, so that a total does not depend on how the games were split."""

    shares: list[int]
    squares: list[int]  # of each bot's shares in each deal
    games: int = 0
    moves: int = 0
    _before_the_deal: list[int] = field(default_factory=list, compare=False)  # the shares

    @staticmethod
    def of(players: int) -> "Tally":
        return Tally([0] * players, [0] * players)

    def share(self, winners: Sequence[int]) -> None:
        for winner in winners:
            self.shares[winner] += _WHOLE_WIN // len(winners)

    def add(self, other: "Tally") -> None:
        for player, share in enumerate(other.shares):
            self.shares[player] += share
            self.squares[player] += other.squares[player]
        self.games += other.games
        self.moves += other.moves

    def end_deal(self) -> None:
        """Counts the games since the last call as one deal's."""
        for player, before in enumerate(self._before_the_deal or [0] * len(self.shares)):
            self.squares[player] += (self.shares[player] - before) ** 2
        self._before_the_deal = self.shares.copy()

    def wins(self) -> tuple[float, ...]:
        return tuple(map(_as_wins, self.shares))

    def squared_wins(self) -> tuple[float, ...]:
        return tuple(square / _WHOLE_WIN**2 for square in self.squares)


def _as_wins(share: int) -> float:
    """An int, where no tie left a fraction."""
    if share % _WHOLE_WIN:
        return share / _WHOLE_WIN
    return share // _WHOLE_WIN


@pickled_by_name
@dataclass(frozen=True)
class Result:
    """What ``simulate`` found. Each tuple is by bot in Go Fish, and by seat in Joker.

    >>> from pycards.arena import simulate
    >>> result = simulate("gofish", ["hard", "easy"], games=100, seed=1)
    >>> result.win_rates
    (0.67, 0.33)
    >>> low, high = result.intervals[0]
    >>> low > 0.5  # so hard is the better bot
    True
    """

    players: tuple[str, ...]
    """The names. Functions of one name are told apart by their modules, or else by numbers."""
    games: int
    """How many were played."""
    wins: tuple[float, ...]
    """The games that each won. In Go Fish a tie is shared, which may leave a fraction."""
    mean_moves: float
    """The mean length of a game, in moves by any seat."""
    seed: int
    """The seed that repeats the run."""
    seconds: float = field(compare=False)
    """How long the run took, which ``==`` ignores."""

    @property
    def win_rates(self) -> tuple[float, ...]:
        """The share of the games that each won, from 0 to 1."""
        return tuple(wins / self.games for wins in self.wins)

    @property
    def intervals(self) -> tuple[tuple[float, float], ...]:
        """For each win rate, the ``(low, high)`` of its 95% interval, by Wilson's method."""
        return tuple(_wilson(wins, self.games) for wins in self.wins)

    @property
    def games_per_second(self) -> float:
        """The speed of the run, on all its workers together."""
        return self.games / self.seconds


@pickled_by_name
@dataclass(frozen=True)
class PairedResult(Result):
    """The ``Result`` of a run that played each deal once with each bot in each seat."""

    _squared_wins: tuple[float, ...] = field(repr=False)  # each deal's wins, squared and summed

    @property
    def intervals(self) -> tuple[tuple[float, float], ...]:
        """The 95% interval of each win rate, over deals: the games of one are not independent."""
        seats = len(self.players)
        return tuple(
            _over_deals(wins / seats, squared / seats**2, self.games // seats)
            for wins, squared in zip(self.wins, self._squared_wins, strict=True)
        )


def _over_deals(rates: float, squared_rates: float, deals: int) -> tuple[float, float]:
    """A normal interval, from the sums of each deal's win rate and of its square.

    Similar bots draw most deals, so a short run may show no spread at all. One deal wholly won and
    one wholly lost are therefore added.
    """
    count = deals + 2
    mean = (rates + 1) / count
    variance = (squared_rates + 1) / count - mean**2
    spread = _Z * (variance / (count - 1)) ** 0.5
    return max(mean - spread, 0.0), min(mean + spread, 1.0)


def _wilson(wins: float, games: int) -> tuple[float, float]:
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    spread = _Z * (wins * (games - wins) / games + _Z**2 / 4) ** 0.5 / (games + _Z**2)
    low = middle - spread if wins > 0 else 0.0
    high = middle + spread if wins < games else 1.0
    return low, high
