"""Plain lines as a `Screen`: it prints, reads and clears. A `Teller` has each game's wording."""

import contextlib
import os
import select
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ...games import GoFish, Joker, View
from ..choices import Button, FormChoices, Unfinished
from ..console import can_redraw
from ..history import with_nothing_hidden
from ..screen import LONGEST_LINE, QUIET_SECONDS, DealStage, Question, Quit, Screen
from ..setup import GameSetup
from .dealer import DealerTeller
from .form import PlainForm
from .gofish import ClassicGoFishTeller, GoFishTeller
from .joker import JokerTeller
from .teller import Teller, say


class PlainScreen(Screen):
    def __init__(self, setup: GameSetup) -> None:
        super().__init__(setup)
        self._last_character = ""  # of piped input
        if self.is_interactive:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  (loading it gives input() line editing)

    @property
    def _teller(self) -> Teller:
        teller_class = _teller_class(self.setup, self.setup.is_classic)
        return teller_class(self.setup, is_spoken=self.is_interactive)

    def say(self, text: str) -> None:
        say(text)

    def show_books(self, view: View[Any], seats: Sequence[int]) -> None:
        if self.setup.is_classic:
            ClassicGoFishTeller(self.setup).show_books(view, seats)
        else:
            super().show_books(view, seats)

    @property
    def offers_the_form(self) -> bool:
        return not self.setup.has_menus

    def fill_in_form(
        self, choices: FormChoices, unfinished: Unfinished | None, can_go_back: bool
    ) -> tuple[FormChoices, Button]:
        form = PlainForm(self, choices, unfinished)
        button = form.run()
        return form.choices, button

    # The course of a game

    def introduce(self) -> None:
        self._teller.introduce()

    def show_deal(self, view: View[Any], stage: DealStage) -> None:
        DealerTeller(self.setup, is_spoken=self.is_interactive).show_deal(view, stage)

    def tell(self, view: View[Any], start: int) -> None:
        self._teller.tell(view, start)

    def show_turn(self, view: View[Any]) -> None:
        self._teller.show_turn(view)

    def hide_hand(
        self, public: View[Any], start: int, wait_for_enter: Callable[[], object]
    ) -> None:
        """No timer suits a screen reader, which may be far behind."""
        _wait_for_quiet()
        wait_for_enter()
        _clear_terminal()
        self.tell(public, start)

    @contextlib.contextmanager
    def handing_over(self, public: View[Any], seat: int) -> Iterator[None]:
        say()
        if self.is_interactive:
            _wait_for_quiet()
        yield
        if self.is_interactive:  # as the moves are told again, with this person's own cards
            _clear_terminal()
        else:
            say()

    def record_result(self, view: View[Any], footnote: str) -> None:
        self._teller.show_result(view)
        if footnote:
            say(footnote)

    def celebrate(self, view: View[Any], footnote: str) -> None:
        if self.is_interactive:
            say(f"{self.score.in_words(self.setup)[0]}.")

    def watch(self, positions: Sequence[GoFish | Joker], footnote: str) -> None:
        teller = _teller_class(self.setup, is_classic=False)(self.setup)
        teller.introduce()
        told = 0
        for game in positions:
            teller.tell(with_nothing_hidden(game), told)
            told = len(game.history)
            for seat, name in enumerate(self.names):
                say(f"  {name}: {teller.cards(game.view(seat).hand)}")
        if positions[-1].over:
            teller.show_result(positions[-1].view(0))
        if footnote:
            say(footnote)

    # Questions

    def show_options(self, question: Question[Any]) -> None:
        if question.heading:
            say(question.heading)
        for key, option in question.options.items():
            say(f"{key}. {option}")

    def read_line(self, question: Question[Any]) -> str:
        if self.is_interactive:
            suggested = self._suggestion
            self._suggestion = ""
            if suggested:
                say(f"Hit Enter for: {suggested}")
            try:
                return input(question.prompt + " ") or suggested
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


def _teller_class(setup: GameSetup, is_classic: bool) -> type[Teller]:
    if setup.kind.has_asks:
        return ClassicGoFishTeller if is_classic else GoFishTeller
    return DealerTeller if is_classic else JokerTeller


def _clear_terminal() -> None:
    """Its screen and its scrollback. One that only prints lines is scrolled clear."""
    if not can_redraw(sys.stdout):
        print("\n" * shutil.get_terminal_size().lines)
    elif sys.platform == "win32":
        sys.stdout.flush()
        os.system("cls")
    else:
        print("\x1b[H\x1b[2J\x1b[3J", end="", flush=True)


def _wait_for_quiet() -> None:
    """So that an Enter which is held down, or hit too early, neither hides nor shows a hand."""
    while _hears_a_key():
        pass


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
