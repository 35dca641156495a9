"""Many games whose rows are numpy arrays, which the C engine steps: see csrc/engine/envs.h."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._stored import pickled_by_name
from ..arena._internal import extension, lineup, load_bot
from ._config import Config
from ._encoding import action_count, observation_size

NEXT_GAME = -1  # in place of an action, as in envs.h
NO_ACTION = -2
MOST_STEPS = 192  # as in envs.h, since C writes rows of this length


class Games(ABC):
    """Each step writes over the arrays, so copy whatever a user gets."""

    def __init__(self, config: Config, count: int, most_deals: int) -> None:
        self._config = config
        self._most_deals = most_deals
        self._actions = np.zeros(count, np.int8)
        self.next_seeds = np.zeros(count, np.uint64)
        self.steps = np.zeros(count, np.int32)
        self._played = np.zeros((count, MOST_STEPS), np.int8)
        self.observations = np.zeros((count, observation_size(config.players)), np.uint8)
        self.masks = np.zeros((count, action_count(config.players)), np.int8)
        self.seats = np.zeros(count, np.int8)
        self.rewards = np.zeros(count, np.float64)
        self.shares = np.zeros((count, config.players), np.float64)
        self.ended = np.zeros(count, np.bool_)

    @abstractmethod
    def step(self, actions: int | NDArray[np.integer[Any]]) -> bool:
        """False if every deal that some game tried ended before the learner could move."""

    def __reduce__(self) -> tuple[Any, ...]:
        """A game in C is full of pointers, so a copy plays it again from its deal."""
        seeds = self.next_seeds - np.uint64(1)
        longest = self.steps.max()
        was_played = np.arange(longest) < self.steps[:, None]
        actions = np.where(was_played, self._played[:, :longest], NO_ACTION)
        return _load_games, (self._config, self._most_deals, seeds, actions)


class StoredGames(NamedTuple):
    config: Config
    most_deals: int
    seeds: NDArray[np.uint64]
    actions: NDArray[np.int8]

    def replayed_as(self, cls: type[Games]) -> Games:
        games = cls(self.config, len(self.seeds), self.most_deals)
        games.next_seeds[:] = self.seeds
        games.step(NEXT_GAME)
        for one_step in self.actions.T:
            games.step(one_step)
        return games


def _load_games(*stored: Any) -> StoredGames:
    """Pickles name this. Their environment plays the games again, on the backend that it has."""
    return StoredGames(*stored)


@pickled_by_name
class EngineGames(Games):
    """The config must run in C."""

    def __init__(self, config: Config, count: int, most_deals: int) -> None:
        ffi, lib = extension()
        self._step_envs = lib.pycards_step_envs

        episodes = lib.pycards_create_episodes(count)
        if not episodes:
            raise MemoryError(f"no memory for {count:,} games")
        self._episodes = ffi.gc(episodes, lib.pycards_free_episodes)
        super().__init__(config, count, most_deals)

        lineups = [_lineup_of(each) for each in config.for_each_opponent()]
        self._lineups = ffi.new("struct lineup[]", [each[0] for each in lineups])

        # This only points at the memory above, which the attributes keep alive.
        fields = {
            "count": count,
            "episodes": self._episodes,
            "lineups": self._lineups,
            "lineupCount": len(lineups),
            "isSelfPlay": config.is_self_play,
            "mostDeals": most_deals,
            "actions": ffi.from_buffer("int8_t[]", self._actions),
            "nextSeeds": ffi.from_buffer("uint64_t[]", self.next_seeds),
            "steps": ffi.from_buffer("int32_t[]", self.steps),
            "played": ffi.from_buffer("int8_t[]", self._played),
            "observations": ffi.from_buffer("uint8_t[]", self.observations),
            "masks": ffi.from_buffer("int8_t[]", self.masks),
            "seats": ffi.from_buffer("int8_t[]", self.seats),
            "rewards": ffi.from_buffer("double[]", self.rewards),
            "shares": ffi.from_buffer("double[]", self.shares),
            "ended": ffi.from_buffer("bool[]", self.ended),
        }
        self._envs = ffi.new("struct envs *", fields)

    def step(self, actions: int | NDArray[np.integer[Any]]) -> bool:
        self._actions[:] = actions
        return bool(self._step_envs(self._envs))


def _lineup_of(config: Config) -> Any:
    return lineup([load_bot(bot) for bot in config.line_up()], config.rules)
