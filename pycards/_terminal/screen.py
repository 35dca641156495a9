"""Plain text in and out: for pipes, dumb terminals and screen readers."""

import contextlib
import os
import sys
from collections.abc import Callable, Collection, Sequence
from typing import TextIO, TypeVar

from .._cards import SUIT_LETTERS, SUIT_SYMBOLS, Card, describe, plain

Answer = TypeVar("Answer")

LONGEST_LINE = 1_000

_SYMBOLS_TO_LETTERS = str.maketrans(SUIT_SYMBOLS, SUIT_LETTERS)


class Quit(Exception):
    """The person typed ``quit``, or the input ended."""


class Again(Exception):
    """The reply to a line that is no answer, such as a bad entry. The prompt then comes again."""


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def is_lively_terminal(stream: TextIO) -> bool:
    """Whether the stream is a terminal that can do more than print lines."""
    return stream.isatty() and os.environ.get("TERM", "").lower() not in ("dumb", "unknown")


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


def numbered(options: Sequence[str]) -> list[str]:
    return [f"{number}. {option}" for number, option in enumerate(options, 1)]


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    *others, last = items
    return f"{', '.join(others)} {conjunction} {last}" if others else last


class Screen:
    is_drawn = False

    def __init__(self) -> None:
        self.rules = ""  # what `help` prints
        self._has_symbols = can_print(SUIT_SYMBOLS)
        self._is_interactive = is_interactive()
        self._last_character = ""  # of piped input
        if self._is_interactive:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  (loading it gives input() line editing)

    def say(self, text: str = "") -> None:
        print(text if self._has_symbols else text.translate(_SYMBOLS_TO_LETTERS))

    def announce(self, text: str) -> None:
        self.say(text)

    def report(self, seat: int, sentence: str, *, is_news: bool = False) -> None:
        """Tells part of a seat's turn."""
        self.say(sentence)

    def warn(self, text: str) -> None:
        print(f"pycards: warning: {printable(text)}", file=sys.stderr)

    def pause(self, beats: int = 1) -> None:
        """Gives a person time to follow. Plain output never waits."""

    def clear(self) -> None:
        """Hides all that was shown. Plain output cannot."""
        self.say()

    def show_menu(self, options: Sequence[str]) -> None:
        self.say("\n".join(numbered(options)))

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
        """Prompts until ``read`` takes a line. It refuses one by raising ``Again``."""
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
                except Again as reply:
                    self.say(str(reply))

    def _read_line(self, prompt: str) -> str:
        if self._is_interactive:
            try:
                return input(prompt + " ")
            except EOFError:
                print()
                raise Quit from None
        print(prompt, flush=True)  # a whole line, as no echo will end it
        return self._read_piped_line()

    def _read_piped_line(self) -> str:
        """A character at a time: after a bare CR, a wait to see if LF follows might not end."""
        line, read = "", sys.stdin.read
        character = read(1)
        if character == "\n" and self._last_character == "\r":
            character = read(1)
        if not character:
            raise Quit
        while character not in "\r\n":  # nor is it empty
            if len(line) <= LONGEST_LINE:
                line += character
            character = read(1)
        self._last_character = character
        return line
