"""The screen for a real terminal: drawn cards, colour and pauses."""

import sys
import textwrap
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import groupby, zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from .._cards import Card, describe
from .drawing import NEW_MARK, back, front, lay_out
from .screen import Screen, numbered

PAUSE_SECONDS = 0.8
_CLEAR_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"
_GAP = 2
_ROOM_FOR_CARDS = 27  # any narrower, and they go above their names instead of beside them


class DrawnScreen(Screen):
    is_drawn = True

    def __init__(self) -> None:
        super().__init__()
        self._console = Console()
        self._reporting: int | None = None  # the seat whose report has left a line open
        self._column = 0

    # Only Text is printed, never str, so nothing that a person typed is read as markup.
    def say(self, text: str = "") -> None:
        self._print(_coloured(text))

    def announce(self, text: str) -> None:
        self._print(Text(text, "bold"))

    def report(self, seat: int, sentence: str, *, is_news: bool = False) -> None:
        """A turn runs on along the line, so that a whole round can fit the screen."""
        text = _coloured(sentence, "bold" if is_news else "")
        if seat == self._reporting and self._column + 1 + text.cell_len <= self._console.width:
            text.pad_left(1)
        else:
            self._end_report()
        self._console.print(text, end="")
        self._reporting, self._column = seat, self._column + text.cell_len

    def _end_report(self) -> None:
        if self._reporting is not None:
            self._console.print()
        self._reporting, self._column = None, 0

    def _print(self, line: Text) -> None:
        self._end_report()
        self._console.print(line)

    def _read_line(self, prompt: str) -> str:
        *lines, last = textwrap.wrap(prompt, max(self._console.width - 4, 20))  # room to answer
        self._end_report()
        self._show_lines([*map(Text, lines)])
        return super()._read_line(last)

    def warn(self, text: str) -> None:
        self._end_report()
        super().warn(text)

    def pause(self, beats: int = 1) -> None:
        time.sleep(beats * PAUSE_SECONDS)

    def clear(self) -> None:
        self._end_report()
        print(_CLEAR_SCREEN_AND_SCROLLBACK, end="", flush=True)
        if self._is_interactive:
            with suppress(ImportError):  # an Enter hit too early would show the next hand
                import termios

                termios.tcflush(sys.stdin, termios.TCIFLUSH)

    def show_menu(self, options: Sequence[str]) -> None:
        self.say("\n".join(self._packed(numbered(options), "   ")))

    def show_status(self, parts: Sequence[str]) -> None:
        lines = self._packed([f" {part} " for part in parts], "│")
        width = min(max(map(cell_len, lines)), self._console.width)
        for line in lines:
            self._print(Text(line + " " * (width - cell_len(line)), "reverse"))

    def _packed(self, parts: Sequence[str], between: str) -> list[str]:
        """The parts, as many to a line as fit."""
        lines = [parts[0]]
        for part in parts[1:]:
            if cell_len(lines[-1] + between + part) <= self._console.width:
                lines[-1] += between + part
            else:
                lines.append(part)
        return lines

    def show_ranks(self, title: str, cards: Sequence[Card], newest: Collection[Card] = ()) -> None:
        if not cards:
            super().show_ranks(title, cards)
            return
        fans = [
            [front(card, newest) for card in run] for _, run in groupby(cards, lambda c: c.rank)
        ]
        names = describe(cards).splitlines()
        column, width = max(map(len, names)) + _GAP, self._console.width
        self._show_title(title, cards, newest)
        if width - column >= _ROOM_FOR_CARDS:
            for name, line in zip_longest(names, lay_out(fans, width - column), fillvalue=""):
                self._print(Text.assemble(f"{name:{column if line else 1}}", line))
        else:
            self._show_lines(lay_out(fans, width))
            for name in names:
                first, comma, last = name.rpartition(", ")
                self.say(f"{first},\n  {last}" if comma and len(name) > width else name)

    def show_cards(self, title: str, cards: Sequence[Card], newest: Collection[Card] = ()) -> None:
        self._show_title(title if cards else f"{title} (none)", cards, newest)
        self._show_lines(lay_out([[front(card, newest)] for card in cards], self._console.width))

    def show_backs(self, title: str, count: int) -> None:
        self.announce(title)
        backs = [[back(number)] for number in range(1, count + 1)]
        self._show_lines(lay_out(backs, self._console.width))

    def _show_lines(self, lines: Sequence[Text]) -> None:
        for line in lines:
            self._print(line)

    def _show_title(self, title: str, cards: Sequence[Card], newest: Collection[Card]) -> None:
        marked = " ".join(str(card) for card in cards if card in newest)
        line = _coloured(f"{title}  {NEW_MARK} new: {marked}" if marked else title)
        line.stylize("bold", 0, len(title))
        self._print(line)


def _coloured(text: str, style: str = "") -> Text:
    line = Text(text, style)
    line.highlight_regex(r"\w+[♥♦]", "color(196)")  # a red that shows on black and on white
    return line
