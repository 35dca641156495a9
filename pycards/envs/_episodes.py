"""One game with a learner in it. ``PythonEpisode`` is the definition, and C is held to it."""

from typing import Any

import numpy as np

from .._cards import Rank
from ..arena._internal import Referee
from ..games import GoFish, View
from ._encoding import encode, move_for
from ._engine import NEXT_GAME, EngineGames
from ._setup import Position, Setup


class PythonEpisode:
    """The setup has one opponent, which may be any bot, or none."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._referee: Referee | None = None
        if not setup.is_self_play:
            self._referee = Referee(setup.opponents * setup.players)

    def start(self, seed: int) -> Position | None:
        """Deals a new game. ``None`` if it ends before the learner can move."""
        players = self._setup.players
        self._game = GoFish(seed, players=players, rules=self._setup.rules)
        if self._referee is not None:
            chooser = self._referee.start(self._game, seed)
            self._seat: int = chooser.choice(range(players))
        self._play_to_the_learner()
        if self._game.over:
            return None
        return self._observe()

    def act(self, action: int) -> Position:
        if not self._mask[action]:
            return self._observe(is_forfeit=True)
        self._game.play(move_for(action, self._seat, self._setup.players))
        self._play_to_the_learner()
        return self._observe()

    def view(self) -> View[Rank]:
        return self._game.view(self._seat)

    def _play_to_the_learner(self) -> None:
        referee = self._referee
        if referee is not None:
            referee.supervise(
                lambda: referee.play_on(self._seat), lambda seed: "an environment", can_replay=False
            )
        elif not self._game.over:
            self._seat = self._game.player

    def _observe(self, is_forfeit: bool = False) -> Position:
        observation, self._mask = encode(self.view())
        shares = np.zeros(self._setup.players)
        winners = self._game.winners
        for seat in winners:
            shares[seat] = 1 / len(winners)
        if is_forfeit:
            shares[self._seat] = -1
        return Position(observation, self._mask, self._seat, shares, is_forfeit or self._game.over)


class EngineEpisode:
    """The same on the C engine, against a built-in bot or in self-play."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._games = EngineGames(setup, count=1, most_deals=1)
        self._seed: int | None = None
        self._actions: list[int] = []

    def start(self, seed: int) -> Position | None:
        self._seed = seed
        self._actions = []
        self._games.next_seeds[0] = seed
        if not self._games.step(NEXT_GAME):
            return None
        return self._observe()

    def act(self, action: int) -> Position:
        self._actions.append(action)
        self._games.step(action)
        return self._observe()

    def view(self) -> View[Rank]:
        """This is slow: it plays the game again in Python."""
        twin = PythonEpisode(self._setup)
        _replay(twin, self._seed, self._actions)
        return twin.view()

    def __reduce__(self) -> tuple[Any, ...]:
        return _load_episode, (self._setup, self._seed, self._actions)

    def _observe(self) -> Position:
        games = self._games
        return Position(
            observation=games.observations[0].copy(),
            mask=games.masks[0].copy(),
            seat=int(games.seats[0]),
            shares=games.shares[0].copy(),
            ended=bool(games.ended[0]),
        )


Episode = PythonEpisode | EngineEpisode


def new_episode(setup: Setup, is_rendered: bool = False) -> Episode:
    if setup.runs_in_c() and not is_rendered:
        return EngineEpisode(setup)
    return PythonEpisode(setup)


# Pickles name this function, `PythonEpisode` and their module: never rename or move them.
def _load_episode(setup: Setup, seed: int | None, actions: list[int]) -> Episode:
    episode = new_episode(setup)
    _replay(episode, seed, actions)
    return episode


def _replay(episode: Episode, seed: int | None, actions: list[int]) -> None:
    if seed is not None:
        episode.start(seed)
    for action in actions:
        episode.act(action)
