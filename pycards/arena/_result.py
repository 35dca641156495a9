"""What a simulation found."""

from dataclasses import dataclass, field
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


# Pickles name this class and its module: never rename or move it.
@dataclass(frozen=True)
class Result:
    """Each tuple is by bot in Go Fish, and by seat in Joker. ``==`` ignores ``seconds``."""

    players: tuple[str, ...]
    games: int
    wins: tuple[float, ...]
    mean_moves: float
    seed: int
    seconds: float = field(compare=False)

    @property
    def win_rates(self) -> tuple[float, ...]:
        return tuple(wins / self.games for wins in self.wins)

    @property
    def intervals(self) -> tuple[tuple[float, float], ...]:
        """The 95% Wilson interval of each win rate."""
        return tuple(_wilson(wins, self.games) for wins in self.wins)

    @property
    def games_per_second(self) -> float:
        return self.games / self.seconds


def _wilson(wins: float, games: int) -> tuple[float, float]:
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    spread = _Z * (wins * (games - wins) / games + _Z**2 / 4) ** 0.5 / (games + _Z**2)
    return (middle - spread if wins else 0.0), (middle + spread if wins < games else 1.0)
