"""Starts or resumes a game, on the screen that suits the terminal."""

import os
import sys
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

from .._deck import Deck
from .._errors import InvalidValueError, PycardsError
from ..bots._internal import LEVELS
from .console import can_print, can_redraw, is_interactive, warn
from .dialogue.evening import Evening, new_seed
from .plain import plain_screen
from .saves.content import GameInPlay
from .saves.folder import find_save
from .saves.saver import Saver, resume_command
from .screen import Quit, Screen
from .setup import Setup

_FEWEST_COLUMNS = 40
_FEWEST_ROWS = 20


def play(setup: Setup, deck_class: type[Deck], seed: int | None, file: str | None) -> None:
    if seed is None:
        seed = new_seed()
    _run(setup, deck_class, Saver(file), seed, None, setup.plain)


def resume(wanted: str | None, deck_class: type[Deck], level: str | None, plain: bool) -> None:
    path, content, playing = find_save(wanted, deck_class)
    if level and playing.setup.game == "joker":
        raise InvalidValueError("that is a game of Joker, which has no --level")
    if level:
        playing.setup = replace(playing.setup, level=level)
    elif playing.setup.level not in LEVELS:
        bot = playing.setup.level
        raise PycardsError(
            f"that game was played against the bot {bot}, and a save never loads code. "
            f"If you trust the bot, go on with `{resume_command(wanted, bot)}`"
        )
    saver = Saver()
    saver.use(path, content)
    _run(playing.setup, deck_class, saver, playing.seed, playing, plain or playing.setup.plain)


def _run(
    setup: Setup,
    deck_class: type[Deck],
    saver: Saver,
    seed: int,
    resumed: GameInPlay | None,
    plain: bool,
) -> None:
    try:
        with open_screen(setup, plain) as screen:
            Evening(screen, saver, deck_class, seed).run(resumed)
    except (Quit, KeyboardInterrupt, SystemExit, PycardsError) as leaving:
        way_back = saver.leave()
        if way_back:
            if isinstance(leaving, KeyboardInterrupt):
                print()  # past the ^C
            print(way_back)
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
