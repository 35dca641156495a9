"""Plain text in and out: for pipes, dumb terminals and screen readers."""

import contextlib
import sys
from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from .. import InvalidValueError
from .._cards import SUIT_LETTERS, SUIT_SYMBOLS, Card, describe, plain

Answer = TypeVar("Answer")

LONGEST_LINE = 1_000

_SYMBOLS_TO_LETTERS = str.maketrans(SUIT_SYMBOLS, SUIT_LETTERS)


class Quit(Exception):
    """The person typed ``quit``, or the input ended."""


def can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def printable(text: str) -> str:
    """The text on one line, without anything that a terminal would take as a command."""
    joiners = "\u200c\u200d"  # some scripts and emoji need them
    return "".join(each for each in " ".join(text.split()) if each.isprintable() or each in joiners)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


class Screen:
    def __init__(self) -> None:
        self.rules = ""  # what `help` prints
        self._has_symbols = can_print(SUIT_SYMBOLS)
        self._is_interactive = sys.stdin.isatty() and sys.stdout.isatty()
        if self._is_interactive:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  (loading it gives input() line editing)

    def say(self, text: str = "") -> None:
        print(text if self._has_symbols else text.translate(_SYMBOLS_TO_LETTERS))

    def announce(self, text: str) -> None:
        self.say(text)

    def pause(self) -> None:
        """Gives a person time to follow the computer. Plain output never waits."""

    def show_status(self, parts: Sequence[str]) -> None:
        self.say(" | ".join(parts))

    def show_ranks(self, title: str, cards: Sequence[Card], newest: Collection[Card] = ()) -> None:
        """Shows sorted cards, one rank to a line."""
        self.say(title)
        self.say(describe(cards).rstrip() or "(none)")

    def show_cards(self, title: str, cards: Sequence[Card], newest: Collection[Card] = ()) -> None:
        self.say(title)
        self.say(" ".join(map(str, cards)) or "(none)")

    def show_backs(self, title: str, count: int) -> None:
        self.say(title)
        self.say(" ".join(f"[{number}]" for number in range(1, count + 1)))

    def ask(self, prompt: str, read: Callable[[str], Answer], *, can_quit: bool = True) -> Answer:
        """Prompts until ``read`` takes a line. It refuses one by raising ``InvalidValueError``."""
        while True:
            line = self._read_line(prompt)
            if len(line) > LONGEST_LINE:
                self.say(f"That line is too long: use at most {LONGEST_LINE:,} characters.")
            elif plain(line) in ("help", "?"):
                self.say(self.rules)
            elif plain(line) == "quit" and can_quit:
                raise Quit
            else:
                try:
                    return read(line)
                except InvalidValueError as refusal:
                    self.say(str(refusal))

    def _read_line(self, prompt: str) -> str:
        if self._is_interactive:
            try:
                return input(prompt + " ")
            except EOFError:
                print()
                raise Quit from None
        print(prompt, flush=True)  # a whole line, as no echo will end it
        # In pieces, so that a line of any length takes little memory.
        line = piece = sys.stdin.readline(2 * LONGEST_LINE)
        if not line:
            raise Quit
        while piece and not piece.endswith("\n"):
            piece = sys.stdin.readline(2**16)
        return line.rstrip("\r\n")
