"""One game of Go Fish at a time, as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete

from .._cards import Rank
from .._checks import brief
from .._deck import MAX_SEED
from .._errors import InvalidValueError
from .._stored import old, pickled_by_name
from ..games import View
from ._config import MOST_DEALS, NO_TURN, Config, HouseRules, Opponent
from ._encoding import Mask, Observation, action_count, checked_action, observation_space
from ._episode import TimeStep, draw_opponent, new_episode

Info = dict[str, Any]


class RenderModeError(InvalidValueError, TypeError):
    """Stable-Baselines3 offers ``"rgb_array"``, and tries again without it on a ``TypeError``."""


@pickled_by_name
class GoFishEnv(gymnasium.Env[Observation, Any]):
    """One game at a time, which ``gymnasium.make("pycards.envs:GoFish-v0", ...)`` gives.

    The learner has one seat among ``players``, drawn anew for each game, and ``opponent`` has the
    others. That is any bot or its name, or a list from which one is drawn for each game, or
    ``"self"`` for the learner to play every seat. An opponent has no time limit, and if it raises
    or plays an illegal move, you get a ``BotError``. ``rules`` is a ``Rules``, or a dict of its
    arguments. With ``render_mode="ansi"``, ``render()`` gives text, and the steps are slower.

    ``copy.deepcopy`` and ``pickle`` work at any point, and the copy goes on as the original does.
    A pickle needs an opponent that can be pickled.

    >>> import gymnasium
    >>> env = gymnasium.make("pycards.envs:GoFish-v0", opponent="hard")
    >>> observation, info = env.reset(seed=1)
    >>> action = env.action_space.sample(info["action_mask"])
    >>> observation, reward, ended, truncated, info = env.step(action)
    >>> reward, ended
    (0.0, False)
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        players: int = 2,
        rules: HouseRules = None,
        opponent: Opponent = "normal",
        render_mode: str | None = None,
    ) -> None:
        self._config = Config(players, rules, opponent)
        if render_mode not in (None, "ansi"):
            raise RenderModeError(f"render_mode must be 'ansi' or None, not {brief(render_mode)}")
        self.players = self._config.players
        self.rules = self._config.rules
        self.render_mode = render_mode
        self.observation_space = observation_space(self.players)
        self.action_space = Discrete(action_count(self.players))

        self._episodes = [
            new_episode(each, is_rendered=render_mode is not None)
            for each in self._config.for_each_opponent()
        ]
        self._time_step: TimeStep | None = None
        self._is_playing = False
        self._seed_source: np.random.Generator | None = None

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(old.current_environment(state))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Deal a new game, and return the learner's first observation and the info.

        A deal that ends before the learner can move is passed over. After 10,000 of those in a
        row, this raises ``InvalidValueError``.
        """
        super().reset(seed=checked_seed(seed))
        if self._seed_source is not self.np_random:
            self._seed_source = self.np_random
            self._next_seed = first_seed(self.np_random)
        self._is_playing = False
        self._time_step = self._start_a_game()
        self._is_playing = True
        return self._latest()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """Make an ask, and let the opponents play until it is the learner's turn again.

        The action is ``13 * (seats on from the learner - 1) + rank - 2``. The reward is 0 until the
        end, and then the learner's share of the win. An action outside the mask ends the game with
        -1. One of the wrong type, or out of range, raises an error and changes nothing.
        """
        action = checked_action(action, self.players)
        if not self._is_playing:
            raise ResetNeeded("no game is under way: call reset() to start one")
        self._is_playing = False  # and it stays so if the opponent raises
        time_step = self._episode.act(action)
        self._time_step = time_step
        self._is_playing = not time_step.ended
        observation, info = self._latest()
        return observation, float(time_step.shares[time_step.seat]), time_step.ended, False, info

    def action_masks(self) -> Mask:
        """For each action, 1 if it is legal now."""
        return self._current_time_step().mask.copy()

    def render(self) -> Any:
        """The learner's view as text, or ``None`` without a ``render_mode``."""
        if self.render_mode is None:
            return None
        self._current_time_step()  # raises before the first game
        return _as_text(self._episode.view())

    def _latest(self) -> tuple[Observation, Info]:
        """The observation and the info of the last reset or step."""
        time_step = self._current_time_step()
        info: Info = {"action_mask": time_step.mask.copy()}
        if self._config.is_self_play:
            info["seat"] = time_step.seat
            info["rewards"] = time_step.shares
        return time_step.observation, info

    def _current_time_step(self) -> TimeStep:
        if self._time_step is None:
            raise ResetNeeded("there is no game yet: call reset() to start one")
        return self._time_step

    def _start_a_game(self) -> TimeStep:
        """Passes over any game that ends before the learner can move."""
        for _ in range(MOST_DEALS):
            seed = self._next_seed
            self._next_seed = (seed + 1) & MAX_SEED
            self._episode = draw_opponent(self._episodes, seed)
            time_step = self._episode.start(seed)
            if time_step is not None:
                return time_step
        raise InvalidValueError(NO_TURN)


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
