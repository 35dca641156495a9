"""Prints and reads lines. A subclass has one game's wording."""

import contextlib
import dataclasses
import os
import select
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..._cards import SUIT_LETTERS, SUIT_SYMBOLS, Card
from ...games import GoFish, Joker, View
from ..console import can_print
from ..screen import LONGEST_LINE, QUIET_SECONDS, Question, Quit, Screen
from ..setup import Setup
from ..wording import ending_of

_SYMBOLS_TO_LETTERS = str.maketrans(SUIT_SYMBOLS, SUIT_LETTERS)


class PlainScreen(Screen):
    def __init__(self, setup: Setup, can_clear: bool) -> None:
        super().__init__(setup)
        self._can_clear = can_clear
        self._has_symbols = can_print(SUIT_SYMBOLS)
        self._last_character = ""  # of piped input
        if self.is_interactive:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  (loading it gives input() line editing)

    def say(self, text: str = "") -> None:
        print(text if self._has_symbols else text.translate(_SYMBOLS_TO_LETTERS))

    @contextlib.contextmanager
    def hands_hidden(self, view: View[Any]) -> Iterator[None]:
        hide = _clear_terminal if self._can_clear else self.say
        hide()
        if self._can_clear and self.is_interactive:
            while _hears_a_key():  # an Enter hit too early would show the next hand
                pass
        yield
        hide()

    def finish(self, view: View[Any], footnote: str) -> None:
        self.show_result(view)
        if footnote:
            self.say(footnote)

    def show_result(self, view: View[Any]) -> None:
        ending = ending_of(view, self.setup, self.book_noun)
        self.say()
        self.say("\n".join(ending.lines(self.names)))

    def watch(self, positions: Sequence[GoFish | Joker], footnote: str) -> None:
        self.introduce()
        told = 0
        for game in positions:
            self.tell(dataclasses.replace(game.view(0), history=game.history), told)
            told = len(game.history)
            for seat, name in enumerate(self.names):
                self.say(f"  {name}: {in_symbols(game.view(seat).hand)}")
        if positions[-1].over:
            self.show_result(positions[-1].view(0))
        if footnote:
            self.say(footnote)

    def show_options(self, question: Question[Any]) -> None:
        for key, option in question.options.items():
            self.say(f"{key}. {option}")

    def read_line(self, question: Question[Any]) -> str:
        if self.is_interactive:
            try:
                return input(question.prompt + " ")
            except EOFError:
                print()
                raise Quit from None
        print(question.prompt, flush=True)  # a whole line, as no echo will end it
        return self._read_piped_line()

    def _read_piped_line(self) -> str:
        """A character at a time: after a bare CR, a wait to see if LF follows might not end."""
        line = ""
        character = sys.stdin.read(1)
        if character == "\n" and self._last_character == "\r":
            character = sys.stdin.read(1)
        if not character:
            raise Quit
        while character not in ("\r", "\n", ""):
            if len(line) <= LONGEST_LINE:
                line += character
            character = sys.stdin.read(1)
        self._last_character = character
        return line


def in_symbols(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards)) or "(none)"


def _clear_terminal() -> None:
    """Its screen and its scrollback."""
    if sys.platform == "win32":
        sys.stdout.flush()
        os.system("cls")
    else:
        print("\x1b[H\x1b[2J\x1b[3J", end="", flush=True)


def _hears_a_key() -> bool:
    """Listens for a while, and discards what it hears."""
    if sys.platform == "win32":
        import msvcrt

        time.sleep(QUIET_SECONDS)
        has_heard = msvcrt.kbhit()
        while msvcrt.kbhit():
            msvcrt.getwch()
        return has_heard
    else:
        import termios

        ready, _, _ = select.select([sys.stdin], [], [], QUIET_SECONDS)
        termios.tcflush(sys.stdin, termios.TCIFLUSH)
        return bool(ready)
