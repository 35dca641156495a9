"""The three built-in bots."""

from collections.abc import Callable
from random import Random

from .._cards import Rank
from ..games import View
from ._advice import best_asks
from ._memory import recall

Bot = Callable[[View[Rank], Random], Rank | int | str]


def easy(view: View[Rank], rng: Random) -> Rank:
    """Asks for any rank that it holds."""
    return rng.choice(view.legal_moves)


def normal(view: View[Rank], rng: Random) -> Rank:
    """Asks for a rank that the other is known to hold, else one held three times, else any.

    Within each of those, it takes the rank that it asked for least recently.
    """
    every = recall(view)
    options = [f for f in every if f.other_holds] or [f for f in every if f.held == 3] or every
    oldest = min(facts.last_asked for facts in options)
    return rng.choice([facts.rank for facts in options if facts.last_asked == oldest])


def hard(view: View[Rank], rng: Random) -> Rank:
    """Takes the catches that are safe to take, gives little away, and sprints at the end."""
    return rng.choice(best_asks(view))[0]


LEVELS: dict[str, Bot] = {"easy": easy, "normal": normal, "hard": hard}
