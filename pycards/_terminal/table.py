"""The screen for a real terminal: drawn cards, colour and pauses."""

import time
from collections.abc import Collection, Sequence
from itertools import groupby, zip_longest

from rich.console import Console
from rich.text import Text

from .._cards import Card, describe
from .drawing import NEW_MARK, back, front, lay_out
from .screen import Screen

PAUSE_SECONDS = 0.8
_GAP = 2
_ROOM_FOR_CARDS = 27  # any narrower, and they go above their names instead of beside them


class Table(Screen):
    def __init__(self) -> None:
        super().__init__()
        self._console = Console()

    # Only Text is printed, never str, so nothing that a person typed is read as markup.
    def say(self, text: str = "") -> None:
        line = Text(text)
        line.highlight_regex(r"\w+[♥♦]", "color(196)")  # a red that shows on black and on white
        self._console.print(line)

    def announce(self, text: str) -> None:
        self._console.print(Text(text, "bold"))

    def pause(self) -> None:
        time.sleep(PAUSE_SECONDS)

    def show_status(self, parts: Sequence[str]) -> None:
        lines = [parts[0]]
        for part in parts[1:]:
            if len(f" {lines[-1]} │ {part} ") <= self._console.width:
                lines[-1] += f" │ {part}"
            else:
                lines.append(part)
        for line in lines:
            self._console.print(Text(f" {line} ".ljust(max(map(len, lines)) + 2), "reverse"))

    def show_ranks(self, title: str, cards: Sequence[Card], newest: Collection[Card] = ()) -> None:
        if not cards:
            super().show_ranks(title, cards)
            return
        fans = [
            [front(card, newest) for card in run] for _, run in groupby(cards, lambda c: c.rank)
        ]
        names = describe(cards).splitlines()
        column, width = max(map(len, names)) + _GAP, self._console.width
        self.announce(title)
        if width - column >= _ROOM_FOR_CARDS:
            for name, line in zip_longest(names, lay_out(fans, width - column), fillvalue=""):
                self._console.print(Text.assemble(f"{name:{column if line else 1}}", line))
        else:
            self._show_lines(lay_out(fans, width))
            for name in names:
                first, comma, last = name.rpartition(", ")
                self.say(f"{first},\n  {last}" if comma and len(name) > width else name)
        self._explain_mark(cards, newest)

    def show_cards(self, title: str, cards: Sequence[Card], newest: Collection[Card] = ()) -> None:
        self.announce(title if cards else f"{title} (none)")
        self._show_lines(lay_out([[front(card, newest)] for card in cards], self._console.width))
        self._explain_mark(cards, newest)

    def show_backs(self, title: str, count: int) -> None:
        self.announce(title)
        backs = [[back(number)] for number in range(1, count + 1)]
        self._show_lines(lay_out(backs, self._console.width))

    def _show_lines(self, lines: Sequence[Text]) -> None:
        for line in lines:
            self._console.print(line)

    def _explain_mark(self, cards: Sequence[Card], newest: Collection[Card]) -> None:
        if marked := [str(card) for card in cards if card in newest]:
            self.say(f"{NEW_MARK} new: {' '.join(marked)}")
