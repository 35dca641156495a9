"""The built-in bots. With two seats each returns a rank, and with more a target too."""

from collections.abc import Callable
from random import Random

from .._cards import Rank
from ..games import Ask, View
from . import _duel, _expert, _party
from ._memory import check_to_move, recall
from ._reasons import Advice

Bot = Callable[[View[Rank], Random], Ask]

MOVE_TIMEOUT = 10  # seconds that a user's bot has for a move, unless it is given others


def easy(view: View[Rank], rng: Random) -> Rank | tuple[Rank, int]:
    """Ask for any rank in the hand, of any seat, at random.

    Like each built-in bot, it returns a rank at two seats, and ``(rank, target)`` at more.
    """
    check_to_move(view)
    rank = rng.choice(view.legal_moves)
    if len(view.hand_sizes) == 2:
        return rank
    return rank, rng.choice(view.targets(rank))


def normal(view: View[Rank], rng: Random) -> Rank | tuple[Rank, int]:
    """Ask for a rank that another is known to hold, else one held three times, else any.

    Within each of those, it takes the ask that it made least recently.
    """
    every = recall(view)
    options = [facts for facts in every if facts.held]
    if not options:
        options = [facts for facts in every if facts.in_hand == 3]
    if not options:
        options = every
    oldest = min([facts.last_asked for facts in options])
    ask = rng.choice([facts for facts in options if facts.last_asked == oldest])
    return as_move(view, ask.rank, ask.target)


def hard(view: View[Rank], rng: Random) -> Rank | tuple[Rank, int]:
    """Take the catches that are safe to take, and otherwise give little away.

    It remembers every ask, and follows a short list of rules. The games' hints come from it.
    """
    rank, target, _ = rng.choice(best_asks(view))
    return as_move(view, rank, target)


def expert(view: View[Rank], rng: Random) -> Rank | tuple[Rank, int]:
    """Make the ask that a small network, which learned the game by playing it, rates best.

    It is the strongest of the built-in bots, and needs no numpy.
    """
    rank, target = rng.choice(_expert.best_asks(view))
    return as_move(view, rank, target)


def as_move(view: View[Rank], rank: Rank, target: int) -> Rank | tuple[Rank, int]:
    if len(view.hand_sizes) == 2:
        return rank
    return rank, target


def best_asks(view: View[Rank]) -> list[Advice]:
    """The asks that hard chooses among, which also give a person hints."""
    if len(view.hand_sizes) == 2 and not view.rules.pairs:
        return _duel.best_asks(view)
    return _party.best_asks(view)


# In the order of csrc/engine/rules.h.
LEVELS: dict[str, Bot] = {"easy": easy, "normal": normal, "hard": hard, "expert": expert}


def is_built_in(bot: object) -> bool:
    return bot is easy or bot is normal or bot is hard or bot is expert
