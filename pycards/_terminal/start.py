"""Starts or resumes a game, on the screen that suits the terminal."""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace

from .._deck import Deck
from .._errors import InvalidValueError, PycardsError
from ..bots._internal import LEVELS
from .console import can_print, can_redraw, is_interactive, warn
from .dialogue.evening import Evening
from .plain import plain_screen
from .saves.folder import find_save
from .saves.saver import Saver, resume_command
from .screen import Quit, Screen
from .setup import Setup

_FEWEST_COLUMNS = 40
_FEWEST_ROWS = 20


def choose_and_play(deck_class: type[Deck], seed: int | None, plain: bool) -> None:
    """Where there is no table, this is Go Fish."""
    saver = Saver()
    with _screen_for(Setup("gofish", plain=plain), "normal", plain, saver) as screen:
        Evening(screen, saver, deck_class, seed).start_at_the_form()


def play(
    setup: Setup, speed: str, deck_class: type[Deck], seed: int | None, file: str | None
) -> None:
    saver = Saver(file)
    with _screen_for(setup, speed, setup.plain, saver) as screen:
        Evening(screen, saver, deck_class, seed).start_at_the_menu()


def resume(
    wanted: str | None, speed: str, deck_class: type[Deck], level: str | None, plain: bool
) -> None:
    save = find_save(wanted, deck_class)
    playing = save.playing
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
    with _screen_for(playing.setup, speed, plain or playing.setup.plain, saver) as screen:
        Evening(screen, saver, deck_class, playing.seed).start_with(save)


@contextmanager
def _screen_for(setup: Setup, speed: str, plain: bool, saver: Saver) -> Iterator[Screen]:
    """However it is left, it says how to go on with a game that is saved."""
    try:
        with open_screen(setup, speed, plain) as screen:
            yield screen
    except (Quit, KeyboardInterrupt, SystemExit, PycardsError) as leaving:
        way_back = saver.leave()
        if way_back:
            if isinstance(leaving, KeyboardInterrupt):
                print()  # past the ^C
            print(way_back)
        if not isinstance(leaving, Quit):
            raise


def open_screen(
    setup: Setup, speed: str, plain: bool, is_watched: bool = False
) -> AbstractContextManager[Screen]:
    can_draw = not plain and can_redraw(sys.stdout) and can_print("♥╭░★▀")
    if can_draw and is_interactive() and _has_room():
        from .table import open_table  # here, so that plain output does not wait for it to load

        return open_table(setup, speed)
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
