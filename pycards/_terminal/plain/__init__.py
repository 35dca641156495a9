"""The plain screen: a line at a time, for pipes, scripts and screen readers.

What it prints for a released command never changes.
"""

from ..setup import Setup
from .dealer import DealerScreen
from .gofish import ClassicGoFishScreen, GoFishScreen
from .joker import JokerScreen
from .screen import PlainScreen


def plain_screen(setup: Setup, *, is_watched: bool, can_clear: bool) -> PlainScreen:
    is_classic = setup.is_classic and not is_watched
    screen_class: type[PlainScreen]
    if setup.game == "joker":
        screen_class = DealerScreen if is_classic else JokerScreen
    else:
        screen_class = ClassicGoFishScreen if is_classic else GoFishScreen
    return screen_class(setup, can_clear)
