"""Plays games between bots, and counts who wins.

``simulate`` plays many games, ``play`` plays one, and ``playouts`` plays on from a position.
"""

from ._play import play
from ._playouts import playouts
from ._referee import BotError
from ._result import PairedResult, Result
from ._simulate import simulate

__all__ = ["BotError", "PairedResult", "Result", "play", "playouts", "simulate"]
