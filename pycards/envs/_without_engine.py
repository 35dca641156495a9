"""Steps games that were stored in C, where there is no C."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._deck import MAX_SEED
from .._stored import pickled_by_name
from ._config import Config
from ._engine import NEXT_GAME, NO_ACTION, Games
from ._episode import PythonEpisode, TimeStep, draw_opponent


@pickled_by_name
class PythonGames(Games):
    """Does what ``pycards_step_envs`` in envs.c does."""

    def __init__(self, config: Config, count: int, most_deals: int) -> None:
        super().__init__(config, count, most_deals)
        self._opponents = config.for_each_opponent()
        self._episodes: dict[int, PythonEpisode] = {}

    def step(self, actions: int | NDArray[np.integer[Any]]) -> bool:
        self._actions[:] = actions
        for index, action in enumerate(self._actions.tolist()):
            if action == NO_ACTION:
                continue
            time_step = self._start(index) if action == NEXT_GAME else self._act(index, action)
            if time_step is None:
                return False
            self.observations[index] = time_step.observation
            self.masks[index] = time_step.mask
            self.seats[index] = time_step.seat
            self.rewards[index] = time_step.shares[time_step.seat]
            self.shares[index] = time_step.shares
            self.ended[index] = time_step.ended
        return True

    def _start(self, index: int) -> TimeStep | None:
        self.steps[index] = 0
        for _ in range(self._most_deals):
            seed = int(self.next_seeds[index])
            self.next_seeds[index] = (seed + 1) & MAX_SEED
            self._episodes[index] = PythonEpisode(draw_opponent(self._opponents, seed))
            time_step = self._episodes[index].start(seed)
            if time_step is not None:
                return time_step
        return None

    def _act(self, index: int, action: int) -> TimeStep:
        self._played[index, self.steps[index]] = action
        self.steps[index] += 1
        return self._episodes[index].act(action)
