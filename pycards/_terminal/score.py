"""The evening's score: how many games each player has won."""

from collections import Counter
from collections.abc import Sequence

from .setup import GameSetup


class Score:
    """It outlasts a change of game or of players."""

    def __init__(self) -> None:
        self._wins: Counter[str | int] = Counter()

    def add(self, setup: GameSetup, wins: Sequence[int]) -> None:
        """``wins`` has a number for each player."""
        for player, count in enumerate(wins):
            self._wins[_identity(player, setup)] += count

    def wins(self, setup: GameSetup) -> tuple[int, ...]:
        return tuple(self._wins[_identity(player, setup)] for player in range(setup.players))

    def in_words(self, setup: GameSetup) -> list[str]:
        """In ever fewer columns, or not at all if nobody has won."""
        wins = dict(zip(setup.player_names, self.wins(setup), strict=True))
        if not any(wins.values()):
            return []
        everybody = [f"{name} {count}" for name, count in wins.items()]
        winners = [f"{name} {count}" for name, count in wins.items() if count]
        return [
            f"Games won: {', '.join(everybody)}",
            f"Won: {', '.join(winners)}",
            f"Won: {'-'.join(map(str, wins.values()))}",
        ]


def _identity(player: int, setup: GameSetup) -> str | int:
    """A person is known by name, and a computer by its place among the computers."""
    if player < setup.people:
        return setup.player_names[player]
    return player - setup.people
