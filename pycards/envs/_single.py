"""One game of Go Fish at a time, as a Gymnasium environment.

Pickles and stored specs name ``GoFishEnv`` and this module: never rename or move them.
"""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete

from .._cards import Rank
from .._checks import brief
from .._deck import MAX_SEED, Chooser
from .._errors import InvalidValueError
from ..games import View
from ._encoding import Mask, Observation, action_count, checked_action, observation_space
from ._episodes import Episode, Position, new_episode
from ._setup import MOST_DEALS, NO_TURN, HouseRules, Opponent, Setup

Info = dict[str, Any]


class RenderModeError(InvalidValueError, TypeError):
    """Stable-Baselines3 offers ``"rgb_array"``, and tries again without it on a ``TypeError``."""


class GoFishEnv(gymnasium.Env[Observation, Any]):
    """The learner has one seat, drawn anew for each game, and ``opponent`` has the others.

    From a list of opponents, one is drawn for each game. With ``"self"``, the learner plays
    every seat.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        players: int = 2,
        rules: HouseRules = None,
        opponent: Opponent = "normal",
        render_mode: str | None = None,
    ) -> None:
        self._setup = Setup(players, rules, opponent)
        if render_mode not in (None, "ansi"):
            raise RenderModeError(f"render_mode must be 'ansi' or None, not {brief(render_mode)}")
        self.players = self._setup.players
        self.rules = self._setup.rules
        self.render_mode = render_mode
        self.observation_space = observation_space(self.players)
        self.action_space = Discrete(action_count(self.players))

        self._episodes = [
            new_episode(each, is_rendered=render_mode is not None)
            for each in self._setup.for_each_opponent()
        ]
        self._position: Position | None = None
        self._is_playing = False
        self._seed_source: np.random.Generator | None = None

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_referee" in state:  # as 1.2.0 stored one, which it could do only before a reset
            opponent = state.pop("_referee")._given[0]
            arguments = state["players"], state["rules"], opponent, state["render_mode"]
            GoFishEnv.__init__(self, *arguments)
        vars(self).update(state)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=checked_seed(seed))
        if self._seed_source is not self.np_random:
            self._seed_source = self.np_random
            self._next_seed = first_seed(self.np_random)
        self._is_playing = False
        self._position = self._start_a_game()
        self._is_playing = True
        return self._latest()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        action = checked_action(action, self.players)
        if not self._is_playing:
            raise ResetNeeded("no game is under way: call reset() to start one")
        self._is_playing = False  # and it stays so if the opponent raises
        position = self._episode.act(action)
        self._position = position
        self._is_playing = not position.ended
        observation, info = self._latest()
        return observation, float(position.shares[position.seat]), position.ended, False, info

    def action_masks(self) -> Mask:
        """For each action, 1 if it is legal now."""
        return self._current_position().mask.copy()

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        self._current_position()  # raises before the first game
        return _as_text(self._episode.view())

    def _latest(self) -> tuple[Observation, Info]:
        """The observation and the info of the last reset or step."""
        position = self._current_position()
        info: Info = {"action_mask": position.mask.copy()}
        if self._setup.is_self_play:
            info["seat"] = position.seat
            info["rewards"] = position.shares
        return position.observation, info

    def _current_position(self) -> Position:
        if self._position is None:
            raise ResetNeeded("there is no game yet: call reset() to start one")
        return self._position

    def _start_a_game(self) -> Position:
        """Passes over any game that ends before the learner can move."""
        for _ in range(MOST_DEALS):
            seed = self._next_seed
            self._next_seed = (seed + 1) & MAX_SEED
            self._episode = self._draw_opponent(seed)
            position = self._episode.start(seed)
            if position is not None:
                return position
        raise InvalidValueError(NO_TURN)

    def _draw_opponent(self, seed: int) -> Episode:
        """As in envs.c. Its numbers are kept apart from the shuffle's and the bots'."""
        episode: Episode = Chooser(seed ^ (1 << 63)).choice(self._episodes)
        return episode


def checked_seed(seed: Any) -> int | None:
    """As Gymnasium checks it, and with its error, except that numpy's integers count."""
    if isinstance(seed, np.integer):
        seed = int(seed)
    if seed is None or (isinstance(seed, int) and seed >= 0):
        return seed
    raise gymnasium.error.Error(f"a seed must be None or an int of 0 or more, not {brief(seed)}")


def first_seed(generator: np.random.Generator) -> int:
    """Later games take the seeds after this one, so that C can deal them without numpy."""
    return int(generator.integers(2**64, dtype=np.uint64))


def _as_text(view: View[Rank]) -> str:
    text = f"Pile: {view.pile_size}\n"
    for seat, size in enumerate(view.hand_sizes):
        if seat == view.seat:
            name = f"Seat {seat} (learner)"
            hand = " ".join(map(str, view.hand)) or "no cards"
        else:
            name = f"Seat {seat}"
            hand = f"{size} hidden"
        books = ", ".join(rank.plural for rank in view.books[seat]) or "none"
        text += f"{name}: {hand}. Books: {books}.\n"
    return text
