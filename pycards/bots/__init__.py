"""Go Fish bots.

A ``Bot`` is a function ``bot(view, rng)``. It gets its seat's ``View`` and a ``random.Random`` of
its own, and returns a rank or ``(rank, target)``. For a bare rank, the arena picks the target.

>>> from random import Random
>>> from pycards.games import GoFish
>>> game = GoFish(seed=1)
>>> hard(game.view(game.player), Random(1)) in game.legal_moves
True

From weakest to strongest, the built-in bots are ``easy``, ``normal``, ``hard`` and ``expert``.
"""

from ._levels import Bot, easy, expert, hard, normal
from ._memory import KnownCards, known_cards

__all__ = ["Bot", "KnownCards", "easy", "expert", "hard", "known_cards", "normal"]
