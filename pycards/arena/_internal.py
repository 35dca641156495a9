"""What later layers may use of the arena, beyond the public names."""

from ._engine import can_play, extension, lineup
from ._loading import load_bot, load_function
from ._referee import Referee, describe_error, move_of

__all__ = [
    "Referee",
    "can_play",
    "describe_error",
    "extension",
    "lineup",
    "load_bot",
    "load_function",
    "move_of",
]
