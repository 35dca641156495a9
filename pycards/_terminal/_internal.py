"""What the commands that play or show a game use."""

from .naming import split_names
from .saves.folder import list_saves
from .setup import SPEEDS, Setup
from .start import choose_and_play, play, resume
from .watching import watch_bots, watch_file

__all__ = [
    "SPEEDS",
    "Setup",
    "choose_and_play",
    "list_saves",
    "play",
    "resume",
    "split_names",
    "watch_bots",
    "watch_file",
]
