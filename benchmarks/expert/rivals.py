"""Whom the learner practises against, and under what rules.

A learner that meets one kind of rival learns only its weak spots, so the kinds are many.
"""

from dataclasses import replace
from random import Random

import numpy as np

from pycards import Rank
from pycards.games import Rules

from .learner import OUTPUT, Learner, decisive
from .native import ROWS, Floats, Player, library

KINDS = "self", "easy", "normal", "hard", "careless", "tidy", "past self", "exploiter"

MIXED_LINE_UPS = 1 / 4  # in the rest, one rival fills all the other seats
HOUSE_RULES = 1 / 12
PAST_SELVES = 20

# A tidy rival takes every sure catch, and else follows two of these. Each weighs some inputs.
SHARED_TASTE: dict[str, float] = {"BIAS": 1_000, "SURE_CATCH": 200}
TASTES: list[dict[str, float]] = [
    {},
    {"HAVE_TWO": 6, "HAVE_THREE": 12},
    {"SURE_MISS": -8},
    {"NEVER_ASKED": 25, "ASKS_SINCE": 1},
    {"EXPECTED": 0.3},
    {"SHOWN": 6},
    {"SHOWN": -6},
]


class Population:
    """``shares`` says how often to draw each of ``KINDS``."""

    def __init__(
        self, shares: dict[str, int], learner: Learner, exploiter: Learner, rng: Random
    ) -> None:
        self._shares = shares
        self._learner = learner
        self._exploiter = exploiter
        self._rng = rng
        self._tidy = [_tidy_network(first, second) for first in TASTES for second in TASTES]
        self._past_selves = [learner.actor.weights.copy()]

    def remember_learner(self) -> None:
        self._past_selves.append(decisive(self._learner.actor.weights))
        del self._past_selves[:-PAST_SELVES]

    def draw_rivals(self, count: int) -> list[Player]:
        if self._rng.random() < MIXED_LINE_UPS:
            return [self._draw_rival() for _ in range(count)]
        return [self._draw_rival()] * count

    def _draw_rival(self) -> Player:
        [kind] = self._rng.choices(list(self._shares), list(self._shares.values()))
        match kind:
            case "self":
                rival = self._learner.player
            case "careless":
                level = self._rng.choice(["normal", "hard"])
                rival = Player(level=level, carelessness=self._rng.uniform(0.1, 0.7))
            case "tidy":
                rival = Player(self._rng.choice(self._tidy))
            case "past self":
                rival = Player(self._rng.choice(self._past_selves))
            case "exploiter":
                rival = Player(self._exploiter.actor.weights)
            case _:
                rival = Player(level=kind)
        return replace(rival, kind=KINDS.index(kind))


def _tidy_network(*tastes: dict[str, float]) -> Floats:
    """A network of one unit, which its bias keeps above zero: a plain weighted sum."""
    weights = np.zeros((len(ROWS), library().UNITS), np.float32)
    weights[OUTPUT, 0] = 1
    for taste in SHARED_TASTE, *tastes:
        for name, weight in taste.items():
            weights[ROWS.index(name), 0] += weight
    return weights


def draw_rules(usual: Rules, seats: int, rng: Random) -> Rules:
    if rng.random() >= HOUSE_RULES:
        return usual
    while True:
        ranks = rng.choice([13, rng.randint(6, 13)])
        hand_size = rng.choice([None, rng.randint(2, 9)])
        if seats * (hand_size or 7) < 4 * ranks:
            return Rules(
                pairs=usual.pairs,
                hand_size=hand_size,
                refill=rng.choice([5, rng.randint(1, 7)]),
                end_when_empty=rng.random() < 0.4,
                ranks=list(Rank)[:ranks],
            )
