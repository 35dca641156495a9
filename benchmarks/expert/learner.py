"""An actor, which chooses asks, and a critic, which judges them. Adam improves both."""

from collections.abc import Sequence

import numpy as np

from pycards.games import Rules

from .native import ROWS, Floats, Lesson, Player, library, play_games

ACTOR_RATE = 0.01
CRITIC_RATE = 0.005
FIRST_CURIOSITY = 0.004
LAST_CURIOSITY = 0.0005

OUTPUT = ROWS.index("OUTPUT")


class Network:
    """Weights, and the means by which Adam steers them."""

    MOMENTUM = 0.9
    MEMORY = 0.99  # of the gradient's size

    def __init__(self, rows: int, input_sizes: Floats, rng: np.random.Generator) -> None:
        # A large input, such as the size of the pile, gets small weights that move in small steps.
        self._scales = np.ones((rows, 1), np.float32)
        self._scales[: len(input_sizes), 0] /= input_sizes

        self.weights = rng.standard_normal((rows, library().UNITS), np.float32)
        self.weights *= 0.25 * self._scales
        self.weights[OUTPUT:] *= 0.2  # so that it begins with no strong opinions
        self.gradient = np.zeros_like(self.weights)
        self._mean = np.zeros_like(self.weights)
        self._mean_square = np.zeros_like(self.weights)
        self._steps = 0

    def climb(self, rate: float) -> None:
        """Takes one step up the gradient, and clears it."""
        self._steps += 1
        self._mean += (1 - self.MOMENTUM) * (self.gradient - self._mean)
        self._mean_square += (1 - self.MEMORY) * (np.square(self.gradient) - self._mean_square)
        mean = self._mean / (1 - self.MOMENTUM**self._steps)
        mean_square = self._mean_square / (1 - self.MEMORY**self._steps)
        self.weights += rate * self._scales * mean / (np.sqrt(mean_square) + 1e-3)
        self.gradient.fill(0)


class Learner:
    def __init__(self, input_sizes: Floats, seed: int) -> None:
        rng = np.random.default_rng(seed)
        self.actor = Network(len(ROWS), input_sizes, rng)
        self.critic = Network(library().CRITIC_ROWS, input_sizes, rng)
        self.player = Player(self.actor.weights, is_learning=True)
        self._curiosity = FIRST_CURIOSITY

    def practise(self, rivals: Sequence[Player], rules: Rules, seeds: range) -> None:
        """Plays a game on each seed, and keeps what they teach for the next ``update``."""
        gradients = self.actor.gradient, self.critic.gradient
        lesson = Lesson(self.critic.weights, *gradients, self._curiosity)
        play_games([self.player, *rivals], rules, seeds, lesson)

    def update(self, share_left: float) -> None:
        """As the training that is left runs from 1 to 0, it explores less and settles down."""
        pace = min(1, 2 * share_left)
        self.actor.climb(ACTOR_RATE * pace)
        self.critic.climb(CRITIC_RATE * max(pace, 0.2))
        self._curiosity = LAST_CURIOSITY + (FIRST_CURIOSITY - LAST_CURIOSITY) * share_left


def decisive(weights: Floats) -> Floats:
    """A copy whose scores are so far apart that it makes its best ask, as the expert does."""
    copy = weights.copy()
    copy[OUTPUT] *= 10_000
    return copy
