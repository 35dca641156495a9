"""A user's classes and functions, which the stored pickles name."""

import numpy as np

from pycards import Deck, Rank
from pycards.games import GoFish


class Hand(Deck):
    def __init__(self, owner):
        super().__init__("AS KD")
        self.owner = owner


class Scored(GoFish):
    score = 0


def blind(view, rng):
    return rng.choice(view.legal_moves)


def asks_for_twos(view, rng):
    return Rank.TWO


def last_legal(observation, mask):
    return np.flatnonzero(mask)[-1]
