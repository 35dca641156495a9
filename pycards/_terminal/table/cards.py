"""Draws cards, as large as there is room for."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from ..._cards import Card
from .lettering import lettered
from .spans import Canvas, Click, Line, Span, gap, packed

NEW_MARK = "★"
_COVERED = 3  # the columns that show of a card beneath another

# For each number, the rows that have a pip on both sides, and those that have one in the middle.
_PIPS = {
    "2": ([], [0, 4]),
    "3": ([], [0, 2, 4]),
    "4": ([0, 4], []),
    "5": ([0, 4], [2]),
    "6": ([0, 2, 4], []),
    "7": ([0, 2, 4], [1]),
    "8": ([0, 2, 4], [1, 3]),
    "9": ([0, 1, 3, 4], [2]),
    "10": ([0, 1, 3, 4], [1, 3]),
}


class CardSize(NamedTuple):
    width: int
    height: int


MINI = CardSize(4, 3)
SMALL = CardSize(5, 4)
LARGE = CardSize(7, 5)
HUGE = CardSize(11, 9)
_CLOSEST = {SMALL: _COVERED, LARGE: _COVERED + 1, HUGE: HUGE.width - 2}  # from fan to fan


class Face(NamedTuple):
    rank: str
    suit: str
    style: str
    click: Click | None = None
    is_new: bool = False
    is_away: bool = False  # its place is left empty
    is_raised: bool = False  # it is chosen, or about to be


Fan = Sequence[Face]  # cards that are held together, and chosen together

JOKER = Face("Joker", "", "paper joker")


def front(card: Card) -> Face:
    if card.suit is None:
        return JOKER
    style = "paper red" if card.color == "red" else "paper"
    return Face(card.rank.symbol, str(card)[-1], style)


def back(label: str = "", click: Click | None = None) -> Face:
    return Face(label, "", "back", click)


def spelt(title: str) -> list[Fan]:
    """A card for each letter, and a gap for a space."""
    suits = [("♠", "paper"), ("♥", "paper red"), ("♣", "paper"), ("♦", "paper red")]
    return [
        [Face(letter, *suits[place % 4], is_away=letter == " ")]
        for place, letter in enumerate(title.upper())
    ]


def fans_by_rank(
    cards: Sequence[Card],
    new: Collection[Card] = (),
    away: Collection[Card] = (),
    raised: Card | None = None,
    can_click: bool = False,
) -> list[Fan]:
    fans: list[Fan] = []
    for rank, run in groupby(sorted(cards), lambda card: card.rank):
        click = Click("card", rank) if can_click else None
        fan = []
        for card in run:
            face = front(card)._replace(click=click, is_raised=card is raised)
            fan.append(face._replace(is_new=card in new, is_away=card in away))
        fans.append(fan)
    return fans


def with_raised(fans: Sequence[Fan], chosen: Click) -> list[Fan]:
    return [[face._replace(is_raised=face.click == chosen) for face in fan] for fan in fans]


class CardRow(NamedTuple):
    """Cards side by side, which overlap if they must."""

    size: CardSize
    stacks: list[tuple[int, Fan]]  # where each starts; several cards are drawn as one

    @property
    def width(self) -> int:
        return self.stacks[-1][0] + self.size.width

    def draw(self, canvas: Canvas, left: int, top: int) -> None:
        """Raised cards rise into the row above."""
        stacks = [(x, [face for face in stack if not face.is_away]) for x, stack in self.stacks]
        stacks = [(x, stack) for x, stack in stacks if stack]
        starts = {x for x, _ in stacks}
        for x, stack in stacks:
            lines = picture(stack, self.size, is_covered=x + _COVERED in starts)
            canvas.draw(left + x, top - 1 if stack[0].is_raised else top, *lines)


def row_of(fans: Sequence[Fan], width: int, height: int) -> CardRow | None:
    """The largest and roomiest row that fits, if any does."""
    sizes = [size for size in (HUGE, LARGE, SMALL) if size.height <= height]
    if not fans or not sizes:
        return None
    for size in sizes:
        for step in range(size.width + 1, _CLOSEST[size] - 1, -1):
            row = _fanned(fans, size, step)
            if row.width <= width:
                return row
    row = _stacked(fans)
    return row if row.width <= width else None


def _fanned(fans: Sequence[Fan], size: CardSize, step: int) -> CardRow:
    """``step`` is the distance from a fan's last card to the next one's first."""
    stacks: list[tuple[int, Fan]] = []
    x = 0
    for fan in fans:
        for face in fan:
            stacks.append((x, [face]))
            x += _COVERED
        x += step - _COVERED
    return CardRow(size, stacks)


def _stacked(fans: Sequence[Fan]) -> CardRow:
    """One card stands for a fan, and shows all of its suits."""
    stacks = []
    x = 0
    for fan in fans:
        stacks.append((x, fan))
        x += max(_COVERED, 1 + len(fan))
    return CardRow(SMALL, stacks)


def chips(fans: Sequence[Fan], width: int) -> list[Line]:
    """Each fan in a few characters, for when there is no room to draw."""
    parts = []
    for fan in fans:
        first = fan[0]
        mark = " chosen" if first.is_raised else ""
        label = f"[{first.rank}]" if first.style == "back" else first.rank
        part = [Span(label, _ink(fan) + mark, first.click)]
        for face in fan:
            style = f"{face.style} new" if face.is_new else face.style
            part.append(Span(face.suit, style + mark, face.click))
        parts.append(part)
    return packed(parts, width, gap(1))


def picture(stack: Fan, size: CardSize, is_covered: bool = False) -> list[Line]:
    first = stack[0]
    inner = size.width - 2
    is_new = any(face.is_new for face in stack)
    tint = ""
    if first.is_raised:
        tint = "raised"
    elif is_new:
        tint = "new"

    def span(text: str, style: str) -> Span:
        return Span(text, f"{style} {tint}", first.click)

    def edge(text: str) -> Span:
        return span(text, f"{first.style} edge")

    inside = [[span(text.ljust(inner), _ink(stack))] for text in _design(first, size, is_covered)]
    if len(stack) > 1:
        inside[1] = [span(face.suit, face.style) for face in stack]
        inside[1].append(span(" " * (inner - len(stack)), "paper"))
    corner = span(NEW_MARK, "paper star") if is_new else edge("─")
    return [
        [edge(f"╭{'─' * inner}╮")],
        *([edge("│"), *line, edge("│")] for line in inside),
        [edge("╰"), corner, edge(f"{'─' * (inner - 1)}╯")],
    ]


def _ink(stack: Fan) -> str:
    """Of the rank, which has no colour where it stands for several cards."""
    return stack[0].style if len(stack) == 1 else "paper"


def _design(face: Face, size: CardSize, is_covered: bool) -> list[str]:
    """The rows inside the border."""
    inner = size.width - 2
    if face.style == "back":
        rows = ["░" * inner for _ in range(size.height - 2)]
        rows[0] = face.rank or rows[0]
        return rows
    if face.rank == JOKER.rank:
        return _JOKERS[size]
    if size is SMALL:
        return [face.rank, face.suit]
    if size is LARGE:
        return [face.rank, f"{face.suit:4}{face.suit}", face.rank.rjust(inner)]
    middle = [row.center(5) for row in _middle(face)]
    # Beside pips, a corner's suit would be counted as one more.
    corner = face.suit if is_covered or face.rank not in _PIPS else ""
    return [
        face.rank,
        f"{corner:2}{middle[0]}",
        *(f"  {row}" for row in middle[1:4]),
        f"  {middle[4]} {corner}",
        face.rank.rjust(inner),
    ]


def _middle(face: Face) -> list[str]:
    """Five rows with a pip for each of a number, or else with one large letter."""
    if face.rank not in _PIPS:
        return ["", *lettered(face.rank, 5), ""]
    sides, middles = _PIPS[face.rank]
    rows = []
    for y in range(5):
        side = face.suit if y in sides else ""
        middle = face.suit if y in middles else ""
        rows.append(f"{side:2}{middle:2}{side:1}")
    return rows


_JOKERS = {
    SMALL: ["JOK", "^o^"],
    LARGE: ["JOKER", "*\\^/*", "(^o^)"],
    HUGE: ["JOKER", "", " *  *  *", "  \\/^\\/", "  (^o^)", "  <<*>>", "    JOKER"],
}
