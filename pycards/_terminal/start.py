"""Picks the screen and the dialogue that suit a table."""

import sys
from dataclasses import replace

from .._deck import Deck
from .dealer import DealerDialogue
from .gofish import GoFishDialogue
from .joker import JokerDialogue
from .saving import Saver
from .screen import Screen, can_print, is_lively_terminal
from .setup import Setup, clean_name
from .sitting import Sitting


def run(
    setup: Setup,
    deck_class: type[Deck],
    saver: Saver,
    first_seed: int | None,
    resumed: Sitting | None = None,
    plain: bool = False,
) -> None:
    screen = _open_screen(plain or setup.plain)
    if setup.game == "gofish":
        GoFishDialogue(screen, setup, saver).run(deck_class, first_seed, resumed)
        return
    dialogue = DealerDialogue if setup.is_classic else JokerDialogue
    if not setup.names:
        name = setup.name
        if name is None:
            screen.rules = dialogue(screen, setup, saver).rules()
            name = screen.ask("Enter your name:", str, can_quit=False)
        setup = replace(setup, name=clean_name(name) or "Player")
    dialogue(screen, setup, saver).run(deck_class, first_seed, resumed)


def _open_screen(plain: bool) -> Screen:
    if plain or not is_lively_terminal(sys.stdout) or not can_print("♥╭░★"):
        return Screen()
    from .drawn import DrawnScreen  # here, so that plain output does not wait for rich to load

    return DrawnScreen()
