"""Starts or resumes a game, on the screen that suits the terminal."""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace

from .._deck import Deck
from .._errors import InvalidValueError, PycardsError
from ..bots import Bot
from ..bots._internal import LEVELS, MOVE_TIMEOUT
from .choices import FormChoices
from .console import can_print, can_redraw, is_interactive, warn
from .dialogue.evening import Evening
from .plain import PlainScreen
from .saves.folder import StateFolder
from .saves.saver import Saver, resume_command
from .screen import Quit, Screen
from .setup import GameSetup

_FEWEST_COLUMNS = 40
_FEWEST_ROWS = 20


def choose_and_play(
    title: str | None, deck_class: type[Deck], seed: int | None, dealer: int | None, plain: bool
) -> None:
    """Through a pipe there is no form, and this is the classic dialogue of the game."""
    chosen = FormChoices().games()[title or "Go Fish"].setup()
    if not is_interactive():
        setup = GameSetup(chosen.game, rules=chosen.rules, dealer=dealer, plain=plain)
        play(setup, "normal", deck_class, seed, None)
        return
    saver = Saver(StateFolder(deck_class))
    with _screen_for(replace(chosen, plain=plain), "normal", plain, saver) as screen:
        Evening(screen, saver, seed).start_at_the_form(title, dealer)


def play(
    setup: GameSetup, speed: str, deck_class: type[Deck], seed: int | None, file: str | None
) -> None:
    saver = Saver(StateFolder(deck_class), file)
    own_bot = _load(setup.level)
    with _screen_for(setup, speed, setup.plain, saver) as screen:
        Evening(screen, saver, seed, own_bot).start_at_the_menu()


def resume(
    wanted: str | None, speed: str, deck_class: type[Deck], level: str | None, plain: bool
) -> None:
    saver = Saver(StateFolder(deck_class))
    save = saver.folder.find(wanted)
    playing = save.playing
    if level and not playing.setup.kind.has_levels:
        raise InvalidValueError(
            f"that is a game of {playing.setup.kind.title}, which has no --level"
        )
    if level:
        playing.setup = replace(playing.setup, level=level)
    elif playing.setup.level not in LEVELS:
        bot = playing.setup.level
        raise PycardsError(
            f"that game was played against the bot {bot}, and a save never loads code. "
            f"If you trust the bot, go on with `{resume_command(wanted, bot)}`"
        )
    own_bot = _load(playing.setup.level)
    with _screen_for(playing.setup, speed, plain or playing.setup.plain, saver) as screen:
        Evening(screen, saver, own_bot=own_bot).start_with(save)


def _load(level: str) -> Bot | None:
    """A user's bot may change the working folder, so call this once every path is resolved."""
    if level in LEVELS:
        return None
    from ..arena._internal import load_bot  # here, as most games do without the arena

    return load_bot(level, MOVE_TIMEOUT)


@contextmanager
def _screen_for(setup: GameSetup, speed: str, plain: bool, saver: Saver) -> Iterator[Screen]:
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


def open_screen(setup: GameSetup, speed: str, plain: bool) -> AbstractContextManager[Screen]:
    can_draw = not plain and is_interactive() and can_redraw(sys.stdout) and can_print("♥╭░★▀")
    if can_draw and _has_room():
        from .table import open_table  # here, so that plain output does not wait for it to load

        return open_table(setup, speed)
    return nullcontext(PlainScreen(setup))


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
