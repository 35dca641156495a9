"""What the commands that play or show a game use."""

from .choices import FormChoices
from .naming import split_names
from .saves.listing import delete_save, list_saves
from .setup import SPEEDS, GameSetup
from .start import choose_and_play, play, resume
from .watching import watch_bots, watch_file

__all__ = [
    "SPEEDS",
    "FormChoices",
    "GameSetup",
    "choose_and_play",
    "delete_save",
    "list_saves",
    "play",
    "resume",
    "split_names",
    "watch_bots",
    "watch_file",
]
