"""What later layers may use of the arena, beyond the public names."""

from ._engine import can_play, extension, lineup
from ._loading import Loaded, load_bot, load_bots, load_functions, names_a_file
from ._referee import Referee, move_of
from ._tracebacks import describe_error

__all__ = [
    "Loaded",
    "Referee",
    "can_play",
    "describe_error",
    "extension",
    "lineup",
    "load_bot",
    "load_bots",
    "load_functions",
    "move_of",
    "names_a_file",
]
