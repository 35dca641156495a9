"""Go Fish bots. A bot is a function ``bot(view, rng) -> move``, with ``rng`` its own."""

from ._levels import easy, hard, normal

__all__ = ["easy", "hard", "normal"]
