"""Go Fish bots. A bot is a function ``bot(view, rng) -> move``, with ``rng`` its own."""

from ._levels import Bot, easy, expert, hard, normal
from ._memory import known_cards

__all__ = ["Bot", "easy", "expert", "hard", "known_cards", "normal"]
