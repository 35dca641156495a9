"""Go Fish bots. A bot is a function ``bot(view, rng) -> move``, with ``rng`` its own."""

from ._advice import best_asks as best_asks
from ._levels import LEVELS as LEVELS
from ._levels import Bot as Bot
from ._levels import easy, hard, normal

__all__ = ["easy", "hard", "normal"]
