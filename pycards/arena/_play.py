"""Plays one game between bots."""

from collections.abc import Sequence

from .._deck import Seed, seed_number
from ..bots import Bot
from ..bots._internal import MOVE_TIMEOUT
from ..games import GoFish, Rules
from ..games._internal import check_enough, rules_in_force
from ._loading import checked_bots
from ._referee import Referee
from ._watchdog import checked_seconds


def play(
    bots: Sequence[Bot | str],
    seed: Seed = None,
    *,
    rules: Rules | None = None,
    move_timeout: float | None = MOVE_TIMEOUT,
) -> GoFish:
    """Play one game of Go Fish, with the bots in seat order, and return it finished.

    >>> game = play(["hard", "easy"], seed=1)
    >>> game.over, game.winners
    (True, (1,))

    The bots, ``rules`` and ``move_timeout`` are as for ``simulate``. It is the very game that
    ``simulate`` plays with that seating and that game's seed, so it also replays a ``BotError``.
    """
    bots = checked_bots(bots)
    seed = seed_number(seed, 64)
    rules = rules_in_force("gofish", rules)
    check_enough("gofish", rules, len(bots))
    referee = Referee(bots, checked_seconds(move_timeout))
    referee.deal(seed, rules)
    referee.supervise(referee.play_on, lambda seed: f"the game with seed {seed}")
    return referee.game_on_decks()
