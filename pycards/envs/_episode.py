"""One game with a learner in it. ``PythonEpisode`` is the definition, and C is held to it."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._cards import Rank
from .._deck import Chooser
from .._stored import pickled_by_name
from ..games import GoFish, View
from ._config import Config
from ._encoding import Mask, Observation, encode, move_for
from ._engine import NEXT_GAME, EngineGames

Value = TypeVar("Value")


@pickled_by_name
class TimeStep(NamedTuple):
    """A game as the learner finds it."""

    observation: Observation
    mask: Mask
    seat: int  # the learner's. In self-play it is the seat to move, or at the end the last to move.
    shares: NDArray[np.float64]  # each seat's reward
    ended: bool


@pickled_by_name
class PythonEpisode:
    """The config has one opponent, which may be any bot, or none."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._referee = config.new_referee()
        self._seed: int | None = None
        self._seat = 0

    def start(self, seed: int) -> TimeStep | None:
        """Deals a new game. ``None`` if it ends before the learner can move."""
        chooser = self._deal(seed)
        self._seed = seed
        self._seat = chooser.choice(range(self._config.players))
        self._play_to_the_learner()
        if self._referee.game.over:
            return None
        return self._observe()

    def act(self, action: int) -> TimeStep:
        game = self._referee.game
        rank, target = move_for(action, self._seat, self._config.players)
        if target not in game.targets(rank):
            return self._observe(is_forfeit=True)
        game.play((rank, target))
        self._play_to_the_learner()
        return self._observe()

    def view(self) -> View[Rank]:
        return self._referee.game.view(self._seat)

    def __reduce__(self) -> tuple[Any, ...]:
        """A user's bot might choose otherwise in a replay, so this keeps the game itself."""
        if self._seed is None:
            return PythonEpisode, (self._config,)
        game = self._referee.game_on_decks()
        return PythonEpisode, (self._config,), (self._seed, self._seat, game, self._referee.rngs)

    def __setstate__(self, state: tuple[int, int, GoFish, list[Any]]) -> None:
        seed, self._seat, game, rngs = state
        self._seed = seed
        self._referee.start(game, seed)
        self._referee.rngs = rngs

    def _deal(self, seed: int) -> Chooser:
        """Returns the built-in bots' generator."""
        config = self._config
        if config.has_a_users_bot:
            return self._referee.deal(seed, config.rules)  # on the engine, where that is built
        return self._referee.start(GoFish(seed, players=config.players, rules=config.rules), seed)

    def _play_to_the_learner(self) -> None:
        referee = self._referee
        if not self._config.is_self_play:
            play_on = partial(referee.play_on, until_seat=self._seat)
            referee.supervise(play_on, lambda seed: "an environment", can_replay=False)
        elif not referee.game.over:
            self._seat = referee.game.player

    def _observe(self, is_forfeit: bool = False) -> TimeStep:
        observation, mask = encode(self.view())
        winners = self._referee.game.winners
        if winners:
            mask[0] = 1  # as a softmax over no actions is NaN
        shares = np.zeros(self._config.players)
        for seat in winners:
            shares[seat] = 1 / len(winners)
        if is_forfeit:
            shares[self._seat] = -1
        return TimeStep(observation, mask, self._seat, shares, ended=is_forfeit or bool(winners))


@pickled_by_name
class EngineEpisode:
    """The same on the C engine, against a built-in bot or in self-play."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._games = EngineGames(config, count=1, most_deals=1)
        self._seed: int | None = None
        self._actions: list[int] = []

    def start(self, seed: int) -> TimeStep | None:
        self._seed = seed
        self._actions = []
        self._games.next_seeds[0] = seed
        if not self._games.step(NEXT_GAME):
            return None
        return self._observe()

    def act(self, action: int) -> TimeStep:
        self._actions.append(action)
        self._games.step(action)
        return self._observe()

    def view(self) -> View[Rank]:
        """This is slow: it plays the game again in Python."""
        twin = PythonEpisode(self._config)
        _replay(twin, self._seed, self._actions)
        return twin.view()

    def __reduce__(self) -> tuple[Any, ...]:
        """Loading replays these against today's bot, so a level must never change its play."""
        return _load_episode, (self._config, self._seed, self._actions)

    def _observe(self) -> TimeStep:
        games = self._games
        return TimeStep(
            observation=games.observations[0].copy(),
            mask=games.masks[0].copy(),
            seat=int(games.seats[0]),
            shares=games.shares[0].copy(),
            ended=bool(games.ended[0]),
        )


Episode = PythonEpisode | EngineEpisode


def new_episode(config: Config, is_rendered: bool = False) -> Episode:
    if config.runs_in_c and not is_rendered:
        return EngineEpisode(config)
    return PythonEpisode(config)


def draw_opponent(opponents: Sequence[Value], seed: int) -> Value:
    """As in envs.c. Its numbers are kept apart from the shuffle's and the bots'."""
    opponent: Value = Chooser(seed ^ (1 << 63)).choice(opponents)
    return opponent


def _load_episode(config: Config, seed: int | None, actions: list[int]) -> Episode:
    episode = new_episode(config)
    _replay(episode, seed, actions)
    return episode


def _replay(episode: Episode, seed: int | None, actions: list[int]) -> None:
    if seed is not None:
        episode.start(seed)
    for action in actions:
        episode.act(action)
