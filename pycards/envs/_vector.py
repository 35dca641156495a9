"""Many games of Go Fish as one Gymnasium environment: in one C call where it can be."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .._checks import brief, in_range, wrong_type
from .._errors import InvalidValueError
from .._stored import old, pickled_by_name
from ._config import MOST_DEALS, NO_TURN, Config, HouseRules, Opponent
from ._encoding import Mask, Observation, action_count
from ._engine import NEXT_GAME, NO_ACTION, EngineGames, Games, StoredGames
from ._single import GoFishEnv, Info, checked_seed, first_seed
from ._without_engine import PythonGames

MAX_ENVS = 65_536

Flags = NDArray[np.bool_]
Seeds = int | Sequence[int | None] | None
Step = tuple[Observation, NDArray[np.float64], Flags, Flags, Info]


def make_vector_env(
    num_envs: int = 1,
    players: int = 2,
    rules: HouseRules = None,
    opponent: Opponent = "normal",
    render_mode: str | None = None,
    *,
    max_episode_steps: int | None = None,
    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
) -> VectorEnv[Any, Any, Any]:
    """From 1 to 65,536 games, which ``gymnasium.make_vec("pycards.envs:GoFish-v0", ...)`` gives.

    ``players``, ``rules``, ``opponent`` and ``render_mode`` are as for ``GoFishEnv``. With the C
    backend, no ``render_mode``, and built-in opponents or self-play, all the games step in one C
    call. Otherwise they step one by one. No later step changes an array that you were given.

    For one seed, either way equals Gymnasium's ``vectorization_mode="sync"`` step for step, except:

    - After a reset of some games, the info is about every game. In "sync" the others' masks are 0.
    - "sync" takes ``autoreset_mode`` in ``vector_kwargs``, and only it takes ``wrappers``.
    - Games in one C call have ``call`` and ``get_attr``, but no ``set_attr``, and no ``step``,
      ``reset`` or ``np_random`` of their own.

    >>> import gymnasium
    >>> envs = gymnasium.make_vec("pycards.envs:GoFish-v0", 64)
    >>> observations, info = envs.reset(seed=1)
    >>> observations, rewards, ended, truncated, info = envs.step(info["action_mask"].argmax(1))
    >>> observations.shape
    (64, 83)
    """
    num_envs = in_range("num_envs", num_envs, 1, MAX_ENVS)
    config = GoFishEnv(players, rules, opponent, render_mode)._config  # which checks all four
    step_limit = _checked_step_limit(max_episode_steps)
    mode = _checked_mode(autoreset_mode)
    make_one = partial(
        gymnasium.make,
        "GoFish-v0",
        max_episode_steps=step_limit,
        players=players,
        rules=rules,
        opponent=config.opponents if config.has_a_users_bot else opponent,  # loaded only once
        render_mode=render_mode,
    )
    if render_mode is None and config.runs_in_c:
        return CVectorEnv(num_envs, config, make_one(), step_limit, mode)
    return PythonVectorEnv([make_one] * num_envs, autoreset_mode=mode)


@pickled_by_name
class PythonVectorEnv(SyncVectorEnv):  # with no type arguments, which Gymnasium 1.1 rejects
    """Gymnasium's own, with the checks of ``CVectorEnv``, so that a bad call changes no game."""

    _is_started = False

    def reset(
        self, *, seed: Seeds = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        seeds = _seed_for_each(seed, self.num_envs)
        chosen = _games_to_reset(options, self.num_envs, self._is_started)
        if chosen.any():
            super().reset(seed=seeds, options={"reset_mask": chosen})
        self._is_started = True

        # Gymnasium would leave out the info, and so the masks, of the games that go on.
        observations = []
        infos: Info = {}
        for index, (observation, info) in enumerate(self.call("_latest")):
            observations.append(observation)
            infos = self._add_info(infos, info, index)
        return np.stack(observations), infos

    def step(self, actions: Any) -> Step:
        players = self.envs[0].get_wrapper_attr("players")
        actions = _checked_actions(actions, self.num_envs, players)
        if self.autoreset_mode is AutoresetMode.DISABLED:
            _check_none_is_over(self._autoreset_envs)
        return super().step(actions)

    def action_masks(self) -> Mask:
        """For each game and action, 1 if it is legal now."""
        return np.stack(self.call("action_masks"))


@pickled_by_name
class CVectorEnv(VectorEnv[Any, Any, Any]):
    """Gives just what ``PythonVectorEnv`` would, but steps all the games in one call."""

    def __init__(
        self,
        num_envs: int,
        config: Config,
        one: gymnasium.Env[Any, Any],
        step_limit: int | None,
        autoreset_mode: AutoresetMode,
    ) -> None:
        self.num_envs = num_envs
        self.autoreset_mode = autoreset_mode
        self.metadata = {"render_modes": [], "autoreset_mode": autoreset_mode}
        self.single_observation_space = one.observation_space
        self.single_action_space = one.action_space
        self.observation_space = batch_space(one.observation_space, num_envs)
        self.action_space = batch_space(one.action_space, num_envs)

        self._config = config
        self._one = one  # is never played, but has the attributes that all the games share
        self._step_limit = step_limit
        self._games: Games = EngineGames(config, num_envs, MOST_DEALS)
        self._seeds = [-1] * num_envs  # which to Gymnasium means unknown
        self._is_started = False

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(old.current_environment(state))
        games = state["_games"]
        if isinstance(games, StoredGames):  # and not those that copy.copy shares
            self._games = games.replayed_as(EngineGames if games.config.runs_in_c else PythonGames)

    @property
    def np_random_seed(self) -> Any:
        """The seed of each game, as in Gymnasium's own vectors."""
        return tuple(self._seeds)

    def reset(
        self, *, seed: Seeds = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Environment ``i`` gets ``seed + i``, or its own from a list of seeds."""
        seeds = _seed_for_each(seed, self.num_envs)
        chosen = _games_to_reset(options, self.num_envs, self._is_started)
        if isinstance(seed, (int, np.integer)):
            super().reset(seed=int(seed))
        self._seed_games(seeds, chosen)
        self._advance(np.where(chosen, NEXT_GAME, NO_ACTION))
        return self._games.observations.copy(), self._info()

    def step(self, actions: Any) -> Step:
        games = self._games
        actions = _checked_actions(actions, self.num_envs, self._config.players)
        if not self._is_started:
            raise ResetNeeded("no games are under way: call reset() to start them")
        was_over = games.ended | self._truncated()
        if self.autoreset_mode is AutoresetMode.DISABLED:
            _check_none_is_over(was_over)
        self._advance(np.where(was_over, NEXT_GAME, actions))

        rewards = games.rewards.copy()
        ended = games.ended.copy()
        truncated = self._truncated()
        final_info = {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP:
            final_info = self._start_again(ended | truncated)
        return games.observations.copy(), rewards, ended, truncated, final_info | self._info()

    def action_masks(self) -> Mask:
        """For each game and action, 1 if it is legal now."""
        if not self._is_started:
            raise ResetNeeded("there are no games yet: call reset() to start them")
        return self._games.masks.copy()

    def render(self) -> tuple[Any, ...]:
        return self.call("render")

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Each game's attribute of this name, or the result of calling it if it is a method."""
        if name == "action_masks":
            return tuple(self.action_masks(*args, **kwargs))
        if name == "np_random_seed":
            return tuple(self._seeds)
        if name in ("reset", "step", "np_random"):
            raise InvalidValueError(
                f"games that step together in C have no {name} of their own: "
                "use vectorization_mode='sync'"
            )
        value = self._one.get_wrapper_attr(name)
        if callable(value):
            value = value(*args, **kwargs)
        return (value,) * self.num_envs

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def _seed_games(self, seeds: list[int | None], chosen: Flags) -> None:
        """A game that is given no seed goes on from its last, if it has had one."""
        for index in np.flatnonzero(chosen).tolist():
            if seeds[index] is not None:
                generator, self._seeds[index] = np_random(seeds[index])
                self._games.next_seeds[index] = first_seed(generator)
            elif not self._is_started:
                self._games.next_seeds[index] = first_seed(self.np_random)

    def _advance(self, actions: NDArray[np.integer[Any]]) -> None:
        self._is_started = self._games.step(actions)
        if not self._is_started:
            raise InvalidValueError(NO_TURN)

    def _truncated(self) -> Flags:
        if self._step_limit is None:
            return np.zeros(self.num_envs, np.bool_)
        return self._games.steps >= self._step_limit

    def _start_again(self, is_over: Flags) -> Info:
        """Replaces these games, and returns how they ended, as Gymnasium reports that."""
        if not is_over.any():
            return {}
        observations = np.full(self.num_envs, None, object)
        for index in np.flatnonzero(is_over).tolist():
            observations[index] = self._games.observations[index].copy()
        info = self._info(only=is_over)
        self._advance(np.where(is_over, NEXT_GAME, NO_ACTION))
        return _with_flags({"final_obs": observations, "final_info": info}, is_over)

    def _info(self, only: Flags | None = None) -> Info:
        info: Info = {"action_mask": self._games.masks.copy()}
        if self._config.is_self_play:
            info["seat"] = self._games.seats.astype(int)
            info["rewards"] = self._games.shares.copy()
        if only is None:
            return _with_flags(info, np.ones(self.num_envs, np.bool_))
        for rows in info.values():
            rows[~only] = 0
        return _with_flags(info, only)


def _with_flags(info: Info, has_it: Flags) -> Info:
    """Beside each ``key``, a vector's info has a ``_key`` that says which games it is about."""
    return info | {f"_{key}": has_it.copy() for key in info}


# The checks that both vectors make


def _checked_step_limit(steps: int | None) -> int | None:
    if steps is None or steps == -1:  # which gymnasium.make also takes for no limit
        return None
    return in_range("max_episode_steps", steps, 1)


def _checked_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        allowed = ", ".join(repr(each.value) for each in AutoresetMode)
        raise InvalidValueError(
            f"autoreset_mode must be an AutoresetMode or one of {allowed}, not {brief(mode)}"
        ) from None


def _seed_for_each(seed: Any, num_envs: int) -> list[int | None]:
    if seed is None:
        return [None] * num_envs
    if isinstance(seed, (int, np.integer)):
        seed = range(int(seed), int(seed) + num_envs)
    if not isinstance(seed, (Sequence, np.ndarray)):
        raise wrong_type("seed", "an int, a list of seeds or None", seed)
    if len(seed) != num_envs:
        raise InvalidValueError(
            f"give a seed for each of the {num_envs:,} games, not {len(seed):,}"
        )
    return [checked_seed(each) for each in seed]


def _games_to_reset(options: dict[str, Any] | None, num_envs: int, is_started: bool) -> Flags:
    if not options or "reset_mask" not in options:
        return np.ones(num_envs, np.bool_)
    chosen = np.array(options["reset_mask"])
    if chosen.shape != (num_envs,) or chosen.dtype != np.bool_:
        raise InvalidValueError(f"give a bool in reset_mask for each of the {num_envs:,} games")
    if not is_started and not chosen.all():
        raise ResetNeeded("the first reset() must start every game")
    return chosen


def _checked_actions(given: Any, num_envs: int, players: int) -> NDArray[np.int8]:
    actions = np.array(given)  # a copy, which cannot change once it is checked
    if actions.dtype.kind not in "iu":
        raise TypeError(f"actions must be integers, not {actions.dtype}")
    if actions.shape != (num_envs,):
        raise InvalidValueError(f"actions must have the shape ({num_envs},), not {actions.shape}")
    highest = action_count(players) - 1
    if actions.min() < 0 or actions.max() > highest:
        index = ((actions < 0) | (actions > highest)).argmax()
        raise InvalidValueError(
            f"an action must be from 0 to {highest}, but game {index} was given {actions[index]}"
        )
    return actions.astype(np.int8)


def _check_none_is_over(is_over: Flags) -> None:
    if is_over.any():
        raise ResetNeeded(
            f"game {is_over.argmax()} is over, and autoreset is disabled: "
            "call reset(options={'reset_mask': ...}) to start another"
        )
