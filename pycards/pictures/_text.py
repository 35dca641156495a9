"""Draws cards as boxes of text."""

import shutil
from collections.abc import Iterable, Sequence

from .._cards import Card
from .._checks import flag, in_range
from ._rows import cards_to_draw, in_rows

_WIDTH = 7
_CORNER_WIDTH = 3

_BACK = ["┌─────┐", "│░░░░░│", "│░░░░░│", "│░░░░░│", "└─────┘"]
_EMPTY_PLACE = ["┌╌╌╌╌╌┐", "╎     ╎", "╎     ╎", "╎     ╎", "└╌╌╌╌╌┘"]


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
    │  ♠  │ │  ♥  │ │░░░░░│
    │    A│ │   10│ │░░░░░│
    └─────┘ └─────┘ └─────┘
    """
    if columns is None:
        columns = max(shutil.get_terminal_size().columns, _WIDTH)
    columns = in_range("columns", columns, _WIDTH)
    overlap = flag("overlap", overlap)
    shown = cards_to_draw(cards)
    if not shown:
        return "\n".join(_EMPTY_PLACE)
    step = _CORNER_WIDTH if overlap else _WIDTH + 1
    per_row = (columns - _WIDTH) // step + 1
    return "\n".join(_row(row, overlap) for row in in_rows(shown, per_row))


def _row(cards: Sequence[Card | None], overlap: bool) -> str:
    if overlap:
        boxes = [*map(_corner, cards[:-1]), _whole(cards[-1])]
    else:
        boxes = [_whole(card) for card in cards]
    gap = "" if overlap else " "
    return "\n".join(gap.join(parts) for parts in zip(*boxes, strict=True))


def _whole(card: Card | None) -> list[str]:
    if card is None:
        return _BACK
    rank = card.rank.symbol
    return ["┌─────┐", f"│{rank:<5}│", f"│{_suit_mark(card):^5}│", f"│{rank:>5}│", "└─────┘"]


def _corner(card: Card | None) -> list[str]:
    """What shows of a card beneath another."""
    if card is None:
        return [line[:_CORNER_WIDTH] for line in _BACK]
    return ["┌──", f"│{card.rank.symbol[:2]:<2}", f"│{_suit_mark(card)} ", "│  ", "└──"]


def _suit_mark(card: Card) -> str:
    return "★" if card.suit is None else card.suit.symbol
