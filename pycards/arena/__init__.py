"""Plays many games between bots, and counts who wins."""

from ._match import BotError
from ._result import Result
from ._simulate import simulate

__all__ = ["BotError", "Result", "simulate"]
