"""One game of Go Fish as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete

from .._cards import plural
from .._checks import brief, in_range
from .._deck import MAX_SEED
from .._errors import InvalidValueError
from ..arena._internal import Referee
from ..bots import Bot
from ..games import GoFish, Rules
from ..games._internal import MAX_PLAYERS, MIN_PLAYERS, check_enough, rules_in_force
from ._encoding import (
    Mask,
    Observation,
    action_count,
    checked_action,
    encode,
    move_for,
    observation_space,
)

_MOST_DEALS = 10_000  # as in csrc/engine/envs.h
NO_TURN = "under these rules every game ends before the learner can move: deal fewer cards"


class RenderModeError(InvalidValueError, TypeError):
    """Stable-Baselines3 offers ``"rgb_array"``, and tries again without it on a ``TypeError``."""


class GoFishEnv(gymnasium.Env[Observation, Any]):
    """The learner has one seat, drawn anew for each game, and ``opponent`` has the others."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        players: int = 2,
        rules: Rules | None = None,
        opponent: Bot | str = "normal",
        render_mode: str | None = None,
    ) -> None:
        self.players = in_range("players", players, MIN_PLAYERS, MAX_PLAYERS)
        self.rules = rules_in_force("gofish", rules)
        check_enough("gofish", self.rules, self.players)
        if render_mode not in (None, "ansi"):
            raise RenderModeError(f"render_mode must be 'ansi' or None, not {brief(render_mode)}")
        self.render_mode = render_mode
        self.observation_space = observation_space(self.players)
        self.action_space = Discrete(action_count(self.players))

        self._referee = Referee([opponent] * self.players)
        self._mask: Mask | None = None
        self._is_playing = False
        self._seed_source: np.random.Generator | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        if self._seed_source is not self.np_random:
            self._seed_source, self._next_seed = self.np_random, first_seed(self.np_random)
        self._is_playing = False
        for _ in range(_MOST_DEALS):  # passing over any game that ends before the learner moves
            game_seed, self._next_seed = self._next_seed, (self._next_seed + 1) & MAX_SEED
            game = GoFish(game_seed, players=self.players, rules=self.rules)
            self._seat: int = self._referee.start(game, game_seed).choice(range(self.players))
            self._play_opponents()
            if self._is_playing:
                return self._observe()
        raise InvalidValueError(NO_TURN)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        action = checked_action(action, self.players)
        if not self._is_playing:
            raise ResetNeeded("no game is under way: call reset() to start one")
        self._is_playing, reward, game = False, -1.0, self._referee.game
        if self.action_masks()[action]:
            game.play(move_for(action, self._seat, self.players))
            self._play_opponents()
            reward = 1 / len(game.winners) if self._seat in game.winners else 0.0
        observation, info = self._observe()
        return observation, reward, not self._is_playing, False, info

    def action_masks(self) -> Mask:
        """For each action, 1 if it is legal now."""
        if self._mask is None:
            raise ResetNeeded("there is no game yet: call reset() to start one")
        return self._mask.copy()

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        self.action_masks()  # raises before the first game
        view = self._referee.game.view(self._seat)
        lines = [f"Pile: {view.pile_size}"]
        for seat, (size, books) in enumerate(zip(view.hand_sizes, view.books, strict=True)):
            hand = " ".join(map(str, view.hand)) if seat == view.seat else f"{size} hidden"
            name = f"Seat {seat}{' (learner)' * (seat == view.seat)}"
            lines.append(
                f"{name}: {hand or 'no cards'}. Books: {', '.join(map(plural, books)) or 'none'}."
            )
        return "\n".join(lines) + "\n"

    def _play_opponents(self) -> None:
        referee = self._referee
        referee.supervise(
            lambda: referee.play_on(self._seat), lambda seed: "an environment", can_replay=False
        )
        self._is_playing = not referee.game.over

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        observation, self._mask = encode(self._referee.game.view(self._seat))
        return observation, {"action_mask": self.action_masks()}


def first_seed(generator: np.random.Generator) -> int:
    """Later games take the seeds after this one, so that C can deal them without numpy."""
    return int(generator.integers(2**64, dtype=np.uint64))
