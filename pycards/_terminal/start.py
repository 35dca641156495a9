"""Starts or resumes a game, on the screen that suits the terminal."""

import os
import sys
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

from .._deck import Deck
from .._errors import InvalidValueError, PycardsError
from ..bots._internal import LEVELS
from .console import as_argument, can_print, can_redraw, command_line, is_interactive, warn
from .dialogue.gofish import GoFishDialogue
from .dialogue.joker import DealerDialogue, JokerDialogue
from .plain import plain_screen
from .saves.content import Sitting
from .saves.folder import find_save
from .saves.saver import Saver
from .screen import Quit, Screen
from .setup import Setup

_FEWEST_COLUMNS, _FEWEST_ROWS = 40, 20


def play(setup: Setup, deck_class: type[Deck], seed: int | None, file: str | None) -> None:
    _run(setup, deck_class, Saver.for_new_games(file), seed, None, setup.plain)


def resume(wanted: str | None, deck_class: type[Deck], level: str | None, plain: bool) -> None:
    path, content, sitting = find_save(wanted, deck_class)
    if level and sitting.setup.game == "joker":
        raise InvalidValueError("that is a game of Joker, which has no --level")
    if level:
        sitting.setup = replace(sitting.setup, level=level)
    elif (bot := sitting.setup.level) not in LEVELS:
        command = command_line("resume", *[as_argument(wanted)] * bool(wanted), "--level", bot)
        raise PycardsError(
            f"that game was played against the bot {bot}, and a save never loads code. "
            f"If you trust the bot, go on with `{command}`"
        )
    setup = sitting.setup
    _run(setup, deck_class, Saver(path, content), sitting.seed, sitting, plain or setup.plain)


def _run(
    setup: Setup,
    deck_class: type[Deck],
    saver: Saver,
    seed: int | None,
    resumed: Sitting | None,
    plain: bool,
) -> None:
    joker = DealerDialogue if setup.is_classic else JokerDialogue
    dialogue = joker if setup.game == "joker" else GoFishDialogue
    try:
        with open_screen(setup, plain) as screen:
            dialogue(screen, saver).run(deck_class, seed, resumed)
    except (Quit, KeyboardInterrupt, SystemExit, PycardsError) as leaving:
        if way_back := saver.leave():
            print("\n" * isinstance(leaving, KeyboardInterrupt) + way_back)
        if not isinstance(leaving, Quit):
            raise


def open_screen(
    setup: Setup, plain: bool, is_watched: bool = False
) -> AbstractContextManager[Screen]:
    can_draw = not plain and can_redraw(sys.stdout) and can_print("♥╭░★")
    if can_draw and is_interactive() and _has_room():
        from .table import open_table  # here, so that plain output does not wait for it to load

        return open_table(setup)
    return nullcontext(plain_screen(setup, is_watched=is_watched, can_clear=can_draw))


def _has_room() -> bool:
    try:
        columns, rows = os.get_terminal_size()
    except OSError:  # Windows takes NUL for a terminal
        return False
    if 0 < columns < _FEWEST_COLUMNS or 0 < rows < _FEWEST_ROWS:  # 0 is a size that nobody set
        warn(
            f"the table needs {_FEWEST_COLUMNS} columns and {_FEWEST_ROWS} rows, but this terminal "
            f"has {columns} and {rows}, so the game is in plain lines"
        )
        return False
    return True
