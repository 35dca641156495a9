"""The games' dialogues, the screens that show them, and saving them."""

from .._deck import Deck
from .screen import Quit, is_lively_terminal, printable
from .setup import Setup

__all__ = ["Quit", "Setup", "is_lively_terminal", "play", "printable", "resume"]

# The dialogues are imported on use, so that other commands do not wait for them.


def play(setup: Setup, deck_class: type[Deck], seed: int | None, file: str | None) -> None:
    from .saving import Saver
    from .start import run

    run(setup, deck_class, Saver.for_new_games(file), seed)


def resume(file: str | None, deck_class: type[Deck], plain: bool) -> None:
    from .saving import Saver
    from .start import run

    saver, sitting = Saver.resuming(file, deck_class)
    run(sitting.setup, deck_class, saver, sitting.seed, sitting, plain)
