"""Draws cards as rich text."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from rich.text import Text

from .._cards import Card

NEW_MARK = "★"

# A card brings its own paper, so that black and red read the same on dark and light themes.
# These colours are from the fixed part of the 256-colour palette, which themes leave alone.
_BLACK, _RED = "color(16)", "color(160)"
_PAPER, _NEW_PAPER, _BACK = "color(231)", "color(229)", "color(231) on color(25)"


class Face(NamedTuple):
    lines: tuple[str, str]  # three columns each; a covered card shows the first two
    style: str
    is_new: bool = False


def front(card: Card, newest: Collection[Card]) -> Face:
    name, is_new = str(card), card in newest
    lines = ("JOK", "ER ") if card.suit is None else (f"{name[:-1]:3}", f"{name[-1]:3}")
    ink = _RED if card.color == "red" else _BLACK
    return Face(lines, f"{ink} on {_NEW_PAPER if is_new else _PAPER}", is_new)


def back(number: int) -> Face:
    return Face(("░░░", f"{number:^3}"), _BACK)


def lay_out(fans: Sequence[Sequence[Face]], width: int) -> list[Text]:
    """Lines that show the fans side by side, in as many rows as the width needs."""
    rows: list[list[Text]] = []
    for fan in fans:
        lines = list(_draw_fan(fan))
        if rows and len(rows[-1][0]) + 1 + len(lines[0]) <= width:
            rows[-1] = [Text.assemble(a, " ", b) for a, b in zip(rows[-1], lines, strict=True)]
        else:
            rows.append(lines)
    # A blank line between rows, or their paper would run together.
    return [line for row in rows for line in (Text(), *row)][1:]


def _draw_fan(fan: Sequence[Face]) -> Iterator[Text]:
    """Four lines, in which each card but the last is partly covered by the next."""
    for row in range(4):
        line = Text()
        for place, face in enumerate(fan, 1):
            bottom = f"╰{NEW_MARK}──╯" if face.is_new else "╰───╯"
            whole = ("╭───╮", f"│{face.lines[0]}│", f"│{face.lines[1]}│", bottom)[row]
            line.append(whole if place == len(fan) else whole[:3], face.style)
        yield line
