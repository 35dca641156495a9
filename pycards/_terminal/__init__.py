"""The games' dialogues, and the screens that show them."""

import os
import sys
from typing import TextIO

from .gofish import GoFishDialogue
from .joker import JokerDialogue
from .screen import Quit, Screen, can_print, printable

__all__ = [
    "GoFishDialogue",
    "JokerDialogue",
    "Quit",
    "is_lively_terminal",
    "open_screen",
    "printable",
]


def is_lively_terminal(stream: TextIO) -> bool:
    """Whether the stream is a terminal that can do more than print lines."""
    return stream.isatty() and os.environ.get("TERM", "").lower() not in ("dumb", "unknown")


def open_screen(plain: bool) -> Screen:
    if plain or not is_lively_terminal(sys.stdout) or not can_print("♥╭░★"):
        return Screen()
    from .table import Table  # here, so that plain output does not wait for rich to load

    return Table()
