"""Go Fish bots. A bot is a function ``bot(view, rng) -> move``, with ``rng`` its own."""

from ._levels import Bot, easy, hard, normal

__all__ = ["Bot", "easy", "hard", "normal"]
