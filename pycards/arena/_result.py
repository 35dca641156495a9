"""What a simulation found."""

from dataclasses import dataclass, field
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Result:
    """Each pair is by bot in Go Fish, and by seat in Joker. ``==`` ignores ``seconds``."""

    players: tuple[str, str]
    games: int
    wins: tuple[int, int]
    mean_moves: float
    seed: int
    seconds: float = field(compare=False)

    @property
    def win_rates(self) -> tuple[float, float]:
        return self.wins[0] / self.games, self.wins[1] / self.games

    @property
    def intervals(self) -> tuple[tuple[float, float], tuple[float, float]]:
        """The 95% Wilson interval of each win rate."""
        return _wilson(self.wins[0], self.games), _wilson(self.wins[1], self.games)

    @property
    def games_per_second(self) -> float:
        return self.games / self.seconds


def _wilson(wins: int, games: int) -> tuple[float, float]:
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    spread = _Z * (wins * (games - wins) / games + _Z**2 / 4) ** 0.5 / (games + _Z**2)
    return (middle - spread if wins else 0.0), (middle + spread if wins < games else 1.0)
