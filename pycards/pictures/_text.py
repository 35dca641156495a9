"""Draws cards as boxes of text."""

import shutil
from collections.abc import Iterable, Sequence

from .._cards import Card, Rank
from .._checks import in_range
from ._rows import cards_to_draw, in_rows

_WIDTH = 7
_CORNER_WIDTH = 3  # what shows of a card beneath another

_BACK = ["░░░░░", "░░░░░", "░░░░░"]
_JOKER = ["★    ", "JOKER", "    ★"]
_EMPTY_PLACE = "┌ ─ ─ ┐\n\n│     │\n\n└ ─ ─ ┘"


def text(
    cards: Card | str | Iterable[Card | str | None] | None,
    *,
    columns: int | None = None,
    overlap: bool = False,
) -> str:
    """Draw cards as boxes for a terminal, and return the lines as one text.

    ``cards`` is a card, text such as ``"AS KD"``, or an iterable of up to 1,000 cards, such as a
    deck. ``None`` is a card face down. With no cards, the picture is the outline of an empty place.

    The cards wrap so that no line is longer than ``columns``, which is at least 7, the width of
    a card. Left out, it is the terminal's width, or 80 where there is no terminal.
    ``overlap=True`` covers all but the corner of each card with the next, as a hand is held.

    >>> print(text(["AS", "10H", None]))
    ┌─────┐ ┌─────┐ ┌─────┐
    │A    │ │10   │ │░░░░░│
    │♠   ♠│ │♥   ♥│ │░░░░░│
    │    A│ │   10│ │░░░░░│
    └─────┘ └─────┘ └─────┘
    """
    if columns is None:
        columns = max(shutil.get_terminal_size().columns, _WIDTH)
    columns = in_range("columns", columns, _WIDTH)
    shown = cards_to_draw(cards)
    if not shown:
        return _EMPTY_PLACE
    step = _CORNER_WIDTH if overlap else _WIDTH + 1
    per_row = (columns - _WIDTH) // step + 1
    return "\n".join(_row(row, step) for row in in_rows(shown, per_row))


def _row(cards: Sequence[Card | None], step: int) -> str:
    """The cards side by side, each starting ``step`` columns after the one before."""
    lines = []
    for *earlier, last in zip(*map(_box, cards), strict=True):
        lines.append("".join(part[:step].ljust(step) for part in earlier) + last)
    return "\n".join(lines)


def _box(card: Card | None) -> list[str]:
    return ["┌─────┐", *(f"│{line}│" for line in _inside(card)), "└─────┘"]


def _inside(card: Card | None) -> list[str]:
    if card is None:
        return _BACK
    if card.rank is Rank.JOKER:
        return _JOKER
    rank = card.rank.symbol
    suit = card.suit.symbol
    return [f"{rank:<5}", f"{suit}   {suit}", f"{rank:>5}"]
